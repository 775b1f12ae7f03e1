"""Refusing words that a verb has no place for, with what was probably meant."""

import re
from collections.abc import Sequence

from tracker.commands.verb import Verb
from tracker.core.refusal import Refusal, nearest

ANYWAY = "anyway"
_JOINED_TO_NUMBER = re.compile(r"([a-z]+(?:-[a-z]+)*)(?::(.+)|([+-]?[0-9].*))")
_DICE_WITH_SPACES = re.compile(r"([0-9]*d[0-9]+) ([+-]) ?([0-9]+)(?: .*)?")


class StrayWords(Refusal):
    """Worded only if it is shown, since the parser tries and drops many readings of a line."""

    def __init__(self, verb: Verb, words: Sequence[str], at: int) -> None:
        """The parameters took the words before `at`."""
        super().__init__(verb, words, at)

    def __str__(self) -> str:
        verb, words, at = self.args
        flags = [choice for param in verb.params if param.style == "flag" for choice in param.kind.choices]
        # Flags are read from the end of the line, so a slip strands the good ones before it.
        at = next((n for n in range(at, len(words)) if words[n].lower() not in (*flags, ANYWAY)), at)
        problem = f"`{words[at][:40]}` does not belong there"
        meant = _meant(verb, flags, [word.lower()[:40] for word in words], at)
        return f"{problem}; did you mean {meant}?" if meant else f"{problem}: {verb.short_usage}"


def _meant(verb: Verb, flags: Sequence[str], words: Sequence[str], at: int) -> str:
    keys = [param.label for param in verb.params if param.style == "key"]
    word, following = words[at], "".join(words[at + 1 : at + 2])
    if word in keys and following:
        return f"{word}={following}"
    if (joined := _JOINED_TO_NUMBER.fullmatch(word)) and joined[1] in keys:
        return f"{joined[1]}={joined[2] or joined[3]}"
    if at and (dice := _DICE_WITH_SPACES.fullmatch(" ".join(words[at - 1 : at + 2]))):
        return "".join(dice.groups())
    known = [*flags, ANYWAY] if verb.has_actor else flags
    return "" if word in known else "".join(nearest(word, known, cutoff=0.75)[:1])
