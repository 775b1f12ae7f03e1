"""Empress characters, from creation to their next level."""

from tracker.core.sheet import Growth
from tracker.rules.empress.characters import builder, creation, experience, paper

GROWTH = Growth(
    keys=creation.KEYS,
    create=creation.create,
    budget=builder.budget,
    choices=builder.choices,
    progress=experience.progress,
    whole=paper.whole,
    earns_xp=True,
    checked=lambda who: who.sheet.career.checked,
)
