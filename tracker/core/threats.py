"""What can be on its way to someone, and so be the cause of a save in any game."""

from tracker.core.record import Record
from tracker.core.state import Condition


class Plain(Record, frozen=True, tag="plain"):
    """Nothing follows from the save but its result in the log."""


class Harm(Record, frozen=True, tag="harm"):
    """Damage on its way to a sheet, which decides what each of its traits means."""

    amount: int
    working: str = ""
    by: int | None = None
    body: bool = False
    material: str = ""
    poisoned: bool = False
    past_armor: bool = False


class Affliction(Record, frozen=True, tag="affliction"):
    """A condition on its way to someone. Its `seconds` start when it lands."""

    condition: Condition
    seconds: int | None = None


COMMON_CAUSES = (Plain, Harm, Affliction)
