"""Dominion characters: point buy, money, and life between fights."""

from tracker.core.sheet import Growth
from tracker.rules.dominion.characters import builder, money, paper, purchases

GROWTH = Growth(
    keys=(),
    create=purchases.create,
    budget=builder.budget,
    choices=builder.choices,
    progress=lambda who: f"{who.sheet.ledger.points} points unspent",
    whole=paper.whole,
    price=money.price,
)
