"""Being tangled, and every way out of it. Each holder's tangle is a condition of its own."""

from tracker.core import conditions, resting
from tracker.core.refusal import Refusal
from tracker.core.sheet import Timed, none_at_all, nothing
from tracker.core.state import Condition, Weapon
from tracker.core.table import Seat, Table
from tracker.rules.blows import hands, words
from tracker.rules.blows.weapons import SOFT

BREAKING_TENTHS = 30
WAYS_OUT = {"drop": "the holder lets go", "cut": "it is cut", "break": "it snaps"}
_BLADED = ("small", "melee", "two-handed")


def _tangles(who: Seat) -> list[Condition]:
    return [held for held in who.now.conditions if held.name == "tangled"]


def catch(who: Seat, holder: Seat, weapon: Weapon, off_hand: bool) -> None:
    index = hands.SHIELD if off_hand else hands.in_hand(who)
    tangle = Condition(
        "tangled", source=holder.id, note=weapon.kind, weapons=() if index is None else (index,)
    )
    others = (held for held in who.now.conditions if held.name != "tangled" or held.source is not None)
    who.change(conditions=(*others, tangle))
    who.tell(words.TANGLED, arm="shield arm" if off_hand else "weapon arm", holder=holder)
    resting.stop_task(who, "a hit broke it")


def require_free(who: Seat) -> None:
    if _tangles(who):
        raise Refusal(f"{who} is tangled and cannot get away; `free` them first.")


def free(who: Seat, how: str, cutter: Seat | None) -> None:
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


def _work_free(who: Seat, how: str) -> None:
    hands.require_awake(who)
    if how == "break":
        hands.require_strength(who, BREAKING_TENTHS, "Breaking free")
    else:
        hands.wield(who, None, lambda one: one.kind in _BLADED and "blunt" not in one.traits, "a blade")
    resting.interrupt(who, "they did something else")


def _release(who: Seat, tangle: Condition, how: str) -> None:
    who.change(conditions=tuple(held for held in who.now.conditions if held is not tangle))
    who.tell(words.FREED, gets="sheds one tangle" if _tangles(who) else "gets free", how=how)


def _still_held(table: Table, tangle: Condition) -> bool:
    holder = table.find(tangle.source)
    if (
        holder is None
        or not holder.now.present
        or hands.is_down(holder)
        or conditions.find(holder, "escaping")
    ):
        return False
    disarmed = conditions.find(holder, "disarmed")
    if disarmed and not disarmed.weapons:  # the GM's own ruling, which names no weapon
        return False
    return any(
        weapon.kind == tangle.note and hands.hindrance(holder, index) in ("", "tangled")
        for index, weapon in enumerate(holder.now.weapons)
    )


def _settle(table: Table) -> None:
    for who, tangle in conditions.bearers(table, "tangled"):
        if tangle.source is not None and not _still_held(table, tangle):
            _release(who, tangle, "the hold is lost")


TIMED: Timed = Timed(due=none_at_all, fall_due=nothing, settle=_settle)
