"""Everything that makes a bought character illegal."""

from collections.abc import Iterator
from contextlib import contextmanager

from tracker.core.refusal import Refusal
from tracker.core.text import listed, spaced
from tracker.rules.dominion import body, vitality
from tracker.rules.dominion.catalog import CATALOG, EXCLUSIONS
from tracker.rules.dominion.characters import prices
from tracker.rules.dominion.fleshshaping import HUMAN_MOST
from tracker.rules.dominion.sheet import Character

MOST_POINTS = 50
SHORT_SPAN_ABILITY, SHORT_SPAN_SKILL = 5, 18


def faults(who: Character) -> Iterator[str]:
    ledger, owned = who.sheet.ledger, prices.owned(who)
    for name in owned:
        entry = CATALOG[name]
        if entry.needs and not any(map(who.owns, entry.needs)):
            needs = listed([spaced(one) for one in entry.needs], "or", most=3)
            yield f"{spaced(name).capitalize()} needs {needs}."
        if who.owns(name) > entry.most:
            times = "once" if entry.most == 1 else f"{entry.most} times"
            yield f"{spaced(name).capitalize()} can be taken only {times}, not {who.owns(name)}."
        if (
            entry.sort == "ability"
            and who.owns("short-attention-span")
            and (cost := sum(prices.paid(who, name))) > SHORT_SPAN_ABILITY
        ):
            yield f"A short attention span allows no ability over 5 points, and {spaced(name)} is {cost}."
    for first, second in EXCLUSIONS:
        if who.owns(first) and who.owns(second):
            yield f"Nobody can have both {spaced(first)} and {spaced(second)}."
    if who.owns("short-attention-span") and any(cost > SHORT_SPAN_SKILL for cost in ledger.skills.values()):
        yield "A short attention span allows no skill over 18 points."
    for name, most in (("health", body.max_health(who)), ("fatigue", body.max_fatigue(who))):
        if most > HUMAN_MOST:
            yield f"A human has at most {HUMAN_MOST} {name}, not {most}."
    allowed = -(-sum(prices.paid(who, "magery")) // 2)
    taken = -sum(sum(prices.paid(who, name)) for name in owned if CATALOG[name].sort == "mage disadvantage")
    if taken > allowed:
        yield f"Mage disadvantages may total half the cost of the magery, which is {allowed}, not {taken}."
    if ledger.points < 0:
        yield f"{who} is {-ledger.points} short of the points for that."
    if prices.worth(who) > MOST_POINTS:
        yield f"A character holds at most {MOST_POINTS} points, and that makes {prices.worth(who)}."
    if ledger.skill_points < 0 or who.now.money < 0:
        yield f"{who} has already spent what that gave, or would take away."


@contextmanager
def kept_legal(who: Character) -> Iterator[None]:
    """Refuses a change that brings a new fault. Someone made with `add` may have old ones."""
    old = set(faults(who))
    with vitality.announced(who):
        yield
        if fault := next((fault for fault in faults(who) if fault not in old), None):
            raise Refusal(fault)
