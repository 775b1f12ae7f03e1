"""Creatures of version 2 of the Open5e API."""

from msgspec import Struct, field

from tracker.library.importing.entry import Entry
from tracker.library.importing.readers.schema import bonuses, spelled, typed
from tracker.library.importing.readers.tree import Pairs
from tracker.library.importing.stats.worded_actions import rolls_dice

_SECTIONS = {
    "BONUS_ACTION": "bonus actions",
    "REACTION": "reactions",
    "LEGENDARY_ACTION": "legendary actions",
}
_LIMITS = {
    "PER_DAY": " ({}/Day)",
    "RECHARGE": " (Recharge {})",
    "RECHARGE_ON_ROLL": " (Recharge {})",
    "RECHARGE_AFTER_REST": " (Recharges after a Short or Long Rest)",
}


class _Named(Struct):
    name: str = ""
    as_string: str = ""


class _Limit(Struct):
    type: str = ""
    param: int = 1


class _Attack(Struct):
    to_hit_mod: int = 0
    damage_die_count: int = 0
    damage_die_type: str = ""
    damage_bonus: int = 0
    damage_type: _Named | None = None


class _Action(Struct):
    name: str = ""
    desc: str = ""
    action_type: str = "ACTION"
    order_in_statblock: int = 0
    usage_limits: _Limit | None = None
    uses_type: str = ""
    uses_param: int = 1
    attacks: list[_Attack] = []


class _Defences(Struct, kw_only=True):
    """Earlier answers have these in the creature itself, and later ones in an object of their own."""

    damage_immunities: list[_Named | str] = []
    damage_immunities_display: str = ""
    damage_resistances: list[_Named | str] = []
    damage_resistances_display: str = ""
    damage_vulnerabilities: list[_Named | str] = []
    damage_vulnerabilities_display: str = ""
    condition_immunities: list[_Named | str] = []
    condition_immunities_display: str = ""


class _Creature(_Defences):
    name: str
    hit_points: int
    ability_scores: dict[str, int]
    armor_class: int | None = None
    hit_dice: str = ""
    size: _Named | str = ""
    type: _Named | str = ""
    alignment: str = ""
    speed: dict[str, str | float | bool] = {}
    initiative_bonus: int | None = None
    saving_throws: dict[str, int] = {}
    skill_bonuses: dict[str, int] = {}
    passive_perception: int = 0
    darkvision_range: float = 0
    blindsight_range: float = 0
    tremorsense_range: float = 0
    truesight_range: float = 0
    languages: _Named | list[_Named] = field(default_factory=list)
    challenge_rating: float | str = ""
    challenge_rating_text: str = ""
    challenge_rating_decimal: float | str = ""
    resistances_and_immunities: _Defences | None = None
    traits: list[_Action] = []
    actions: list[_Action] = []


def is_creature(record: Pairs) -> bool:
    return {"key", "ability_scores", "hit_points"} <= {key for key, _ in record}


def is_database_row(record: Pairs) -> bool:
    """Its repository keeps a creature's actions in tables apart from the creature."""
    return str(dict(record).get("model")).startswith("api_v2.")


def read_creature(record: Pairs, place: str) -> Entry:
    creature = typed(record, _Creature)
    entry = Entry(place, style="challenge-rating")
    own = creature.resistances_and_immunities or creature
    senses = {
        sense: int(getattr(creature, f"{sense}_range"))
        for sense in ("darkvision", "blindsight", "tremorsense", "truesight")
    }
    languages = creature.languages
    rating = creature.challenge_rating_text or creature.challenge_rating_decimal or creature.challenge_rating
    values = {
        "name": creature.name,
        "type": _names([creature.size, creature.type, creature.alignment], " "),
        "hp": str(creature.hit_points),
        "hit dice": creature.hit_dice,
        "ac": str(creature.armor_class or ""),
        "speed": spelled({key: value for key, value in creature.speed.items() if key != "unit"}),
        "ability scores": spelled(creature.ability_scores),
        "initiative": "" if creature.initiative_bonus is None else str(creature.initiative_bonus),
        "saves": bonuses(creature.saving_throws.items()),
        "skills": bonuses(creature.skill_bonuses.items()),
        "senses": spelled(senses | {"passive Perception": creature.passive_perception}),
        "languages": _names(languages) if isinstance(languages, list) else languages.as_string,
        "challenge": str(rating),
        "vulnerabilities": own.damage_vulnerabilities_display or _names(own.damage_vulnerabilities),
        "resistances": own.damage_resistances_display or _names(own.damage_resistances),
        "immunities": own.damage_immunities_display or _names(own.damage_immunities),
        "condition immunities": own.condition_immunities_display or _names(own.condition_immunities),
    }
    entry.add_all(values)
    for trait in creature.traits:
        entry.add_feature("special", trait.name, trait.desc)
    # The API lists them by name.
    for action in sorted(creature.actions, key=lambda each: each.order_in_statblock):
        limit = action.usage_limits or _Limit(action.uses_type, action.uses_param)
        name = action.name + _LIMITS.get(limit.type, "").format(limit.param)
        entry.add_feature(_SECTIONS.get(action.action_type, "actions"), name, _text(action))
    return entry


def _text(action: _Action) -> str:
    """The sentences outrank the numbers, which leave out conditions and some bonuses."""
    if rolls_dice(action.desc) or not action.attacks:
        return action.desc
    attack = action.attacks[0]
    dice = f"{attack.damage_die_count}{attack.damage_die_type.lower()}" if attack.damage_die_count else ""
    damage = f"{dice}{attack.damage_bonus:+}".lstrip("+")
    kind = f"{attack.damage_type.name} " if attack.damage_type else ""
    return f"{attack.to_hit_mod:+} to hit. Hit: {damage} {kind}damage. {action.desc}"


def _names(things: list[_Named] | list[_Named | str], joint: str = ", ") -> str:
    return joint.join(filter(None, (each if isinstance(each, str) else each.name for each in things)))
