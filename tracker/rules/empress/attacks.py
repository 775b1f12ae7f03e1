"""Rolled attacks against Hit Class, with manoeuvres and called injuries."""

from typing import NamedTuple

from tracker.api import (
    Actor,
    Check,
    Part,
    Refusal,
    Save,
    conditions,
    half,
    order,
    saves,
    spaced,
)
from tracker.rules.blows import strike
from tracker.rules.blows.arms import Weapon
from tracker.rules.blows.strike import Blow
from tracker.rules.empress import injuries, messages, perks, saving_throws, stats
from tracker.rules.empress.causes import Maneuver, Wounding
from tracker.rules.empress.options import BASE_HC
from tracker.rules.empress.saving_throws import Result
from tracker.rules.empress.sheet import Character, EmpressSheet

HOLDING_GUARD = 2
MANEUVER_PENALTY = -2
SITUATIONS = {"rear": 2, "blind": -6}
# The penalty to hit, and the least damage that will do.
CALLED_INJURIES = {"minor": (-2, 1), "major": (-4, 3)}
MANEUVERS = {
    "disarm": "disarmed",
    "grapple": "grappled",
    "overbear": "prone",
    "trip": "prone",
    "dirty-trick": "",
}
_TWO_HANDED = ("two-handed", "bow", "composite-bow")


class Approach(NamedTuple):
    maneuver: str = ""
    injure: str = ""
    modifier: int = 0
    situation: str = ""
    face: int = 0
    """The d20, if a player threw it."""


def _aiming(who: Character, approach: Approach) -> int:
    maneuver, injure = approach.maneuver, approach.injure
    if not (maneuver or injure):
        return 0
    if maneuver == "dirty-trick":
        eased = perks.has(who, "dirty-fighting")
    else:
        eased = perks.has(who, "special-technique", maneuver, *(injure, "injure", "injury") if injure else ())
    return (CALLED_INJURIES[injure][0] if injure else MANEUVER_PENALTY) + eased


def _circumstances(who: Character, target: Actor, approach: Approach) -> tuple[list[Part], list[Part]]:
    """What the situations add to the roll, and what training in them adds to both roll and damage."""
    parts: list[Part] = []
    edge: list[Part] = []
    given = approach.modifier
    for situation in dict.fromkeys(approach.situation.split(",")):
        known = SITUATIONS.get(situation, 0)
        # Training against the rear is the target's.
        pupil = target if known > 0 else who
        if isinstance(pupil.sheet, EmpressSheet) and perks.has(pupil, "focused-training", situation):
            if known:
                known = half(known) if known > 0 else -half(-known)
            elif approach.modifier < 0:
                given = -half(-approach.modifier)
            else:
                edge.append((1, "training"))
        parts.append((known, situation))
    return [*parts, (given, "")], edge


def _specialized(who: Character, weapon: Weapon) -> list[Part]:
    return [(int(perks.has(who, "weapon-specialization", weapon.kind, weapon.name)), "specialization")]


def _hit_class(target: Actor) -> int:
    own = stats.hit_class(target) if isinstance(target.sheet, EmpressSheet) else BASE_HC.of(target.game)
    return own + HOLDING_GUARD * target.data.holding


def attack(blow: Blow, approach: Approach) -> None:
    who, target, call, _ = blow
    if (approach.injure or approach.maneuver) and not isinstance(target.sheet, EmpressSheet):
        raise Refusal(
            f"{target}'s sheet has no Reflexes save to resist that; attack plainly, or use `disarm`."
        )
    if call.weapon.kind in _TWO_HANDED and injuries.has(who, "severed-hand"):
        raise Refusal(f"{who} has lost a hand, and can use nothing two-handed.")
    situational, trained = _circumstances(who, target, approach)
    edge = [*_specialized(who, call.weapon), *trained]
    ahead = who.game.turn == who.id and not order.has_acted(target)
    parts = [
        (stats.attack_modifier(who), ""),
        *edge,
        *perks.bonuses(who, "attack", approach.situation),
        (int(ahead), "first"),
        (_aiming(who, approach), spaced(approach.maneuver) or "called"),
        *situational,
        *stats.burdens(who, "attack", "dexterity"),
    ]
    check = Check(_hit_class(target), parts)
    result = who.roll_check(
        check, f"{who} needs {check.odds} to hit {target}", "attack", approach.face or None
    )
    who.emit(
        messages.HITS if result.passed else messages.MISSES,
        target=target,
        result=result,
        natural=result.natural,
    )
    if not result.passed:
        return
    power = [(stats.power_modifier(who), "power"), *edge, *perks.bonuses(who, "power", approach.situation)]
    if call.weapon.kind != "net":
        blow = blow._replace(call=call._replace(parts=[*call.parts, *power], minimum=1))
    dealt = strike.land(blow)
    if blow.defence is None and not target.dead:
        _follow_through(target, approach, dealt)


def _follow_through(target: Character, approach: Approach, dealt: int) -> None:
    if approach.injure and dealt < CALLED_INJURIES[approach.injure][1]:
        target.emit(messages.TOO_LIGHT)
    elif approach.injure:
        saves.attempt(target, Save("reflexes", Wounding(approach.injure)))
    elif approach.maneuver:
        saves.attempt(target, Save("reflexes", Maneuver(approach.maneuver)))


@saving_throws.decides(Maneuver, lambda cause: f"{{save}} against the {spaced(cause.name)}")
def suffer_maneuver(who: Character, cause: Maneuver, result: Result) -> None:
    if result.passed:
        return
    if condition := MANEUVERS.get(cause.name):
        conditions.give(who, condition)
    else:
        who.emit(messages.MANEUVERED, name=spaced(cause.name))
