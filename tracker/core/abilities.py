"""Per-battle abilities. A battle lasts until its fighter has had ten minutes of rest."""

from tracker.core import resting, tally, words
from tracker.core.record import bumped, with_count
from tracker.core.refusal import Refusal
from tracker.core.table import Seat
from tracker.core.text import spaced

DEFENSES = ("dodge", "parry")
MOST_DEFENSES = 5


def left(who: Seat, ability: str) -> int:
    return who.now.uses.get(ability, 0) - who.now.spent.get(ability, 0)


def set_uses(who: Seat, ability: str, count: int) -> None:
    """What was spent stays spent."""
    spent = min(count, who.now.spent.get(ability, 0))
    who.change(uses=with_count(who.now.uses, ability, count), spent=with_count(who.now.spent, ability, spent))


def require_able(who: Seat) -> None:
    if not who.now.present:
        raise Refusal(f"{who} has left; `join` brings them back.")
    if not who.able:
        raise Refusal(f"{who} is {who.state} and cannot act.")


def require(who: Seat, ability: str) -> None:
    if not who.owns(ability):
        raise Refusal(f"{who} does not have {spaced(ability)}.")


def spend(who: Seat, ability: str, count: int = 1) -> None:
    require_able(who)
    require(who, ability)
    if left(who, ability) < count:
        has = f"only {left(who, ability)}" if left(who, ability) else "no"
        raise Refusal(f"{who} has {has} {spaced(ability)} left; ten minutes of rest brings it back.")
    defenses = who.now.defenses + (count if ability in DEFENSES else 0)
    if defenses > MOST_DEFENSES:
        raise Refusal(
            f"Five dodges and parries are the most in one battle; {who} has made {who.now.defenses}."
        )
    who.change(spent=bumped(who.now.spent, ability, count), defenses=defenses)
    tally.note_use(who, ability, count)
    resting.interrupt(who, f"{spaced(ability)} was used")


def use(who: Seat, ability: str) -> None:
    spend(who, ability)
    defenses = f", defence {who.now.defenses} of {MOST_DEFENSES}" if ability in DEFENSES else ""
    who.tell(words.USES, ability=spaced(ability), left=left(who, ability), defenses=defenses)


def regain(who: Seat, ability: str) -> None:
    if not who.now.spent.get(ability):
        raise Refusal(f"{who} has spent no {spaced(ability)}.")
    defenses = max(0, who.now.defenses - (ability in DEFENSES))
    who.change(spent=bumped(who.now.spent, ability, -1), defenses=defenses)
    tally.note_use(who, ability, -1)
    who.tell(words.REGAINS, ability=spaced(ability), left=left(who, ability))


def worn(who: Seat) -> bool:
    return bool(who.now.spent or who.now.defenses or who.now.calls)


def due(who: Seat) -> list[int]:
    return resting.next_short_rest(who) if worn(who) else []


def fall_due(who: Seat) -> None:
    if worn(who) and resting.short_rest_ends(who):
        who.change(spent={}, defenses=0, calls={})
        who.tell(words.REFRESHED)


def rest_needed(who: Seat) -> int | None:
    needed = who.rules.rest_needed(who)
    return needed if needed is None else max(needed, resting.SHORT_REST * worn(who))
