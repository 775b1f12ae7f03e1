"""Carrying a character from one game to another, with their timers still running."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import fields, replace

from tracker.core import conditions, order, resting, roster, words
from tracker.core.record import Moment
from tracker.core.refusal import Refusal
from tracker.core.state import Combatant
from tracker.core.table import Seat, Table


def _shifted(value: Any, seconds: int) -> Any:
    if isinstance(value, tuple):
        return tuple(_shifted(item, seconds) for item in value)
    if isinstance(value, Mapping):
        return {key: _shifted(item, seconds) for key, item in value.items()}
    if not isinstance(value, Struct):
        return value
    moved = {}
    for field in fields(value):
        old = getattr(value, field.name)
        is_moment = field.type in (Moment, Moment | None) and old is not None
        moved[field.name] = old + seconds if is_moment else _shifted(old, seconds)
    return replace(value, **moved)


def packed(who: Seat) -> Combatant:
    """With the clock at 0, and nothing that points at anyone else."""
    if asks := who.rules.asks(who):
        raise Refusal(f"{who}'s {asks[0].why} is waiting; `answer` it first.")
    now = who.now
    alone = replace(
        now,
        conditions=tuple(replace(held, anchor=None, source=None, armed=False) for held in now.conditions),
        rested=resting.time_rested(who),
        **dict.fromkeys(("tag", "pin", "streak", "task", "resting_since")),
        **dict.fromkeys(("id", "init_roll", "went"), 0),
        calls={},
        late=False,
        holding=False,
        present=True,
    )
    carried: Combatant = _shifted(alone, -who.clock)
    return carried


def unpack(table: Table, carried: Combatant, name: str | None) -> None:
    (who,) = roster.seat(table, roster.free_name(table, name or carried.name), [carried.sheet])
    table.put(replace(_shifted(carried, who.clock), id=who.id, name=who.now.name, tag=who.now.tag))
    who.rules.reckon(who)
    who.tell(words.ADDED, side=who.now.side, origin="", points=who.rules.points(who), init=who.init)
    conditions.refit(table)
    order.arrive(table, [who])
