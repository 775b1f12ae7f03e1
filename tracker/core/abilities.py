"""Per-battle abilities. A battle lasts until its fighter has had ten minutes of rest."""

from tracker.core import messages, resting, tally
from tracker.core.record import bumped, with_count
from tracker.core.refusal import Refusal
from tracker.core.text import spaced
from tracker.core.transaction import Actor


def left(who: Actor, ability: str) -> int:
    return who.data.uses.get(ability, 0) - who.data.spent.get(ability, 0)


def set_uses(who: Actor, ability: str, count: int) -> None:
    """What was spent stays spent."""
    spent = min(count, who.data.spent.get(ability, 0))
    who.update(
        uses=with_count(who.data.uses, ability, count), spent=with_count(who.data.spent, ability, spent)
    )


def require_able(who: Actor) -> None:
    if not who.data.present:
        raise Refusal(f"{who} has left; `join` brings them back.")
    if not who.able:
        raise Refusal(f"{who} is {who.state} and cannot act.")


def require(who: Actor, ability: str) -> None:
    if not who.owns(ability):
        raise Refusal(f"{who} does not have {spaced(ability)}.")


def spend(who: Actor, ability: str, count: int = 1) -> None:
    require_able(who)
    require(who, ability)
    if left(who, ability) < count:
        has = f"only {left(who, ability)}" if left(who, ability) else "no"
        raise Refusal(f"{who} has {has} {spaced(ability)} left; ten minutes of rest brings it back.")
    for rules in who.rules.family:
        rules.on_use(who, ability, count)
    who.update(spent=bumped(who.data.spent, ability, count))
    tally.note_use(who, ability, count)
    resting.interrupt(who, f"{spaced(ability)} was used")


def use(who: Actor, ability: str) -> None:
    spend(who, ability)
    note = "".join(f", {text}" for rules in who.rules.family if (text := rules.use_note(who, ability)))
    who.emit(messages.USES, ability=spaced(ability), left=left(who, ability), note=note)


def regain(who: Actor, ability: str) -> None:
    if not who.data.spent.get(ability):
        raise Refusal(f"{who} has spent no {spaced(ability)}.")
    for rules in who.rules.family:
        rules.on_use(who, ability, -1)
    who.update(spent=bumped(who.data.spent, ability, -1))
    tally.note_use(who, ability, -1)
    who.emit(messages.REGAINS, ability=spaced(ability), left=left(who, ability))


def worn(who: Actor) -> bool:
    """Whether a short rest would give back anything that is counted for each battle."""
    return bool(who.data.spent) or any(rules.has_spent(who) for rules in who.rules.family)


def due(who: Actor) -> list[int]:
    return resting.next_short_rest(who) if worn(who) else []


def fall_due(who: Actor) -> None:
    if worn(who) and resting.short_rest_ends(who):
        who.update(spent={})
        for rules in who.rules.family:
            rules.on_short_rest(who)
        who.emit(messages.REFRESHED)


def rest_needed(who: Actor) -> int | None:
    needed = who.rules.rest_needed(who)
    return needed if needed is None else max(needed, resting.SHORT_REST * worn(who))
