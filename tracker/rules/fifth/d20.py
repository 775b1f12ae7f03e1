"""Attack rolls, saves and checks: what is added to the die, and why two are thrown."""

from collections.abc import Iterable, Mapping, Sequence

from tracker.api import Actor, Aim, Check, Part, Save, attacks, conditions, sums
from tracker.rules.fifth import stats, statuses
from tracker.rules.fifth.condition_table import MEANINGS, Meaning
from tracker.rules.fifth.sheet import Character, plays

DEFAULT_DC = 10
PER_EXHAUSTION = -2
COVER = {degree: f"{degree}-cover" for degree in ("half", "three-quarters")}

Reason = tuple[int, str]
"""1 for advantage or -1 for disadvantage, and why."""


def weigh(reasons: Sequence[Reason]) -> tuple[int, str]:
    """However many there are of each, advantage and disadvantage cancel."""
    if not reasons:
        return 0, ""
    helps, hinders = (", ".join(why for way, why in reasons if way == wanted) for wanted in (1, -1))
    if helps and hinders:
        return 0, f"one die: {helps}, but {hinders}"
    if helps or hinders:
        return (1, f"advantage: {helps}") if helps else (-1, f"disadvantage: {hinders}")
    return 0, ""


def _ruled(words: Iterable[str]) -> list[Reason]:
    return [(1 if word == "adv" else -1, "GM's call") for word in words if word in ("adv", "dis")]


def _exhaustion(who: Character) -> Part:
    return PER_EXHAUSTION * who.sheet.exhaustion, "exhaustion"


def _cover(found: Mapping[str, Meaning], degree: str = "") -> int:
    """Only the best cover counts."""
    given = MEANINGS[COVER[degree]].cover if degree else 0
    return max([given, *(meaning.cover for meaning in found.values())])


def armor_class(who: Character) -> int:
    if not who.data.conditions:
        return who.sheet.ac
    return who.sheet.ac + sums.total(conditions.modifiers(who, "defence")) + _cover(statuses.in_force(who))


def _attack_reasons(who: Character, target: Actor, theirs: Mapping[str, Meaning], far: bool) -> list[Reason]:
    own = statuses.in_force(who)
    reasons = [(meaning.attacks, name) for name, meaning in own.items() if meaning.attacks]
    if "grappled" in own and (grip := conditions.find(who, "grappled")) and grip.source != target.id:
        reasons.append(
            (-1, "grappled, with no by= to name the grappler" if grip.source is None else "grappled")
        )
    for name, meaning in theirs.items():
        if name == "prone" and far:
            reasons.append((-1, "target prone and far"))
        elif meaning.attacked and not (name == "dodging" and ("blinded" in theirs or "invisible" in own)):
            reasons.append((meaning.attacked, f"target {name}"))
    return reasons


def is_far(aim: Aim[Character]) -> bool:
    """Whether the attacker is more than 5 feet away. A ranged action is, unless it is made `near`."""
    return "far" in aim.extras or bool(aim.action and aim.action.ranged and "near" not in aim.extras)


def attack(aim: Aim[Character]) -> Check:
    who, target, extras, plain = aim.who, aim.target, aim.extras, attacks.plain_check(aim)
    has_reasons = extras or who.data.conditions or target.data.conditions or not target.able
    if not has_reasons:
        return Check(plain.target, [*plain.parts, _exhaustion(who)], critical_from=20)
    theirs, far = statuses.in_force(target) if plays(target) else {}, is_far(aim)
    reasons = [*_ruled(extras), *_attack_reasons(who, target, theirs, far)]
    if "near" in extras and "blinded" not in theirs and "incapacitated" not in theirs:
        reasons.append((-1, "shooting beside a foe"))
    advantage, why = weigh(reasons)
    # Their AC has their lasting cover in it already.
    more_cover = _cover(theirs, extras["cover"]) - _cover(theirs) if "cover" in extras else 0
    is_helpless = not far and any(meaning.hits_are_critical for meaning in theirs.values())
    return Check(
        plain.target + more_cover,
        [*plain.parts, _exhaustion(who)],
        advantage=advantage,
        critical_from=1 if is_helpless else 20,
        note=why,
    )


def saving_throw(who: Character, save: Save) -> Check:
    """A natural 1 or 20 means nothing here."""
    found, target = statuses.in_force(who), DEFAULT_DC if save.dc is None else save.dc
    if save.kind in ("str", "dex"):
        for name, meaning in found.items():
            if meaning.fails_saves:
                return Check(target, naturals=False, hopeless=True, note=f"no chance while {name}")
    parts, reasons = [(stats.save_bonus(who, save.kind), ""), *_save_parts(who, save)], _ruled(save.flags)
    if save.kind == "dex":
        degree = next((flag for flag in save.flags if flag in COVER), "")
        parts.append((_cover(found, degree), "cover"))
        reasons += ((meaning.dex_saves, name) for name, meaning in found.items() if meaning.dex_saves)
    advantage, why = weigh(reasons)
    return Check(target, parts, naturals=False, advantage=advantage, note=why)


def _save_parts(who: Character, save: Save) -> list[Part]:
    return [(save.modifier, ""), *conditions.modifiers(who, "saves"), _exhaustion(who)]


def death_save(who: Character, save: Save) -> Check:
    """It goes with no ability, but whatever changes every save changes this one."""
    return Check(DEFAULT_DC, _save_parts(who, save))


def _check_reasons(found: Mapping[str, Meaning]) -> list[Reason]:
    return [(meaning.checks, name) for name, meaning in found.items() if meaning.checks]


def ability_check(who: Character, save: Save) -> Check:
    advantage, why = weigh([*_ruled(save.flags), *_check_reasons(statuses.in_force(who))])
    parts = [(stats.check_bonus(who, save.kind), ""), (save.modifier, ""), _exhaustion(who)]
    target = DEFAULT_DC if save.dc is None else save.dc
    return Check(target, parts, naturals=False, advantage=advantage, note=why)


def initiative(who: Character) -> Check:
    """It is a Dexterity check, so what hinders checks hinders it."""
    found, parts = statuses.in_force(who), [(stats.initiative_bonus(who), ""), _exhaustion(who)]
    if not found:
        return Check(0, parts, naturals=False)
    reasons = [(meaning.initiative, name) for name, meaning in found.items() if meaning.initiative]
    advantage, why = weigh([*reasons, *_check_reasons(found)])
    return Check(0, parts, naturals=False, advantage=advantage, note=why)
