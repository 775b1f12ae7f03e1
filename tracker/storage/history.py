"""A game and its history in one SQLite database: a transaction for each command, undo and redo."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from msgspec.json import encode

from tracker.core.events import LogLine
from tracker.core.refusal import Refusal
from tracker.core.state import Game
from tracker.storage import database, files, records
from tracker.storage.records import ABSENT, Change

RECALLED = 200


class Step(NamedTuple):
    line: str
    log: list[LogLine]
    changes: list[Change]


class History:
    """`game` is always what is stored: it changes only after a commit."""

    notice = ""
    """Something about the file that the GM has yet to be told."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        rows = connection.execute("SELECT kind, id, body FROM records").fetchall()
        self.head = int({kind: body for kind, _, body in rows}["head"])
        self.last: int = connection.execute("SELECT coalesce(max(id), 0) FROM steps").fetchone()[0]
        self.game = records.patched(Game(), (row for row in rows if row[0] != "head"))

    @classmethod
    def in_memory(cls, game: Game, steps: Iterable[Step] = (), head: int = 0) -> "History":
        connection = sqlite3.connect(":memory:")
        connection.executescript(database.SCHEMA)
        with connection:
            _put(
                connection,
                head,
                [(one.kind, one.id, bytes(one.after)) for one in records.changes(Game(), game)],
            )
            for number, step in enumerate(steps, 1):
                _put_step(connection, number, step)
        return cls(connection)

    def append(self, line: str, game: Game, log: list[LogLine]) -> None:
        step = Step(line, log, records.changes(self.game, game))
        with self._connection as connection:
            if self.last > self.head:
                connection.execute("DELETE FROM steps WHERE id > ?", (self.head,))
            _put_step(connection, self.head + 1, step)
            _put(connection, self.head + 1, [(one.kind, one.id, bytes(one.after)) for one in step.changes])
        self.game, self.head, self.last = game, self.head + 1, self.head + 1

    def undo_or_redo(self, back: bool) -> Step:
        """Undoes or redoes one step, and returns it."""
        if self.head == (0 if back else self.last):
            raise Refusal(f"There is nothing to {'undo' if back else 'redo'}.")
        step, head = self.step(self.head + (not back)), self.head + (-1 if back else 1)
        bodies = [(one.kind, one.id, bytes(one.before if back else one.after)) for one in step.changes]
        game = records.patched(self.game, bodies)
        with self._connection as connection:
            _put(connection, head, bodies)
        self.game, self.head = game, head
        return step

    def step(self, number: int) -> Step:
        query = "SELECT line, log, changes FROM steps WHERE id = ?"
        line, log, changes = self._connection.execute(query, (number,)).fetchone()
        return Step(line, records.LOG.decode(log), records.CHANGES.decode(changes))

    def log_backwards(self) -> Iterator[LogLine]:
        """The newest line first. Only as much is read as is asked for."""
        for number in range(self.head, 0, -1):
            (log,) = self._connection.execute("SELECT log FROM steps WHERE id = ?", (number,)).fetchone()
            yield from reversed(records.LOG.decode(log))

    def lines(self, maximum: int = RECALLED) -> list[str]:
        """The latest commands, undone ones too, the oldest first."""
        rows = self._connection.execute("SELECT line FROM steps ORDER BY id DESC LIMIT ?", (maximum,))
        return [line for (line,) in rows][::-1]

    def copy_to(self, path: Path) -> None:
        try:
            with files.drafted(path) as draft, closing(sqlite3.connect(draft)) as copy:
                self._connection.backup(copy)
                copy.execute("PRAGMA journal_mode = WAL")
                for leftover in database.companions(path):
                    leftover.unlink(missing_ok=True)
        except sqlite3.Error as error:
            raise Refusal(f"Cannot write {path}: {database.why_unwritable(error)}.") from error

    def close(self) -> None:
        self._connection.close()


def _put(connection: sqlite3.Connection, head: int, bodies: Sequence[tuple[str, int, bytes]]) -> None:
    kept = [("head", 0, str(head).encode()), *(record for record in bodies if record[2] != ABSENT)]
    connection.executemany("INSERT OR REPLACE INTO records VALUES (?, ?, ?)", kept)
    if gone := [record[:2] for record in bodies if record[2] == ABSENT]:
        connection.executemany("DELETE FROM records WHERE kind = ? AND id = ?", gone)


def _put_step(connection: sqlite3.Connection, number: int, step: Step) -> None:
    connection.execute(
        "INSERT INTO steps VALUES (?, ?, ?, ?)", (number, step.line, encode(step.log), encode(step.changes))
    )
