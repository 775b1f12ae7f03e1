"""Following a game that someone else is playing, without holding it open."""

from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from tracker.core.events import LogLine
from tracker.core.state import Game
from tracker.storage import database
from tracker.storage.history import History

LOG_LINES = 400


class Snapshot(NamedTuple):
    game: Game
    log: list[LogLine]


class Watcher:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._files = (path, database.wal_of(path))
        self._seen = self._marks()
        self._settled = False
        self.latest = self._read()

    def _marks(self) -> list[tuple[int, int]]:
        marks = []
        for file in self._files:
            with suppress(OSError):
                status = file.stat()
                marks.append((status.st_mtime_ns, status.st_size))
        return marks

    def _read(self) -> Snapshot:
        with database.reading(self.path) as connection:
            history = History(connection)
            return Snapshot(history.game, list(islice(history.log_backwards(), LOG_LINES))[::-1])

    def poll(self) -> bool:
        """Whether `latest` has changed. Raises `Refusal` if the file cannot be read just now."""
        marks = self._marks()
        if marks == self._seen and self._settled:
            return False
        # A file's time moves before its commit ends, so each change is read once more on the next poll.
        settled, before = marks == self._seen, self.latest
        self.latest = self._read()
        self._seen, self._settled = marks, settled
        return self.latest != before
