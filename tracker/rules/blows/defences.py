"""What stops what, and what it costs."""

from typing import Literal, NamedTuple

from tracker.api import Actor, Refusal, abilities, counted, in_words
from tracker.rules.blows import arms, hands, messages


class Stops(NamedTuple):
    noun: str
    dodges: int
    parry: Literal["yes", "shield", "no"]
    grip: bool = False
    intercept: bool = False


TABLE = {
    "melee": Stops("A blow", 1, "yes", intercept=True),
    "thrown": Stops("A thrown weapon", 1, "shield", intercept=True),
    "arrow": Stops("An arrow", 2, "shield"),
    "shot": Stops("A gunshot", 2, "no"),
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
    stops = TABLE[attack]
    if answer.intercept:
        return _check_intercept(stops, attacker, target, answer.intercept, answer)
    if answer.defend is None:
        return None
    _require_allowed(stops, target, answer.defend)
    hands.require_awake(target)
    if answer.surprise and answer.defend == "grip":
        raise Refusal("Nobody can grip against a surprise.")
    if answer.surprise and not target.owns("sixth-sense"):
        raise Refusal(f"Only sixth sense defends against a surprise, and {target} lacks it.")
    return _paid_from(stops, target, answer.defend, stops.dodges if answer.defend == "dodge" else 1)


def _require_allowed(stops: Stops, who: Actor, kind: str) -> None:
    allowed = {"dodge": stops.dodges > 0, "parry": stops.parry != "no", "grip": stops.grip}
    if not allowed[kind]:
        others = " or ".join(name for name, legal in allowed.items() if legal)
        raise Refusal(
            f"{stops.noun} is not stopped by a {kind}; "
            + (f"try a {others}." if others else "nothing stops it.")
        )
    if kind != "parry" or hands.has_shield(who):
        return
    if stops.parry == "shield":
        raise Refusal(f"{stops.noun} is parried only with a shield, and {who} has none to use.")
    if not any(hands.can_parry_with(who, weapon) for weapon in hands.ready(who)):
        raise Refusal(f"A parry takes a melee weapon or a shield, and {who} has none to use.")


def _check_intercept(
    stops: Stops, attacker: Actor | None, target: Actor, who: Actor, answer: Answer
) -> Defence:
    if answer.defend:
        raise Refusal("An intercepted blow cannot be defended as well; give intercept= or defend=.")
    if not stops.intercept:
        raise Refusal(
            f"{stops.noun} cannot be intercepted; only a damaging blow that one dodge would stop can."
        )
    if who in (attacker, target):
        raise Refusal("It takes a third person to intercept a blow.")
    hands.require_awake(who)
    return _paid_from(stops, who, "dodge", 1)._replace(kind="intercept")


def _paid_from(stops: Stops, who: Actor, kind: str, count: int) -> Defence:
    pools = _POOLS[kind] if who.owns("master-defense") else _POOLS[kind][:1]
    if not any(who.owns(pool) for pool in pools):
        raise Refusal(
            f"{who} does not have {kind}" + (", which comes with disarm." if kind == "grip" else ".")
        )
    pool = next((pool for pool in pools if abilities.left(who, pool) >= count), None)
    if pool is None and count > 1:
        raise Refusal(
            f"{stops.noun} takes two dodges; {who} has {in_words(abilities.left(who, 'dodge'))} left."
        )
    if pool is None:
        raise Refusal(f"{who} has no {kind} left; ten minutes of rest brings it back.")
    if pool in COUNTED and arms.of(who).defenses + count > MOST_DEFENSES:
        takes = f"{stops.noun} takes two dodges, and five" if count > 1 else "Five"
        raise Refusal(
            f"{takes} defences are the most in one battle; {who} has made {in_words(arms.of(who).defenses)}."
        )
    return Defence(who, kind, pool, count)


def make(defence: Defence, target: Actor) -> None:
    who, kind, pool, count = defence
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
    made = arms.of(who).defenses
    if made + uses > MOST_DEFENSES:
        raise Refusal(f"Five dodges and parries are the most in one battle; {who} has made {made}.")
    arms.update(who, defenses=max(0, made + uses))
