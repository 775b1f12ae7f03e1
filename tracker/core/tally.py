"""Keeps count of a fight for its recap."""

from typing import Any

from msgspec.structs import replace

from tracker.core.record import with_count
from tracker.core.state import Tally
from tracker.core.table import Seat, Table
from tracker.core.text import spaced

LONGEST_TRACE = 48


def _of(who: Seat) -> Tally:
    return who.table.tallies.get(who.id) or Tally(who.now.name, who.now.side, state=who.state)


def _change(who: Seat, **fields: Any) -> None:
    if who.in_fight:
        who.table.tallies[who.id] = replace(_of(who), **fields)


def note_harm(who: Seat, lost: int, by: int | None) -> None:
    _change(who, taken=_of(who).taken + lost)
    if dealer := who.table.find(by):
        _change(dealer, dealt=_of(dealer).dealt + lost)


def note_use(who: Seat, ability: str, count: int) -> None:
    spent = _of(who).spent
    _change(who, spent=with_count(spent, ability, max(0, spent.get(ability, 0) + count)))


def begin(table: Table) -> None:
    table.tallies.clear()
    table.change(beat=0)
    for who in table.present:
        _observe(who, 0)


def observe(table: Table) -> None:
    """Notes where one command has left those it changed."""
    beat = table.game.beat + 1
    changed = [
        table[number]
        for number, now in table.combatants.items()
        if now is not table.before.combatants.get(number)
    ]
    if sum(_observe(who, beat) for who in changed if who.in_fight):
        table.change(beat=beat)


def _observe(who: Seat, beat: int) -> bool:
    old, points, state = _of(who), who.rules.points(who), who.state
    trace = old.trace
    moved = points.total is not None and (not trace or trace[-1][1] != points.total)
    if moved and points.total is not None:
        trace = (*(trace if len(trace) < LONGEST_TRACE else trace[::2]), (beat, points.total))
    fell = old.fell or (who.game.round if old.state == "ok" != state else 0)
    new = replace(
        old, name=str(who), side=who.now.side, most=points.most_total, trace=trace, state=state, fell=fell
    )
    if new != who.table.tallies.get(who.id):
        who.table.tallies[who.id] = new
    return moved


def spending(tally: Tally) -> str:
    return ", ".join(
        spaced(name) + (f" ×{count}" if count > 1 else "") for name, count in tally.spent.items()
    )
