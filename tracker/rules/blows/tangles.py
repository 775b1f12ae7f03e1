"""Being tangled, and every way out of it. Each holder's tangle is a condition of its own."""

from tracker.api import (
    Actor,
    ClockRule,
    Condition,
    Refusal,
    Transaction,
    conditions,
    resting,
)
from tracker.rules.blows import arms, hands, messages
from tracker.rules.blows.arms import Weapon
from tracker.rules.blows.weapons import SOFT

BREAKING_TENTHS = 30
WAYS_OUT = {"drop": "the holder lets go", "cut": "it is cut", "break": "it snaps"}
_BLADED = ("small", "melee", "two-handed")


def _tangles(who: Actor) -> list[Condition]:
    return [held for held in who.data.conditions if held.name == "tangled"]


def catch(who: Actor, holder: Actor, weapon: Weapon, off_hand: bool) -> None:
    index = hands.SHIELD if off_hand else hands.in_hand(who)
    tangle = Condition(
        "tangled", source=holder.id, note=weapon.kind, hinders=() if index is None else (index,)
    )
    others = (held for held in who.data.conditions if held.name != "tangled" or held.source is not None)
    who.update(conditions=(*others, tangle))
    who.emit(messages.TANGLED, arm="shield arm" if off_hand else "weapon arm", holder=holder)
    resting.stop_task(who, "a hit broke it")


def require_free(who: Actor) -> None:
    if _tangles(who):
        raise Refusal(f"{who} is tangled and cannot get away; `free` them first.")


def free(who: Actor, how: str, cutter: Actor | None) -> None:
    """Undoes the oldest tangle that this way works on."""
    if not _tangles(who):
        raise Refusal(f"{who} is not tangled.")
    if cutter and how != "cut":
        raise Refusal("by= names who cuts it; leave it out, or use `cut`.")
    loose = [held for held in _tangles(who) if how == "drop" or held.source is None or held.note in SOFT]
    if not loose:
        raise Refusal(
            f"Only leather or a net can be cut or broken; {who} gets free when it is dropped or shattered."
        )
    if how != "drop":
        _work_free(cutter or who, how)
    _release(who, loose[0], WAYS_OUT[how])


def _work_free(who: Actor, how: str) -> None:
    hands.require_awake(who)
    if how == "break":
        hands.require_strength(who, BREAKING_TENTHS, "Breaking free")
    else:
        hands.wield(who, None, lambda one: one.kind in _BLADED and "blunt" not in one.traits, "a blade")
    resting.interrupt(who, "they did something else")


def _release(who: Actor, tangle: Condition, how: str) -> None:
    who.update(conditions=tuple(held for held in who.data.conditions if held is not tangle))
    who.emit(messages.FREED, gets="sheds one tangle" if _tangles(who) else "gets free", how=how)


def _still_held(tx: Transaction, tangle: Condition) -> bool:
    holder = tx.find(tangle.source)
    if (
        holder is None
        or not holder.data.present
        or hands.is_down(holder)
        or conditions.find(holder, "escaping")
    ):
        return False
    disarmed = conditions.find(holder, "disarmed")
    if disarmed and not disarmed.hinders:  # the GM's own ruling, which names no weapon
        return False
    return any(
        weapon.kind == tangle.note and hands.hindrance(holder, index) in ("", "tangled")
        for index, weapon in enumerate(arms.of(holder).weapons)
    )


def _settle(tx: Transaction) -> None:
    for who, tangle in conditions.bearers(tx, "tangled"):
        if tangle.source is not None and not _still_held(tx, tangle):
            _release(who, tangle, "the hold is lost")


CLOCK_RULE: ClockRule = ClockRule(settle=_settle)
