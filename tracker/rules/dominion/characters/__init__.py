"""Dominion characters: point buy, money, and life between fights."""

from tracker.api import CharacterBuilder, counted
from tracker.rules.dominion.characters import builder, money, purchases

BUILDER = CharacterBuilder(
    create=purchases.create,
    budget=builder.budget,
    choices=builder.choices,
    progress=lambda who: f"{counted(who.sheet.ledger.points, 'point')} unspent",
    price=money.price,
)
