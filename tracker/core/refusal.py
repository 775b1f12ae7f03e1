"""The one way to say no."""

from collections.abc import Iterable

from tracker.core.text import listed


class Refusal(Exception):
    """Something that cannot be done. The message names the cause and what would work."""


class _Unknown(Refusal):
    """Worded only if it is shown, since the parser tries and drops many readings of a line."""

    def __str__(self) -> str:
        from difflib import SequenceMatcher, get_close_matches

        what, word, known = self.args
        typed, by_lower = word.lower()[:100], {name.lower(): name for name in known}
        close = set(get_close_matches(typed, by_lower, n=len(by_lower) or 1, cutoff=0.65))
        # Of those that are equally close, the first known comes first.
        near = sorted(
            filter(close.__contains__, by_lower), key=lambda name: -SequenceMatcher(None, name, typed).ratio()
        )[:2]
        near = near or [name for name in by_lower if typed and typed in name][:4]
        problem = f"No {what} `{word[:40]}`" if what else f"No `{word[:40]}`"
        if near:
            return f"{problem}; did you mean {listed([by_lower[name] for name in near], 'or')}?"
        if by_lower:
            return f"{problem}; try {listed(list(by_lower.values()), 'or', most=8)}."
        return f"{problem}; there are none yet."


def unknown(what: str, word: str, known: Iterable[str]) -> Refusal:
    """A refusal of `word` that offers the nearest known words, or else the first few."""
    return _Unknown(what, word, tuple(known))
