"""Sums as the log shows them, so that a GM can check one and read it out."""

from collections.abc import Iterable, Sequence

from tracker.core.text import added

Part = tuple[int, str]
"""A number to add, and why."""


def total(parts: Iterable[Part]) -> int:
    whole = 0
    for number, _ in parts:
        whole += number
    return whole


def terms(parts: Iterable[Part]) -> str:
    """` + 1 - 2 fatigue`"""
    return "".join(f"{added(number)} {why}".rstrip() for number, why in parts if number)


def worked(first: int, parts: Sequence[Part]) -> str:
    """`6 + 1 - 2 fatigue = 5`"""
    return f"{first}{terms(parts) or ' + 0'} = {first + total(parts)}"


def bracketed(working: str) -> str:
    return f" ({working})" if working else ""
