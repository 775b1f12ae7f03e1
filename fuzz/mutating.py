"""Changes whole words, numbers and lines, since a changed byte seldom leaves a text that is accepted."""

import re
from collections import defaultdict
from collections.abc import Iterable
from random import Random

_TOKEN = re.compile(r"\d+|[^\W\d][\w-]*")
_NUMBERS = (0, 1, 1, 2, 3, 5, 9, 20, 21, 99, 1000, 99_999, 2**63)


class Mutator:
    """It draws on the words and lines of the seeds."""

    def __init__(self, seeds: Iterable[str]) -> None:
        self._lines = sorted({line for seed in seeds for line in seed.splitlines()})
        # A name is swapped for a name, and any other word for another such.
        self._words: dict[bool, list[str]] = defaultdict(list)
        for word in sorted({word for line in self._lines for word in _TOKEN.findall(line)}):
            self._words[word[0].isupper()].append(word)

    def changed(self, text: str, random: Random) -> str:
        tokens = list(_TOKEN.finditer(text))
        numbers = [token for token in tokens if token[0].isdigit()]
        chance = random.random()
        if chance < 0.3 or not tokens:
            lines = text.splitlines()
            at = random.randint(0, len(lines))
            lines[at : at + random.randint(0, 1)] = [random.choice(self._lines)]
            return "\n".join(lines)
        if chance < 0.65 and numbers:
            old, new = random.choice(numbers), str(random.choice(_NUMBERS))
        else:
            old = random.choice(tokens)
            new = random.choice(self._words[old[0][0].isupper()] or [""])
        return text[: old.start()] + new + text[old.end() :]
