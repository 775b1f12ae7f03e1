"""The stats that are each one number."""

import re
import unicodedata
from fractions import Fraction

from tracker.core import limits
from tracker.library.importing.stats.values import DATE_FIX, DICE, Read, is_date, plain

_THAC0_WITHOUT_BONUS = 19
_CHALLENGES = {Fraction(1, 8), Fraction(1, 4), Fraction(1, 2), *range(31)}


def read_morale(value: str) -> Read:
    return _read_score(value, "morale", 2, 12)


def read_initiative(value: str) -> Read:
    # In `+7 (17)` the bracket is the same bonus, plus 10.
    return _read_score(re.sub(r"(?<=\d) ?\(\d+\)$", "", value), "init", -100, 100)


def read_level(value: str) -> Read:
    return _read_score(value, "level", 0, limits.LEVEL)


def read_attack_bonus(value: str) -> Read:
    return _read_score(value, "attack", -20, 100)


def read_thac0(value: str) -> Read:
    """The bonus that hits as often. A bracket, as in `12 [+7]`, holds it already."""
    if bonus := re.search(r"[\[(] ?([+-]\d{1,2}|0) ?[\])]", plain(value)):
        return Read({"attack": str(int(bonus[1]))})
    keys, doubt = _read_score(value, "attack", -20, 30)
    if plain(value).startswith("+"):
        return Read(keys, doubt or "has a sign, so it was read as an attack bonus")
    return Read({key: str(_THAC0_WITHOUT_BONUS - int(thac0)) for key, thac0 in keys.items()}, doubt)


def read_challenge(value: str) -> Read:
    match = re.match(r"(?:cr ?)?(1/[248]|[½¼⅛]|\d{0,2}[.,]\d{1,3}|\d\d?)(?![\d/])", plain(value))
    if is_date(plain(value)):
        return _challenge_from_date(plain(value))
    if match:
        written = match[1].replace(",", ".")
        rating = Fraction(unicodedata.numeric(written) if written in "½¼⅛" else written)
        if rating in _CHALLENGES:
            return Read({"challenge": str(rating)})
    return Read({}, "is not 0, 1/8, 1/4, 1/2 or a number up to 30, so it is left out")


def _challenge_from_date(text: str) -> Read:
    """Only three ratings are fractions, so the date tells which it was, whether day or month is first."""
    for month, number in (("jan", "1"), ("feb", "2"), ("apr", "4"), ("aug", "8")):
        text = re.sub(f"{month}[a-z]*", number, text)
    numbers = sorted([int(number) for number in re.findall(r"\b\d\d?\b", text)][:2])
    if numbers in ([1, 2], [1, 4], [1, 8]):
        return Read(
            {"challenge": f"1/{numbers[1]}"}, f"looks like a spreadsheet's date for 1/{numbers[1]}; took that"
        )
    return Read({}, DATE_FIX)


def _read_score(value: str, key: str, lowest: int, highest: int) -> Read:
    text = plain(value).rstrip(".*")
    if is_date(text):
        return Read({}, DATE_FIX)
    # Neither 6 in `1d6+6` is a score.
    match = re.search(r"(?<![\dd])[+-]?\d{1,9}+(?![\dd%])", re.sub(DICE, "", text))
    if match is None or not lowest <= int(match[0]) <= highest:
        return Read({}, f"is not a number from {lowest} to {highest}, so it is left out")
    score = int(match[0])
    return Read({key: str(score)}, "" if match[0] == text else f"says more than one thing; took {score}")
