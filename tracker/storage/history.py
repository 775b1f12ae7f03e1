"""A game and its history in one SQLite database: a transaction for each command, undo and redo."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from pathlib import Path

from msgspec import Struct
from msgspec.json import encode

from tracker.core.events import LogLine
from tracker.core.refusal import Refusal
from tracker.core.state import Game
from tracker.storage import database, files, journals, records
from tracker.storage.records import ABSENT, Change

RECALLED = 200


class Step(Struct, frozen=True, forbid_unknown_fields=True):
    """One command. An export holds these fields as they are."""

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
    def in_memory(cls, game: Game) -> "History":
        connection = database.blank()
        with connection:
            put_game(connection, game, head=0)
        return cls(connection)

    def _commit(self, write: Callable[[sqlite3.Connection], None]) -> None:
        """Every change goes through here, as one transaction. `write` may be run on several databases."""
        with self._connection:
            write(self._connection)

    def append(self, line: str, game: Game, log: list[LogLine]) -> None:
        step = Step(line, log, records.changes(self.game, game))
        bodies = [(one.kind, one.id, bytes(one.after)) for one in step.changes]

        def write(connection: sqlite3.Connection) -> None:
            if self.last > self.head:
                connection.execute("DELETE FROM steps WHERE id > ?", (self.head,))
            put_step(connection, self.head + 1, step)
            _put(connection, self.head + 1, bodies)

        self._commit(write)
        self.game, self.head, self.last = game, self.head + 1, self.head + 1

    def undo_or_redo(self, back: bool) -> Step:
        """Undoes or redoes one step, and returns it."""
        if self.head == (0 if back else self.last):
            raise Refusal(f"There is nothing to {'undo' if back else 'redo'}.")
        step, head = self.step(self.head + (not back)), self.head + (-1 if back else 1)
        bodies = [(one.kind, one.id, bytes(one.before if back else one.after)) for one in step.changes]
        game = records.patched(self.game, bodies)
        self._commit(lambda connection: _put(connection, head, bodies))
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
                copy.execute("PRAGMA journal_mode = OFF")
                self._connection.backup(copy)
                # A game from version 1 brings its WAL mode along.
                copy.executescript("SELECT 1 FROM records LIMIT 1; PRAGMA journal_mode = DELETE")
                journals.set_aside(path)
        except sqlite3.Error as error:
            raise Refusal(f"Cannot write {path}: {database.why_unwritable(error)}.") from error

    def close(self) -> None:
        self._connection.close()


def _put(connection: sqlite3.Connection, head: int, bodies: Sequence[tuple[str, int, bytes]]) -> None:
    kept = [("head", 0, str(head).encode()), *(record for record in bodies if record[2] != ABSENT)]
    connection.executemany("INSERT OR REPLACE INTO records VALUES (?, ?, ?)", kept)
    if gone := [record[:2] for record in bodies if record[2] == ABSENT]:
        connection.executemany("DELETE FROM records WHERE kind = ? AND id = ?", gone)


def put_game(connection: sqlite3.Connection, game: Game, head: int) -> None:
    """Into a blank database."""
    _put(connection, head, [(one.kind, one.id, bytes(one.after)) for one in records.changes(Game(), game)])


def put_step(connection: sqlite3.Connection, number: int, step: Step) -> None:
    connection.execute(
        "INSERT INTO steps VALUES (?, ?, ?, ?)", (number, step.line, encode(step.log), encode(step.changes))
    )
