"""Resting and waiting between fights, and the account of what changed."""

from collections import Counter
from collections.abc import Mapping, Sequence

from tracker.core import abilities, words
from tracker.core.clock import brief
from tracker.core.events import Event, Phrase
from tracker.core.fight import require_no_asks
from tracker.core.passage import pass_time
from tracker.core.refusal import Refusal
from tracker.core.table import Seat, Table
from tracker.core.text import counted, listed, spaced

MOST_ALIKE = 6


def rest(table: Table, resters: Sequence[Seat], seconds: int) -> None:
    _require_calm(table, "rest")
    if dying := _dying_friends(table):
        names = listed([str(who) for who in dying])
        verb = "is" if len(dying) == 1 else "are"
        raise Refusal(f"Nobody can rest while {names} {verb} dying; heal or `stabilize` them, or `wait`.")
    table.resting = frozenset(who.id for who in resters)
    if seconds:
        for who in resters:
            who.rules.rest_starts(who)
    _pass(table, seconds, words.RESTED)
    table.resting = frozenset()


def wait(table: Table, seconds: int) -> None:
    _require_calm(table, "wait")
    _pass(table, seconds, words.WAITED)


def _require_calm(table: Table, verb: str) -> None:
    if table.game.round:
        raise Refusal(f"Nobody can {verb} during a fight; `end` it first.")
    require_no_asks(table)


def _dying_friends(table: Table) -> list[Seat]:
    friends = (table[number] for number, now in table.combatants.items() if now.side != "foe")
    return [who for who in friends if who.rules.untreated(who)]


def _pass(table: Table, seconds: int, phrase: Phrase) -> None:
    def stop() -> str:
        if asks := table.asks:
            return f"{table[asks[0].who]}'s {asks[0].why} is due"
        dying = _dying_friends(table) if table.resting else []
        return f"{dying[0]} is dying" if dying else ""

    began, told = table.game.clock, len(table.events)
    before = {who.id: readings(who) for who in table.everyone}
    why = pass_time(table, seconds, stop)
    _shorten(table, told)
    if why:
        table.tell(words.STOPPED, passed=brief(table.game.clock - began), time=brief(seconds), why=why)
    else:
        table.tell(phrase, time=brief(seconds))
    for who in table.everyone:
        if changed := changes(before[who.id], readings(who)):
            who.tell(words.ACCOUNT, changes=", ".join(changed))


def _shorten(table: Table, told: int) -> None:
    """Drops what the account covers, and all but the last few of anything that kept happening."""
    kept: list[Event] = []
    seen: Counter[tuple[Phrase, object]] = Counter()
    for event in reversed(table.events[told:]):
        if not event.phrase.routine:
            kind = event.phrase, getattr(event.facts.get("who"), "id", None)
            seen[kind] += 1
            if seen[kind] <= MOST_ALIKE:
                kept.append(event)
    table.events[told:] = reversed(kept)
    if left_out := seen.total() - len(kept):
        table.tell(words.LEFT_OUT, lines=counted(left_out, "earlier line"))


def readings(who: Seat) -> dict[str, object]:
    uses = {spaced(name): abilities.left(who, name) for name in who.now.uses}
    return {**who.rules.display.readings(who), **uses}


def changes(before: Mapping[str, object], after: Mapping[str, object]) -> list[str]:
    return [
        f"{label} {before[label]} → {value}".strip()
        for label, value in after.items()
        if before.get(label, value) != value
    ]
