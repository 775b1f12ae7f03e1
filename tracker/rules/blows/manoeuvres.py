"""Aimed calls: disarm, shatter, tangle, and breaking a limb."""

from tracker.api import Actor, Affliction, Condition, Harm, Refusal, abilities, bumped, conditions, harm
from tracker.rules.blows import arms, defences, hands, messages, rage, tangles
from tracker.rules.blows.arms import Weapon
from tracker.rules.blows.defences import Answer, Defence
from tracker.rules.blows.options import SHATTER_RANGED
from tracker.rules.blows.weapons import KINDS, label

DISARMED_SECONDS = 5
CALLS_PER_OPPONENT = 2
SHATTER_TENTHS = 10
BROKEN_LIMB_BODY = 2


def _in_hand(weapon: Weapon) -> bool:
    return KINDS[weapon.kind].in_hand


def _call(
    who: Actor, target: Actor, ability: str, attack: str, answer: Answer, name: str = ""
) -> Defence | None:
    abilities.spend(who, ability)
    defence = defences.check(attack, who, target, answer)
    rage.stoke(who)
    who.emit(messages.TRIES, call=name or attack, target=target)
    if defence:
        defences.make(defence, target)
    return defence


def _count_against(who: Actor, target: Actor) -> None:
    if arms.of(who).calls.get(target.id, 0) >= CALLS_PER_OPPONENT:
        raise Refusal(
            f"Two disarms or shatters a battle are the most on one foe; {who} has called two on {target}."
        )
    arms.update(who, calls=bumped(arms.of(who).calls, target.id))


def _struck_weapon(target: Actor) -> int:
    index = hands.in_hand(target)
    if index is None:
        raise Refusal(f"{target} holds no weapon; give one with `set` and weapons=.")
    return index


def _hindrance(target: Actor, name: str, index: int) -> Condition:
    earlier = conditions.find(target, name)
    weapons = tuple(dict.fromkeys((*(earlier.hinders if earlier else ()), index)))
    return Condition(
        name, note=", ".join(label(arms.of(target).weapons[one]) for one in weapons), hinders=weapons
    )


def disarm(who: Actor, target: Actor, weapon_name: str | None, answer: Answer) -> None:
    hands.begin_act(who, target)
    abilities.require(who, "disarm")
    hands.wield(who, weapon_name, _in_hand, "a melee weapon")
    _count_against(who, target)
    index = _struck_weapon(target)
    if not _call(who, target, "disarm", "disarm", answer):
        conditions.afflict(target, Affliction(_hindrance(target, "disarmed", index), DISARMED_SECONDS))


def shatter(who: Actor, target: Actor, weapon_name: str | None, answer: Answer) -> None:
    hands.begin_act(who, target)
    abilities.require(who, "shatter")
    hands.require_strength(who, SHATTER_TENTHS, "A shatter")
    hands.wield(
        who,
        weapon_name,
        lambda one: _in_hand(one) and "cannot-shatter" not in one.traits,
        "a melee weapon that can shatter",
    )
    _count_against(who, target)
    index = _struck_weapon(target)
    struck = arms.of(target).weapons[index]
    if "unshatterable" in struck.traits or not (_in_hand(struck) or SHATTER_RANGED.of(who.game)):
        raise Refusal(f"{target}'s {label(struck)} cannot be shattered; try `disarm`.")
    defence = _call(who, target, "shatter", "shatter", answer)
    if defence is None:
        conditions.put(target, _hindrance(target, "shattered", index))
        target.emit(messages.SHATTERS, thing=label(struck))
    elif defence.kind == "parry" and arms.of(target).shield == "yes":
        arms.update(target, shield="no")
        target.emit(messages.SHATTERS, thing="shield")


def tangle(who: Actor, target: Actor, weapon_name: str | None, answer: Answer, off_hand: bool) -> None:
    hands.begin_act(who, target)
    abilities.require(who, "tangle-arm")
    weapon = hands.wield(who, weapon_name, lambda one: KINDS[one.kind].tangles, "an entangling weapon")
    if not _call(who, target, "tangle-arm", "tangle", answer):
        tangles.catch(target, who, weapon, off_hand)


def break_limb(who: Actor, target: Actor, answer: Answer) -> None:
    hands.begin_act(who, target)
    abilities.require(who, "shatter")
    hands.require_strength(who, SHATTER_TENTHS, "Breaking a limb")
    defence = _call(who, target, "shatter", "melee", answer, "break limb")
    if defence is None or defence.kind == "intercept":
        harm.hurt(defence.who if defence else target, Harm(BROKEN_LIMB_BODY, by=who.id, body=True))
    if defence is None and not target.dead:
        conditions.put(target, Condition("broken-limb"))
        target.emit(messages.LIMB_BREAKS)
