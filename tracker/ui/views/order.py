"""The initiative panel."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from rich.cells import cell_len

from tracker.core import abilities, conditions
from tracker.core.display import Line, Tone, pips
from tracker.core.table import Seat, Table
from tracker.core.text import spaced
from tracker.ui.views.bars import health_tone, points_bar
from tracker.ui.views.pane import Pane, Window, more
from tracker.ui.views.text import joined, padded, width_of

_NARROW, _WIDE = 30, 100


class Columns(NamedTuple):
    init: int
    name: int
    side: int
    points: int
    bar: int
    whole: int


def _rows(table: Table, height: int, kept: Collection[int]) -> list[Seat | list[Seat]]:
    """Where there is no room for everyone, the downed foes share one line."""
    everyone, records = table.everyone, table.combatants
    if len(everyone) > height:
        down = [
            who for who in everyone if records[who.id].side == "foe" and not who.able and who.id not in kept
        ]
        if len(down) > 1:
            folded = set(down)
            return [*(who for who in everyone if who not in folded), down]
    return list(everyone)


def _marks(who: Seat) -> list[Line]:
    now = who.now
    held = [f"{one.name} {conditions.remaining(who, one)}".strip() for one in now.conditions]
    flags = ("left" * (not now.present), "holding" * now.holding, spaced(now.task.name) if now.task else "")
    marks: list[Line] = [[(flag, "accent")] for flag in flags if flag]
    marks += ([(name, "warn")] for name in dict.fromkeys([*held, *who.rules.ailments(who)]) if not who.dead)
    return [*marks, [("hidden", "dim")]] if now.hidden else marks


def _row(who: Seat, columns: Columns, marked: bool, at_cursor: bool) -> Line:
    now, points, is_up = who.now, who.rules.points(who), who is who.table.up
    name_tone: Tone = "dim" if who.dead or not now.present else "strong" if is_up else "plain"
    badges = who.rules.display.badges(who)
    line: Line = [
        ("▶" if is_up else "›" if at_cursor else " ", "accent"),
        ("•" if marked else " ", "accent"),
        (now.tag or " ", "caret" if marked else "accent"),
        (f" {who.place[0]:>{columns.init}} ", "dim"),
        (padded(now.name, columns.name), name_tone),
        (f" {now.side:<{columns.side}} ", now.side),
        (f"{points!s:>{columns.points}} ", "dim" if who.dead else health_tone(points)),
    ]
    if columns.whole < _NARROW:
        line = [*line[:3], (" ", "plain"), line[4], (" ", "plain"), line[6]]
    # The state of someone down says more than an empty bar would.
    bar = points_bar(points, columns.bar) if who.state == "ok" or columns.whole > 70 else []
    remarks = joined([badges, *_marks(who)], " " if columns.whole < 70 else "  ")
    line += joined([bar, remarks], " ")
    gap = "  " if remarks else " "
    for name, most in now.uses.items() if who.able else ():
        use: Line = [(f"{gap}{spaced(name)} {pips(abilities.left(who, name), most)}", "dim")]
        if width_of(line) + width_of(use) > columns.whole:
            break
        line, gap = [*line, *use], "  "
    return [*line, (gap + now.attacks, "dim")] if columns.whole > _WIDE and who.able else line


class Drawn:
    """The rows as they were last drawn, since a command changes few of them."""

    def __init__(self) -> None:
        self._rows: dict[int, tuple[object, Line]] = {}

    def row(self, who: Seat, columns: Columns, marked: bool, at_cursor: bool) -> Line:
        game = who.game
        depends_on = (who.now, columns, marked, at_cursor, game.turn == who.id, game.clock, game.options)
        if who.id not in self._rows or self._rows[who.id][0] != depends_on:
            self._rows[who.id] = depends_on, _row(who, columns, marked, at_cursor)
        return self._rows[who.id][1]


def _folded(down: Sequence[Seat]) -> Line:
    names = ", ".join(f"{who.now.tag or ''} {who}".strip() for who in down[:20])
    return [(f"  {len(down)} foes down: {names}", "dim")]


def order_pane(
    table: Table,
    cursor: int | None,
    marks: Collection[int],
    window: Window,
    drawn: Drawn,
    width: int,
    height: int,
) -> Pane:
    rows = _rows(table, height, {*marks, cursor or 0, table.game.turn or 0})
    place = next(
        (index for index, row in enumerate(rows) if isinstance(row, Seat) and row.id == cursor), None
    )
    shown = window.over(len(rows), height, place)
    visible = rows[shown.start : shown.stop]
    seats = [row for row in visible if isinstance(row, Seat)]
    columns = Columns(
        max((len(str(who.place[0])) for who in seats), default=0),
        min(max(8, width // 4), max((cell_len(who.now.name) for who in seats), default=0)),
        max((len(who.now.side) for who in seats), default=0),
        max((len(str(who.rules.points(who))) for who in seats), default=0),
        min(20, max(6, width // 7)),
        width,
    )
    lines = [
        drawn.row(row, columns, row.id in marks, row.id == cursor) if isinstance(row, Seat) else _folded(row)
        for row in visible
    ]
    selected = place - shown.start if place is not None and place in shown else None
    keys = [row.id if isinstance(row, Seat) else row[0].id for row in visible]
    return Pane(lines, "Initiative" + more(shown, len(rows)), selected, keys)
