"""A blow that landed on the player, and what becomes of it."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from tracker.api import (
    Actor,
    Aim,
    Harm,
    ReadyAttack,
    Refusal,
    Result,
    abilities,
    harm,
    resistances,
    spaced,
    sums,
)
from tracker.rules.blows import call, defences, hands, messages, params, rage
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


Teller = Callable[[Actor, int | None, str], None]
"""Tells of a hit on someone: its amount, if it was not stopped, and that in words."""


def land(blow: Blow, tell: Teller | None = None) -> int:
    """Returns what reached the target: 0 if it was stopped or intercepted. Without `tell`, it is called."""
    who, target, called, defence = blow
    for pool in called.spends:
        abilities.spend(who, pool)
    if defence:
        spent = ", ".join(spaced(pool) for pool in dict.fromkeys(called.spends))
        if tell:
            tell(target, None, "")
        else:
            who.emit(messages.SWINGS, target=target, boosts=sums.bracketed(spent))
        defences.make(defence, target)
        if defence.kind != "intercept":
            return 0
        target, called = defence.who, called._replace(body=True)
    rolled = who.roll(called.base, purpose="damage")
    amount, working = called.amount(rolled.total), sums.bracketed(called.working(rolled))
    if tell:
        tell(target, amount, f"{amount}{working}")
    else:
        who.emit(messages.CALLS, target=target, call=called.spoken(amount), working=working)
    if not amount and any(pool.endswith("vitals-hit") for pool in called.spends):
        who.tx.emit(messages.EMPTY_VITALS)
    weapon = called.weapon
    if weapon.kind != "net":
        poisoned = "poisoned" in weapon.traits
        amount = harm.hurt(
            target, Harm(amount, by=who.id, body=called.body, material=weapon.material, poisoned=poisoned)
        )
    return 0 if defence else amount


def ready_defence(aim: Aim[Actor]) -> Callable[[], Aim[Actor] | None] | None:
    """A dodge, a parry or an interception meets an action as it would a weapon."""
    kind = "thrown" if aim.action and aim.action.ranged else "melee"
    defence = defences.check(KINDS[kind].attack, aim.who, aim.target, params.answer_in(aim))
    if defence is None:
        return None

    def defend() -> Aim[Actor] | None:
        defences.make(defence, aim.target)
        return replace(aim, target=defence.who, body=True) if defence.kind == "intercept" else None

    return defend


def unrolled(aimed: Aim[Actor]) -> ReadyAttack:
    """`attack` for a game with no roll to hit: it is a `strike`."""
    if aimed.face:
        raise Refusal(f"{aimed.who}'s blows are not rolled; leave out face=.")
    blow = aim(aimed.who, aimed.target, aimed.using, params.boosts_in(aimed), params.answer_in(aimed))
    if aimed.dealt is not None:
        blow = blow._replace(call=blow.call._replace(base=str(aimed.dealt), parts=(), doublings=0))

    def land_it(_: Result | None) -> None:
        land(blow)

    return ReadyAttack(
        None, lambda: blow.call.mean * resistances.factor(aimed.target, blow.call.weapon.material), land_it
    )
