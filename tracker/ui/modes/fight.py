"""The fight screen with no line open."""

from collections.abc import Callable

from tracker.core import pending
from tracker.core.display import Line
from tracker.core.state import Game
from tracker.core.text import listed, percent, sanitize, spaced
from tracker.reports import sheets
from tracker.ui.modes.line import AnswerLine, CommandLine, TargetLine
from tracker.ui.modes.mode import Mode
from tracker.ui.router import Layout, Router
from tracker.ui.selection import is_digit, is_tag
from tracker.ui.views import bars, pages, sheet
from tracker.ui.views.bars import Hint
from tracker.ui.views.log import log_lines
from tracker.ui.views.order import Drawn, order_pane
from tracker.ui.views.pane import Painter, Pane, Window
from tracker.ui.views.text import all_wrapped, wrapped

_FIRST_STEPS = {
    "add": "add foes: type 4 gob and Enter. Enter alone opens a form, for the party too",
    "library": "browse the library",
    "create": "make a character by the rules",
    "start": "start the fight",
    "help": "see every key and command",
}


class Fight(Mode):
    """The bottom mode: the order, the sheet and the log."""

    def __init__(self, router: Router) -> None:
        super().__init__(router)
        self.selection = router.selection
        self._windows = {name: Window() for name in ("order", "sheet", "status")}
        self._log_back = 0
        self._shown: int | None = None
        self._rows = Drawn()
        self._drawn: dict[str, tuple[object, Pane]] = {}

    @property
    def layout(self) -> Layout:
        return "fight"

    def follow(self, before: Game) -> None:
        # The row that was just hit stays in sight, though the cursor goes back to whoever is up.
        if self.selection.marks and self.tx.game.turn == before.turn:
            self._windows["order"].stay()
        self._log_back = 0

    def key(self, key: str) -> None:
        router = self.router
        answering = router.waiting_roll is not None and not self.selection.chosen
        unsure, router.after_refusal = router.after_refusal, False
        if is_tag(key):
            self.selection.toggle(self.tx, key)
        elif is_digit(key):
            (AnswerLine(router, key, unsure) if answering else TargetLine(router, "damage", key)).open()
        elif key == "enter" and answering and unsure:
            router.say("This roll comes first. Type its face, or Enter again rolls it.", "warn")
        elif key == "enter" and answering:
            router.run(AnswerLine(router).command())
        elif key in ("tab", "shift+tab"):
            if answering:
                self.selection.next_roll(1 if key == "tab" else -1)
            self.selection.clear()
            router.after_refusal = unsure
        elif key == "escape":
            if not (self.selection.chosen or self._log_back or router.waiting_roll):
                router.offers.decline(self.tx)
            self.selection.reset()
            self._log_back = 0
        elif action := router.keymap.action(key):
            router.do(action)
        elif len(key) == 1:
            router.say(f"{key} does nothing here; {router.keymap.key('help')} lists the keys.", "dim")
            router.after_refusal = True
        else:
            router.after_refusal = unsure

    def paste(self, text: str) -> None:
        line = CommandLine(self.router)
        line.open()
        line.paste(text)

    def click(self, panel: str, chosen: int) -> None:
        if who := self.tx.find(chosen):
            self.selection.clear()
            self.selection.move_to(who)

    def scroll(self, panel: str, lines: int) -> None:
        if panel == "log":
            self._log_back = max(0, self._log_back - lines)
        elif panel in self._windows:
            self._windows[panel].top += lines

    def painters(self) -> dict[str, Painter]:
        focus, marks = self.selection.focus(self.tx), tuple(self.selection.marks)
        if self._shown != (shown := focus.id if focus else None):
            self._shown, self._windows["sheet"].top, self._windows["status"].top = shown, 0, 0
        return {
            "order": self._remembered(
                "order", self._order, lambda: (focus, marks, self._windows["order"].top)
            ),
            "sheet": self._remembered("sheet", self._sheet, lambda: (focus, self._windows["sheet"].top)),
            "status": self._remembered("status", self._status, lambda: (focus, self._windows["status"].top)),
            "log": self._remembered("log", self._log, lambda: self._log_back),
        }

    def _remembered(self, name: str, paint: Painter, depends_on: Callable[[], object]) -> Painter:
        """Most keys change only the line, so a panel is drawn again only when what it shows has changed."""

        def painter(width: int, height: int) -> Pane:
            if name not in self._drawn or self._drawn[name][0] != (self.tx, width, height, depends_on()):
                pane = paint(width, height)
                self._drawn[name] = (self.tx, width, height, depends_on()), pane
            return self._drawn[name][1]

        return painter

    def _order(self, width: int, height: int) -> Pane:
        focus = self.selection.focus(self.tx)
        if focus is None:
            steps = [self.router.keymap.hint(action, what) for action, what in _FIRST_STEPS.items()]
            return Pane(pages.welcome(steps, width), "Initiative")
        return order_pane(
            self.tx, focus.id, self.selection.marks, self._windows["order"], self._rows, width, height
        )

    def _sheet(self, width: int, height: int) -> Pane:
        who = self.selection.focus(self.tx)
        if who is None:
            return Pane([], "Sheet")
        return self._windows["sheet"].pane(
            all_wrapped(sheet.summary(who, width), width), height, sheets.title(who)
        )

    def _status(self, width: int, height: int) -> Pane:
        who = self.selection.focus(self.tx)
        lines = all_wrapped(sheet.status(who), width) if who else []
        if who and len(lines) < height - 2:
            lines = [*(lines or [[("none", "dim")]]), []]
            for timer in sheet.elsewhere(self.tx, who):
                if len(lines) + len(whole := wrapped(timer, width, 1)) > height:
                    break
                lines += whole
        return self._windows["status"].pane(
            lines, height, "Conditions and abilities" if width > 32 else "Conditions"
        )

    def _log(self, width: int, height: int) -> Pane:
        session = self.router.session
        if not session.history.head:
            others = [sanitize(path.stem) for path in session.folder.games() if path != session.path]
            told = [f"Saved as you go, in {sanitize(str(session.path))}"] if session.path else []
            told += (
                [f"Other games ({self.router.keymap.key('games')} opens one): {listed(others, maximum=8)}"]
                if others
                else []
            )
            return Pane(all_wrapped(([(text, "dim")] for text in told), width), "Log")
        lines = log_lines(session.history.log_backwards(), width, height, self._log_back)
        self._log_back = min(self._log_back, max(0, len(lines) - height))
        return Pane(lines[:height], "Log" + (f" · ↓{self._log_back}" if self._log_back else ""))

    def banner(self) -> Line:
        prompts, waiting_roll = pending.prompts(self.tx), self.router.waiting_roll
        if waiting_roll is None:
            return self.router.offers.line(self.tx, self.router.keymap)
        queue = f"  {prompts.index(waiting_roll) + 1} of {len(prompts)}" if len(prompts) > 1 else ""
        odds = f"  {percent(waiting_roll.chance)}" if waiting_roll.needs else ""
        return [
            (
                f" {waiting_roll.text(self.tx)} ",
                "banner",
            ),
            (odds + queue, "dim"),
        ]

    def prompt(self, width: int) -> Line:
        if self.router.waiting_roll and not self.selection.chosen:
            return AnswerLine(self.router).prompt(width)
        names = [str(self.tx[number]) for number in self.selection.marks]
        return [(f"{listed(names, maximum=6)} ›", "accent")] if names else []

    def footer(self, width: int) -> Line:
        hint = self.router.keymap.hint
        return bars.hints(self.hints(), width, [hint("command"), hint("help")])

    def hints(self) -> list[Hint]:
        tx, hint, who = self.tx, self.router.keymap.hint, self.selection.focus(self.tx)
        if who is None:
            return [hint(action) for action in ("add", "library", "games", "quit")]
        if self.router.waiting_roll and not self.selection.chosen:
            return [
                ("0-9", "the face thrown"),
                ("⏎", "roll it"),
                ("Tab" if len(tx.pending) > 1 else "", "next roll"),
                hint("undo"),
            ]
        aid = [hint("aid", spaced(verb)) for verb in who.rules.view.aid(who).split()[:1]]
        acting = [
            hint("condition"),
            *([hint("blow")] if any(rules.own_attacks(who) for rules in who.rules.family) else []),
            *([hint("use")] if who.data.uses else []),
        ]
        if self.selection.chosen:
            clearing = [hint("clear")] if who.data.conditions else []
            return [
                ("0-9", "damage"),
                hint("heal"),
                *aid,
                *acting,
                *clearing,
                *map(hint, ("edit", "sheet", "hide", "perils", "remove")),
            ]
        if not tx.game.round:
            return [
                ("A-Z", "choose"),
                *map(hint, ("start", "add", "rest", "edit", "undo", "library", "sheet", "wait", "quit")),
            ]
        holding = [hint("act")] if any(data.holding for data in tx.combatants.values()) else []
        later = map(hint, ("add", "end", "hold", "next-group", "perils", "sheet"))
        return [("A-Z", "choose"), hint("next"), *aid, *holding, *acting, hint("undo"), *later]
