"""Dominion characters: point buy, money, and life between fights."""

from tracker.core.ruleset import CharacterBuilder
from tracker.rules.dominion.characters import builder, full_sheet, money, purchases

BUILDER = CharacterBuilder(
    keys=(),
    create=purchases.create,
    budget=builder.budget,
    choices=builder.choices,
    progress=lambda who: f"{who.sheet.ledger.points} points unspent",
    whole=full_sheet.whole,
    price=money.price,
)
