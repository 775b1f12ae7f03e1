"""The first release's names for `Transaction` and `Actor`."""

from tracker.core.transaction import Actor as Seat
from tracker.core.transaction import FirstRoll
from tracker.core.transaction import Transaction as Table

__all__ = ["FirstRoll", "Seat", "Table"]
