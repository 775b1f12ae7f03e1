"""Every default that a saved game leaves out, as a line of `tests/storage/pins.txt`.

A save stores neither a field at its default nor an option that was never set, so changing either default
would silently change old games. `python -m scripts.pins` adds the lines that are missing, and changes none.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from msgspec import NODEFAULT, inspect, json

from tracker.core.state import Game
from tracker.registry import ALWAYS_ON, BUNDLED, REGISTRY
from tracker.storage.library_file import Document
from tracker.storage.steps import Step

FILE = Path(__file__).resolve().parents[1] / "tests" / "storage" / "pins.txt"
_Record = inspect.StructType | inspect.NamedTupleType


def _records(kind: Any, seen: set[int]) -> Iterator[_Record]:
    if id(kind) in seen or not isinstance(kind, inspect.Type):
        return
    seen.add(id(kind))
    if isinstance(kind, _Record):
        yield kind
    inner = [getattr(kind, name, None) for name in ("type", "item_type", "value_type")]
    inner += [*getattr(kind, "types", ()), *getattr(kind, "item_types", ())]
    inner += [field.type for field in getattr(kind, "fields", ())]
    for one in inner:
        yield from _records(one, seen)


def _field_lines(record: _Record) -> Iterator[str]:
    owner: Any = getattr(record.cls, "__origin__", record.cls)
    path = owner.__module__.split(".")
    package = path[2] if path[1] == "rules" else "core"
    name = f"{package} {getattr(record, 'tag', None) or owner.__name__}"
    by_position = getattr(record, "array_like", True)
    for place, field in enumerate(record.fields):
        default = field.default if field.default_factory is NODEFAULT else field.default_factory()
        text = "required" if field.required else json.encode(default).decode()
        yield f"{name}.{field.encode_name}{f'[{place}]' if by_position else ''} = {text}"


def today() -> set[str]:
    """The lines that the code gives now."""
    rules = REGISTRY.in_play(tuple(name for name in BUNDLED if name not in ALWAYS_ON))
    stored = inspect.multi_type_info([Game, rules.combatant_type, rules.pending_type, Step, Document])
    seen: set[int] = set()
    fields = {line for kind in stored for record in _records(kind, seen) for line in _field_lines(record)}
    return fields | {f"option {name} = {option.default}" for name, option in rules.options.items()}


def pinned() -> set[str]:
    return set(FILE.read_text(encoding="utf-8").splitlines())


def subject(line: str) -> str:
    return line.partition(" = ")[0]


def unpinned() -> list[str]:
    """The lines of fields and options that have none yet."""
    known = set(map(subject, pinned()))
    return sorted(line for line in today() if subject(line) not in known)


if __name__ == "__main__":
    new = unpinned()
    FILE.write_text("".join(f"{line}\n" for line in sorted({*pinned(), *new})), encoding="utf-8")
    print(*new or ["Everything is pinned already."], sep="\n")
