"""What someone has in hand, what they can do with it, and how strong they are."""

from collections.abc import Callable

from tracker.api import Actor, Refusal, abilities, conditions, pick, resting
from tracker.rules.blows import arms, body
from tracker.rules.blows.arms import Weapon
from tracker.rules.blows.weapons import FISTS, KINDS, label

SHIELD = -1
"""Stands for the shield among the weapons that a condition puts out of use."""
_HINDRANCES = {
    "shattered": "is shattered",
    "disarmed": "has been knocked away",
    "tangled": "is in a tangled arm",
}
_SLEEPS = ("unconscious", "asleep")


def strength(who: Actor) -> int:
    return who.owns("strength") + who.owns("strength-benefit")


def strength_in_tenths(who: Actor) -> int:
    """For tests of strength, where each strong blow owned is a tenth."""
    return 10 * strength(who) + who.owns("strong-blow")


def require_strength(who: Actor, tenths: int, what: str) -> None:
    if strength_in_tenths(who) < tenths:
        raise Refusal(f"{what} takes strength {tenths / 10}; {who} has {strength_in_tenths(who) / 10}.")


def require_no_metal(who: Actor, what: str) -> None:
    if body.in_metal(who):
        raise Refusal(f"Nobody can {what} in metal armour, and {who} wears it.")


def is_asleep(who: Actor) -> bool:
    return any(conditions.find(who, name) for name in _SLEEPS)


def is_down(who: Actor) -> bool:
    return not who.able or is_asleep(who)


def require_awake(who: Actor) -> None:
    abilities.require_able(who)
    for name in _SLEEPS:
        if conditions.find(who, name):
            raise Refusal(f"{who} is {name} and cannot act; `clear` wakes them.")


def begin_act(who: Actor, target: Actor) -> None:
    """Checks that one can act against the other, and drops whatever else they were doing."""
    require_awake(who)
    if target is who:
        raise Refusal(f"{who} cannot be their own target; name someone else.")
    if not target.data.present:
        raise Refusal(f"{target} has left; `join` brings them back.")
    if target.dead:
        raise Refusal(f"{target} is already dead.")
    resting.interrupt(who, "they did something else")
    conditions.end(who, "escaping")
    arms.break_streak(who)


def hindrance(who: Actor, index: int) -> str:
    """The condition that keeps one weapon, or the shield, out of use."""
    hindering = {held.name for held in who.data.conditions if index in (held.hinders or _carried(who)[:1])}
    return next((name for name in _HINDRANCES if name in hindering), "")


def _carried(who: Actor) -> list[int]:
    return [index for index, weapon in enumerate(arms.of(who).weapons) if weapon.kind != FISTS.kind]


def in_hand(who: Actor) -> int | None:
    """The weapon that a manoeuvre meets: one that holds someone tangled, or else the first not lost."""
    return min(
        _carried(who),
        key=lambda index: (
            hindrance(who, index) not in ("", "tangled"),
            not _snared_by(who, arms.of(who).weapons[index]),
        ),
        default=None,
    )


def _snared_by(who: Actor, weapon: Weapon) -> Actor | None:
    tangles = conditions.bearers(who.tx, "tangled") if KINDS[weapon.kind].tangles else []
    return next((other for other, held in tangles if (held.source, held.note) == (who.id, weapon.kind)), None)


def trained(who: Actor, weapon: Weapon) -> bool:
    if arms.of(who).trained and weapon in arms.of(who).weapons:
        return True
    if weapon.kind == FISTS.kind and arms.of(who).trained:
        return any(name.startswith("weaponless-") for name in (*who.data.abilities, *who.data.uses))
    return any(who.owns(name) for name in KINDS[weapon.kind].training)


def has_shield(who: Actor) -> bool:
    able = arms.of(who).trained or who.owns("off-hand-weapon") > 0
    return arms.of(who).shield != "no" and able and not hindrance(who, SHIELD)


def ready(who: Actor) -> list[Weapon]:
    return [weapon for index, weapon in enumerate(arms.of(who).weapons) if not hindrance(who, index)]


def can_parry_with(who: Actor, weapon: Weapon) -> bool:
    strong_enough = strength_in_tenths(who) >= weapon.traits.get("strength", 0)
    return KINDS[weapon.kind].in_hand and trained(who, weapon) and strong_enough


def names(who: Actor) -> list[str]:
    return list(
        dict.fromkeys(name for weapon in arms.of(who).weapons for name in (weapon.name, weapon.kind) if name)
    )


def wield(who: Actor, word: str | None, fits: Callable[[Weapon], bool] = bool, need: str = "") -> Weapon:
    """The weapon named, or else the first that fits and can be used. `need` says what fits."""
    carried = list(enumerate(arms.of(who).weapons))
    if word is not None:
        name = pick(f"weapon of {who}'s", word, dict.fromkeys([*names(who), FISTS.kind]))
        carried = [pair for pair in carried if name in (pair[1].name, pair[1].kind)]
    fitting = [(index, weapon) for index, weapon in carried if fits(weapon)]
    if not fitting and (word is None or not carried) and fits(FISTS):
        return FISTS
    if not fitting:
        lack = (
            f"and {who} has none" if word is None else f"not the {label(carried[0][1] if carried else FISTS)}"
        )
        raise Refusal(f"That takes {need}, {lack}.")
    troubles = [_trouble(who, index, weapon) for index, weapon in fitting]
    if all(troubles):
        raise Refusal(troubles[0] + ("; with=weaponless uses fists." if fits(FISTS) else "."))
    weapon = fitting[troubles.index("")][1]
    require_strength(who, weapon.traits.get("strength", 0), f"The {label(weapon)}")
    return weapon


def _trouble(who: Actor, index: int, weapon: Weapon) -> str:
    if name := hindrance(who, index):
        return f"{who}'s {label(weapon)} {_HINDRANCES[name]}"
    if other := _snared_by(who, weapon):
        return f"{who}'s {label(weapon)} is wound round {other} until `free` lets go"
    return ""
