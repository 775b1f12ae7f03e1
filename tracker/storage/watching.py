"""Following a game that someone else is playing, without holding it open."""

import sqlite3
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from tracker.core.events import LogLine
from tracker.core.state import Game
from tracker.storage import files, journals, reading
from tracker.storage.history import History

LOG_LINES = 400


class Snapshot(NamedTuple):
    """A game and the end of its log, as read at one moment."""

    game: Game
    log: list[LogLine]


def _snapshot(connection: sqlite3.Connection) -> Snapshot:
    history = History(connection)
    return Snapshot(history.game, list(islice(history.log_backwards(), LOG_LINES))[::-1])


class Watcher:
    """Holds the `latest` snapshot of a game's file."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.latest, self._seen = reading.read(path, _snapshot)

    def poll(self) -> bool:
        """Whether `latest` has changed. Raises `Refusal` if the file cannot be read just now."""
        before = self.latest
        try:
            if journals.marks(self.path) != self._seen:
                self.latest, self._seen = reading.read_unlocked(self.path, _snapshot) or (before, self._seen)
        except OSError as error:
            raise files.unreadable(self.path, error) from error
        return self.latest != before
