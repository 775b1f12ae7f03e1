"""Harm and conditions as they reach a sheet."""

from msgspec.structs import replace

from tracker.core import conditions, messages, resting
from tracker.core.threats import Affliction, Harm
from tracker.core.transaction import Actor


def half(amount: int) -> int:
    """Harm is always rounded up."""
    return -(-amount // 2)


def halved(harm: Harm) -> Harm:
    return replace(harm, amount=half(harm.amount), working=f"half of {harm.amount}")


def hurt(who: Actor, harm: Harm) -> None:
    if who.dead:
        who.emit(messages.UNTOUCHED)
        return
    who.rules.take_damage(who, harm)
    if harm.amount:
        resting.interrupt(who, "a hit broke it")


def heal(who: Actor, amount: int, working: str = "") -> None:
    if who.dead:
        who.emit(messages.UNTOUCHED)
    else:
        who.rules.heal(who, amount, working)


def land(who: Actor, threat: Harm | Affliction, saved: bool) -> None:
    if isinstance(threat, Harm):
        hurt(who, halved(threat) if saved else threat)
    elif not saved:
        conditions.afflict(who, threat)
