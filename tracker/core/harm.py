"""Harm and conditions on their way to a sheet, with or without a save."""

from msgspec.structs import replace

from tracker.core import conditions, messages, resting
from tracker.core.refusal import Refusal
from tracker.core.ruleset import Affliction, Harm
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
    who.rules.harm(who, harm)
    if harm.amount:
        resting.interrupt(who, "a hit broke it")


def heal(who: Actor, amount: int, working: str = "") -> None:
    if who.dead:
        who.emit(messages.UNTOUCHED)
    else:
        who.rules.heal(who, amount, working)


def threaten(who: Actor, threat: Harm | Affliction, save: str | None, modifier: int, situation: str) -> None:
    """A save halves harm, and keeps a condition off."""
    if save is None:
        land(who, threat, saved=False)
    elif who.rules.save is None:
        raise Refusal(f"{who}'s sheet has no saving throws; leave out save=, or name them in half=.")
    elif who.dead:
        who.emit(messages.UNTOUCHED)
    else:
        who.rules.save(who, save, modifier, situation, threat)


def land(who: Actor, threat: Harm | Affliction, saved: bool) -> None:
    if isinstance(threat, Harm):
        hurt(who, halved(threat) if saved else threat)
    elif not saved:
        conditions.afflict(who, threat)
