"""The one place that keys go. It is synchronous, so a burst lands just as the same keys would one by one."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple

from tracker.commands.parser import Unfinished
from tracker.core import events
from tracker.core.display import Line, Tone
from tracker.core.refusal import Refusal
from tracker.core.ruleset import nothing
from tracker.core.text import sanitize
from tracker.core.transaction import Transaction
from tracker.session import Reply, Session
from tracker.ui.keymap import Keymap
from tracker.ui.modes.fight import Fight
from tracker.ui.modes.mode import Layout, Mode
from tracker.ui.views import bars
from tracker.ui.views.pane import Painter, Pane
from tracker.ui.views.text import all_wrapped, joined, width_of

_SAME_AS = {"ctrl+j": "enter", "ctrl+m": "enter", "ctrl+c": "escape", "ctrl+i": "tab"}
_MOST_PREVIEWED = 60


class Frame(NamedTuple):
    layout: Layout
    painters: dict[str, Painter]


class Router:
    def __init__(self, session: Session, keymap: Keymap, hint: str = "") -> None:
        self.session = session
        self.keymap = keymap
        self.fight = Fight(self)
        self.modes: list[Mode] = [self.fight]
        self.notice: Line = [(hint, "accent")] if hint else []
        self.app_requests: list[Literal["quit", "theme", "suspend"]] = []
        """What only the app can do."""

    @property
    def tx(self) -> Transaction:
        return self.session.tx

    def say(self, text: str, tone: Tone = "accent") -> None:
        self.notice = [(sanitize(text), tone)] if text else []

    def key(self, key: str) -> None:
        """A printable key is its character; any other is its name, such as `enter`."""
        key = _SAME_AS.get(key, key)
        if "quit" in self.app_requests:
            return
        with self._event(f"key {key}"):
            action = self.keymap.action(key) if len(key) > 1 and key.startswith("ctrl+") else None
            if action in ("quit", "theme", "suspend"):
                self.fight.do(action)
            else:
                self.modes[-1].key(key)

    def paste(self, text: str) -> None:
        with self._event("paste"):
            self.modes[-1].paste(text)

    def click(self, panel: str, chosen: int) -> None:
        with self._event("click"):
            self.modes[-1].click(panel, chosen)

    def scroll(self, panel: str, lines: int) -> None:
        self.modes[-1].scroll(panel, lines)

    @contextmanager
    def _event(self, doing: str) -> Iterator[None]:
        self.notice = []
        try:
            with self.session.guarded(doing):
                yield
        except Refusal as refusal:
            self.say(str(refusal), "bad")

    def run(self, line: str, accepted: Callable[[], None] = nothing) -> None:
        """Raises `Refusal`. `accepted` is called before any page that the command opens."""
        before, history = self.session.game, self.session.history
        reply = self.session.run(line)
        accepted()
        if self.session.history is not history:
            self.fight = Fight(self)
            self.modes = [self.fight]
        self.fight.follow(before)
        self.show(reply)
        if reply.log and before.round and not self.session.game.round and self.session.game.tallies:
            from tracker.ui.modes.pages import RecapPage

            RecapPage(self).open()

    def show(self, reply: Reply) -> None:
        self.say(reply.notice)
        if reply.log and self.modes[-1].layout != "fight":
            self.notice = joined([[(line.text, line.tone)] for line in reply.log[:3]] + [self.notice], " ")
        if reply.quit:
            self.app_requests.append("quit")
        elif reply.look or reply.details:
            from tracker.ui.modes.opening import open_reply

            open_reply(self, reply)

    def preview(self, line: str) -> list[Line]:
        """What the line would do, up to its first roll; or why it would be refused."""
        try:
            outcome = self.session.preview(line)
        except Refusal as refusal:
            return [[(sanitize(str(refusal)), "dim" if isinstance(refusal, Unfinished) else "bad")]]
        told = (events.word(event) for event in outcome.events[:_MOST_PREVIEWED])
        lines: list[Line] = [[(one.text, one.tone)] for one in told]
        return [*lines, [(outcome.first_roll, "accent")]] if outcome.first_roll else lines

    def refusal_of(self, line: str) -> str:
        try:
            self.session.preview(line)
        except Refusal as refusal:
            return str(refusal)
        return ""

    def frame(self, width: int) -> Frame:
        mode = self.modes[-1]
        banner = mode.banner()
        painters, line = mode.painters(), mode.prompt(width)
        aside = [self.notice] if self.notice else mode.aside()
        # What is said about the line goes beside it if it fits, else above it, else over the log.
        flat = joined(aside, " ")
        if width_of(line) + 3 * bool(line) + width_of(flat) <= width:
            line = joined([line, flat], "   ")
        elif mode.layout != "fight" and banner and self.notice:
            line = flat
        elif mode.layout != "fight" or (not banner and width_of(flat) <= width):
            banner, *more = all_wrapped([flat], width)
            line = joined([line, *more], " ")
        else:
            painters["log"] = self._over_the_log(aside)
        return Frame(
            mode.layout,
            {
                **painters,
                "header": lambda room, _: Pane([bars.header(self.session.name, self.tx, room)]),
                "banner": lambda *_: Pane([banner]),
                "line": lambda *_: Pane([line]),
                "footer": lambda room, _: Pane([mode.footer(room)]),
            },
        )

    def _over_the_log(self, aside: list[Line]) -> Painter:
        title = "Preview" if not self.notice else "Refused" if self.notice[0][1] == "bad" else "Notice"

        def paint(width: int, height: int) -> Pane:
            lines = all_wrapped(aside, width)
            if len(lines) > height:
                lines = all_wrapped([joined(aside, " ")], width)
            return Pane(lines, title + (f" · ↓{len(lines) - height}" if len(lines) > height else ""))

        return paint
