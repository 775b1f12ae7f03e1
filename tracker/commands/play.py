"""Playing one command. It is pure: a game and a line give a new game and its events."""

from collections.abc import Callable
from typing import NamedTuple

from tracker.commands.parser import parse
from tracker.commands.requests import Request
from tracker.core import tally
from tracker.core.events import Event
from tracker.core.state import Game
from tracker.core.transaction import FirstRoll, Transaction
from tracker.library.catalog import Catalog, build_catalog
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
    shelf: Callable[[], Catalog] = build_catalog,
    *,
    preview: bool = False,
    like: Transaction | None = None,
) -> Outcome:
    """Raises `Refusal`, and then nothing has changed."""

    def run(tx: Transaction) -> Request | None:
        verb, values = parse(tx, line)
        return verb.run(tx, **values, **{"catalog": shelf} if verb.catalog else {})

    return perform(Transaction(game, RULEBOOK, preview=preview, like=like), run)


def perform(tx: Transaction, run: Callable[[Transaction], Request | None]) -> Outcome:
    try:
        request = run(tx)
    except FirstRoll as roll:
        return Outcome(tx.game, tx.events, first_roll=str(roll))
    if request is not None:
        return Outcome(tx.before, [], request)
    tx.settle()
    tally.observe(tx)
    return Outcome(tx.game, tx.events)
