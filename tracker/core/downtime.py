"""Resting and waiting between fights, and the account of what changed."""

from collections import Counter
from collections.abc import Mapping, Sequence

from tracker.core import abilities, messages, pending
from tracker.core.clock import brief
from tracker.core.events import Event, Phrase
from tracker.core.refusal import Refusal
from tracker.core.scheduler import pass_time
from tracker.core.text import counted, listed, spaced
from tracker.core.transaction import Actor, Transaction

MOST_ALIKE = 6


def rest(tx: Transaction, resters: Sequence[Actor], seconds: int) -> None:
    _require_calm(tx, "rest")
    if dying := _dying_friends(tx):
        names = listed([str(who) for who in dying])
        verb = "is" if len(dying) == 1 else "are"
        raise Refusal(f"Nobody can rest while {names} {verb} dying; heal or `stabilize` them, or `wait`.")
    tx.resting = frozenset(who.id for who in resters)
    if seconds:
        for who in resters:
            who.rules.on_rest(who)
    _pass(tx, seconds, messages.RESTED)
    tx.resting = frozenset()


def wait(tx: Transaction, seconds: int) -> None:
    _require_calm(tx, "wait")
    _pass(tx, seconds, messages.WAITED)


def _require_calm(tx: Transaction, verb: str) -> None:
    if tx.game.round:
        raise Refusal(f"Nobody can {verb} during a fight; `end` it first.")
    pending.require_none(tx)


def _dying_friends(tx: Transaction) -> list[Actor]:
    friends = (tx[number] for number, data in tx.combatants.items() if data.side != "foe")
    return [who for who in friends if who.rules.needs_aid(who)]


def _pass(tx: Transaction, seconds: int, phrase: Phrase) -> None:
    def stop() -> str:
        for roll in tx.pending.values():
            return f"{pending.describe(tx, roll)} is due"
        dying = _dying_friends(tx) if tx.resting else []
        return f"{dying[0]} is dying" if dying else ""

    began, told = tx.game.clock, len(tx.events)
    before = {who.id: readings(who) for who in tx.everyone}
    why = pass_time(tx, seconds, stop)
    _shorten(tx, told)
    if why:
        tx.emit(messages.STOPPED, passed=brief(tx.game.clock - began), time=brief(seconds), why=why)
    else:
        tx.emit(phrase, time=brief(seconds))
    for who in tx.everyone:
        if changed := changes(before[who.id], readings(who)):
            who.emit(messages.ACCOUNT, changes=", ".join(changed))


def _shorten(tx: Transaction, told: int) -> None:
    """Drops what the account covers, and all but the last few of anything that kept happening."""
    kept: list[Event] = []
    seen: Counter[tuple[Phrase, object]] = Counter()
    for event in reversed(tx.events[told:]):
        if not event.phrase.routine:
            kind = event.phrase, getattr(event.facts.get("who"), "id", None)
            seen[kind] += 1
            if seen[kind] <= MOST_ALIKE:
                kept.append(event)
    tx.events[told:] = reversed(kept)
    if left_out := seen.total() - len(kept):
        tx.emit(messages.LEFT_OUT, lines=counted(left_out, "earlier line"))


def readings(who: Actor) -> dict[str, object]:
    uses = {spaced(name): abilities.left(who, name) for name in who.data.uses}
    return {**who.rules.view.readings(who), **uses}


def changes(before: Mapping[str, object], after: Mapping[str, object]) -> list[str]:
    return [
        f"{label} {before[label]} → {value}".strip()
        for label, value in after.items()
        if before.get(label, value) != value
    ]
