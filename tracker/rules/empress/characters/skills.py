"""A specialist's skill points, and trying a skill."""

from tracker.api import Dice, Refusal, bumped, counted, spaced
from tracker.rules.empress import encumbrance, perks, stats
from tracker.rules.empress.characters import advantages, career, messages
from tracker.rules.empress.sheet import Character

POINTS_PER_LEVEL = 4
MOST_PER_SKILL_PER_LEVEL = 2
HIGHEST = 6
JACK_LEVEL = 4
SKILLS = (
    *("architecture", "bushcraft", "climb", "languages", "lore"),
    *("scholar", "search", "sleight-of-hand", "stealth", "tinker"),
)


def _specialist(who: Character) -> int:
    return who.sheet.classes.get("specialist", 0)


def points_left(who: Character) -> int:
    own = who.sheet.career
    return POINTS_PER_LEVEL * _specialist(who) - sum(own.skills.values()) - sum(own.save_points.values())


def level(who: Character, skill: str) -> int:
    own = who.sheet.career
    innate = (trait.amount for trait in own.traits if (trait.kind, trait.about) == ("innate-skill", skill))
    return min(HIGHEST, max(innate, default=1) + own.skills.get(skill, 0) + advantages.grown(who, skill))


def known(who: Character) -> list[str]:
    own = who.sheet.career
    return list(
        dict.fromkeys([*own.skills, *(trait.about for trait in own.traits if trait.kind == "innate-skill")])
    )


def train(who: Character, name: str, points: int) -> None:
    """`name` is a skill, or one of the five saves."""
    own, name = who.sheet.career, stats.SAVE_ALIASES.get(name, name)
    if points > points_left(who):
        left = counted(max(0, points_left(who)), "skill point")
        raise Refusal(f"{who} has {left}; each specialist level gives four.")
    if name in stats.SAVES:
        if sum(own.save_points.values()) + points > _specialist(who):
            raise Refusal("Only one point for each specialist level may go on saves.")
        career.write(who, save_points=bumped(own.save_points, name, points))
        who.emit(messages.GAINS, gains=f"lowers the {name.title()} save to {stats.save_target(who, name)}")
        return
    if own.skills.get(name, 0) + points > MOST_PER_SKILL_PER_LEVEL * _specialist(who):
        raise Refusal("Only two points for each specialist level may go on one skill.")
    if level(who, name) + points > HIGHEST:
        raise Refusal(f"A skill goes no higher than {HIGHEST}, and {spaced(name)} is at {level(who, name)}.")
    career.write(who, skills=bumped(own.skills, name, points))
    who.emit(messages.GAINS, gains=f"raises {spaced(name)} to {level(who, name)}")


def attempt(who: Character, skill: str, topic: str, jack: bool) -> None:
    target = HIGHEST if skill == "lore" and perks.has(who, "loremaster", topic) else level(who, skill)
    if jack:
        if not perks.has(who, "jack-of-all-trades"):
            raise Refusal(f"{who} is no jack-of-all-trades.")
        if who.sheet.career.jack_used or target != 1:
            raise Refusal(
                "Jack-of-all-trades lifts only a skill of 1, and only until it works once in an evening."
            )
        target = JACK_LEVEL
    if skill == "stealth":
        target = max(0, target - encumbrance.penalty(who))
    face = who.roll("1d6", f"{spaced(skill)} succeeds on {target} in 6").total
    if jack and face <= target:
        career.write(who, jack_used=True)
    who.emit(
        messages.TRIES,
        skill=spaced(skill),
        face=face,
        level=target,
        verdict="Success" if face <= target else "Failure",
    )


def reroll(who: Character, dice: Dice) -> None:
    if not perks.has(who, "lucky"):
        raise Refusal(f"{who} does not have the perk lucky.")
    who.emit(messages.REROLLS, roll=who.roll(dice))
