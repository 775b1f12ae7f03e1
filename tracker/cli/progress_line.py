"""The progress of long work in the shell, on one line of standard error."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from tracker.core import progress

QUIET_SECONDS = 0.5
_REDRAW_SECONDS = 0.1


@contextmanager
def showing_progress(doing: str) -> Iterator[None]:
    """Only a terminal gets it, and it is wiped afterwards, so the output is the same with or without."""
    started = monotonic()
    due, line, done = started + QUIET_SECONDS, "", ""

    def draw(share: float | None) -> None:
        nonlocal due, line, done
        done = done if share is None else f"{share:.0%}, "
        if (now := monotonic()) >= due and sys.stderr.isatty():
            due, line = now + _REDRAW_SECONDS, f"{doing}… {done}{now - started:.0f} s".ljust(len(line))
            print(f"\r{line}", end="", file=sys.stderr, flush=True)

    try:
        with progress.listening(draw):
            yield
    finally:
        if line:
            print(f"\r{' ' * len(line)}\r", end="", file=sys.stderr, flush=True)
