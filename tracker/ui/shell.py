"""What the GM's app and the players' share: the themes, the styles, and painting panels."""

from collections.abc import Mapping

from textual.app import App
from textual.theme import Theme

from tracker.ui import settings
from tracker.ui.panel import Panel
from tracker.ui.views.pane import Painter

_DARK = Theme(
    "tracker-dark",
    primary="#4d5568",
    accent="#f0b860",
    foreground="#d9dce3",
    background="#15171e",
    surface="#1e212b",
    panel="#2a2f3d",
    success="#8fce7a",
    warning="#e9a06b",
    error="#f47c7c",
    secondary="#78b8e8",
    variables={
        "dim": "#8d95a8",
        "faint": "#59627a",
        "ally": "#72d0c0",
        "foe": "#d996c8",
        "strong": "#ffffff",
    },
)
_LIGHT = Theme(
    "tracker-light",
    primary="#aaa391",
    accent="#8a5200",
    foreground="#2b2d33",
    background="#faf7f0",
    surface="#efeadd",
    panel="#e6dfcc",
    success="#2c7228",
    warning="#a84a10",
    error="#b82030",
    secondary="#1c62a8",
    dark=False,
    variables={
        "dim": "#666258",
        "faint": "#9d9684",
        "ally": "#0d7168",
        "foe": "#8e3480",
        "strong": "#000000",
    },
)


class Shell(App[None], inherit_bindings=False):
    CSS_PATH = "../../styles/tracker/tracker.tcss"
    ENABLE_COMMAND_PALETTE = False
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (66, "-medium"), (110, "-broad")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-tiny"), (12, "-short"), (30, "-tall")]  # noqa: RUF012

    def __init__(self, theme: settings.Theme) -> None:
        super().__init__()
        self.panels: dict[str, Panel] = {}
        self._repaint_due = False
        for own in (_DARK, _LIGHT):
            self.register_theme(own)
        self.theme = f"tracker-{theme}"

    def panel(self, name: str, classes: str) -> Panel:
        self.panels[name] = Panel(name, classes)
        return self.panels[name]

    def switch_theme(self) -> None:
        self.theme = (_LIGHT if self.current_theme.dark else _DARK).name

    def paint(self) -> None:
        raise NotImplementedError

    def paint_with(self, painters: Mapping[str, Painter]) -> None:
        for name, painter in painters.items():
            width, height = self.panels[name].size
            if width and height:
                self.panels[name].show(painter(width, height))

    def repaint_soon(self) -> None:
        """Once, after whatever keys are already waiting."""
        if not self._repaint_due:
            self._repaint_due = True
            self.call_later(self._repaint)

    def _repaint(self) -> None:
        self._repaint_due = False
        self.paint()

    def on_panel_resized(self) -> None:
        self.repaint_soon()

    def show(self) -> int:
        self.run()
        return self.return_code or 0
