"""The GM's app. It hands every key to the router, and paints what the router gives back."""

import asyncio
import gc
import os
import signal
from contextlib import suppress

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from tracker.commands import registry as verbs
from tracker.core.refusal import Refusal
from tracker.session import Session
from tracker.ui import settings
from tracker.ui.router import Router
from tracker.ui.shell import Shell
from tracker.ui.views.pane import Pane

PAUSE_SECONDS = 0.3


def keys_of(event: events.Key) -> list[str]:
    """Esc and a letter typed close together arrive as one `alt+` key."""
    key = event.character if event.character and event.is_printable else event.key
    if not event.key.startswith("alt+"):
        return [key]
    rest = event.key.removeprefix("alt+")
    letter = rest.removeprefix("shift+")
    return [
        "escape",
        key if len(key) == 1 else letter.upper() if len(letter) == 1 and letter != rest else rest,
    ]


class TrackerApp(Shell):
    """Joins the router to a terminal."""

    def __init__(self, session: Session, hint: str = "") -> None:
        chosen = settings.load(session.folder.settings)
        super().__init__(chosen.theme)
        self.router = Router(session, chosen.keymap, hint)
        if chosen.trouble:
            self.router.say(chosen.trouble, "warn")
        self._layout = "fight"
        self._pause: asyncio.TimerHandle | None = None

    def compose(self) -> ComposeResult:
        yield self.panel("header", "bar")
        with Vertical(id="fight"):
            with Horizontal(id="top"):
                yield self.panel("order", "framed")
                with Vertical(id="side"):
                    yield self.panel("sheet", "framed")
                    yield self.panel("status", "framed")
            yield self.panel("log", "framed")
        with Horizontal(id="page"):
            yield self.panel("list", "framed")
            yield self.panel("detail", "framed")
        for name in ("banner", "line", "footer"):
            yield self.panel(name, "bar")

    def on_mount(self) -> None:
        if not self.is_headless:
            self.set_timer(PAUSE_SECONDS, self._warm_up)
            with suppress(NotImplementedError, AttributeError):
                loop = asyncio.get_running_loop()
                loop.add_signal_handler(signal.SIGTERM, self.exit)
                loop.add_signal_handler(signal.SIGHUP, self._hang_up)

    def _warm_up(self) -> None:
        """What start-up put off, done before the first key needs it."""
        verbs.find("strike")
        gc.freeze()
        gc.enable()

    def _hang_up(self) -> None:
        """The terminal has gone, so there is no screen to put right; only the game is closed."""
        self.router.session.close()
        os._exit(0)

    async def on_event(self, event: events.Event) -> None:
        # Not by focus or bindings: those are a step behind a burst of keys, and send some astray.
        if isinstance(event, events.Key):
            for key in keys_of(event):
                self.router.key(key)
        elif isinstance(event, events.Paste):
            self.router.paste(event.text)
        else:
            await super().on_event(event)
            return
        self._do_app_requests()
        self.repaint_soon()
        self._note_pause()

    def _do_app_requests(self) -> None:
        app_requests = self.router.app_requests
        if "quit" in app_requests:
            self.exit()
            return
        while app_requests:
            (self.switch_theme if app_requests.pop() == "theme" else self.action_suspend_process)()

    def _note_pause(self) -> None:
        if self._pause:
            self._pause.cancel()
        self._pause = asyncio.get_running_loop().call_later(PAUSE_SECONDS, self.router.session.pause)

    def clicked(self, panel: str, key: int) -> None:
        self.router.click(panel, key)

    def wheeled(self, panel: str, lines: int) -> None:
        self.router.scroll(panel, lines)

    def paint(self) -> None:
        try:
            with self.router.session.guarded("drawing the screen"):
                frame = self.router.frame(self.panels["line"].room.width)
                if frame.layout != self._layout:
                    self.screen.remove_class(f"-{self._layout}").add_class(f"-{frame.layout}")
                    self._layout = frame.layout
                self.paint_with(frame.painters)
        except Refusal as refusal:
            if len(self.router.modes) > 1:
                self.router.modes.pop()
                self.router.say(str(refusal), "bad")
                self.repaint_soon()
            else:
                self.panels["line"].show(Pane([[(str(refusal), "bad")]]))
