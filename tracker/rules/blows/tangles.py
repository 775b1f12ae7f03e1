"""Being tangled, and every way out of it."""

from tracker.core import conditions
from tracker.core.refusal import Refusal
from tracker.core.sheet import Affliction, Timed, none_at_all, nothing
from tracker.core.state import Condition, Weapon
from tracker.core.table import Seat, Table
from tracker.rules.blows import hands, words
from tracker.rules.blows.weapons import SOFT

BREAKING_TENTHS = 30
_BLADED = ("small", "melee", "two-handed")


def catch(who: Seat, holder: Seat, weapon: Weapon, off_hand: bool) -> None:
    held = (hands.SHIELD,) if off_hand else hands.first_held(who)
    conditions.afflict(
        who, Affliction(Condition("tangled", source=holder.id, note=weapon.kind, weapons=held))
    )


def require_free(who: Seat) -> None:
    if conditions.find(who, "tangled"):
        raise Refusal(f"{who} is tangled and cannot get away; `free` them first.")


def free(who: Seat, how: str, cutter: Seat | None) -> None:
    tangle = conditions.find(who, "tangled")
    if tangle is None:
        raise Refusal(f"{who} is not tangled.")
    if how != "drop" and tangle.source is not None and tangle.note not in SOFT:
        raise Refusal(
            f"Only leather or a net can be cut or broken; {who} gets free when it is dropped or shattered."
        )
    if how == "break":
        hands.require_awake(who)
        hands.require_strength(who, BREAKING_TENTHS, "Breaking free")
    elif how == "cut":
        hands.require_awake(cutter or who)
        hands.wield(
            cutter or who, None, lambda one: one.kind in _BLADED and "blunt" not in one.traits, "a blade"
        )
    who.tell(words.FREED, how={"drop": "the holder lets go", "break": "it snaps", "cut": "it is cut"}[how])
    conditions.end(who, "tangled")


def _still_held(table: Table, tangle: Condition) -> bool:
    holder = table.find(tangle.source)
    if holder is None or not (holder.able and holder.now.present) or conditions.find(holder, "unconscious"):
        return False
    if conditions.find(holder, "disarmed"):
        return False
    return any(
        weapon.kind == tangle.note and hands.hindrance(holder, index) != "shattered"
        for index, weapon in enumerate(holder.now.weapons)
    )


def _settle(table: Table) -> None:
    for who, tangle in conditions.bearers(table, "tangled"):
        if tangle.source is not None and not _still_held(table, tangle):
            conditions.end(who, "tangled")


TIMED: Timed = Timed(due=none_at_all, fall_due=nothing, settle=_settle)
