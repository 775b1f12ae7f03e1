"""What follows from a character's doing anything at all."""

from msgspec.structs import replace

from tracker.rules.empress import dying
from tracker.rules.empress.sheet import Character


def enter_play(who: Character) -> None:
    """The mulligan belongs to creation."""
    if who.sheet.career.mulligan:
        who.update_sheet(career=replace(who.sheet.career, mulligan=False))


def note(who: Character) -> None:
    enter_play(who)
    dying.note_act(who)
