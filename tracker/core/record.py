"""The base of everything that is stored."""

from collections.abc import Mapping
from itertools import compress, filterfalse
from operator import is_not
from typing import Annotated, TypeVar

from msgspec import Meta, Struct

K = TypeVar("K")
V = TypeVar("V")

Moment = Annotated[int, Meta(title="moment")]
"""A reading of the game's clock. It is marked so that a character can be carried to another game's."""


class Record(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    """Defaults are not stored, so changing one is a change of format.

    A record holds only plain data and never forms a cycle, so the garbage collector need not track it.
    """


def without(mapping: Mapping[K, V], *keys: K) -> dict[K, V]:
    return {key: value for key, value in mapping.items() if key not in keys}


def with_count(counts: Mapping[K, int], key: K, count: int) -> dict[K, int]:
    """A copy with one count set. Zero is not kept, so that equal states compare equal."""
    return {**counts, key: count} if count else without(counts, key)


def bumped(counts: Mapping[K, int], key: K, by: int = 1) -> dict[K, int]:
    return with_count(counts, key, counts.get(key, 0) + by)


def differing(old: Mapping[K, object], new: Mapping[K, object]) -> set[K]:
    """The keys whose values are not the very same object. It passes over the rest without a Python loop."""
    return {*compress(new, map(is_not, new.values(), map(old.get, new))), *filterfalse(new.__contains__, old)}
