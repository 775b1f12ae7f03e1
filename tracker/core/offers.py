"""What the tracker offers to do for one key. Offers follow from the game, so undo brings one back."""

from collections.abc import Callable, Iterable

from tracker.core.transaction import Transaction
from tracker.core.view import Offer

_SOURCES: tuple[Callable[[Transaction], Iterable[Offer]], ...] = ()


def current(tx: Transaction) -> list[Offer]:
    """The most pressing first."""
    sources = (*(rules.offers for rules in tx.rules.all), *_SOURCES)
    return [offer for source in sources for offer in source(tx)]
