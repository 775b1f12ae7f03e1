"""A short menu of ready-made commands, with the chosen one previewed beside it."""

from collections.abc import Sequence
from typing import NamedTuple

from tracker.core.display import Line
from tracker.ui.modes.line import CommandLine
from tracker.ui.modes.menu import Item, Menu, search
from tracker.ui.router import Router
from tracker.ui.views.bars import Hint
from tracker.ui.views.text import all_wrapped


class Ready(NamedTuple):
    """A command. If it `wants` more words, it opens on the line for the GM to finish."""

    command: str
    wants: str = ""


class CommandMenu(Menu[Ready]):
    """Enter does the chosen command, and Tab opens it on the line to be changed first."""

    def __init__(self, router: Router, title: str, choices: Sequence[Item[Ready]]) -> None:
        super().__init__(router, title)
        self._choices = choices

    def items(self) -> Sequence[Item[Ready]]:
        return search(self._choices, self.editor.text)

    def detail(self, item: Item[Ready], width: int) -> list[Line]:
        command, wants = item.value
        outcome: list[Line] = [[(f"Then type {wants}.", "dim")]] if wants else self.router.preview(command)
        return all_wrapped([[(command, "strong")], *outcome], width)

    def choose(self, item: Item[Ready]) -> None:
        if item.value.wants:
            self._finish_on_line(item.value)
        else:
            self.router.run(item.value.command, self.close)

    def _finish_on_line(self, ready: Ready) -> None:
        self.close()
        if ready.wants:
            CommandLine(self.router, f"{ready.command} ", wants=ready.wants).open()
        else:
            CommandLine(self.router, text=f"{ready.command} ").open()

    def key(self, key: str) -> None:
        if key == "tab" and (item := self.current):
            self._finish_on_line(item.value)
        else:
            super().key(key)

    def hints(self) -> list[Hint]:
        return [("⏎", "do it"), ("↑↓", "choose"), ("Tab", "change it first")]
