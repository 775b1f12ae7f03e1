"""The rest screen: what each will regain, before it is confirmed."""

from msgspec.structs import replace

from tracker.commands.targets import format_names
from tracker.core import abilities, downtime, resting
from tracker.core.clock import DAY, HOUR, MINUTE, brief, suits_unit
from tracker.core.display import Line
from tracker.core.record import without
from tracker.core.refusal import Refusal
from tracker.core.transaction import Actor, Transaction
from tracker.reports.recap import rest_in_words
from tracker.ui.editor import Editor
from tracker.ui.modes.pages import Page
from tracker.ui.router import Router
from tracker.ui.views.bars import Hint
from tracker.ui.views.text import all_wrapped, in_columns


def _spelled(seconds: int) -> str:
    """In one unit, rounded up as the rest that each needs is."""
    if seconds > 2 * DAY:
        unit, length = "d", DAY
    elif suits_unit(seconds, HOUR):
        unit, length = "h", HOUR
    else:
        unit, length = "m", MINUTE
    return f"{-(-seconds // length)}{unit}"


class Rest(Page):
    """The page that asks how long to rest."""

    def __init__(self, router: Router) -> None:
        super().__init__(router)
        self._marked = [self.tx[number] for number in router.selection.marks]
        self._editor = Editor()
        # Long enough for any treatment that is waiting on it.
        self._usual = _spelled(
            max([resting.SHORT_REST, *(task.seconds for _, task in resting.busy(self.tx))])
        )
        if why := router.refusal_of(self._command()):
            raise Refusal(why)

    def _command(self) -> str:
        return " ".join(
            filter(None, ("rest", format_names(self._marked), self._editor.text.strip() or self._usual))
        )

    @property
    def _resters(self) -> list[Actor]:
        shown = self._marked or [who for who in self.tx.present if not who.dead]
        return sorted(shown, key=lambda who: who.data.side == "foe")

    def _lengths(self) -> list[str]:
        needed = max(
            (abilities.rest_needed(who) or 0 for who in self._resters if who.data.side != "foe"), default=0
        )
        whole = [_spelled(needed)] if needed > resting.SHORT_REST else []
        return list(dict.fromkeys([self._usual, "10m", "1h", "8h", *whole, "1d", "1w", "1mo"]))

    def key(self, key: str) -> None:
        if key == "enter":
            self.router.run(self._command(), self.close)
        elif key in ("tab", "shift+tab"):
            lengths, now = self._lengths(), self._editor.text or self._usual
            place = lengths.index(now) + (1 if key == "tab" else -1) if now in lengths else 0
            self._editor.set(lengths[place % len(lengths)])
        elif not self._editor.key(key):
            super().key(key)

    def paste(self, text: str) -> None:
        self._editor.insert(text.strip())

    def title(self) -> str:
        return "Rest"

    def lines(self, width: int) -> list[Line]:
        tx = self.tx
        # A dying foe's first save would stop the preview before anyone had rested.
        dying = [who.id for who in tx.everyone if who.rules.untreated(who) and who not in self._marked]
        try:
            outcome = self.router.session.preview(
                self._command(), replace(tx.game, combatants=without(tx.combatants, *dying))
            )
        except Refusal as refusal:
            return all_wrapped([[(str(refusal), "dim")]], width)
        after = Transaction(outcome.game, tx.rulebook)
        passed = brief(after.game.clock - tx.game.clock)
        rows: list[list[Line]] = [
            [[(title, "dim")] for title in ("", "", "now", "rest needed", f"after {passed}")]
        ]
        for who in self._resters:
            later = after.find(who.id)
            changes = downtime.changes(downtime.readings(who), downtime.readings(later)) if later else []
            gain: Line = (
                [(", ".join(changes), "good")]
                if changes
                else [("no change" if who.able else who.state, "dim")]
            )
            standing: list[Line] = [
                [(str(who.rules.points(who)), "plain")],
                [(rest_in_words(who).replace("none", "–"), "dim")],
            ]
            rows.append([[(str(who), "strong")], [(who.data.side, who.data.side)], *standing, gain])
        rolls: list[Line] = [
            [],
            [
                (
                    f"This shows only the first {passed}; then comes a roll ({outcome.first_roll}).",
                    "warn",
                )
            ],
        ]
        return [*in_columns(rows, width), *all_wrapped(rolls if outcome.first_roll else [], width)]

    def prompt(self, width: int) -> Line:
        label = f"rest {format_names(self._marked) or 'everyone'} › "
        return [
            (label, "accent"),
            *self._editor.drawn(width // 2, f" {self._usual}" if not self._editor.text else ""),
        ]

    def hints(self) -> list[Hint]:
        return [("⏎", "rest"), ("Tab", " ".join(self._lengths())), ("or type", "a time")]
