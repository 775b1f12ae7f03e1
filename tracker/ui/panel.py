"""The one widget: a panel that draws the lines it is given, and repaints only those that changed."""

from collections.abc import Callable

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.content import Content
from textual.geometry import Region, Size
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from tracker.core.display import Line, Tone
from tracker.core.text import inert
from tracker.ui.views.pane import Painter, Pane
from tracker.ui.views.text import filled

_WHEEL_LINES = 2


class Panel(Widget):
    ALLOW_SELECT = False

    class Chosen(Message):
        def __init__(self, panel: str, key: int) -> None:
            super().__init__()
            self.panel, self.key = panel, key

    class Scrolled(Message):
        def __init__(self, panel: str, lines: int) -> None:
            super().__init__()
            self.panel, self.lines = panel, lines

    def __init__(self, name: str, classes: str, on_new_size: Callable[[], None]) -> None:
        super().__init__(id=name, classes=classes)
        self._on_new_size = on_new_size
        self._painted_for = Size()
        self.pane = Pane(())
        self._tones: dict[tuple[Tone, bool], Style] = {}

    def paint(self, painter: Painter) -> None:
        self._painted_for = self.size
        if self.size:
            self.show(painter(*self.size))

    def render_lines(self, crop: Region) -> list[Strip]:
        # Before drawing, and not on the resize message after it, so that no frame is drawn twice.
        if self._painted_for != self.size:
            self._on_new_size()
        return super().render_lines(crop)

    def show(self, pane: Pane) -> None:
        old, self.pane = self.pane, pane
        if pane is old:
            return
        if pane.title != old.title:
            self.border_title = Content(inert(pane.title))
            return
        width, height = self.size
        changed = [Region(0, y, width, 1) for y in range(height) if _row(old, y) != _row(pane, y)]
        if changed:
            self.refresh(*changed)

    def render_line(self, y: int) -> Strip:
        line, selected = _row(self.pane, y)
        width = self.size.width
        pieces = filled([(inert(text).replace("\xa0", " "), tone) for text, tone in line], width)
        return Strip([Segment(text, self._style(tone, selected)) for text, tone in pieces if text], width)

    def _style(self, tone: Tone, selected: bool) -> Style:
        if (tone, selected) not in self._tones:
            row = self.screen.get_component_rich_style("selected", partial=True) if selected else Style()
            self._tones[tone, selected] = (
                self.rich_style + row + self.screen.get_component_rich_style(f"tone-{tone}", partial=True)
            )
        return self._tones[tone, selected]

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._tones.clear()

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset and offset.y < len(self.pane.keys) and (key := self.pane.keys[offset.y]) is not None:
            self.post_message(self.Chosen(self.id or "", key))

    def on_mouse_scroll_down(self) -> None:
        self.post_message(self.Scrolled(self.id or "", _WHEEL_LINES))

    def on_mouse_scroll_up(self) -> None:
        self.post_message(self.Scrolled(self.id or "", -_WHEEL_LINES))


def _row(pane: Pane, y: int) -> tuple[Line, bool]:
    return pane.lines[y] if y < len(pane.lines) else [], y == pane.selected
