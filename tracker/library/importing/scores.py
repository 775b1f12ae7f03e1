"""Morale and initiative, which are each one number."""

import re

from tracker.library.importing.values import DATE_FIX, Read, is_date, plain


def read_morale(value: str) -> Read:
    return _read_score(value, "morale", 2, 12)


def read_initiative(value: str) -> Read:
    return _read_score(value, "init", -100, 100)


def _read_score(value: str, key: str, lowest: int, highest: int) -> Read:
    text = plain(value).rstrip(".*")
    if is_date(text):
        return Read({}, DATE_FIX)
    match = re.search(r"(?<![\dd])[+-]?\d++(?![d%])", text)
    if match is None or not lowest <= int(match[0]) <= highest:
        return Read({}, f"is not a number from {lowest} to {highest}, so it is left out")
    score = int(match[0])
    return Read({key: str(score)}, "" if match[0] == text else f"says more than one thing; took {score}")
