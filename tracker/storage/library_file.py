"""The GM's own creatures and encounters, in one JSON file, beside the ones that ship."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from msgspec import toml

from tracker import library
from tracker.core.refusal import Refusal, unknown
from tracker.core.text import fold, sanitize
from tracker.library.catalog import Catalog, build_catalog
from tracker.library.creature import Creature, Encounter
from tracker.storage import files
from tracker.storage.files import Stamp
from tracker.storage.lock import Lock

STAMP = Stamp("combat-tracker library", 1)
SHIPPED = "shipped"


class Document(Stamp, forbid_unknown_fields=True):
    creatures: tuple[Creature, ...] = ()
    encounters: tuple[Encounter, ...] = ()


@cache
def shipped() -> list[Creature]:
    text = Path(library.__file__).with_name("creatures.toml").read_bytes()
    return [
        Creature(name, {key: str(value) for key, value in keys.items()}, SHIPPED)
        for name, keys in toml.decode(text).items()
    ]


class Library:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._seen: object = None
        self._catalog: Catalog | None = None

    def catalog(self) -> Catalog:
        """Read again whenever the file has changed, as by an import in another terminal."""
        try:
            status = self._path.stat()
            mark: object = (status.st_mtime_ns, status.st_size, status.st_ino)
        except OSError:
            mark = None
        if self._catalog is None or mark != self._seen:
            own = self._own()
            self._catalog, self._seen = (
                build_catalog([*shipped(), *own.creatures.values()], own.encounters.values()),
                mark,
            )
        return self._catalog

    def _own(self) -> Catalog:
        try:
            document = files.decode(self._path.read_bytes(), self._path, STAMP, Document)
        except (FileNotFoundError, NotADirectoryError):
            return build_catalog()
        except OSError as error:
            raise Refusal(f"Cannot read {self._path}: {(error.strerror or '').lower()}.") from error
        return build_catalog(document.creatures, document.encounters)

    @contextmanager
    def _editing(self) -> Iterator[tuple[dict[str, Creature], dict[str, Encounter]]]:
        lock = Lock(self._path, "The library is being changed by another tracker; try again.", patience=5)
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            lock.acquire()
            own = self._own()
            creatures, encounters = dict(own.creatures), dict(own.encounters)
            yield creatures, encounters
            document = Document(
                STAMP.format, STAMP.version, tuple(creatures.values()), tuple(encounters.values())
            )
            files.write(self._path, files.encode(document))
        except OSError as error:
            raise Refusal(f"Cannot write {self._path}: {files.cause(error)}.") from error
        finally:
            lock.release()

    def put(self, creatures: Sequence[Creature] = (), encounters: Sequence[Encounter] = ()) -> list[str]:
        """Returns the names of the GM's creatures that it changed."""
        added = build_catalog(creatures, encounters)
        with self._editing() as (own_creatures, own_encounters):
            replaced = [
                one.name
                for name, one in added.creatures.items()
                if own_creatures.get(name, one).keys != one.keys
            ]
            own_creatures.update(added.creatures)
            own_encounters.update(added.encounters)
        return replaced

    def forget(self, name: str) -> str:
        with self._editing() as (creatures, encounters):
            if gone := encounters.pop(fold(name), None) or creatures.pop(fold(name), None):
                return gone.name
            if any(fold(creature.name) == fold(name) for creature in shipped()):
                raise Refusal(f"{sanitize(name)} ships with the tracker, and stays; `keep` your own over it.")
            names = [*(one.name for one in encounters.values()), *(one.name for one in creatures.values())]
            raise unknown("entry of yours", name, names)
