"""The panels of the fight screen: what each shows, and how they share the room."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

from tracker.core import order
from tracker.core.state import Game
from tracker.core.transaction import Actor
from tracker.reports import sheets
from tracker.ui import layout, side_panels
from tracker.ui.layout import Box, Frame, Place, Wish
from tracker.ui.modes.log_panel import LogPanel
from tracker.ui.router import Router
from tracker.ui.views import coming, pages
from tracker.ui.views.order import Drawn, order_pane
from tracker.ui.views.pane import Painter, Pane, Window
from tracker.ui.views.sheet import stat_block

_FIRST_STEPS = {
    "add": "add anyone, as in 4 gob",
    "library": "browse or import creatures",
    "create": "make a character by the rules",
    "games": "open another game",
    "help": "see every key and command",
}
_SHEET_WIDTH = 43
_KINDS_MEASURED = 12
_LEAST_COMING, _LEAST_SECOND_SHEET, _LEAST_SPARE = 4, 8, 5
_SHEETS = ("sheet", "second sheet")


class _Side(NamedTuple):
    """A panel beside the order, which gives all its lines for a width."""

    draw: Callable[[int], Pane]
    depends_on: object
    spare: bool = False


def _side_width(width: int) -> int:
    if width < layout.NARROW:
        return 0
    if width < 110:
        return width * 35 // 100
    return min(60, width * 42 // 100) if width < 156 else max(2 * _SHEET_WIDTH, width * 56 // 100)


class FightPanels:
    """Most keys change only the line, so a panel is drawn again only when what it shows has changed."""

    def __init__(self, router: Router) -> None:
        self._router, self._selection = router, router.selection
        self.log = LogPanel(router)
        self._windows: defaultdict[str, Window] = defaultdict(Window)
        self._rows, self._agenda = Drawn(), coming.Agenda()
        self._drawn: dict[str, tuple[object, Pane]] = {}
        self._frame: Frame = "round"
        self._two_sheets = False
        self._focus: int | None = None
        self._tallest: dict[str, int] = {}
        """The most lines that each panel has needed, for as long as the size and the cast stay the same."""
        self._measured_for: object = None
        self._tallest_sheet = 0

    def follow(self, before: Game) -> None:
        # The row that was just hit stays in sight, though the cursor goes back to whoever is up.
        if self._selection.marks and self._router.tx.game.turn == before.turn:
            self._windows["order"].stay()
        self.log.back = 0

    def scroll(self, panel: str, lines: int) -> None:
        if panel == "log":
            self.log.back = max(0, self.log.back - lines)
        else:
            for name in self._sides() if panel == "side" else [panel]:
                self._windows[name].top += lines

    def _kept(self, name: str, depends_on: Callable[[], object], draw: Callable[[], Pane]) -> Pane:
        tx = self._router.tx
        if name not in self._drawn or self._drawn[name][0] != (tx, depends_on()):
            pane = draw()
            self._drawn[name] = (tx, depends_on()), pane
        return self._drawn[name][1]

    def _sides(self) -> dict[str, _Side]:
        """Whoever is up keeps the first sheet when there are two. The second is the chosen, or the next."""
        router, tx = self._router, self._router.tx
        focus = self._selection.focus(tx)
        shown = [focus] if focus else []
        if self._two_sheets and tx.up and focus:
            following = (who for who in order.to_come(tx) if who is not tx.up)
            second = focus if focus is not tx.up else next(following, None)
            shown = [tx.up, second] if second else shown
        sides = {
            name: _Side(partial(self._sheet, who, who is focus), (who, who is focus))
            for name, who in zip(_SHEETS, shown, strict=False)
        }
        added = {
            panel.name: _Side(partial(self._draw_added, panel), stamp, panel.spare)
            for panel in side_panels.PANELS
            if (stamp := panel.shown(router))
        }
        is_idle = "exploring" in added and not tx.game.round and not self._agenda.due(tx)
        return sides | added | ({"coming": _Side(self._coming, None)} if focus and not is_idle else {})

    def _draw_added(self, panel: side_panels.SidePanel, width: int) -> Pane:
        pane: Pane = panel.draw.load()(self._router, width)
        return pane

    def _whole(self, name: str, side: _Side, width: int) -> Pane:
        return self._kept(f"{name} {width}", lambda: side.depends_on, lambda: side.draw(width))

    def painters(self) -> dict[str, Painter]:
        focus = self._selection.focus(self._router.tx)
        if self._focus != (number := focus.id if focus else None):
            self._focus = number
            for name in _SHEETS:
                self._windows[name].top = 0
        # A sheet may come or go as the room is shared out, so each is looked up when it is painted.
        names = dict.fromkeys([*_SHEETS, *self._sides()])
        return {"order": self._order, **{name: partial(self._side, name) for name in names}, "log": self._log}

    def _side(self, name: str, width: int, height: int) -> Pane:
        side = self._sides().get(name)
        if side is None:
            return Pane([])
        key = self._router.keymap.key("side-forward")
        return self._windows[name].cut(self._whole(name, side, width), height, key)

    def _sheet(self, who: Actor, chosen: bool, width: int) -> Pane:
        mark = "▶ " if who is who.tx.up else "› " if chosen else "Next: "
        return Pane(stat_block(who, width), mark + sheets.title(who), lit=who is who.tx.up)

    def _coming(self, width: int) -> Pane:
        return Pane(coming.lines(self._agenda.due(self._router.tx), width), "Coming up")

    def _log(self, width: int, height: int) -> Pane:
        return self._kept(
            "log", lambda: (width, height, self.log.looks), lambda: self.log.paint(width, height)
        )

    def _order(self, width: int, height: int) -> Pane:
        tx, marks, window = self._router.tx, tuple(self._selection.marks), self._windows["order"]
        focus, compact = self._selection.focus(tx), self._frame != "round"
        if focus is None:
            steps = [self._router.keymap.hint(action, what) for action, what in _FIRST_STEPS.items()]
            return Pane(
                pages.welcome([("Enter", "set up a fight in three steps"), *steps], width, height), "Welcome"
            )
        return self._kept(
            "order",
            lambda: (width, height, focus, marks, window.top, compact),
            lambda: order_pane(tx, focus.id, marks, window, self._rows, width, height, compact),
        )

    def places(self, body: Box) -> list[Place]:
        frame = self._frame = layout.frame_for(body)
        if frame == "bare":
            return [Place("order", body, frame)]
        count, edges = len(self._router.tx.combatants), layout.frame_lines(frame)
        side = _side_width(body.width) if count else 0
        left, right = body.columns([body.width - side, side])
        across = max(1, min(3, side // _SHEET_WIDTH))
        needed = (count + (frame == "round") if count else body.height) + edges
        least_log = max(3, body.height // 5) + edges
        if across > 1 and needed + least_log > body.height:
            # A long order takes its whole column, and the log moves across.
            above, below = right.rows(layout.evenly(body.height, 2))
            return [Place("order", left, frame), *self._beside(above, across), Place("log", below, frame)]
        if needed + 3 + edges <= body.height:
            least_log = 0
        high = min(needed, body.height - (least_log if frame == "round" else 3 + edges))
        top, bottom = left.rows([high, body.height - high])
        if not side:
            return [Place("order", top, frame), Place("log", bottom, frame)]
        self._measure_cast(right, layout.inner_width(frame, side // across))
        moved = (
            self._crowded_out(right) if across == 1 and bottom.height >= 2 * (_LEAST_COMING + edges) else ""
        )
        if not moved:
            return [Place("order", top, frame), Place("log", bottom, frame), *self._beside(right, across)]
        high = min(bottom.height // 2, self._wish([moved], self._sides(), left.width).usual)
        middle, bottom = bottom.rows([high, bottom.height - high])
        own = [Place("order", top, frame), Place(moved, middle, frame), Place("log", bottom, frame)]
        return [*own, *self._beside(right, across, without=moved)]

    def _crowded_out(self, box: Box) -> str:
        """The panel that moves under the order, if a tall sheet leaves too little room beside it."""
        sides, edges = self._sides(), layout.frame_lines(self._frame)
        others = [name for name, side in sides.items() if name not in _SHEETS and not side.spare]
        width = layout.inner_width(self._frame, box.width)
        needs = [
            _LEAST_COMING if name == "coming" else len(self._whole(name, sides[name], width).lines)
            for name in others
        ]
        is_crowded = sum(lines + edges for lines in (self._tallest_sheet, *needs)) > box.height
        return others[needs.index(max(needs))] if others and is_crowded else ""

    def _measure_cast(self, box: Box, width: int) -> None:
        """Sheets get the height of the tallest, so that nothing moves as the go passes."""
        tx = self._router.tx
        cast = (box, bool(tx.game.round), len(tx.combatants), max(tx.combatants))
        if cast != self._measured_for:
            self._drawn.clear()
            kinds = {order.kin(who): who for who in tx.everyone}
            measured = islice(kinds.values(), _KINDS_MEASURED)
            self._tallest_sheet = max(len(stat_block(who, width)) for who in measured)
            self._measured_for = cast
            self._tallest = {"coming": _LEAST_COMING} | dict.fromkeys(_SHEETS, self._tallest_sheet)

    def _wish(self, band: Sequence[str], sides: dict[str, _Side], width: int) -> Wish:
        frame, edges = self._frame, layout.frame_lines(self._frame)
        usual = now = 1
        for name, room in zip(band, layout.evenly(width, len(band)), strict=True):
            lines = len(self._whole(name, sides[name], layout.inner_width(frame, room)).lines)
            for one in _SHEETS if name in _SHEETS else [name]:
                self._tallest[one] = max(self._tallest.get(one, 0), lines)
            usual, now = max(usual, self._tallest[name]), max(now, lines)
        return Wish(usual + edges, now + edges)

    def _beside(self, box: Box, across: int, without: str = "") -> list[Place]:
        """Bands of panels, `across` to a band, and then as many spare panels as there is room for."""
        frame, edges = self._frame, layout.frame_lines(self._frame)
        self._measure_cast(box, layout.inner_width(frame, box.width // across))
        tallest = self._tallest_sheet
        others = sum(not panel.spare and bool(panel.shown(self._router)) for panel in side_panels.PANELS)
        stacked = (
            tallest + min(tallest, _LEAST_SECOND_SHEET) + (1 + others) * (_LEAST_COMING + edges) + 2 * edges
        )
        self._two_sheets = across > 1 or (frame == "round" and stacked <= box.height)
        sides = self._sides()
        names = [name for name, side in sides.items() if not side.spare and name != without]
        bands = [names[n : n + across] for n in range(0, len(names), across)]
        wishes = [self._wish(band, sides, box.width) for band in bands]
        for name in (name for name, side in sides.items() if side.spare and frame == "round"):
            left = box.height - sum(wish.usual for wish in wishes)
            if left >= _LEAST_SPARE + edges:
                usual, now = self._wish([name], sides, box.width)
                bands.append([name])
                wishes.append(Wish(min(usual, left), now))
        return [
            Place(name, cell, frame, frame != "round")
            for band, row in zip(bands, box.rows(layout.share(box.height, wishes)), strict=True)
            for name, cell in zip(band, row.columns(layout.evenly(box.width, len(band))), strict=True)
        ]
