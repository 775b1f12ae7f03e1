"""Concentration: the save after damage, and the conditions that end with the spell."""

from tracker.api import (
    Affliction,
    Condition,
    Result,
    Save,
    Transaction,
    brief,
    conditions,
    pending,
    saves,
    spaced,
)
from tracker.rules.fifth import messages
from tracker.rules.fifth.causes import KeepConcentrating
from tracker.rules.fifth.sheet import Character, Concentration, plays

LOWEST_DC, HIGHEST_DC = 10, 30


def begin(who: Character, spell: str, seconds: int | None) -> None:
    """One spell at a time: the last one ends."""
    end(who)
    who.update_sheet(concentration=Concentration(spell, None if seconds is None else who.clock + seconds))
    length = "" if seconds is None else f" for up to {brief(seconds)}"
    who.emit(messages.CONCENTRATES, spell=spaced(spell), length=length)


def end(who: Character, why: str = "") -> None:
    if held := who.sheet.concentration:
        who.update_sheet(concentration=None)
        who.emit(messages.CONCENTRATION_ENDS, spell=spaced(held.spell), why=why and f": {why}")
        pending.drop(who, lambda cause: isinstance(cause, KeepConcentrating))
        release(who.tx)


def release(tx: Transaction) -> None:
    """Ends whatever is held by someone who no longer concentrates, or is gone, and the saves against it."""

    def is_let_go(condition: Condition) -> bool:
        if condition.held_by is None:
            return False
        holder = tx.find(condition.held_by)
        return holder is None or not plays(holder) or holder.sheet.concentration is None

    for bearer in tx.afflicted:
        for held in filter(is_let_go, bearer.conditions):
            conditions.end(tx[bearer.id], held.name)
    for number in {roll.who for roll in tx.pending.values()}:
        pending.drop(tx[number], lambda cause: isinstance(cause, Affliction) and is_let_go(cause.condition))


def after_damage(who: Character, amount: int) -> None:
    if held := who.sheet.concentration:
        dc = min(HIGHEST_DC, max(LOWEST_DC, amount // 2))
        saves.attempt(who, Save("con", KeepConcentrating(held.spell), dc=dc))


def after_save(who: Character, result: Result) -> None:
    if not result.passed:
        end(who)


def due(who: Character) -> list[int]:
    held = who.sheet.concentration
    return [held.ends_at] if held and held.ends_at is not None else []


def fall_due(who: Character) -> None:
    if any(moment <= who.clock for moment in due(who)):
        end(who, "its time is up")
