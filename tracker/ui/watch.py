"""The players' app: read-only, and drawn from a projection that holds no secrets."""

from textual import events
from textual.app import ComposeResult

from tracker.core.refusal import Refusal
from tracker.core.table import Table
from tracker.core.text import inert
from tracker.reports import players
from tracker.rules import RULEBOOK
from tracker.storage.watching import Watcher
from tracker.ui import settings
from tracker.ui.panel import Panel
from tracker.ui.shell import Shell
from tracker.ui.views.pane import Window
from tracker.ui.views.players import painters

POLL_SECONDS = 0.12


class WatchApp(Shell):
    def __init__(self, watcher: Watcher, theme: settings.Theme = "dark") -> None:
        super().__init__(theme)
        self._watcher = watcher
        self._window = Window()
        self._trouble = ""

    def compose(self) -> ComposeResult:
        yield self.panel("header", "bar")
        yield self.panel("order", "framed watching")
        yield self.panel("log", "framed")
        yield self.panel("banner", "bar")

    def on_mount(self) -> None:
        self.set_interval(POLL_SECONDS, self._poll)

    def _poll(self) -> None:
        try:
            changed, trouble = self._watcher.poll(), ""
        except Refusal:
            changed, trouble = False, "The game cannot be read just now; this is how it last stood."
        if changed or trouble != self._trouble:
            self._trouble = trouble
            self.paint()

    def on_key(self, event: events.Key) -> None:
        if event.key in ("q", "ctrl+c", "ctrl+q"):
            self.exit()
        elif event.key == "ctrl+t":
            self.switch_theme()
        self._scroll({"down": 1, "j": 1, "up": -1, "k": -1}.get(event.key, 0))

    def on_panel_scrolled(self, message: Panel.Scrolled) -> None:
        self._scroll(message.lines)

    def _scroll(self, lines: int) -> None:
        self._window.top += lines
        self.repaint_soon()

    def paint(self) -> None:
        game, log = self._watcher.latest
        view = players.project(Table(game, RULEBOOK), log)
        self.paint_with(painters(inert(self._watcher.path.stem), view, self._window, self._trouble))
