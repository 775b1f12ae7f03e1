"""Finds the creatures in parsed JSON or YAML: a list, keyed by name, or wrapped in something else."""

from collections.abc import Iterator
from itertools import count

from tracker.library.importing.entry import Entry, NoCreatures, Reading, sentences
from tracker.library.importing.health import with_bonus
from tracker.library.importing.labels import PROSE_FIELDS, STAT_FIELDS, field_of, squeezed
from tracker.library.importing.report import Remark, cited
from tracker.library.importing.tree import Pairs

# Keys under which a record groups more of its own fields.
_GROUPS = {"stats", "statistics", "statblock", "system", "data", "attributes", "details", "combat", "fields"}
_MERGE = "<<"
_MAIN_VALUE = ("max", "average", "value", "base", "formula", "raw", "text")


def read_records(tree: object, origin: str) -> Iterator[Reading]:
    if not _holds_creatures(tree):
        raise NoCreatures(
            origin,
            'It holds no creatures; each needs keys such as {"name": "Ghoul", "hd": "2", "ac": 13}.',
        )
    for number, (key, record) in zip(count(1), _records(tree, "")):
        place = f"{origin} entry {number}"
        if isinstance(record, Pairs):
            entry = entry_of(record, place)
            if key and not {"name", "title"} & entry.fields.keys():
                entry.add("name", key)
            yield entry
        else:
            what = cited(key or _text(record) or "null")
            yield Remark(place, f"{what} is not a creature with a name and hit dice.")


def entry_of(record: Pairs, place: str) -> Entry:
    entry = Entry(place)
    for label, value in _fields(record):
        meaning = field_of(label)
        if meaning is None:
            if not isinstance(value, list):
                entry.add(label, _text(value))
        elif meaning in STAT_FIELDS:
            for part_label, part in _stat_parts(label, value):
                entry.add(part_label, part)
        elif meaning in ("attacks", "actions") and isinstance(value, list):
            attacks = [value] if isinstance(value, Pairs) else value
            entry.add(label, ", ".join(map(_attack_text, attacks)))
        elif meaning in PROSE_FIELDS and isinstance(value, list) and not isinstance(value, Pairs):
            entry.add(label, sentences(_text(item).strip() for item in value))
        else:
            entry.add(label, _text(value))
    return entry


def has_stats(node: object) -> bool:
    """Whether this is one creature. A key such as `Armor` may also be the name of one."""
    return isinstance(node, Pairs) and any(
        field_of(label) in STAT_FIELDS and not _is_whole_record(value) for label, value in _fields(node)
    )


def _is_whole_record(node: object) -> bool:
    meanings = {field_of(label) for label, _ in node} if isinstance(node, Pairs) else set()
    return "ac" in meanings and bool(meanings & {"hd", "hp"})


def _holds_creatures(node: object) -> bool:
    return has_stats(node) or any(_holds_creatures(child) for _, child in _children(node))


def _children(node: object) -> list[tuple[str, object]]:
    if isinstance(node, Pairs):
        return node
    return [("", item) for item in node] if isinstance(node, list) else []


def _records(node: object, key: str) -> Iterator[tuple[str, object]]:
    """Each creature with the key it stood under, and whatever stood among creatures in their place."""
    children = _children(node)
    if has_stats(node) and not any(_is_roster(child) for _, child in children):
        yield key, node
        return
    among_creatures = not isinstance(node, Pairs) or any(has_stats(child) for _, child in children)
    for child_key, child in children:
        if _holds_creatures(child):
            yield from _records(child, child_key)
        elif among_creatures and (isinstance(child, Pairs) or not isinstance(node, Pairs)):
            yield child_key, child
    if has_stats(node) and any(field_of(label) in ("hd", "hp") for label, _ in children):
        yield key, node


def _is_roster(node: object) -> bool:
    """A list of named creatures, such as the variants of a monster or the monsters of a dungeon level."""
    return not isinstance(node, Pairs) and any(
        _is_whole_record(item) and any(field_of(label) == "name" for label, _ in _children(item))
        for _, item in _children(node)
    )


def _fields(record: Pairs) -> Iterator[tuple[str, object]]:
    own = {field_of(label) or label for label, _ in record}
    for label, value in record:
        if isinstance(value, Pairs) and (label == _MERGE or squeezed(label) in _GROUPS):
            yield from (pair for pair in _fields(value) if (field_of(pair[0]) or pair[0]) not in own)
        else:
            yield label, value


def _stat_parts(label: str, value: object) -> Iterator[tuple[str, str]]:
    """Opens a stat that is an object, such as `{"descending": 5, "ascending": 14}`."""
    if isinstance(value, list) and not isinstance(value, Pairs) and len(value) == 1:
        value = value[0]
    if not isinstance(value, Pairs):
        yield label, _text(value)
        return
    parts = {squeezed(key): _text(part) for key, part in value}
    inner = {
        {"ascending": "aac", "asc": "aac", "descending": "dac", "desc": "dac"}.get(key, key): part
        for key, part in parts.items()
        if key != "desc" or part.lstrip("-").isdigit()
    }
    stats = {key: part for key, part in inner.items() if field_of(key) in STAT_FIELDS}
    yield from stats.items()
    if main := _first(parts, *_MAIN_VALUE):
        yield label, main
        if field_of(label) == "hp" and parts.get("formula", main) != main:
            yield "hd", parts["formula"]
    elif dice := _first(parts, "count", "number", "num", "dice"):
        sides, bonus = (
            _first(parts, "sides", "die", "size"),
            _first(parts, "modifier", "mod", "bonus", "plus"),
        )
        dice += f"d{sides.lstrip('d')}" if sides else ""
        yield label, with_bonus(dice, bonus)
    elif not stats:
        yield label, _text(value)


def _attack_text(attack: object) -> str:
    if not isinstance(attack, Pairs):
        return _text(attack)
    parts = {squeezed(key): _text(part) for key, part in attack}
    name = _first(parts, "name", "type", "weapon", "attack")
    effect = _first(parts, "desc", "description", "damage", "dmg", "damagedice", "detail")
    if not name or not effect:
        return _text(attack)
    times = _first(parts, "count", "number", "times", "quantity")
    return f"{times} × {name} ({effect})" if times else f"{name} ({effect})"


def _first(parts: dict[str, str], *keys: str) -> str:
    return next((parts[key] for key in keys if parts.get(key)), "")


def _text(value: object) -> str:
    if isinstance(value, Pairs):
        parts = {key: text for key, part in value if (text := _text(part))}
        if parts.keys() == {"value"}:
            return parts["value"]
        if "name" in parts and (body := _first(parts, "desc", "description", "text")):
            return f"{parts['name']}: {body}"
        return ", ".join(f"{key} {text}" for key, text in parts.items())
    if isinstance(value, list):
        return ", ".join(filter(None, map(_text, value)))
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)
