"""The steps played so far, to choose one and correct it."""

from collections.abc import Sequence
from itertools import islice

from tracker.core.display import Line
from tracker.core.events import LogLine
from tracker.core.refusal import Refusal
from tracker.core.state import Game
from tracker.core.text import fold
from tracker.ui.modes import menu
from tracker.ui.modes.line import CommandLine
from tracker.ui.modes.menu import Item, Menu
from tracker.ui.router import Router
from tracker.ui.views.bars import Hint
from tracker.ui.views.pane import Painter, Pane
from tracker.ui.views.text import all_wrapped

MOST_LISTED = 2_000

Told = tuple[int, str, Sequence[LogLine]]
"""A step's number, its line and its log."""


class HistoryMenu(Menu[Told]):
    """The latest step is at the bottom, and chosen, as in the log."""

    def __init__(self, router: Router) -> None:
        super().__init__(router, "History")
        history = router.session.history
        length = history.story_length
        if not length:
            raise Refusal("Nothing has been played yet, so there is nothing to correct.")
        told = enumerate(islice(history.told_backwards(), MOST_LISTED))
        self._all = [_item(length - back, len(str(length)), line, log) for back, (line, log) in told][::-1]
        self._found = "", self._all
        self.index = len(self._all) - 1

    def items(self) -> list[Item[Told]]:
        if self._found[0] != self.editor.text:
            found = menu.search(self._all, self.editor.text)
            found = sorted(found, key=lambda item: item.value[0])
            self._found = self.editor.text, found
            # A step that was typed so is likelier meant than a later one whose log has the words.
            typed = [at for at, item in enumerate(found) if _has_phrase(item.value[1], self.editor.text)]
            self.index = typed[-1] if typed else len(found) - 1
        return self._found[1]

    def detail(self, item: Item[Told], width: int) -> list[Line]:
        _, line, log = item.value
        told: list[Line] = [[(entry.text, entry.tone)] for entry in log]
        return all_wrapped([[(line, "strong")], [], *told], width)

    def choose(self, item: Item[Told]) -> None:
        number, line, _ = item.value
        CorrectionLine(self.router, f"amend {number} ", line).open()

    def key(self, key: str) -> None:
        if key == "delete" and self.editor.at_end and (item := self.current):
            CorrectionLine(self.router, "retract ", str(item.value[0])).open()
        else:
            super().key(key)

    def banner(self) -> Line:
        """The fight's own would offer keys that do nothing here."""
        return []

    def follow(self, before: Game) -> None:
        self.close()

    def hints(self) -> list[Hint]:
        return [("↑↓", "choose a step"), ("⏎", "edit it"), ("Del", "take it out"), ("type", "to search")]


def _has_phrase(line: str, text: str) -> bool:
    """Whether the line holds the text, or its words cut short: `gob 2` for `Goblin 2`."""
    words, starts = line.casefold().split(), text.casefold().split()
    runs = (words[at : at + len(starts)] for at in range(len(words) - len(starts) + 1))
    return fold(text) in fold(line) or any(all(map(str.startswith, run, starts)) for run in runs)


def _item(number: int, digits: int, line: str, log: Sequence[LogLine]) -> Item[Told]:
    when = f"R{log[0].round}" if log and log[0].round else ""
    return Item(
        (number, line, log), f"{number:>{digits}}  {line}", when, about=" ".join(one.text for one in log)
    )


class CorrectionLine(CommandLine):
    """Shows beside the list what would change, and for whom."""

    def painters(self) -> dict[str, Painter]:
        def paint(width: int, height: int) -> Pane:
            lines = all_wrapped(self.router.preview(self.command()), width, 2)
            return Pane(
                lines if len(lines) <= height else [*lines[: height - 1], [("…", "dim")]], "What would change"
            )

        return {**self.under.painters(), "detail": paint}

    def aside(self) -> list[Line]:
        return []

    def hints(self) -> list[Hint]:
        return [("⏎", "correct it"), ("Tab", "complete")]
