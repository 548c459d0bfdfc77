"""Which tests each make target runs, in which process, and in what order."""

import pytest

SLOW_MARKERS = {"sweep", "journey", "pytorch", "other_browsers"}
# These train the same defaults and presets, or build the same figures. One process does that once.
SAME_RUNS = (
    "tests/lessons/",
    "tests/quiz/test_bank.py",
    "tests/test_layout.py",
    "tests/test_released.py",
)
# These walk every story. In one process they share a server, which trains each step once.
SAME_STORIES = ("tests/browser/test_every_story.py", "tests/browser/test_present.py")
LONGEST = {"lessons", "stories"}


def pytest_addoption(parser):
    help = "quick: what `make test` runs; slow: what `make test-all` adds"
    parser.addoption("--part", choices=["quick", "slow"], help=help)


def part_of(item):
    return "slow" if SLOW_MARKERS & {mark.name for mark in item.iter_markers()} else "quick"


def group_of(item):
    """A group stays in one process, so that a file's fixtures are made once."""
    if "built" in item.fixturenames:
        return "built"
    file = item.nodeid.partition("::")[0]
    if file in SAME_STORIES:
        return "stories"
    return "lessons" if file.startswith(SAME_RUNS) and part_of(item) == "quick" else file


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    if part := config.getoption("--part"):
        config.hook.pytest_deselected(items=[item for item in items if part_of(item) != part])
        items[:] = [item for item in items if part_of(item) == part]
    for item in items:
        item.add_marker(pytest.mark.xdist_group(group_of(item)))
    # Long groups go first, so that no process is left with one when the others have finished.
    long = {group_of(item) for item in items if {"browser", "server"} & set(item.fixturenames)}
    long |= {"tests/test_install.py"}
    items.sort(key=lambda item: (group_of(item) not in LONGEST, group_of(item) not in long))
