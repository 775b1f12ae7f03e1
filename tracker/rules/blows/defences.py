"""What stops what, and what it costs."""

from typing import Literal, NamedTuple

from msgspec import Struct

from tracker.api import Actor, Refusal, abilities, conditions, counted, in_words
from tracker.rules.blows import arms, hands, holding, messages


class Stops(Struct, frozen=True):
    noun: str
    dodges: int
    parry: Literal["yes", "shield", "no"]
    grip: bool = False
    intercept: bool = False
    damages: bool = False


TABLE = {
    "melee": Stops("A blow", 1, "yes", intercept=True, damages=True),
    "thrown": Stops("A thrown weapon", 1, "shield", intercept=True, damages=True),
    "arrow": Stops("An arrow", 2, "shield", damages=True),
    "shot": Stops("A gunshot", 2, "no", damages=True),
    "disarm": Stops("A disarm", 1, "yes", grip=True),
    "shatter": Stops("A shatter", 1, "shield", grip=True),
    "tangle": Stops("A tangle", 1, "no"),
    "subdue": Stops("Subduing", 0, "no"),
    "waylay": Stops("A waylay", 1, "yes"),
    "trap": Stops("A trap", 1, "no"),
}
COUNTED = ("dodge", "parry")
MOST_DEFENSES = 5
DEFENCES = ("dodge", "parry", "grip")
_PLURALS = {"dodge": "dodges", "parry": "parries", "grip": "grips"}
# The native pool first. The others serve only with master defense.
_POOLS = {"dodge": ("dodge",), "parry": ("parry", "dodge"), "grip": ("disarm", "parry", "dodge")}


class Answer(NamedTuple):
    """How the target's side meets an attack."""

    defend: str | None = None
    intercept: Actor | None = None
    surprise: bool = False


class Defence(NamedTuple):
    """A legal answer, not yet paid for."""

    who: Actor
    kind: str
    pool: str
    uses: int


def check(attack: str, attacker: Actor | None, target: Actor, answer: Answer) -> Defence | None:
    stops, forbid = TABLE[attack], target.tx.forbid
    if answer.intercept:
        return _check_intercept(stops, attacker, target, answer.intercept, answer)
    if answer.defend is None:
        return None
    _require_allowed(stops, target, answer.defend)
    hands.require_awake(target)
    if answer.surprise and answer.defend == "grip":
        forbid("Nobody can grip against a surprise.")
    elif answer.surprise and not target.owns("sixth-sense"):
        forbid(f"Only sixth sense defends against a surprise, and {target} lacks it.")
    return _paid_from(stops, target, answer.defend, max(1, stops.dodges) if answer.defend == "dodge" else 1)


def _require_allowed(stops: Stops, who: Actor, kind: str) -> None:
    allowed = {"dodge": stops.dodges > 0, "parry": stops.parry != "no", "grip": stops.grip}
    if not allowed[kind]:
        others = " or ".join(name for name, legal in allowed.items() if legal)
        who.tx.forbid(
            f"{stops.noun} is not stopped by a {kind}; "
            + (f"try a {others}." if others else "nothing stops it.")
        )
    elif kind == "parry" and stops.parry == "shield" and not hands.has_shield(who):
        who.tx.forbid(f"{stops.noun} is parried only with a shield, and {_lacking(who)}.")
    elif kind == "parry":
        require_parry(who)


def require_parry(who: Actor) -> None:
    if not (hands.has_shield(who) or hands.can_parry(who)):
        who.tx.forbid(f"A parry takes a melee weapon or a shield, and {_lacking(who)}.")


def _lacking(who: Actor) -> str:
    holds = "" if holding.held(who) == (None, None) else f" (in hand: {holding.in_words(who)})"
    return f"{who} has none to use{holds}"


def _check_intercept(
    stops: Stops, attacker: Actor | None, target: Actor, who: Actor, answer: Answer
) -> Defence:
    if answer.defend:
        raise Refusal("An intercepted blow cannot be defended as well; give intercept= or defend=.")
    if not stops.intercept:
        why = f"{stops.noun} cannot be intercepted; only a damaging blow that one dodge would stop can."
        if not stops.damages:
            raise Refusal(why)
        who.tx.forbid(why)
    if who in (attacker, target):
        raise Refusal("It takes a third person to intercept a blow.")
    hands.require_awake(who)
    conditions.end(who, "escaping")
    return _paid_from(stops, who, "dodge", 1)._replace(kind="intercept")


def _paid_from(stops: Stops, who: Actor, kind: str, count: int) -> Defence:
    """Where the GM overrules a lack, it spends what there is."""
    pools = _POOLS[kind] if who.owns("master-defense") else _POOLS[kind][:1]
    pool = next((pool for pool in pools if abilities.left(who, pool) >= count), None)
    if not any(who.owns(pool) for pool in pools):
        who.tx.forbid(
            f"{who} does not have {kind}" + (", which comes with disarm." if kind == "grip" else ".")
        )
    elif pool is None and count > 1:
        left = in_words(abilities.left(who, "dodge"))
        who.tx.forbid(f"{stops.noun} takes two dodges; {who} has {left} left.")
    elif pool is None:
        who.tx.forbid(f"{who} has no {kind} left; ten minutes of rest brings it back.")
    pool = pool or pools[0]
    count = min(count, abilities.left(who, pool))
    if pool in COUNTED and count:
        _require_room(who, count)
    return Defence(who, kind, pool, count)


def _require_room(who: Actor, count: int) -> None:
    made = arms.of(who).defenses
    if made + count > MOST_DEFENSES:
        takes = f"That takes {in_words(count)} dodges, and five" if count > 1 else "Five"
        who.tx.forbid(f"{takes} defences are the most in one battle; {who} has made {in_words(made)}.")


def make(defence: Defence, target: Actor) -> None:
    who, kind, pool, count = defence
    if count:
        abilities.spend(who, pool, count)
    noun = "grip" if pool == "disarm" else pool
    spent = f"{counted(abilities.left(who, pool), noun, _PLURALS[noun])} left"
    if pool in COUNTED:
        spent += f", defence {arms.of(who).defenses} of {MOST_DEFENSES}"
    if kind == "intercept":
        who.emit(messages.INTERCEPTS, target=target, spent=spent)
    else:
        who.emit(messages.DEFENDS, defends=_PLURALS[kind], spent=spent)


def count_use(who: Actor, ability: str, uses: int) -> None:
    """Counts dodges and parries toward the most in one battle. Below 0, it takes them back."""
    if ability not in COUNTED:
        return
    if uses > 0:
        _require_room(who, uses)
    arms.update(who, defenses=max(0, arms.of(who).defenses + uses))
