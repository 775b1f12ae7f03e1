"""The one way to say no."""

from collections.abc import Iterable
from difflib import SequenceMatcher, get_close_matches

from tracker.core.text import listed


class Refusal(Exception):
    """Something that cannot be done. The message names the cause and what would work."""


def unknown(what: str, word: str, known: Iterable[str]) -> Refusal:
    """A refusal of `word` that offers the nearest known words, or all of them if they are few."""
    by_lower = {name.lower(): name for name in known}
    typed = word.lower()[:100]
    close = set(get_close_matches(typed, by_lower, n=max(1, len(by_lower)), cutoff=0.65))
    # Of those that are equally close, the first known comes first.
    near = sorted(
        (name for name in by_lower if name in close),
        key=lambda name: -SequenceMatcher(None, name, typed).ratio(),
    )[:2]
    near = near or [name for name in by_lower if word and word.lower() in name][:4]
    problem = f"No {what} `{word[:40]}`" if what else f"No `{word[:40]}`"
    if near:
        return Refusal(f"{problem}; did you mean {listed([by_lower[name] for name in near], 'or')}?")
    if by_lower:
        return Refusal(f"{problem}; try {listed(list(by_lower.values()), 'or', most=8)}.")
    return Refusal(f"{problem}; there are none yet.")
