"""Armour class, on either scale, as `hc`."""

import re
from collections.abc import Iterable

from tracker.library.importing.report import Scale
from tracker.library.importing.stats.values import DATE_FIX, Read, is_date, plain

# Descending 9 and ascending 10 are both the unarmoured.
_BOTH_SCALES = 19
_LOWEST, _HIGHEST = -20, 100
_NUMBER = r"([+-]?\d{1,4})(?!\d)"
_BRACKETED = re.compile(rf"{_NUMBER}[^\[\]]*?\[ ?(?:aac ?)?{_NUMBER} ?\]")
_PAIRED = re.compile(rf"{_NUMBER} ?[(/] ?(?:aac ?)?{_NUMBER} ?\)?")
# `(natural armor)` holds no second number.
_ASIDE = re.compile(r" ?\((?:[a-z ,]*(?:armou?r|shield|mail|plate|leather|hide|shirt)[a-z ,]*|[ms])\)$")
_WORN = {"plate": 16, "chain": 14, "leather": 12, "unarmo": 10}


def read_armour_class(value: str, scale: Scale | None, book: Scale | None = None) -> Read:
    """`scale` was stated, and `book` was judged from the other entries."""
    text = re.sub(r"^- (?=\d)", "-", plain(value).replace("*", ""))
    if is_date(text):
        return Read({}, DATE_FIX)
    hc, doubt = _from_both_scales(text) or _from_one_number(text, scale, book) or _from_what_is_worn(text)
    if hc is None:
        return Read({}, "has no number, so it is left at the default")
    if not _LOWEST <= hc <= _HIGHEST:
        return Read({}, f"is outside {_LOWEST} to {_HIGHEST}, so it is left at the default")
    return Read({"hc": str(hc)}, f"{doubt}; took {hc}" if doubt else "")


def scale_of_book(values: Iterable[str]) -> Scale | None:
    """The scale that most of a book's bare armour classes can only be on, if there is one."""
    texts = (plain(value) for value in values)
    bare = (re.match(_NUMBER, text) for text in texts if not _from_both_scales(text))
    numbers = [int(match[1]) for match in bare if match]
    low, high = sum(number < 10 for number in numbers), sum(number > 10 for number in numbers)
    if high and high >= 2 * low:
        return "ascending"
    return "descending" if low and low >= 2 * high else None


def _from_both_scales(text: str) -> tuple[int, str] | None:
    if match := _BRACKETED.match(text):
        first, second = int(match[1]), int(match[2])
        if first > 10 > second:
            return first, "has the ascending number first"
        simple = re.fullmatch(r"[+-]?\d+ ?\[[^\[\]]*\]\.?", text)
        return second, "" if simple else "says more than one thing"
    if match := _PAIRED.match(text):
        low, high = sorted((int(match[1]), int(match[2])))
        if low < 10 <= high and low + high in (_BOTH_SCALES, _BOTH_SCALES + 1):
            return high, "looks like both scales"
    return None


def _from_one_number(text: str, scale: Scale | None, book: Scale | None) -> tuple[int, str] | None:
    # In `leather +1` the number is a bonus, and in `leather, sword 1d6` it is damage.
    match = re.match(_NUMBER, text) or re.search(r"(?<![+\dd])(-?\d{1,4})(?![\dd])", text)
    if match is None:
        return None
    number = int(match[1])
    doubts = [] if match[0] == _ASIDE.sub("", text).rstrip(".") else ["says more than one thing"]
    if re.fullmatch(r"\[\d+\]", text):
        return number, ""
    if scale is None and book == "ascending" and 0 < number < 10:
        doubts.append("is under 10, but the others here are ascending")
    elif scale is None and book == "descending" and number == 10:
        doubts.append("was read as descending, like the others here")
        scale = "descending"
    elif scale is None and book == "descending" and number > 10:
        doubts.append("was read as ascending, though the others here are descending")
    elif scale is None and number < 10:
        doubts.append("is under 10, so it was read as descending")
        scale = "descending"
    return _BOTH_SCALES - number if scale == "descending" else number, ", and ".join(doubts)


def _from_what_is_worn(text: str) -> tuple[int | None, str]:
    worn = next((hc for word, hc in _WORN.items() if word in text), None)
    return worn and worn + ("shield" in text), "names armour and no number"
