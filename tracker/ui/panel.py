"""The one widget: a panel that draws the lines it is given, and repaints only those that changed."""

from collections.abc import Callable, Sequence

from rich.control import Control
from rich.segment import Segment
from rich.style import Style
from textual.content import Content
from textual.filter import ANSIToTruecolor, LineFilter
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from tracker.core.display import Line, Tone
from tracker.core.text import sanitize
from tracker.ui.views.pane import Painter, Pane
from tracker.ui.views.text import filled, merged

_MOST_KEPT = 120


class Panel(Widget):
    """A widget that shows one pane of toned lines."""

    ALLOW_SELECT = False

    def __init__(self, name: str, classes: str, on_new_size: Callable[[], None]) -> None:
        super().__init__(id=name, classes=classes)
        self.set_reactive(Widget.auto_links, False)
        self.pane = Pane(())
        self.room = Size()
        self._on_new_size = on_new_size
        self._tones: dict[tuple[Tone, bool], Style] = {}
        self._strips: dict[object, Strip] = {}

    def paint(self, painter: Painter) -> None:
        if self.room:
            self.show(painter(*self.room))

    def show(self, pane: Pane) -> None:
        old, self.pane = self.pane, pane
        if pane.title != old.title:
            self.border_title = Content(sanitize(pane.title))
        elif pane is not old:
            width, height = self.room
            if changed := [Region(0, y, width, 1) for y in range(height) if _row(old, y) != _row(pane, y)]:
                self.refresh(*changed)

    def render_lines(self, crop: Region) -> list[Strip]:
        """Textual draws the frame only once, since framing each changed line is slow."""
        # Before drawing, and not on the resize message after it, so that no frame is drawn twice.
        if self.room != self.size:
            self._on_new_size()
        top, left = self.gutter.top, self.gutter.left
        rows = (
            self._framed(y, top, left) if 0 <= y - top < self.room.height else self._frame(y)
            for y in crop.line_range
        )
        return [row.crop(crop.x, crop.right) for row in rows]

    def as_escapes(self) -> str:
        """What draws the whole panel in its place, for when Textual's own loop is not running."""
        x, top = self.region.offset
        strips = self.render_lines(self.region.reset_offset)
        return "".join(
            Control.move_to(x, y).segment.text + strip.render(self.app.console)
            for y, strip in enumerate(strips, top)
        )

    def render_line(self, y: int) -> Strip:
        return Strip.blank(self.room.width, self.rich_style)

    def _frame(self, y: int) -> Strip:
        key = (y, self.room, self.pane.title if y == 0 else "")
        if key not in self._strips:
            self._strips[key] = super().render_lines(Region(0, y, self.outer_size.width, 1))[0]
        return self._strips[key]

    def _framed(self, y: int, top: int, left: int) -> Strip:
        line, selected = _row(self.pane, y - top)
        width = self.room.width
        # Lines move more often than they change, as when the log or the order scrolls.
        key = (*line, selected, width)
        if key not in self._strips:
            if len(self._strips) > _MOST_KEPT:
                self._strips.clear()
            pieces = filled(
                [(sanitize(text).replace("\xa0", " "), tone) for text, tone in merged(line)], width
            )
            strip = Strip([Segment(text, self._style(tone, selected)) for text, tone in pieces], width)
            for line_filter in self.get_line_filters():
                strip = strip.apply_filter(line_filter, self.background_colors[1])
            frame = self._frame(top)
            self._strips[key] = Strip.join([frame.crop(0, left), strip, frame.crop(left + width)])
        return self._strips[key]

    def _style(self, tone: Tone, selected: bool) -> Style:
        if (tone, selected) not in self._tones:
            own = self.screen.get_component_rich_style
            row = own("selected", partial=True) if selected else Style()
            self._tones[tone, selected] = self.rich_style + row + own(f"tone-{tone}", partial=True)
        return self._tones[tone, selected]

    def get_line_filters(self) -> Sequence[LineFilter]:
        # The themes have no ANSI colours to convert.
        return [one for one in super().get_line_filters() if not isinstance(one, ANSIToTruecolor)]

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._tones.clear()
        self._strips.clear()

    def key_at(self, y: int) -> int | None:
        """What a click on that line of the screen chooses."""
        line = y - self.content_region.y
        return self.pane.keys[line] if 0 <= line < len(self.pane.keys) else None


def _row(pane: Pane, y: int) -> tuple[Line, bool]:
    return pane.lines[y] if y < len(pane.lines) else [], y == pane.selected
