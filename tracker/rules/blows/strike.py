"""A blow that landed on the player, and what becomes of it."""

from typing import NamedTuple

from tracker.api import Actor, Harm, abilities, harm, spaced, sums
from tracker.rules.blows import call, defences, hands, messages, rage
from tracker.rules.blows.call import Boosts, Call
from tracker.rules.blows.defences import Answer, Defence
from tracker.rules.blows.weapons import KINDS


class Blow(NamedTuple):
    """Legal in every part, and not yet paid for."""

    who: Actor
    target: Actor
    call: Call
    defence: Defence | None


def aim(who: Actor, target: Actor, weapon_name: str | None, boosts: Boosts, answer: Answer) -> Blow:
    hands.begin_act(who, target)
    weapon = hands.wield(who, weapon_name)
    called = call.work_out(who, weapon, boosts)
    rage.stoke(who)
    return Blow(who, target, called, defences.check(KINDS[weapon.kind].attack, who, target, answer))


def land(blow: Blow) -> int:
    """Returns the call that reached the target: 0 if it was stopped or intercepted."""
    who, target, called, defence = blow
    for pool in called.spends:
        abilities.spend(who, pool)
    if defence:
        spent = ", ".join(spaced(pool) for pool in dict.fromkeys(called.spends))
        who.emit(messages.SWINGS, target=target, boosts=sums.bracketed(spent))
        defences.make(defence, target)
        if defence.kind != "intercept":
            return 0
        target, called = defence.who, called._replace(body=True)
    rolled = who.roll(called.base)
    amount = called.amount(rolled.total)
    who.emit(
        messages.CALLS,
        target=target,
        call=called.spoken(amount),
        working=sums.bracketed(called.working(rolled)),
    )
    if not amount and any(pool.endswith("vitals-hit") for pool in called.spends):
        who.tx.emit(messages.EMPTY_VITALS)
    weapon = called.weapon
    if weapon.kind != "net":
        poisoned = "poisoned" in weapon.traits
        harm.hurt(
            target, Harm(amount, by=who.id, body=called.body, material=weapon.material, poisoned=poisoned)
        )
    return 0 if defence else amount
