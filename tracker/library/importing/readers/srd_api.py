"""Monsters of the 5e SRD API, and of version 1 of Open5e, which began as the same data."""

from msgspec import Struct

from tracker.library.importing.entry import Entry
from tracker.library.importing.readers.schema import bonuses, spelled, typed
from tracker.library.importing.readers.tree import Pairs
from tracker.library.importing.stats.worded_actions import rolls_dice

_ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
_SAVE = "Saving Throw: "


class _Named(Struct):
    name: str = ""


class _Armour(Struct):
    value: int


class _Proficiency(Struct):
    value: int
    proficiency: _Named | None = None
    name: str = ""


class _Usage(Struct):
    type: str = ""
    times: int = 1
    min_value: int = 6
    rest_types: list[str] = []


class _Damage(Struct):
    damage_dice: str = ""
    damage_bonus: int = 0
    damage_type: _Named | None = None


class _Action(Struct):
    name: str = ""
    desc: str = ""
    usage: _Usage | None = None
    attack_bonus: int = 0
    damage: list[_Damage] = []
    damage_dice: str = ""
    damage_bonus: int = 0


# Open5e writes an empty string for an empty list.
_Actions = list[_Action] | str
_Words = list[str | _Named] | str


class _Monster(Struct):
    name: str
    hit_points: int
    armor_class: int | list[_Armour] | None = None
    hit_dice: str = ""
    hit_points_roll: str = ""
    size: str = ""
    type: str = ""
    alignment: str = ""
    desc: str | list[str] = ""
    speed: str | dict[str, str | float | bool] = ""
    strength: int | None = None
    dexterity: int | None = None
    constitution: int | None = None
    intelligence: int | None = None
    wisdom: int | None = None
    charisma: int | None = None
    strength_save: int | None = None
    dexterity_save: int | None = None
    constitution_save: int | None = None
    intelligence_save: int | None = None
    wisdom_save: int | None = None
    charisma_save: int | None = None
    proficiencies: list[_Proficiency] = []
    skills: dict[str, int] | str = ""
    damage_vulnerabilities: _Words = ""
    damage_resistances: _Words = ""
    damage_immunities: _Words = ""
    condition_immunities: _Words = ""
    senses: str | dict[str, str | int] = ""
    languages: str = ""
    challenge_rating: float | str = ""
    special_abilities: _Actions = ""
    actions: _Actions = ""
    bonus_actions: _Actions = ""
    reactions: _Actions = ""
    legendary_desc: str = ""
    legendary_actions: _Actions = ""


def is_monster(record: Pairs) -> bool:
    return {"hit_points", "strength", "challenge_rating"} <= {key for key, _ in record}


def read_monster(record: Pairs, place: str) -> Entry:
    monster = typed(record, _Monster)
    entry = Entry(place, style="challenge-rating")
    armour = monster.armor_class
    listed = [((each.proficiency or each).name, each.value) for each in monster.proficiencies]
    saves = [(name.removeprefix(_SAVE), bonus) for name, bonus in listed if name.startswith(_SAVE)]
    saves += [(name, bonus) for name in _ABILITIES if (bonus := getattr(monster, f"{name}_save")) is not None]
    skills = [(name.removeprefix("Skill: "), bonus) for name, bonus in listed if not name.startswith(_SAVE)]
    values = {
        "name": monster.name,
        "type": " ".join(filter(None, (monster.size, monster.type, monster.alignment))),
        "hp": str(monster.hit_points),
        "hit dice": monster.hit_points_roll or monster.hit_dice,
        "ac": str(armour[0].value if isinstance(armour, list) and armour else armour or ""),
        "speed": monster.speed if isinstance(monster.speed, str) else spelled(monster.speed),
        **{name: str(getattr(monster, name) or "") for name in _ABILITIES},
        "saves": bonuses(saves),
        "skills": monster.skills if isinstance(monster.skills, str) else bonuses(monster.skills.items()),
        "vulnerabilities": _joined(monster.damage_vulnerabilities),
        "resistances": _joined(monster.damage_resistances),
        "immunities": _joined(monster.damage_immunities),
        "condition immunities": _joined(monster.condition_immunities),
        "senses": monster.senses if isinstance(monster.senses, str) else spelled(monster.senses),
        "languages": monster.languages,
        "challenge": str(monster.challenge_rating),
        "legendary description": monster.legendary_desc,
        "description": monster.desc if isinstance(monster.desc, str) else " ".join(monster.desc),
    }
    entry.add_all(values)
    entry.add("skills", bonuses(skills))
    sections = {
        "special": monster.special_abilities,
        "actions": monster.actions,
        "bonus actions": monster.bonus_actions,
        "reactions": monster.reactions,
        "legendary actions": monster.legendary_actions,
    }
    for section, actions in sections.items():
        for action in () if isinstance(actions, str) else actions:
            entry.add_feature(section, action.name + _limit(action.usage), _text(action, section))
    return entry


def _joined(words: _Words) -> str:
    if isinstance(words, str):
        return words
    return "; ".join(word if isinstance(word, str) else word.name for word in words)


def _limit(usage: _Usage | None) -> str:
    if usage is None:
        return ""
    wordings = {
        "per day": f" ({usage.times}/Day)",
        "recharge on roll": f" (Recharge {usage.min_value})",
        "recharge after rest": f" (Recharges after a {' or '.join(usage.rest_types) or 'short'} rest)",
    }
    return wordings.get(usage.type, "")


def _text(action: _Action, section: str) -> str:
    """The sentences outrank the numbers, which list later and conditional damage with that of the hit."""
    first = next(iter(action.damage), _Damage(action.damage_dice, action.damage_bonus))
    if section != "actions" or rolls_dice(action.desc) or not (action.attack_bonus and first.damage_dice):
        return action.desc
    dice = first.damage_dice + (f"{first.damage_bonus:+}" if first.damage_bonus else "")
    kind = f"{first.damage_type.name} " if first.damage_type else ""
    return f"{action.attack_bonus:+} to hit. Hit: {dice} {kind}damage. {action.desc}"
