"""Fatigue, by the lump or point by point."""

from msgspec.structs import replace

from tracker.api import Refusal, Rolled, Save, half, limits, resting, saves
from tracker.rules.empress import losses, messages, saving_throws
from tracker.rules.empress.causes import Tiring
from tracker.rules.empress.saving_throws import Result
from tracker.rules.empress.sheet import Character

TIRES = {"fortitude": "toughness", "reflexes": "toughness", "will": "nerve", "mind": "nerve"}


def tire(who: Character, points: int, each: bool, save: Save) -> None:
    if save.kind not in TIRES:
        raise Refusal("Fatigue is saved by fortitude or reflexes (Toughness), or will or mind (Nerve).")
    if each and points > limits.LIST:
        raise Refusal(f"`each` rolls at most {limits.LIST} saves; take this fatigue by the lump.")
    if not points:
        who.emit(messages.UNTIRED)
    for _ in range(points if each else min(1, points)):
        saves.attempt(who, replace(save, cause=Tiring(1 if each else points, each)))


@saving_throws.decides(Tiring, lambda cause: f"{{save}} against {cause.points} fatigue")
def take_fatigue(who: Character, cause: Tiring, result: Result) -> None:
    points = (0 if cause.each else half(cause.points)) if result.passed else cause.points
    if points:
        resting.break_rest(who)
        tiring = Rolled(points, f"half of {cause.points}" if result.passed else "")
        losses.lose(who, "fatigue", {TIRES[result.save.kind]: tiring}, "fatigue")
