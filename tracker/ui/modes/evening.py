"""The end of an evening: hours played, hooks checked, the MVP, and who may now level."""

from tracker.core.display import Line
from tracker.core.refusal import Refusal
from tracker.core.transaction import Actor
from tracker.ui.editor import Editor
from tracker.ui.modes.builder import Builder
from tracker.ui.modes.pages import Page
from tracker.ui.router import Router
from tracker.ui.selection import is_tag, tagged
from tracker.ui.views.bars import Hint
from tracker.ui.views.text import all_wrapped, in_columns

_USUAL = "3h"


class Evening(Page):
    """The page that awards an evening's XP."""

    takes_text = True

    def __init__(self, router: Router) -> None:
        super().__init__(router)
        if not self._party:
            raise Refusal("There are no living pcs, so there is no evening to close.")
        self._editor = Editor()
        self._index = 0
        self._mvp: int | None = None
        self._awarded: list[Line] = []

    @property
    def _party(self) -> list[Actor]:
        return [who for who in self.tx.everyone if who.data.side == "pc" and not who.dead]

    def _command(self) -> str:
        time, mvp = self._editor.text.strip() or _USUAL, self.tx.find(self._mvp)
        unit = "h" if time.isdigit() else ""
        for who in [mvp] if mvp else self._party:
            if evening := who.rules.builder().evening:
                return evening.award(f"{time}{unit}", mvp)
        raise Refusal(f"{mvp or self._party[0]}'s game gives no award for an evening; Tab opens the builder.")

    def key(self, key: str) -> None:
        party = self._party
        if key == "escape" or not party or (key == "enter" and self._awarded):
            self.close()
            return
        if is_tag(key) and tagged(self.tx, key) in party:
            self._index, key = party.index(tagged(self.tx, key)), " "
        who = party[self._index % len(party)]
        evening = who.rules.builder().evening
        if key in ("up", "down"):
            self._index = (self._index + (1 if key == "down" else -1)) % len(party)
        elif key == " " and evening:
            self.router.run(evening.toggle_check(who))
        elif key == "*":
            self._mvp = None if self._mvp == who.id else who.id
        elif key == "tab":
            Builder(self.router, who.id, evening.builder_search if evening else "").open()
        elif key == "enter":
            log = self.router.run(self._command()).log
            self._awarded, self._mvp = [[(line.text, line.tone)] for line in log], None
            self.router.say("")
        else:
            self._editor.key(key)

    def title(self) -> str:
        return "End of the evening"

    def lines(self, width: int) -> list[Line]:
        rows: list[list[Line]] = [[[(title, "dim")] for title in ("", "", "hook", "MVP", "")]]
        for index, who in enumerate(self._party):
            builder, here = who.rules.builder(), index == self._index
            boxes = [
                f"[{mark if ticked else ' '}]"
                for mark, ticked in (
                    ("x", builder.evening and builder.evening.is_checked(who)),
                    ("*", who.id == self._mvp),
                )
            ]
            ticks: list[Line] = [[(box if builder.evening else "", "plain")] for box in boxes]
            tag: Line = [(f"{'›' if here else ' '} {who.data.tag or ' '}", "accent")]
            rows.append(
                [tag, [(str(who), "strong" if here else "plain")], *ticks, [(builder.progress(who), "plain")]]
            )
        try:
            outcome = self._awarded or self.router.preview(self._command())
        except Refusal as refusal:
            outcome = [[(str(refusal), "dim")]]
        heading: Line = [("Awarded" if self._awarded else "Enter awards", "accent")]
        return [*in_columns(rows, width), [], heading, *all_wrapped(outcome, width)]

    def prompt(self, width: int) -> Line:
        drawn = self._editor.drawn(width // 2, f" {_USUAL}" if not self._editor.text else "")
        return [] if self._awarded else [("hours played › ", "accent"), *drawn]

    def hints(self) -> list[Hint]:
        before = [("space", "hook"), ("*", "MVP"), ("⏎", "award")] if not self._awarded else []
        return [("↑↓", "move"), *before, ("Tab", "level up in the builder")]
