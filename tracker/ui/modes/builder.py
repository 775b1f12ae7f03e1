"""The character builder of either game. Each step is a command, and so can be undone."""

from tracker.core.display import Choice, Line
from tracker.core.transaction import Transaction
from tracker.reports import sheets
from tracker.ui.modes import menu
from tracker.ui.modes.line import CommandLine
from tracker.ui.modes.menu import Item, Menu
from tracker.ui.router import Router
from tracker.ui.views import pages
from tracker.ui.views.bars import Hint
from tracker.ui.views.text import all_wrapped


def _trial_command(choice: Choice) -> str:
    """The choice's command, with a stand-in for whatever it would ask the GM."""
    return choice.command + choice.trial + _closing_quote(choice) if choice.prompt else choice.command


def _closing_quote(choice: Choice) -> str:
    """A command that ends in an open quote takes the GM's words as one value."""
    return '"' if choice.command.endswith('="') else ""


class Builder(Menu[Choice]):
    """The menu of what a character may take next."""

    def __init__(self, router: Router, number: int, text: str = "") -> None:
        super().__init__(router, f"Build {router.tx[number]}", text)
        self._number = number
        self._for: Transaction | None = None
        self._all: list[Item[Choice]] = []
        self._reasons: dict[str, str] = {}

    def items(self) -> list[Item[Choice]]:
        if self._for is not self.tx:
            who = self.tx.find(self._number)
            choices = who.rules.builder().choices(who) if who else []
            self._all = [Item(one, one.label, one.note, one.group, one.about) for one in choices]
            self._for, self._reasons = self.tx, {}
        return menu.search(self._all, self.editor.text)

    def _reason(self, choice: Choice) -> str:
        if choice.command not in self._reasons:
            self._reasons[choice.command] = self.router.refusal_of(_trial_command(choice))
        return self._reasons[choice.command]

    def is_open_to(self, item: Item[Choice]) -> bool:
        return not self._reason(item.value)

    def detail(self, item: Item[Choice], width: int) -> list[Line]:
        choice = item.value
        told: list[Line] = [[(choice.label, "strong"), (f"  {choice.about}", "plain")]]
        if reason := self._reason(choice):
            told.append([(reason, "warn")])
        elif not choice.prompt:
            preview = self.router.preview(choice.command)
            told.append([("If you press Enter:", "accent")])
            told += ([("  ", "dim"), *((text, "dim") for text, _ in line)] for line in preview)
        who = self.tx[self._number]
        warnings: list[Line] = [[(f"! {text}", "warn")] for text in who.rules.builder().warnings(who)]
        above = [*told, [], *warnings] if warnings else told
        return [*all_wrapped(above, width, 2), [], *pages.sections(sheets.whole(who), width)]

    def choose(self, item: Item[Choice]) -> None:
        choice = item.value
        if choice.prompt and not self._reason(choice):
            CommandLine(
                self.router, choice.command, suffix=_closing_quote(choice), wants=choice.prompt
            ).open()
        else:
            self.router.run(_trial_command(choice))
        self.editor.set("")
        self.index = next((index for index, one in enumerate(self.items()) if one.label == item.label), 0)

    def key(self, key: str) -> None:
        action = self.router.keymap.action(key) if len(key) > 1 and not self.editor.text else None
        if key == "escape" and self.editor.text:
            self.editor.set("")
        elif action in ("undo", "redo"):
            self.router.run(action)
            if self.tx.find(self._number) is None:
                self.close()
        else:
            super().key(key)

    def banner(self) -> Line:
        who = self.tx.find(self._number)
        return [(who.rules.builder().budget(who), "strong")] if who else []

    def hints(self) -> list[Hint]:
        undo = next((key for key in self.router.keymap.keys["undo"] if len(key) > 1), "")
        return [
            ("type", "to search"),
            ("⏎", "take it"),
            ("Tab", "next group"),
            (undo, "undo"),
            ("shift+↓", "sheet"),
        ]
