"""What JSON and YAML are both parsed into."""

from tracker.core import limits
from tracker.core.refusal import Refusal


class Pairs(list[tuple[str, object]]):
    """An object that keeps repeated keys, where a dict would silently drop all but the last."""


def too_deep(place: str) -> Refusal:
    return Refusal(f"{place} is nested over {limits.NESTING} deep; save it as a plain list of creatures.")
