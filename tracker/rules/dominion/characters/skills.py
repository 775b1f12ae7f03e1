"""Skills, and the abilities that they are built on."""

from tracker.rules.dominion.catalog import CATALOG
from tracker.rules.dominion.sheet import Character

# The skills that the text names, and the ability that each is built on.
_BUILT_ON = {"breakfall": ("dodge",)}


def needs(who: Character, skill: str) -> tuple[str, ...]:
    return (*_BUILT_ON.get(skill, ()), *who.sheet.ledger.built_on.get(skill, ()))


def has_or_betters(who: Character, ability: str) -> bool:
    """Whether they own it, or something that it upgrades to."""
    better = (name for name, entry in CATALOG.items() if ability in entry.replaces and name != "dodge")
    return who.owns(ability) > 0 or any(has_or_betters(who, name) for name in better)
