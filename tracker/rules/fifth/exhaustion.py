"""Levels of exhaustion."""

from tracker.api import common_messages
from tracker.rules.fifth import messages, vitality
from tracker.rules.fifth.d20 import PER_EXHAUSTION
from tracker.rules.fifth.sheet import Character

DEADLY = 6
FEET_PER_LEVEL = 5


def effect(level: int) -> str:
    return f"{PER_EXHAUSTION * level} on d20 rolls, -{FEET_PER_LEVEL * level} feet of speed"


def change(who: Character, levels: int) -> None:
    if levels > 0 and "exhaustion" in who.data.resistances.immune:
        who.emit(common_messages.IMMUNE, name="exhausted")
        return
    before = who.sheet.exhaustion
    after = max(0, min(DEADLY, before + levels))
    who.update_sheet(exhaustion=after)
    told = f" ({effect(after)})" if 0 < after < DEADLY else ""
    who.emit(messages.EXHAUSTION, before=before, after=after, effect=told)
    if after == DEADLY:
        vitality.die(who, "six levels of exhaustion")
