"""Finds the values of a stat block that cannot be right, though they were read as written."""

from collections.abc import Iterator

from tracker.core.dice import parse_dice
from tracker.library.stat_block import StatBlock

_ARMOUR = range(5, 31)
_SCORES = range(1, 31)
_BONUSES = range(-5, 26)
_LEVELS = range(1, 21)
_DCS = range(5, 31)
_MOST_DAMAGE = 500


def suspect_values(block: StatBlock) -> Iterator[str]:
    if block.armour is not None and block.armour not in _ARMOUR:
        yield f"Its armour class comes to {block.armour}, outside {_span(_ARMOUR)}; check its scale."
    if block.hit_dice and block.hit_points.isdigit():
        dice = parse_dice(block.hit_dice)
        # Some books leave the bonus of Constitution out of the dice.
        spare = 10 * (block.level or 1) if block.style == "challenge-rating" else 0
        if not dice.lowest - spare <= int(block.hit_points) <= dice.highest + spare and block.side != "pc":
            yield f"Its {block.hit_points} hit points cannot be rolled on its hit dice, {block.hit_dice}."
    if block.side == "pc" and block.style == "challenge-rating" and (block.level or 0) > _LEVELS[-1]:
        yield f"Its level is {block.level}, outside {_span(_LEVELS)}."
    for ability, score in block.scores.items():
        if score not in _SCORES:
            yield f"Its `{ability}` is {score}, outside {_span(_SCORES)}."
    if (
        block.initiative is not None
        and block.style == "challenge-rating"
        and block.initiative not in _BONUSES
    ):
        yield f"Its initiative bonus is {block.initiative:+}, outside {_span(_BONUSES)}."
    for action in block.actions:
        if action.hit is not None and action.hit not in _BONUSES:
            yield f"`{action.name}` is at {action.hit:+} to hit, outside {_span(_BONUSES)}."
        if action.save and action.save.dc is not None and action.save.dc not in _DCS:
            yield f"`{action.name}` has a DC of {action.save.dc}, outside {_span(_DCS)}."
        if sum(parse_dice(part.dice).highest for part in action.damage) > _MOST_DAMAGE:
            yield f"`{action.name}` can do over {_MOST_DAMAGE} damage."


def _span(values: range) -> str:
    return f"{values[0]} to {values[-1]}"
