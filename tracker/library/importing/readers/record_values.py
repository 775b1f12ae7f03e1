"""The values of a record that are themselves objects or lists, as a book would print them."""

import re
from collections.abc import Iterator

from tracker.library.importing.labels import STAT_FIELDS, field_of, squeezed
from tracker.library.importing.readers.tree import Pairs
from tracker.library.importing.stats.health import with_bonus
from tracker.library.stat_block import ABILITIES

_MAIN_VALUE = ("max", "average", "value", "base", "formula", "raw", "text")
_DAMAGE = ("damage", "dmg", "damagedice", "dice", "fixeddamage")


def stat_parts(label: str, value: object) -> Iterator[tuple[str, str]]:
    """Opens a stat that is an object, such as `{"descending": 5, "ascending": 14}`."""
    if isinstance(value, list) and not isinstance(value, Pairs) and len(value) == 1:
        value = value[0]
    if not isinstance(value, Pairs):
        yield label, text_of(value)
        return
    parts = _parts(value)
    inner = {
        {"ascending": "aac", "asc": "aac", "descending": "dac", "desc": "dac"}.get(key, key): part
        for key, part in parts.items()
        if key != "desc" or part.lstrip("-").isdigit()
    }
    stats = {key: part for key, part in inner.items() if field_of(key) in STAT_FIELDS}
    if fixed := _first(parts, "fixedhp", "fixed"):
        stats = {"hp": fixed}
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
        if dice == "0" and stats:
            yield label, f"{next(iter(stats.values()))} hp"
        else:
            yield label, with_bonus(dice + (f"d{sides.lstrip('d')}" if sides else ""), bonus)
    elif not stats:
        yield label, text_of(value)


def ability_scores(label: str, value: object) -> str:
    """From `stats: [8, 14, 10, 10, 8, 8]`, or from an object with the six by name."""
    if squeezed(label) not in ("stats", "abilities", "abilityscores", "scores") or not isinstance(
        value, list
    ):
        return ""
    if isinstance(value, Pairs):
        return text_of(value) if {field_of(key) for key, _ in value} == set(ABILITIES) else ""
    scores = [text_of(each) for each in value]
    if len(scores) != len(ABILITIES) or not all(re.fullmatch(r"[+-]?\d\d?", each) for each in scores):
        return ""
    return ", ".join(map(" ".join, zip(ABILITIES, scores, strict=True)))


def features_of_list(value: object) -> list[tuple[str, str]]:
    """The name and text of each item, if it is a list of such."""
    features = []
    for item in value if isinstance(value, list) and not isinstance(value, Pairs) else ():
        if isinstance(item, Pairs):
            parts = _parts(item)
            text = _first(parts, "desc", "description", "text", "content", "entries", "effect")
            if "name" not in parts or (
                not text and len(parts) > 1 and any(parts.get(key) for key in _DAMAGE)
            ):
                return []
            features.append((parts["name"], text))
        elif isinstance(item, list) and len(item) > 1:
            features.append((text_of(item[0]), text_of(item[1:])))
        else:
            return []
    return features


def attack_list(attacks: list[object]) -> str:
    """As a stat line has them. Lists inside the list are whole attacks to choose among."""
    if isinstance(attacks, Pairs):
        inner = next((value for _, value in attacks if _is_list_of_records(value)), None)
        return attack_list(inner) if isinstance(inner, list) else _attack_text(attacks)
    texts = [attack_list(each) if isinstance(each, list) else text_of(each) for each in attacks]
    groups = [
        each for each in attacks if isinstance(each, Pairs) and any(_is_list_of_records(v) for _, v in each)
    ]
    if len(groups) > 1:
        return " or ".join(f"[{text}]" if ", " in text else text for text in texts if text)
    return ", ".join(filter(None, texts))


def _is_list_of_records(value: object) -> bool:
    is_list = isinstance(value, list) and not isinstance(value, Pairs)
    return is_list and any(isinstance(each, Pairs) and "name" in _parts(each) for each in _items(value))


def _items(value: object) -> list[object]:
    return list(value) if isinstance(value, list) else []


def _attack_text(attack: Pairs) -> str:
    parts = _parts(attack)
    name = _first(parts, "name", "weapon", "attack", "type")
    damage = _first(parts, *_DAMAGE) or ("by weapon" if parts.get("byweapon") == "True" else "")
    if not name and not damage:
        # `{"bite": "1d6", "claw": "1d4"}`
        return ", ".join(f"{key} ({text})" for key, part in attack if (text := text_of(part)))
    bonus = _first(parts, "bonus", "attackbonus", "tohit", "hit", "hitbonus", "modifier")
    details = (
        f"{int(bonus):+} to hit" if re.fullmatch(r"[+-]?\d\d?", bonus) else "",
        f"{damage} {_first(parts, 'damagetype')}".strip(),
        _first(parts, "desc", "description", "detail", "effect", "effects", "special", "notes"),
    )
    times = _first(parts, "count", "number", "times", "quantity", "num")
    said = ", ".join(filter(None, details))
    return (f"{times} × " if times else "") + (name or "attack") + (f" ({said})" if said else "")


def _parts(record: Pairs) -> dict[str, str]:
    return {squeezed(key): text_of(part) for key, part in record}


def _first(parts: dict[str, str], *keys: str) -> str:
    return next((parts[key] for key in keys if parts.get(key)), "")


def text_of(value: object) -> str:
    if isinstance(value, Pairs):
        parts = {key: text for key, part in value if (text := text_of(part))}
        if parts.keys() == {"value"}:
            return parts["value"]
        if "name" in parts and (body := _first(parts, "desc", "description", "text")):
            return f"{parts['name']}: {body}"
        return ", ".join(f"{key.replace('_', ' ')} {text}" for key, text in parts.items() if text != "False")
    if isinstance(value, list):
        return ", ".join(filter(None, map(text_of, value)))
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)
