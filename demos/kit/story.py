"""The steps at the top of a `lesson.md`, as plain data. `docs/stories.md` has the format."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from .values import Settings

STEP = re.compile(r"^### (?P<title>.*)\n+```step\n(?P<facts>(?s:.*?))^```\n?", re.MULTILINE)
SECTION = re.compile(r"^## ", re.MULTILINE)


@dataclass(frozen=True)
class Pointer:
    """A few words that point at one place on the step's chart.

    With a `table`, `x` and `y` name its columns, and the row is the one whose x is `near` a value,
    or else number `row`. A number in place of a column is a place on that axis.
    """

    text: str
    x: float | str
    y: float | str
    table: str = ""
    row: int = -1
    near: float | None = None
    side: str = "above"  # where the words go: above, below, left or right


@dataclass(frozen=True)
class Step:
    id: str  # in the step's address
    title: str
    text: str
    chart: str = ""  # by its tab; otherwise the first
    settings: Settings = field(default_factory=dict)  # beside the defaults
    controls: list[str] = field(default_factory=list)
    readouts: list[str] = field(default_factory=list)
    point: Pointer | None = None
    predict: bool = False


def split_story(prose: str) -> tuple[str, str]:
    """The text of the steps, and all the rest."""
    sections = SECTION.search(prose)
    end = sections.start() if sections else len(prose)
    first = STEP.search(prose, endpos=end)
    start = first.start() if first else end
    return prose[start:end], prose[:start] + prose[end:]


def join_story(story: str, rest: str) -> str:
    """The inverse of `split_story`."""
    sections = SECTION.search(rest)
    at = sections.start() if sections else len(rest)
    return f"{rest[:at]}\n\n{story}\n\n{rest[at:]}".strip()


def step_texts(prose: str, start: int = 0) -> Iterator[tuple[re.Match[str], str]]:
    """The heading and fence of each step from `start` on, and the text below them."""
    sections = SECTION.search(prose, start)
    end = sections.start() if sections else len(prose)
    heads = list(STEP.finditer(prose, start, end))
    for head, stop in zip(heads, [*(later.start() for later in heads[1:]), end], strict=False):
        yield head, prose[head.end() : stop].strip()


def step_of(title: str, facts: dict[str, Any], text: str) -> Step:
    if "point" in facts:
        facts = facts | {"point": Pointer(**facts["point"])}
    return Step(title=title, text=text, **facts)


def read_story(prose: str) -> tuple[list[Step], str]:
    """The steps, and the sections that follow them. A ValueError names a step that is wrong."""
    steps = []
    for head, text in step_texts(prose):
        try:
            steps.append(step_of(head["title"], tomllib.loads(head["facts"]), text))
        except (TypeError, tomllib.TOMLDecodeError) as error:
            raise ValueError(f"step “{head['title']}”: {error}") from error
    return steps, split_story(prose)[1]
