"""Dominion characters: point buy, money, and life between fights."""

from tracker.api import CharacterBuilder
from tracker.rules.dominion.characters import builder, money, purchases

BUILDER = CharacterBuilder(
    create=purchases.create,
    budget=builder.budget,
    choices=builder.choices,
    progress=lambda who: f"{who.sheet.ledger.points} points unspent",
    price=money.price,
)
