"""`theta0 serve --reload`: reading the folder again after each edit."""

import asyncio
import sys
from collections.abc import Callable
from pathlib import Path

from ...demos.course import Course
from .folder import folder_of, revision_of
from .opening import first_reading
from .outline import read_course

POLL_SECONDS = 0.4


class Watcher:
    def __init__(self, folder: str) -> None:
        self.folder, self.outcome = folder_of(Path(folder)), first_reading(folder)

    async def watch(self, changed: Callable[[Course], None]) -> None:
        """While the folder holds no course at all, the last one stays."""
        while True:
            await asyncio.sleep(POLL_SECONDS)
            if revision_of(self.folder) == self.outcome.revision:
                continue
            self.outcome = read_course(self.folder)
            print(*self.outcome.problems or ["Reloaded."], sep="\n", file=sys.stderr, flush=True)
            if self.outcome.course:
                changed(self.outcome.course)
