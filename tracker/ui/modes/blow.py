"""Putting a blow together. What is legal is found by trying each command, so no rule is repeated here."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tracker.commands import table as verbs
from tracker.commands.targets import spell
from tracker.core.display import Line
from tracker.core.refusal import Refusal
from tracker.core.table import Seat
from tracker.core.text import quoted, spaced
from tracker.ui.modes.line import CommandLine
from tracker.ui.modes.mode import Mode
from tracker.ui.modes.selection import is_tag, tagged
from tracker.ui.views import bars
from tracker.ui.views.bars import Hint
from tracker.ui.views.text import joined

if TYPE_CHECKING:
    from tracker.ui.router import Router

_VERBS = ("attack", "strike", "subdue", "disarm", "shatter", "tangle", "waylay", "break-limb", "knock-out")
# By key: the part of the command that it sets, its label, and the words that it steps through.
_TOGGLES = {
    "d": ("answer", "dodge", ("defend=dodge",)),
    "p": ("answer", "parry", ("defend=parry",)),
    "g": ("answer", "grip", ("defend=grip",)),
    "s": ("strong", "strong blow", ("strong-blow",)),
    "f": ("proficiency", "proficiency", ("proficiency",)),
    "x": ("double", "double", tuple(f"double={times}" for times in range(1, 6))),
    "v": ("vitals", "vitals", ("vitals",)),
    "u": ("surprise", "unseen", ("surprise",)),
}
_MOST_INTERCEPTORS = 12

Parts = dict[str, str]


class Blow(Mode):
    def __init__(self, router: Router) -> None:
        super().__init__(router)
        self._selection = router.fight.selection
        self._attacker, *others = self._selection.targets(self.table)
        self._target: Seat | None = None
        self._verb = "strike"
        self._parts: Parts = {}
        self._selection.clear()
        if others:
            self._aim(others[0])

    def _command(self, verb: str, parts: Parts) -> str:
        pair = (spell([self._attacker]), spell([self._target] if self._target else []))
        return " ".join(filter(None, (verb, *pair, *sorted(parts.values(), key=lambda word: "=" in word))))

    def _opening(self, verb: str) -> Parts:
        return (
            {"spend": f"spend={self._attacker.rules.points(self._attacker).buffer}"}
            if verb == "waylay"
            else {}
        )

    def _legal_verbs(self) -> list[str]:
        legal = [
            verb for verb in _VERBS if not self.router.refusal_of(self._command(verb, self._opening(verb)))
        ]
        # A rolled attack leads only between two sheets of one game.
        alike = self._target is not None and self._target.rules is self._attacker.rules
        return legal if alike else sorted(legal, key=lambda verb: verb == "attack")

    def _aim(self, target: Seat) -> None:
        self._target = target
        self._selection.marks = [target.id]
        self._verb = next(iter(self._legal_verbs()), "strike")
        self._parts = self._opening(self._verb)

    def _toggles(self) -> dict[str, tuple[str, str, tuple[str, ...]]]:
        attacker, target = self._attacker, self._target
        weapon = next(param for param in verbs.find("strike").params if param.label == "with")
        names = [held.name or held.kind for held in attacker.now.weapons[1:]] + ["weaponless"] * bool(
            attacker.now.weapons
        )
        friends = [
            who
            for who in self.table.present
            if target and (who.now.side == "foe") == (target.now.side == "foe")
        ]
        guards = [who for who in friends if who.owns("dodge")][:_MOST_INTERCEPTORS]
        return _TOGGLES | {
            "i": ("answer", "intercept", tuple(f"intercept={quoted(str(who))}" for who in guards)),
            "w": ("with", "weapon", tuple(f"{weapon.label}={quoted(name)}" for name in names)),
        }

    def _pressed(self, part: str, words: tuple[str, ...]) -> tuple[Parts | None, str]:
        """The parts after one press, or None and the reason why that key does nothing."""
        now, why = self._parts.get(part), "Nobody and nothing fits that."
        later = [*words[words.index(now) + 1 :], ""] if now in words else words
        for word in later:
            parts = self._parts | {part: word}
            if not (why := self.router.refusal_of(self._command(self._verb, parts))) or not word:
                return parts, ""
        return None, why

    def key(self, key: str) -> None:
        step = {"down": 1, "up": -1}.get(self.router.keymap.action(key) or "")
        if key == "escape":
            self.close()
            self._selection.clear()
        elif is_tag(key):
            self._aim(tagged(self.table, key))
        elif step:
            self._selection.step(self.table, step)
            self._aim(self._selection.cursor(self.table) or self._attacker)
        elif self._target is None:
            raise Refusal("At whom? Press their tag, or move to them.")
        else:
            self._shape(key)

    def _shape(self, key: str) -> None:
        if key == "enter":
            self.router.run(self._command(self._verb, self._parts), self.close)
        elif key in ("tab", "shift+tab") and self._verb in (legal := self._legal_verbs()):
            self._verb = legal[(legal.index(self._verb) + (1 if key == "tab" else -1)) % len(legal)]
            self._parts = self._opening(self._verb)
        elif key in (" ", ":"):
            self.close()
            CommandLine(self.router, text=f"{self._command(self._verb, self._parts)} ").open()
        elif key in tuple("0123456789") and "spend" in self._parts:
            self._parts["spend"] = f"spend={key}"
        elif toggle := self._toggles().get(key):
            parts, why = self._pressed(toggle[0], toggle[2])
            if parts is None:
                raise Refusal(why)
            self._parts = parts

    def click(self, panel: str, chosen: int) -> None:
        self._aim(self.table[chosen])

    def prompt(self, width: int) -> Line:
        if self._target is None:
            return [(f"{self._attacker} strikes › ", "accent"), (" ", "caret")]
        return [(self._command(self._verb, self._parts), "accent"), (" ", "plain"), (" ", "caret")]

    def aside(self) -> list[Line]:
        if self._target is None:
            return [[("press the target's tag", "dim")]]
        return self.router.preview(self._command(self._verb, self._parts))

    def banner(self) -> Line:
        offered: list[Line] = []
        for key, (part, label, words) in self._toggles().items() if self._target else ():
            if self._parts.get(part) in words:
                offered.append([(key, "accent"), (f" ✓{label}", "strong")])
            elif self._pressed(part, words)[0] is not None:
                offered.append([(key, "accent"), (f" {label}", "plain")])
        return joined(offered)

    def hints(self) -> list[Hint]:
        if self._target is None:
            return [("A-Z ↑↓", "target")]
        others = "/".join(spaced(verb) for verb in self._legal_verbs() if verb != self._verb)
        return [
            ("⏎", "do it"),
            ("0-9" * ("spend" in self._parts), "fatigue"),
            ("Tab" * bool(others), others),
            ("space", "type more"),
        ]

    def footer(self, width: int) -> Line:
        return bars.hints(self.hints(), width, [("Esc", "cancel")])
