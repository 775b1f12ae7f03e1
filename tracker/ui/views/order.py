"""The initiative panel."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from rich.cells import cell_len

from tracker.core import abilities, conditions
from tracker.core.display import Line, Tone, pips
from tracker.core.text import spaced
from tracker.core.transaction import Actor, Transaction
from tracker.ui.views.bars import health_tone, points_bar
from tracker.ui.views.pane import Pane, Window, more
from tracker.ui.views.text import joined, padded, width_of

_NARROW, _WIDE = 30, 100


class Columns(NamedTuple):
    """The widths of the order's columns."""

    init: int
    name: int
    side: int
    points: int
    bar: int
    whole: int


def _rows(tx: Transaction, height: int, kept: Collection[int]) -> list[Actor | list[Actor]]:
    """Where there is no room for everyone, the downed foes share one line."""
    everyone, records = tx.everyone, tx.combatants
    if len(everyone) > height:
        down = [
            who for who in everyone if records[who.id].side == "foe" and not who.able and who.id not in kept
        ]
        if len(down) > 1:
            folded = set(down)
            return [*(who for who in everyone if who not in folded), down]
    return list(everyone)


def _marks(who: Actor) -> list[Line]:
    data = who.data
    held = [f"{one.name} {conditions.remaining(who, one)}".strip() for one in data.conditions]
    flags = (
        "left" if not data.present else "",
        "holding" if data.holding else "",
        spaced(data.task.name) if data.task else "",
    )
    marks: list[Line] = [[(flag, "accent")] for flag in flags if flag]
    marks += ([(name, "warn")] for name in dict.fromkeys([*held, *who.rules.ailments(who)]) if not who.dead)
    return [*marks, [("hidden", "dim")]] if data.hidden else marks


def _row(who: Actor, columns: Columns, marked: bool, at_cursor: bool) -> Line:
    data, points, is_up = who.data, who.rules.points(who), who is who.tx.up
    name_tone: Tone = "dim" if who.dead or not data.present else "strong" if is_up else "plain"
    badges = who.rules.view.badges(who)
    line: Line = [
        ("▶" if is_up else "›" if at_cursor else " ", "accent"),
        ("•" if marked else " ", "accent"),
        (data.tag or " ", "caret" if marked else "accent"),
        (f" {who.place[0]:>{columns.init}} ", "dim"),
        (padded(data.name, columns.name), name_tone),
        (f" {data.side:<{columns.side}} ", data.side),
        (f"{points!s:>{columns.points}} ", "dim" if who.dead else health_tone(points)),
    ]
    if columns.whole < _NARROW:
        line = [*line[:3], (" ", "plain"), line[4], (" ", "plain"), line[6]]
    # The state of someone down says more than an empty bar would.
    bar = points_bar(points, columns.bar) if who.state == "ok" or columns.whole > 70 else []
    remarks = joined([badges, *_marks(who)], " " if columns.whole < 70 else "  ")
    line += joined([bar, remarks], " ")
    gap = "  " if remarks else " "
    for name, maximum in data.uses.items() if who.able else ():
        use: Line = [(f"{gap}{spaced(name)} {pips(abilities.left(who, name), maximum)}", "dim")]
        if width_of(line) + width_of(use) > columns.whole:
            break
        line, gap = [*line, *use], "  "
    return [*line, (gap + data.attacks, "dim")] if columns.whole > _WIDE and who.able else line


class Drawn:
    """The rows as they were last drawn, since a command changes few of them."""

    def __init__(self) -> None:
        self._rows: dict[int, tuple[object, Line]] = {}

    def row(self, who: Actor, columns: Columns, marked: bool, at_cursor: bool) -> Line:
        game = who.game
        depends_on = (who.data, columns, marked, at_cursor, game.turn == who.id, game.clock, game.options)
        if who.id not in self._rows or self._rows[who.id][0] != depends_on:
            self._rows[who.id] = depends_on, _row(who, columns, marked, at_cursor)
        return self._rows[who.id][1]


def _folded(down: Sequence[Actor]) -> Line:
    names = ", ".join(f"{who.data.tag or ''} {who}".strip() for who in down[:20])
    return [(f"  {len(down)} foes down: {names}", "dim")]


def order_pane(
    tx: Transaction,
    cursor: int | None,
    marks: Collection[int],
    window: Window,
    drawn: Drawn,
    width: int,
    height: int,
) -> Pane:
    rows = _rows(tx, height, {*marks, cursor or 0, tx.game.turn or 0})
    place = next(
        (index for index, row in enumerate(rows) if isinstance(row, Actor) and row.id == cursor), None
    )
    shown = window.over(len(rows), height, place)
    visible = rows[shown.start : shown.stop]
    actors = [row for row in visible if isinstance(row, Actor)]
    columns = Columns(
        max((len(str(who.place[0])) for who in actors), default=0),
        min(max(8, width // 4), max((cell_len(who.data.name) for who in actors), default=0)),
        max((len(who.data.side) for who in actors), default=0),
        max((len(str(who.rules.points(who))) for who in actors), default=0),
        min(20, max(6, width // 7)),
        width,
    )
    lines = [
        drawn.row(row, columns, row.id in marks, row.id == cursor) if isinstance(row, Actor) else _folded(row)
        for row in visible
    ]
    selected = place - shown.start if place is not None and place in shown else None
    keys = [row.id if isinstance(row, Actor) else row[0].id for row in visible]
    return Pane(lines, "Initiative" + more(shown, len(rows)), selected, keys)
