"""A game on disk, open for its one GM."""

import errno
import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tracker.core.events import LogLine
from tracker.core.refusal import Refusal
from tracker.core.state import Game
from tracker.core.text import sanitize
from tracker.storage import database, files
from tracker.storage.folder import unused_path
from tracker.storage.history import History, Step
from tracker.storage.lock import Lock


def _lock_of(path: Path) -> Lock:
    name = sanitize(path.stem)
    return Lock(path, f'{name} is open in another tracker. To follow it, run: tracker watch "{name}"')


def _identity(path: Path) -> int | None:
    try:
        return path.stat().st_ino
    except FileNotFoundError:
        return None


class GameFile(History):
    """One that cannot be written to is still shown, and each command tries it again."""

    def __init__(self, path: Path, start: History | None = None, replace: bool = False) -> None:
        """`start` is what a new file is made from."""
        self.path = path
        self._lock = _lock_of(path)
        self._writable = False
        try:
            self._open(start, replace)
        except BaseException:
            self._lock.release()
            raise

    def _open(self, start: History | None, replace: bool) -> None:
        try:
            self.is_new = start is not None and (replace or not self.path.exists())
            if start and self.is_new:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                self._lock.acquire()
                start.copy_to(self.path)
        except OSError as error:
            raise Refusal(f"Cannot write {sanitize(str(self.path))}: {files.cause(error)}.") from error
        with suppress(OSError):
            self._lock.acquire()
        with database.reading(self.path) as connection:
            super().__init__(connection)
            self.lines()  # so that damage here is found before the game is taken up
            try:
                writer = self._connect()
            except (OSError, sqlite3.Error):
                self._connection = sqlite3.connect(":memory:")
                connection.backup(self._connection)
            else:
                self._connection, self._writable = writer, True

    def _connect(self) -> sqlite3.Connection:
        self._lock.acquire()
        # SQLite would quietly settle for reading, and go on so after the file is made writable.
        if not os.access(self.path, os.W_OK):
            raise PermissionError(errno.EACCES, "read-only")
        connection = sqlite3.connect(self.path, timeout=1)
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            connection.execute("PRAGMA synchronous = FULL")
            connection.execute("SELECT 1 FROM records").fetchone()
        except sqlite3.Error:
            connection.close()
            raise
        self._opened = _identity(self.path)
        return connection

    def _rescue(self) -> None:
        """The file was deleted or replaced under us, so all that was written to it would be lost."""
        path = unused_path(self.path.parent, self.path.stem, self.path.suffix)
        held = sqlite3.connect(":memory:")
        self._connection.backup(held)
        self.close()
        self._connection = held
        for leftover in database.companions(self.path):
            leftover.unlink(missing_ok=True)
        self.copy_to(path)
        self.path, self._lock = path, _lock_of(path)
        self._connection = self._connect()
        held.close()
        self.notice = f"The game's file was deleted or replaced while it was open. It is now saved in {path}"

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            if self._writable and _identity(self.path) != self._opened:
                self._rescue()
            if not self._writable:
                shown = self.game
                super().__init__(self._connect())
                self._writable = True
                if self.game != shown:
                    raise Refusal(
                        "The game was changed elsewhere, and has been read again; repeat the command."
                    )
            yield
        except (OSError, sqlite3.OperationalError) as error:
            self.checkpoint()
            why = database.why_unwritable(error)
            raise Refusal(f"Not saved, so not done: {why}. Mend that, and try again.") from error
        except database.DAMAGE as error:
            raise database.damaged(self.path) from error

    def append(self, line: str, game: Game, log: list[LogLine]) -> None:
        with self._writing():
            super().append(line, game, log)

    def undo_or_redo(self, back: bool) -> Step:
        with self._writing():
            return super().undo_or_redo(back)

    def checkpoint(self) -> None:
        """Moves the latest commands into the file itself, so that a copy of it has them."""
        with suppress(sqlite3.Error):
            self._connection.execute("PRAGMA wal_checkpoint(PASSIVE)")

    def close(self) -> None:
        with suppress(sqlite3.Error):
            self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        super().close()
        self._lock.release()
