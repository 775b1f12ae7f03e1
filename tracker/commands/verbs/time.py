"""Verbs that let time pass."""

from tracker.commands.verb import VerbGroup, who, word
from tracker.core import downtime
from tracker.core.clock import TIME, Span, parse_span
from tracker.core.transaction import Actor, Transaction

verb = VerbGroup("Time")


@verb(
    "rest party 8h",
    "Rests everyone for ten minutes, unless told otherwise. The clock moves for all.",
    who(default=None),
    word("time", TIME, default=parse_span("10m")),
)
def rest(tx: Transaction, who: list[Actor] | None, time: Span) -> None:
    downtime.rest(tx, tx.present if who is None else who, tx.seconds(time))


@verb(
    "wait 1h",
    "Lets time pass while nobody rests.",
    word("time", TIME, "Such as 6s, 3r, 10m, 2t, 1h, 1d, 1w or 1mo"),
)
def wait(tx: Transaction, time: Span) -> None:
    downtime.wait(tx, tx.seconds(time))
