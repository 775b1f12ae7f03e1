"""Showing the progress of a long command, and cancelling it.

The command runs on the app's own thread, so that keys keep their order. Each time that it reports, this
looks at the keys that the driver's thread has read meanwhile, and draws the bar.
"""

from collections.abc import Callable
from time import monotonic

from tracker.core.display import Line
from tracker.core.progress import Cancelled
from tracker.core.text import sanitize
from tracker.ui.views import bars

QUIET_SECONDS = 0.2
_LOOK_SECONDS = 0.05


class Onlooker:
    """Whoever watches long work. This one, for a router with no terminal, sees nothing and never cancels."""

    def show_progress(self, line: Callable[[int], Line]) -> None:
        """Draws at once what `line` gives for the width that there is."""

    def take_cancel(self, shown_for: float) -> bool:
        """Whether a cancel waits, which is then used up. The bar has been up for `shown_for` seconds."""
        return False


class LongWork:
    """The progress listener of one piece of work."""

    def __init__(self, doing: str, onlooker: Onlooker, can_cancel: Callable[[], bool]) -> None:
        self._doing, self._onlooker, self._can_cancel = doing, onlooker, can_cancel
        self._started = monotonic()
        self._next_look = self._started + QUIET_SECONDS
        self._share: float | None = None
        self._cancelled = False

    def __call__(self, share: float | None) -> None:
        if share is not None:
            self._share = share
        if (now := monotonic()) >= self._next_look and not self._cancelled:
            self._next_look = now + _LOOK_SECONDS
            seconds = now - self._started
            self._cancelled = self._can_cancel() and self._onlooker.take_cancel(seconds - QUIET_SECONDS)
            self._onlooker.show_progress(
                lambda width: bars.progress(sanitize(self._doing), self._share, seconds, width)
            )
        # Again at each report, in case the work took the first for some refusal of its own.
        if self._cancelled and self._can_cancel():
            raise Cancelled("Cancelled; nothing has changed.")
