"""Lets long work say how far it has come, and be cancelled. With nobody listening it does nothing."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from tracker.core.refusal import Refusal

Listener = Callable[[float | None], None]
"""Gets the share that is done, or None if that has not moved. It may raise `Cancelled`."""

_LISTENER: ContextVar[Listener | None] = ContextVar("progress", default=None)


class Cancelled(Refusal):
    """The GM stopped the work. Like any refusal, it leaves the game as it was."""


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    token = _LISTENER.set(listener)
    try:
        yield
    finally:
        _LISTENER.reset(token)


def report(done: float, total: float) -> None:
    if listener := _LISTENER.get():
        listener(done / total if total else None)


def pulse() -> None:
    """Offers a moment at which to cancel, in a loop that cannot tell how far the whole has come."""
    if listener := _LISTENER.get():
        listener(None)
