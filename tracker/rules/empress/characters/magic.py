"""A mage's traditions, and the slots for learning and casting."""

from tracker.api import Refusal, abilities, bumped, limits, pick, spaced
from tracker.rules.empress import attributes, perks
from tracker.rules.empress.characters import career, messages
from tracker.rules.empress.sheet import Character

LEARNING_PER_LEVEL = 2
STARTING_SPELL_LEVELS = 3


def _intellect(who: Character) -> int:
    return attributes.modifier_of(attributes.full(who, "intellect"))


def levels_to_place(who: Character) -> int:
    return who.sheet.classes.get("mage", 0) - sum(who.sheet.career.traditions.values())


def traditions(who: Character) -> dict[str, int]:
    opened = {perk.choice: 0 for perk in who.sheet.perks if perk.name == "study-technique" and perk.choice}
    return {
        **who.sheet.career.traditions,
        **{name: 0 for name in opened if name not in who.sheet.career.traditions},
    }


def casting_slots(who: Character, tradition: str) -> int:
    """Each level adds twice its own number. Intellect counts once, in the first tradition."""
    levels, first = traditions(who).get(tradition, 0), next(iter(who.sheet.career.traditions), None)
    slots = levels * (levels + 1) + _intellect(who) * (tradition == first)
    extended = perks.has(who, "extend-capacity", tradition)
    return max(0, slots) + max(0, 2 * levels + _intellect(who)) * extended


def slots_left(who: Character, tradition: str) -> int:
    return max(0, casting_slots(who, tradition) - who.sheet.career.cast.get(tradition, 0))


def learning_slots(who: Character) -> int:
    levels = who.sheet.classes.get("mage", 0)
    if not levels:
        return 0
    starting = STARTING_SPELL_LEVELS * ("mage" in who.sheet.career.began_as)
    expanded = max(1, 2 + _intellect(who)) * perks.has(who, "expand-horizons")
    return max(0, max(LEARNING_PER_LEVEL * levels, starting) + _intellect(who)) + expanded


def learning_left(who: Character) -> int:
    spells = who.sheet.career.spells
    return learning_slots(who) - sum(
        level for name, level in spells.items() if not perks.has(who, "learn-spell", name)
    )


def follow(who: Character, tradition: str) -> None:
    if levels_to_place(who) <= 0:
        raise Refusal(f"Each mage level takes one tradition, and {who} has none to place.")
    career.write(who, traditions=bumped(who.sheet.career.traditions, tradition))
    who.emit(
        messages.GAINS, gains=f"follows {spaced(tradition)}: {casting_slots(who, tradition)} casting slots"
    )


def learn(who: Character, spell: str, level: int) -> None:
    spells = who.sheet.career.spells
    if "mage" not in who.sheet.classes and not perks.has(who, "learn-spell", spell):
        raise Refusal(f"{who} has no mage level, and so no learning slots.")
    if spell in spells:
        raise Refusal(f"{who} knows {spaced(spell)} already.")
    if len(spells) >= limits.LIST:
        raise Refusal(f"{who} knows {limits.LIST} spells already.")
    if level > learning_left(who) and not perks.has(who, "learn-spell", spell):
        raise Refusal(
            f"That takes {level} of {who}'s learning slots, and {max(0, learning_left(who))} are free."
        )
    career.write(who, spells={**spells, spell: level})
    who.emit(messages.GAINS, gains=f"learns {spaced(spell)}; learning slots free: {learning_left(who)}")


def cast(who: Character, word: str, tradition: str | None, slots: int | None) -> None:
    abilities.require_able(who)
    own = who.sheet.career
    spell = pick(f"spell of {who}'s", word, own.spells)
    if not traditions(who):
        raise Refusal(f"{who} follows no tradition; choose one with `tradition`.")
    slots = own.spells[spell] if slots is None else slots
    able = (name for name in traditions(who) if slots_left(who, name) >= slots)
    name = (
        pick("tradition", tradition, traditions(who))
        if tradition
        else next(able, next(iter(traditions(who))))
    )
    if slots > slots_left(who, name):
        raise Refusal(
            f"That takes {slots} of {who}'s {spaced(name)} slots, and {slots_left(who, name)} are left."
        )
    career.write(who, cast=bumped(own.cast, name, slots))
    who.emit(
        messages.CASTS,
        spell=spaced(spell),
        left=slots_left(who, name),
        slots=casting_slots(who, name),
        tradition=spaced(name),
    )


def refresh(who: Character) -> None:
    career.write(who, cast={})
    who.emit(messages.GAINS, gains="has every casting slot back")
