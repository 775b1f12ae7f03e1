"""The perks of the three classes, and the numbers that they change."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from tracker.api import Kind, Part, Refusal, bracketed, items, pick, slug, spaced
from tracker.rules.empress.attributes import ATTRIBUTE
from tracker.rules.empress.sheet import Character, Perk


class PerkRule(NamedTuple):
    vocation: str
    about: str
    choice: str = ""
    """What must be chosen with it."""
    bonuses: Mapping[str, int] = MappingProxyType({})
    situation: str = ""
    """Where the bonuses apply. For a perk with a choice, that is the choice."""


_CASTING_SAVES = dict.fromkeys(("fortitude", "reflexes", "will", "mind", "wits"), 1)
PERKS = {
    "special-technique": PerkRule(
        "warrior", "One manoeuvre is 1 easier; choose `injure` for called injuries.", "manoeuvre"
    ),
    "weapon-specialization": PerkRule(
        "warrior", "+1 to hit and damage with one weapon, or +1 HC for `shield`.", "weapon"
    ),
    "focused-training": PerkRule(
        "warrior", "Halves one situation's penalty, or adds 1 to its edge.", "situation"
    ),
    "relentless": PerkRule("warrior", "Fights on at 0 HP or less, risking a death save each go."),
    "dual-weapon": PerkRule("warrior", "Wields one chosen pair of weapons together.", "pair"),
    "quickdraw": PerkRule("warrior", "Readies one kind of weapon at no cost.", "weapon"),
    "sentinel": PerkRule("warrior", "+1 Wits against surprise and sneaks.", "", {"wits": 1}, "surprise"),
    "indomitable": PerkRule("warrior", "+2 on Will saves.", "", {"will": 2}),
    "learn-spell": PerkRule("mage", "Knows one more spell, taking no learning slots.", "spell"),
    "meticulous-technique": PerkRule("mage", "+1 Mind against a mishap.", "", {"mind": 1}, "mishap"),
    "expand-horizons": PerkRule("mage", "More learning slots: 2 + Intellect modifier, at least 1."),
    "extend-capacity": PerkRule("mage", "More casting slots in one tradition.", "tradition"),
    "casting-expertise": PerkRule(
        "mage", "One sort of spell works a level higher, and saves at +1.", "sort", _CASTING_SAVES
    ),
    "indefatigable": PerkRule(
        "mage", "+1 on saves against the toll of casting.", "", _CASTING_SAVES, "casting"
    ),
    "creative-genius": PerkRule("mage", "+2 Mind when inventing a spell.", "", {"mind": 2}, "inventing"),
    "study-technique": PerkRule("mage", "Opens one more tradition.", "tradition"),
    "contacts": PerkRule(
        "specialist", "Knows people in one community; a reaction says how they help.", "community"
    ),
    "persuasion": PerkRule("specialist", "+1 to reactions in one situation.", "situation", {"reaction": 1}),
    "dirty-fighting": PerkRule("specialist", "A dirty trick is 1 easier."),
    "improve-attribute": PerkRule("specialist", "+1 to one attribute; may be taken again.", "attribute"),
    "loremaster": PerkRule("specialist", "Lore is 6 on one narrow topic.", "topic"),
    "lucky": PerkRule("specialist", "Rerolls sheer bad luck, though never a save."),
    "jack-of-all-trades": PerkRule(
        "specialist", "Tries a skill of 1 as 4, until that works once in an evening."
    ),
    "speed-reader": PerkRule("specialist", "Finds a passage five times as fast, and studies twice as fast."),
}


def read_perk(text: str) -> Perk:
    word, _, choice = text.partition(":")
    name = pick("perk", word, PERKS)
    wanted = PERKS[name].choice
    if choice and not wanted:
        raise Refusal(f"{name} takes no choice; give it alone.")
    if name == "improve-attribute":
        if not choice:
            raise Refusal("Name the attribute, as in improve-attribute:toughness.")
        return Perk(name, ATTRIBUTE.read(choice))
    return Perk(name, choice and slug(choice))


def format_perk(perk: Perk) -> str:
    return f"{perk.name}:{perk.choice}" if perk.choice else perk.name


def label(perk: Perk) -> str:
    return spaced(perk.name + bracketed(perk.choice))


PERK_LIST = Kind("PERK[:CHOICE],…", lambda text: tuple(map(read_perk, items(text))), tuple(PERKS))


def has(who: Character, name: str, *choices: str) -> bool:
    """With `choices`, whether it was taken for one of them."""
    return any(
        perk.name == name and (not choices or perk.choice in filter(None, choices))
        for perk in who.sheet.perks
    )


def bonuses(who: Character, number: str, situation: str = "") -> list[Part]:
    """What perks add to a save, or to `attack`, `power`, `hc`, `init` or `reaction`.

    Several situations may hold at once, joined by commas.
    """
    found: list[Part] = []
    for perk in who.sheet.perks:
        rule = PERKS.get(perk.name)
        bonus = (rule.bonuses if rule else perk.bonuses).get(number)
        where = perk.choice or (rule.situation or rule.choice if rule else "")
        if bonus and where in ("", *situation.split(",")):
            found.append((bonus, spaced(perk.name)))
    return found


def situations(who: Character) -> list[str]:
    named = (
        perk.choice or (PERKS[perk.name].situation if perk.name in PERKS else "") for perk in who.sheet.perks
    )
    return list(filter(None, named))
