"""Aimed calls: disarm, shatter, tangle, and breaking a limb."""

from tracker.core import abilities, conditions, harm
from tracker.core.record import bumped
from tracker.core.refusal import Refusal
from tracker.core.sheet import Affliction, Harm
from tracker.core.state import Condition, Weapon
from tracker.core.table import Seat
from tracker.rules.blows import defences, hands, rage, tangles, words
from tracker.rules.blows.defences import Answer, Defence
from tracker.rules.blows.options import SHATTER_RANGED
from tracker.rules.blows.weapons import FISTS, KINDS, label

DISARMED_SECONDS = 5
CALLS_PER_OPPONENT = 2
SHATTER_TENTHS = 10
BROKEN_LIMB_BODY = 2


def _in_hand(weapon: Weapon) -> bool:
    return KINDS[weapon.kind].in_hand


def _call(
    who: Seat, target: Seat, ability: str, attack: str, answer: Answer, name: str = ""
) -> Defence | None:
    abilities.spend(who, ability)
    defence = defences.check(attack, who, target, answer)
    rage.stoke(who)
    who.tell(words.TRIES, call=name or attack, target=target)
    if defence:
        defences.make(defence, target)
    return defence


def _count_against(who: Seat, target: Seat) -> None:
    if who.now.calls.get(target.id, 0) >= CALLS_PER_OPPONENT:
        raise Refusal(f"Two disarms or shatters a battle is the limit on one opponent; {who} has had both.")
    who.change(calls=bumped(who.now.calls, target.id))


def _struck_weapon(target: Seat) -> int:
    held = [index for index, weapon in enumerate(target.now.weapons) if weapon.kind != FISTS.kind]
    if not held:
        raise Refusal(f"{target} holds no weapon; give one with `set` and weapons=.")
    in_hand = (index for index in held if hands.hindrance(target, index) in ("", "tangled"))
    return next(in_hand, held[0])


def _hinder(target: Seat, name: str, index: int, seconds: int | None) -> None:
    earlier = conditions.find(target, name)
    weapons = tuple(dict.fromkeys((*(earlier.weapons if earlier else ()), index)))
    note = ", ".join(label(target.now.weapons[one]) for one in weapons)
    conditions.afflict(target, Affliction(Condition(name, note=note, weapons=weapons), seconds))


def disarm(who: Seat, target: Seat, weapon_name: str | None, answer: Answer) -> None:
    hands.begin_act(who, target)
    abilities.require(who, "disarm")
    hands.wield(who, weapon_name, _in_hand, "a melee weapon")
    _count_against(who, target)
    index = _struck_weapon(target)
    if not _call(who, target, "disarm", "disarm", answer):
        _hinder(target, "disarmed", index, DISARMED_SECONDS)


def shatter(who: Seat, target: Seat, weapon_name: str | None, answer: Answer) -> None:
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
    struck = target.now.weapons[index]
    if "unshatterable" in struck.traits or not (_in_hand(struck) or SHATTER_RANGED.of(who.game)):
        raise Refusal(f"{target}'s {label(struck)} cannot be shattered; try `disarm`.")
    defence = _call(who, target, "shatter", "shatter", answer)
    if defence is None:
        _hinder(target, "shattered", index, None)
    elif defence.kind == "parry" and target.now.shield == "yes":
        target.change(shield="no")
        target.tell(words.SHIELD_BREAKS)


def tangle(who: Seat, target: Seat, weapon_name: str | None, answer: Answer, off_hand: bool) -> None:
    hands.begin_act(who, target)
    abilities.require(who, "tangle-arm")
    weapon = hands.wield(who, weapon_name, lambda one: KINDS[one.kind].tangles, "an entangling weapon")
    if not _call(who, target, "tangle-arm", "tangle", answer):
        tangles.catch(target, who, weapon, off_hand)


def break_limb(who: Seat, target: Seat, answer: Answer) -> None:
    hands.begin_act(who, target)
    abilities.require(who, "shatter")
    hands.require_strength(who, SHATTER_TENTHS, "Breaking a limb")
    defence = _call(who, target, "shatter", "melee", answer, "break limb")
    if defence is None or defence.kind == "intercept":
        harm.hurt(defence.who if defence else target, Harm(BROKEN_LIMB_BODY, by=who.id, body=True))
    if defence is None:
        conditions.give(target, "broken-limb")
