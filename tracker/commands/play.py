"""Playing one command. It is pure: a game and a line give a new game and its events."""

from collections.abc import Callable
from typing import NamedTuple

from tracker.commands.parser import parse
from tracker.commands.requests import Request
from tracker.core import tally
from tracker.core.events import Event
from tracker.core.state import Game
from tracker.core.table import FirstRoll, Table
from tracker.library.shelf import Shelf, shelve
from tracker.rules import RULEBOOK


class Outcome(NamedTuple):
    game: Game
    events: list[Event]
    request: Request | None = None
    first_roll: str = ""
    """Where a preview stopped: that roll's range or odds."""


def apply(
    game: Game,
    line: str,
    shelf: Callable[[], Shelf] = shelve,
    *,
    preview: bool = False,
    like: Table | None = None,
) -> Outcome:
    """Raises `Refusal`, and then nothing has changed."""

    def run(table: Table) -> Request | None:
        verb, values = parse(table, line)
        return verb.run(table, **values, **({"shelf": shelf} if verb.shelf else {}))

    return perform(Table(game, RULEBOOK, preview=preview, like=like), run)


def perform(table: Table, run: Callable[[Table], Request | None]) -> Outcome:
    try:
        request = run(table)
    except FirstRoll as roll:
        return Outcome(table.game, table.events, first_roll=str(roll))
    if request is not None:
        return Outcome(table.before, [], request)
    table.settle()
    tally.observe(table)
    return Outcome(table.game, table.events)
