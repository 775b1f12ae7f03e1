"""Rolled attacks against Hit Class, with manoeuvres and called injuries."""

from typing import NamedTuple

from tracker import api
from tracker.api import (
    NAME,
    Actor,
    Aim,
    Check,
    Part,
    ReadyAttack,
    Refusal,
    Save,
    Toggle,
    conditions,
    half,
    key,
    one_of,
    order,
    resistances,
    saves,
    spaced,
    sums,
)
from tracker.rules.blows import params, strike
from tracker.rules.blows.arms import Weapon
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


PARAMS = (
    key("maneuver", NAME, "-2 to hit; Reflexes avoids its effect", suggest=lambda _: MANEUVERS),
    key("injure", one_of("injury", CALLED_INJURIES), "A called injury: -2 or -4 to hit"),
)
TOGGLES = {
    "r": Toggle("situation", "rear", ("in=rear",)),
    "t": Toggle("aim", "trip", ("maneuver=trip",)),
    "m": Toggle("aim", "manoeuvre", tuple(f"maneuver={name}" for name in MANEUVERS if name != "trip")),
    "c": Toggle("aim", "injure", tuple(f"injure={name}" for name in CALLED_INJURIES)),
}


class Approach(NamedTuple):
    maneuver: str = ""
    injure: str = ""
    modifier: int = 0
    situation: str = ""


def _approach(aim: Aim[Character]) -> Approach:
    is_blind = conditions.find(aim.who, "blinded")
    situation = ",".join(filter(None, (aim.situation, "blind" if is_blind else "")))
    return Approach(aim.extras.get("maneuver", ""), aim.extras.get("injure", ""), aim.modifier, situation)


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
    own = target.rules.defence(target)
    if own is None:
        own = BASE_HC.of(target.game) + sums.total(conditions.modifiers(target, "defence"))
    return own + HOLDING_GUARD * target.data.holding


def _check(aim: Aim[Character], skill: list[Part], situational: list[Part]) -> Check:
    who, target = aim.who, aim.target
    ahead = who.game.turn == who.id and not order.has_acted(target)
    parts = [
        *skill,
        (int(ahead), "first"),
        *situational,
        *stats.burdens(who, "attack", "dexterity"),
        *conditions.modifiers(who, "attack"),
    ]
    return Check(_hit_class(target), parts)


def action_check(aim: Aim[Character]) -> Check:
    """An action's `hit=` is the whole of the attacker's skill."""
    situational, _ = _circumstances(aim.who, aim.target, _approach(aim))
    return _check(aim, [((aim.action.hit or 0) if aim.action else 0, "")], situational)


def with_weapon(aim: Aim[Character]) -> ReadyAttack:
    who, target, approach = aim.who, aim.target, _approach(aim)
    blow = strike.aim(who, target, aim.using, params.boosts_in(aim), params.answer_in(aim))
    call = blow.call
    if (approach.injure or approach.maneuver) and not isinstance(target.sheet, EmpressSheet):
        raise Refusal(
            f"{target}'s sheet has no Reflexes save to resist that; attack plainly, or use `disarm`."
        )
    if call.weapon.kind in _TWO_HANDED and injuries.has(who, "severed-hand"):
        raise Refusal(f"{who} has lost a hand, and can use nothing two-handed.")
    situational, trained = _circumstances(who, target, approach)
    edge = [*_specialized(who, call.weapon), *trained]
    skill = [(stats.attack_modifier(who), ""), *edge, *perks.bonuses(who, "attack", approach.situation)]
    aiming = (_aiming(who, approach), spaced(approach.maneuver) or "called")
    power = [(stats.power_modifier(who), "power"), *edge, *perks.bonuses(who, "power", approach.situation)]
    if aim.dealt is not None:
        call = call._replace(base=str(aim.dealt), parts=(), doublings=0)
    elif call.weapon.kind != "net":
        call = call._replace(parts=[*call.parts, *power], minimum=1)

    def land(result: api.Result | None) -> None:
        def tell(struck: Actor, amount: int | None, damage: str) -> None:
            is_aimed_at = struck is target
            api.attacks.tell_hit(aim._replace(target=struck), result if is_aimed_at else None, amount, damage)

        dealt = strike.land(blow._replace(call=call), tell)
        if blow.defence is None and not target.dead:
            _follow_through(target, approach, dealt)

    mean = call.mean * resistances.factor(target, call.weapon.material)
    return ReadyAttack(_check(aim, skill, [aiming, *situational]), mean, land)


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
