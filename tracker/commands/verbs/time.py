"""Verbs that let time pass."""

from tracker.commands.verb import Group, who, word
from tracker.core import downtime
from tracker.core.clock import TIME, Span, parse_span
from tracker.core.table import Seat, Table

verb = Group("Time")


@verb(
    "rest party 8h",
    "Rests everyone for ten minutes, unless told otherwise. The clock moves for all.",
    who(default=None),
    word("time", TIME, default=parse_span("10m")),
)
def rest(table: Table, who: list[Seat] | None, time: Span) -> None:
    downtime.rest(table, table.present if who is None else who, table.seconds(time))


@verb(
    "wait 1h",
    "Lets time pass while nobody rests.",
    word("time", TIME, "Such as 6s, 3r, 10m, 2t, 1h, 1d, 1w or 1mo"),
)
def wait(table: Table, time: Span) -> None:
    downtime.wait(table, table.seconds(time))
