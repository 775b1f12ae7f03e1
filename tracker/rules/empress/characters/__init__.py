"""Empress characters, from creation to their next level."""

from tracker.core.ruleset import CharacterBuilder
from tracker.rules.empress.characters import builder, creation, experience, full_sheet

BUILDER = CharacterBuilder(
    keys=creation.KEYS,
    create=creation.create,
    budget=builder.budget,
    choices=builder.choices,
    progress=experience.progress,
    whole=full_sheet.whole,
    earns_xp=True,
    checked=lambda who: who.sheet.career.checked,
)
