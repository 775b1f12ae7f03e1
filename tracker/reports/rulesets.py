"""The games that can be played, as `tracker rules` lists them."""

from collections.abc import Iterator

from tracker.commands import adding
from tracker.core.refusal import Refusal
from tracker.core.state import Game
from tracker.core.transaction import Transaction
from tracker.registry import REGISTRY


def listing() -> Iterator[str]:
    """Each is switched on in an empty game, so that one which cannot be played says why."""
    for name, origin in REGISTRY.origins().items():
        try:
            game = REGISTRY.game(name)
            adding.switch_on(Transaction(Game(), REGISTRY), game)
            about = game.about
        except Refusal as refusal:
            about = str(refusal)
        yield f"{name:<12} {about} ({origin})"
