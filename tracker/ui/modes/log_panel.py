"""The log panel of the fight screen."""

from itertools import islice

from tracker.core.text import listed, sanitize
from tracker.ui.router import Router
from tracker.ui.views import log
from tracker.ui.views.pane import Pane
from tracker.ui.views.text import all_wrapped


class LogPanel:
    """Knows how far the log is scrolled back."""

    def __init__(self, router: Router) -> None:
        self._router = router
        self.back = 0

    @property
    def is_moved(self) -> bool:
        return bool(self.back)

    @property
    def looks(self) -> object:
        """All that its drawing depends on, besides the game."""
        return self.back

    def reset(self) -> None:
        self.back = 0

    def paint(self, width: int, height: int) -> Pane:
        history = self._router.session.history
        if not history.head:
            return self._before_the_first_step(width)
        if not self.back:
            return Pane(log.latest(history.log_backwards(), width, height), "Log")
        lines = list(islice(log.backwards(history.log_backwards(), width), height + self.back))
        self.back = min(self.back, max(0, len(lines) - height))
        return Pane(lines[self.back :][::-1], "Log" + (f" · ↓{self.back}" if self.back else ""))

    def _before_the_first_step(self, width: int) -> Pane:
        session, key = self._router.session, self._router.keymap.key("games")
        told = [f"Saved as you go, in {sanitize(str(session.path))}"] if session.path else []
        if others := [sanitize(path.stem) for path in session.folder.games() if path != session.path]:
            told.append(f"Other games ({key} opens one): {listed(others, maximum=8)}")
        return Pane(all_wrapped(([(text, "dim")] for text in told), width), "Log")
