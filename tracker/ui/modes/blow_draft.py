"""A blow as it is being put together. Each choice is tried as a command, so no rule is repeated here."""

from collections.abc import Callable
from typing import NamedTuple

from tracker.commands.targets import format_names
from tracker.core.refusal import Refusal
from tracker.core.text import quoted
from tracker.core.transaction import Actor

_VERBS = ("attack", "strike", "subdue", "disarm", "shatter", "tangle", "waylay", "break-limb", "knock-out")
# The key of the one number that a verb takes from the digits, and what that number is.
NUMBERS = {"attack": ("face", "the d20 thrown"), "waylay": ("spend", "fatigue to pay")}
_MOST_INTERCEPTORS = 12

Parts = dict[str, str]


class Toggle(NamedTuple):
    """A part of a blow that one key turns on and off."""

    part: str
    """Toggles of one part exclude each other."""
    label: str
    words: tuple[str, ...]
    """What each press steps to."""


_TOGGLES = {
    "d": Toggle("answer", "dodge", ("defend=dodge",)),
    "p": Toggle("answer", "parry", ("defend=parry",)),
    "g": Toggle("answer", "grip", ("defend=grip",)),
    "s": Toggle("strong", "strong blow", ("strong-blow",)),
    "f": Toggle("proficiency", "proficiency", ("proficiency",)),
    "x": Toggle("double", "double", tuple(f"double={times}" for times in range(1, 6))),
    "v": Toggle("vitals", "vitals", ("vitals",)),
    "u": Toggle("surprise", "unseen", ("surprise",)),
}


def _intercept(who: Actor) -> str:
    return f"intercept={quoted(str(who))}"


class Draft:
    """A blow being put together. As text, it is the command."""

    def __init__(self, attacker: Actor, target: Actor, refusal_of: Callable[[str], str]) -> None:
        self._attacker, self._target, self._refusal_of = attacker, target, refusal_of
        legal = [verb for verb in _VERBS if not refusal_of(self._spelled(verb, self._opening(verb)))]
        # A rolled attack leads only between two sheets of one game.
        self.verbs = sorted(legal, key=lambda verb: verb == "attack" and target.rules is not attacker.rules)
        self._begin(next(iter(self.verbs), "strike"))

    def _begin(self, verb: str) -> None:
        self.verb, self._parts, self._digits = verb, self._opening(verb), ""

    def _opening(self, verb: str) -> Parts:
        fatigue = self._attacker.rules.points(self._attacker).buffer
        return {"number": f"spend={fatigue}"} if verb == "waylay" else {}

    def _spelled(self, verb: str, parts: Parts) -> str:
        words = sorted(filter(None, parts.values()), key=lambda word: "=" in word)
        return " ".join([verb, format_names([self._attacker]), format_names([self._target]), *words])

    def __str__(self) -> str:
        return self._spelled(self.verb, self._parts)

    def next_verb(self, by: int) -> None:
        if self.verbs:
            self._begin(self.verbs[(self.verbs.index(self.verb) + by) % len(self.verbs)])

    def type_digit(self, digit: str) -> None:
        """An empty one rubs the last out."""
        if self.verb not in NUMBERS:
            raise Refusal("The call is worked out for you; Esc, then a tag and digits, deals plain damage.")
        self._digits = self._digits + digit if digit else self._digits[:-1]
        self._parts["number"] = f"{NUMBERS[self.verb][0]}={self._digits}" if self._digits else ""

    def intercept_by(self, who: Actor) -> None:
        self.press(Toggle("answer", "", (_intercept(who),)), stay=True)

    def toggles(self) -> dict[str, Toggle]:
        weapons, side = self._attacker.data.weapons, self._target.data.side == "foe"
        others = [*(held.name or held.kind for held in weapons[1:]), *(["weaponless"] if weapons else [])]
        guards = [
            who for who in self._target.tx.present if (who.data.side == "foe") == side and who.owns("dodge")
        ]
        return _TOGGLES | {
            "i": Toggle("answer", "intercept", tuple(map(_intercept, guards[:_MOST_INTERCEPTORS]))),
            "w": Toggle("with", "weapon", tuple(f"with={quoted(name)}" for name in others)),
        }

    def is_on(self, toggle: Toggle) -> bool:
        return self._parts.get(toggle.part) in toggle.words

    def _after(self, toggle: Toggle) -> tuple[Parts | None, str]:
        """The parts after one press; or None, and why that press would do nothing."""
        words, why = toggle.words, f"Nobody and nothing is at hand for {toggle.label}."
        later = [*words[words.index(self._parts[toggle.part]) + 1 :], ""] if self.is_on(toggle) else words
        for word in later:
            parts = self._parts | {toggle.part: word}
            if not word or not (why := self._refusal_of(self._spelled(self.verb, parts))):
                return parts, ""
        return None, why

    def is_legal(self, toggle: Toggle) -> bool:
        return self._after(toggle)[0] is not None

    def press(self, toggle: Toggle, stay: bool = False) -> None:
        """With `stay`, one that is on stays on."""
        if not (stay and self.is_on(toggle)):
            parts, why = self._after(toggle)
            if parts is None:
                raise Refusal(why)
            self._parts = parts
