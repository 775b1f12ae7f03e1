"""Advantages and disadvantages, which change what a level costs."""

from collections.abc import Callable
from math import ceil
from typing import NamedTuple

from tracker.api import Refusal, bracketed, counted, limits, spaced
from tracker.rules.blows import arms
from tracker.rules.blows.arms import Weapon
from tracker.rules.empress import stats
from tracker.rules.empress.characters import career, messages
from tracker.rules.empress.sheet import Character, Trait

XP_PER_LEVEL = 10
USUAL_LIMIT = 3
FULL_COVERAGE = 8


class Advantage(NamedTuple):
    amount: str
    """What its number means."""
    minimum: int
    maximum: int
    leveling: Callable[[int], float]
    about: str = ""
    """What must be named with it."""


ADVANTAGES = {
    "perks": Advantage("how many more perks", 1, 20, lambda perks: perks / 2),
    "spell-like": Advantage("the spell's level", 0, 20, lambda level: level + 1),
    "prejudice": Advantage("the reaction modifier", -10, 10, lambda modifier: modifier),
    "natural-armor": Advantage("its Protection", 1, 20, lambda protection: 2 * protection),
    "innate-skill": Advantage("the skill's level", 1, 6, lambda level: level / 2, "skill"),
    "natural-weapon": Advantage("its grade, 1 to 3", 1, 3, lambda grade: grade),
    "save": Advantage("the bonus or penalty", -10, 10, lambda bonus: bonus / 2, "save"),
    "vulnerability": Advantage("how bad, 1 to 3", 1, 3, lambda severity: -severity),
    "madness": Advantage("how bad, 1 to 3", 1, 3, lambda severity: -severity),
    "improving": Advantage("every 3 or 4 levels", 3, 4, lambda levels: 5 - levels, "armor, weapon or skill"),
    "improving-save": Advantage("every 1, 2 or 3 levels", 1, 3, lambda levels: 4 - levels, "save"),
}
# By grade: in melee, and at range.
NATURAL_WEAPONS = {1: ("1d6", "1d3"), 2: ("1d8", "1d4"), 3: ("1d12", "1d6")}


def leveling(who: Character) -> int:
    own = who.sheet.career
    shares = (
        ADVANTAGES[trait.kind].leveling(trait.amount) * min(trait.coverage, FULL_COVERAGE) / FULL_COVERAGE
        for trait in own.traits
    )
    return own.leveling + ceil(sum(shares))


def level_cost(who: Character) -> int:
    return max(1, XP_PER_LEVEL + leveling(who))


def grown(who: Character, about: str) -> int:
    """How many steps levels have added to natural armour, a natural weapon or a skill."""
    growing = (
        trait for trait in who.sheet.career.traits if (trait.kind, trait.about) == ("improving", about)
    )
    return sum(stats.level(who) // trait.amount for trait in growing)


def describe(who: Character, trait: Trait) -> str:
    amount = trait.amount + (grown(who, "armor") if trait.kind == "natural-armor" else 0)
    number = f"every {counted(amount, 'level')}" if trait.kind.startswith("improving") else amount
    return f"{spaced(trait.kind + bracketed(trait.about))} {number}"


def take(who: Character, trait: Trait) -> None:
    rule = ADVANTAGES[trait.kind]
    if not rule.minimum <= trait.amount <= rule.maximum:
        raise Refusal(f"For {trait.kind}, give {rule.amount}: {rule.minimum} to {rule.maximum}.")
    if rule.about and not trait.about:
        raise Refusal(f"For {trait.kind}, name the {rule.about} with of=.")
    if trait.coverage != FULL_COVERAGE and trait.kind != "natural-armor":
        raise Refusal("Only natural-armor has a coverage.")
    if len(who.sheet.career.traits) >= limits.LIST:
        raise Refusal(f"{who} has {limits.LIST} advantages already.")
    if rule.about == "save":
        trait = Trait(trait.kind, trait.amount, stats.SAVE.read(trait.about))
    career.write(who, traits=(*who.sheet.career.traits, trait))
    grow_weapons(who)
    who.emit(messages.LEVELING, trait=describe(who, trait), cost=level_cost(who))
    if abs(leveling(who)) > USUAL_LIMIT:
        who.emit(messages.UNUSUAL)


def grow_weapons(who: Character) -> None:
    natural = []
    for trait in who.sheet.career.traits:
        if trait.kind == "natural-weapon":
            ranged = trait.about == "ranged"
            damage = NATURAL_WEAPONS[min(3, trait.amount + grown(who, "weapon"))][ranged]
            natural.append(Weapon("thrown" if ranged else "weaponless", damage, name="natural"))
    if natural:
        arms.update(
            who, weapons=(*(weapon for weapon in arms.of(who).weapons if weapon.name != "natural"), *natural)
        )
