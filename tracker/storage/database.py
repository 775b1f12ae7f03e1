"""The SQLite side of a game file: its tables, and telling a game from any other file."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from msgspec import MsgspecError

from tracker.core.refusal import Refusal
from tracker.core.text import sanitize
from tracker.storage.files import cause
from tracker.storage.records import VERSION

APPLICATION_ID = int.from_bytes(b"CmTr")
SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {VERSION};
CREATE TABLE records (kind TEXT, id INTEGER, body BLOB NOT NULL, PRIMARY KEY (kind, id)) WITHOUT ROWID;
CREATE TABLE steps (id INTEGER PRIMARY KEY, line TEXT NOT NULL, log BLOB NOT NULL, changes BLOB NOT NULL);
"""
DAMAGE = (sqlite3.DatabaseError, MsgspecError, KeyError, ValueError, TypeError)
"""What reading a damaged file can raise."""

_CAUSES = {
    "SQLITE_FULL": "the disk is full",
    "SQLITE_IOERR": "the disk is full or failing",
    "SQLITE_READONLY": "it or its folder is read-only",
    "SQLITE_CANTOPEN": "it or its folder is read-only",
    "SQLITE_BUSY": "another program is holding it",
}


def wal_of(path: Path) -> Path:
    real = Path(os.path.realpath(path))
    return real.with_name(f"{real.name}-wal")


def companions(path: Path) -> list[Path]:
    """Those left by an earlier file of this name would be played into the next."""
    wal = wal_of(path)
    return [wal, wal.with_name(wal.name.removesuffix("wal") + "shm")]


def why_unwritable(error: Exception) -> str:
    if isinstance(error, OSError):
        return cause(error)
    name = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
    return _CAUSES.get(name, str(error))


def is_corruption(error: Exception) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


def damaged(path: Path) -> Refusal:
    return Refusal(
        f"{sanitize(str(path))} is cut off or damaged. It is left as it was; try a copy or a backup."
    )


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """One consistent look at a game, which writes nothing to it and leaves nothing beside it."""
    name = sanitize(str(path))
    try:
        if not path.is_file():
            raise Refusal(f"{name} is not a file.")
        with path.open("rb") as file:
            if not b"SQLite format 3".startswith(file.read(15)):
                raise Refusal(f"{name} is not a game of this tracker. It is left as it was.")
        # Without a log beside it nobody has it open, and SQLite need not make one just to read.
        at_rest = not wal_of(path).exists()
        uri = f"{path.resolve().as_uri()}?mode=ro{'&immutable=1' * at_rest}"
        with closing(sqlite3.connect(uri, uri=True, isolation_level=None)) as connection:
            connection.execute("BEGIN")
            _check(connection, path)
            yield connection
    except OSError as error:
        raise Refusal(f"Cannot read {name}: {(error.strerror or str(error)).lower()}.") from error
    except DAMAGE as error:
        raise damaged(path) from error


def _check(connection: sqlite3.Connection, path: Path) -> None:
    application, version, page = (
        connection.execute(f"PRAGMA {name}").fetchone()[0]
        for name in ("application_id", "user_version", "page_size")
    )
    size = path.stat().st_size
    if not size or size % page:
        raise damaged(path)
    if application != APPLICATION_ID:
        raise Refusal(f"{sanitize(str(path))} is not a game of this tracker. It is left as it was.")
    if version > VERSION:
        raise Refusal(f"{sanitize(str(path))} is from a newer version of the tracker; upgrade to open it.")
