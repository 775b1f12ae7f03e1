"""Farthings: what goods cost, and what they fetch."""

from tracker.api import abilities, counted
from tracker.rules.dominion.characters import messages
from tracker.rules.dominion.sheet import Character

STARTING_MONEY = 10
SAVINGS = 30
REVENUE = 15
TRADE_HALVES_FROM = 50


def share(listed: int, percent: int) -> int:
    """To the nearest farthing, with halves going up."""
    return (listed * percent + 50) // 100


def price(who: Character, listed: int, crafted: bool) -> int:
    """The best of the discounts that apply; they never stack."""
    if crafted:
        abilities.require(who, "craft")
    if crafted or who.sheet.ledger.creating:
        return share(listed, 50)
    return share(listed, 100 - min(listed, TRADE_HALVES_FROM)) if who.owns("trade") else listed


def offer(who: Character, listed: int) -> None:
    part, percent = ("half", 50) if who.owns("brokering") else ("a quarter", 25)
    who.emit(messages.OFFER, listed=counted(listed, "farthing"), part=part, price=share(listed, percent))
