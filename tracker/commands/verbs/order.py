"""Verbs of the order."""

from tracker.commands.verb import Group, flag, one, who, word
from tracker.core import fight, order, roster
from tracker.core.table import Seat, Table
from tracker.core.values import one_of
from tracker.rules.blows import tangles

verb = Group("The order")


@verb("start", "Begins round 1, naming any foes left over and anyone not rested.")
def start(table: Table) -> None:
    fight.start(table)


@verb("next", "Passes the go on.", flag("group", "Pass the goes of adjacent copies as one step"))
def next_go(table: Table, group: bool) -> None:
    fight.next_go(table, group)


@verb("end", "Ends the fight. It resets nothing: only rest does.")
def end(table: Table) -> None:
    fight.end(table)


@verb("hold", "Passes the go on, and keeps it until the round ends.")
def hold(table: Table) -> None:
    fight.hold(table)


@verb("act Ann", "Lets a holder go now; `next` then returns to whoever was interrupted.", one())
def act(table: Table, who: Seat) -> None:
    fight.act(who)


@verb(
    "move Ann before Orc",
    "Gives someone a lasting place in the order.",
    who(),
    word("where", one_of("place", ("before", "after"))),
    one("other"),
)
def move(table: Table, who: list[Seat], where: str, other: Seat) -> None:
    for mover in reversed(who) if where == "after" else who:
        order.move(mover, other, after=where == "after")


@verb("morale foes", "Rolls 2d6 once against each one's morale, and says who would flee.", who())
def morale(table: Table, who: list[Seat]) -> None:
    roster.check_morale(table, who)


@verb(
    "leave Orc",
    "Takes someone fled or absent out of the order, keeping their sheet.",
    who(),
    aliases=("flee",),
)
def leave(table: Table, who: list[Seat]) -> None:
    for leaver in who:
        tangles.require_free(leaver)
    roster.leave(table, who)


@verb("join Orc", "Brings back someone who left.", who(), absent=True)
def join(table: Table, who: list[Seat]) -> None:
    roster.join(table, who)
