"""What the GM's app and the players' share: the themes, the styles, and painting panels."""

from collections.abc import Mapping

from textual import constants, events
from textual.app import App
from textual.driver import Driver
from textual.screen import Screen
from textual.theme import Theme

from tracker.core.display import TONES
from tracker.ui.driver import TerminalDriver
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


_WHEEL_LINES = 2
_WIDTHS = [(0, "-narrow"), (66, "-medium"), (110, "-broad")]
_HEIGHTS = [(0, "-tiny"), (12, "-short"), (30, "-tall"), (44, "-towering")]


class Stage(Screen[None], inherit_bindings=False):
    """It holds the styles of the tones once, for all the panels."""

    COMPONENT_CLASSES = {"selected", *(f"tone-{tone}" for tone in TONES)}  # noqa: RUF012
    AUTO_FOCUS = ""


class Shell(App[None], inherit_bindings=False):
    """The base of both apps."""

    CSS_PATH = "../../styles/tracker/tracker.tcss"
    TITLE = "tracker"
    ENABLE_COMMAND_PALETTE = False
    HORIZONTAL_BREAKPOINTS = _WIDTHS
    VERTICAL_BREAKPOINTS = _HEIGHTS

    def __init__(self, theme: str) -> None:
        super().__init__()
        self.panels: dict[str, Panel] = {}
        self._repaint_due = False
        for own in (_DARK, _LIGHT):
            self.register_theme(own)
        self.theme = f"tracker-{theme}"

    def get_driver_class(self) -> type[Driver]:
        return super().get_driver_class() if constants.DRIVER else TerminalDriver

    @property
    def terminal(self) -> TerminalDriver | None:
        """None when the app runs without one, as for a snapshot."""
        return self._driver if isinstance(self._driver, TerminalDriver) else None

    def get_default_screen(self) -> Screen[None]:
        # Textual would give it these classes only after a first layout without them.
        fitting = zip((_WIDTHS, _HEIGHTS), self.size, strict=True)
        return Stage(
            id="_default",
            classes=" ".join(max(step for step in steps if step[0] <= room)[1] for steps, room in fitting),
        )

    def on_mount(self) -> None:
        # The terminal is blank after a suspension, and Textual redraws only what has changed.
        self.app_resume_signal.subscribe(self, lambda _: self.screen.refresh())

    def panel(self, name: str, classes: str) -> Panel:
        self.panels[name] = Panel(name, classes, self._measure)
        return self.panels[name]

    def _measure(self) -> None:
        for panel in self.panels.values():
            panel.room = panel.size
        self.paint()

    def switch_theme(self) -> None:
        self.theme = (_LIGHT if self.current_theme.dark else _DARK).name

    def paint(self) -> None:
        raise NotImplementedError

    def clicked(self, panel: str, key: int) -> None:
        pass

    def wheeled(self, panel: str, lines: int) -> None:
        raise NotImplementedError

    async def on_event(self, event: events.Event) -> None:
        if self.terminal:
            self.terminal.take(event)
        # The mouse is handled here, with the keys, so that a click and the digits after it keep their order.
        if not isinstance(event, events.MouseEvent):
            await super().on_event(event)
            return
        for name, panel in self.panels.items():
            if panel.region.contains(*event.screen_offset):
                if isinstance(event, events.MouseScrollDown | events.MouseScrollUp):
                    self.wheeled(
                        name, _WHEEL_LINES if isinstance(event, events.MouseScrollDown) else -_WHEEL_LINES
                    )
                    self.repaint_soon()
                elif (
                    isinstance(event, events.MouseDown)
                    and (key := panel.key_at(event.screen_offset.y)) is not None
                ):
                    self.clicked(name, key)
                    self.repaint_soon()

    def paint_with(self, painters: Mapping[str, Painter]) -> None:
        for name, painter in painters.items():
            self.panels[name].paint(painter)

    def repaint_soon(self) -> None:
        """Once, after whatever keys are already waiting."""
        if not self._repaint_due:
            self._repaint_due = True
            self.call_later(self._repaint)

    def _repaint(self) -> None:
        self._repaint_due = False
        self.paint()

    def show(self) -> int:
        self.run()
        return self.return_code or 0
