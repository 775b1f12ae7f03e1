"""Changing the part of a sheet that outlasts any fight."""

from typing import Any

from msgspec.structs import replace

from tracker.rules.empress import stats
from tracker.rules.empress.sheet import Character


def write(who: Character, classes: dict[str, int] | None = None, **fields: Any) -> None:
    """A save that was set by hand moves with what is earned, like the others."""
    earned = {kind: stats.earned_by(who, kind) for kind in who.sheet.saves}
    who.update_sheet(career=replace(who.sheet.career, **fields), classes=classes or who.sheet.classes)
    given = who.sheet.saves
    who.update_sheet(
        saves={kind: given[kind] + before - stats.earned_by(who, kind) for kind, before in earned.items()}
    )
