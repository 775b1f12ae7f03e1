"""The keys of `add` and `set` that any combatant takes, whatever their sheet."""

from collections.abc import Mapping, Sequence
from typing import Any

from tracker.core import abilities, conditions, roster
from tracker.core.record import with_count
from tracker.core.refusal import Refusal, unknown
from tracker.core.ruleset import Ruleset
from tracker.core.transaction import Actor
from tracker.core.values import (
    COUNT,
    SIGNED_AMOUNT,
    TEXT,
    YES_NO,
    Key,
    Kind,
    Values,
    counts,
    format_counts,
    format_yes_no,
    one_of,
    slug,
    whole,
)
from tracker.rules import ABILITIES, GAMES, RULES
from tracker.rules.blows.weapons import PER_BATTLE, WEAPONS, format_weapons

SIDES = ("pc", "ally", "foe")
ABILITY = one_of("ability", ABILITIES, {"grip": "disarm", "tangle": "tangle-arm", "berserk": "berserker"})


def _or_none(kind: Kind[Any]) -> Kind[Any]:
    return Kind(kind.hint, lambda text: None if text.lower() in ("", "none") else kind.read(text))


COMMON = (
    Key("name", Kind("NAME", roster.checked_name), "", only_set=True),
    Key("side", one_of("side", SIDES), "Only a pc rolls their own saves"),
    Key("rules", RULES.kind, "Which game's sheet"),
    Key("init", _or_none(SIGNED_AMOUNT), "Highest goes first; left out, it follows the sheet"),
    Key("abilities", counts(ABILITY.read, ABILITIES), "Such as dodge:2,parry,strong-blow:3", merges=True),
    Key("uses", counts(slug), "Your own per-battle abilities, such as war-cry:2", merges=True),
    Key("weapons", WEAPONS, "Such as melee:1d8:steel,bow:3; the first is the default"),
    Key("shield", one_of("shield", ("no", "yes", "unshatterable")), "Lets a parry stop missiles"),
    Key("hidden", YES_NO, "Kept off the players' screen"),
    Key("minion", YES_NO, "Dies at 0"),
    Key("morale", _or_none(whole(2, 12)), "Flees when 2d6 is above it"),
    Key("attacks", TEXT, "Shown on the sheet"),
    Key("notes", TEXT, "Shown on the sheet; never to the players"),
    Key("money", COUNT, "In the game's own coin"),
)
_PLAIN = ("side", "shield", "hidden", "minion", "morale", "attacks", "notes", "money", "weapons")
_SPELLINGS = {
    "armour": "armor",
    "initiative": "init",
    "weapon": "weapons",
    "ability": "abilities",
    "perk": "perks",
}


def of(rules: Ruleset, adding: bool) -> list[Key]:
    """In the order of a form: those that most combatants need come first."""
    keys = (*COMMON[:3], *rules.keys[:4], *COMMON[3:], *rules.keys[4:])
    return [key for key in keys if not (adding and key.only_set)]


def read(raw: Mapping[str, str], known: Sequence[Key]) -> dict[str, Any]:
    by_name = {key.name: key for key in known}
    values = {}
    for typed, text in raw.items():
        name = typed if typed in by_name else _SPELLINGS.get(typed, typed)
        if name not in by_name:
            raise _not_a_key(name, by_name)
        try:
            values[name] = by_name[name].kind.read(text)
        except Refusal as refusal:
            raise Refusal(
                f"{name}: {refusal}" if text else f"{name}= needs {by_name[name].kind.hint}."
            ) from None
    return values


def _not_a_key(name: str, known: Mapping[str, Key]) -> Refusal:
    if "abilities" in known:
        for rules in GAMES.values():
            for key in of(rules, adding=False):
                if key.name == name and key.only_set and "name" not in known:
                    return Refusal(f"{name}= is only for `set`.")
                if key.name == name:
                    return Refusal(
                        f"{name}= is for {rules.name.title()} sheets, made with rules={rules.name}."
                    )
    return unknown("key", name, known)


def write(who: Actor, values: Values) -> None:
    """Everything but `init`, which is rolled apart, and the sheet's own keys."""
    who.update(**{name: values[name] for name in _PLAIN if name in values})
    if "name" in values:
        who.update(name=roster.free_name(who.tx, values["name"], but=who))
    for name, count in values.get("abilities", {}).items():
        if name in PER_BATTLE:
            abilities.set_uses(who, name, count)
        else:
            who.update(abilities=with_count(who.data.abilities, name, count))
    for name, count in values.get("uses", {}).items():
        if name in ABILITIES and name not in PER_BATTLE:
            raise Refusal(f"{name} is always at hand; give it with abilities=, or choose another name.")
        abilities.set_uses(who, name, count)
    if "weapons" in values:
        for name in ("shattered", "disarmed"):
            conditions.end(who, name)


def to_fields(who: Actor, afresh: bool) -> dict[str, str]:
    """The keys that `set` would take for them as they are, or that `add` would take for a fresh copy."""
    data = who.data
    known = {name: count for name, count in data.uses.items() if name in PER_BATTLE}
    spelled = {
        "rules": who.rules.name,
        "init": "" if data.init is None else str(data.init),
        "abilities": format_counts({**known, **data.abilities}),
        "uses": format_counts({name: count for name, count in data.uses.items() if name not in known}),
        "weapons": format_weapons(data.weapons),
        "shield": data.shield,
        "minion": format_yes_no(data.minion),
        "morale": str(data.morale or ""),
        "attacks": data.attacks,
        "notes": data.notes,
    }
    if afresh:
        return {name: text for name, text in spelled.items() if text not in ("", "no")} | who.rules.to_fields(
            who, True
        )
    own = {
        "name": data.name,
        "side": data.side,
        "hidden": format_yes_no(data.hidden),
        "money": str(data.money),
    }
    return spelled | own | who.rules.to_fields(who, False)
