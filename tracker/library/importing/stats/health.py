"""Hit dice and hit points, as `level` and `hp`."""

import re

from tracker.core import limits
from tracker.core.dice import parse_dice
from tracker.library.importing.stats.values import DATE_FIX, DICE, RANGE, Read, as_dice, is_date, plain

_HP = r"(?:hps?|hit ?points?|hits?|pts?|points?)\b\.?"
_AMOUNT = rf"{DICE}|{RANGE}|\d{{1,7}}"
_ONLY_POINTS = re.compile(rf"({_AMOUNT}) ?{_HP}")
_POINTS_ASIDE = re.compile(rf"[(\[,] ?(?:{_HP}:? ?([^()\[\]]+)|([^()\[\]]+?) ?{_HP}(?: each)?)(?:[)\]]|$)")
_DICE_ASIDE = re.compile(rf"\(({DICE})\)")
_ATTACK_BONUS = re.compile(r"\( ?\+\d+ ?\)")
_FRACTION = re.compile(r"(?:1/([2-8])|0?[.,](5|25|125)0*)(?!\d|/)|(½|half|<\s?1\b)|(¼)")
_AND_A_HALF = re.compile(r"(\d{1,3})(?: ?½| 1/2|[.,]50*(?!\d))")
_COUNT = re.compile(
    rf"(\d{{1,6}})(?: ?\+ ?({DICE}|{RANGE}|\d{{1,6}})(?: ?{_HP})?| ?- ?(\d{{1,3}})(?![\dd]))?"
)
_CLASS_LEVEL = re.compile(
    r"(?:[a-z]{1,2}|fighter|cleric|thief|magic-user|dwarf|elf|halfling|level):? ?(\d\d?)"
)
_FIRST_OF_JANUARY = re.compile(r"(?:\d{4}[-./])?(?:0?1|jan[a-z]*)[-./ ]+(?:0?1|jan[a-z]*)\b.*")


def read_hit_dice(value: str, stated_hp: str | None = None) -> Read:
    text = plain(value)
    if is_date(text):
        if _FIRST_OF_JANUARY.fullmatch(text):
            keys = {"level": "1", "hp": stated_hp or "1d8-1"}
            return Read(keys, "looks like a spreadsheet's date for `1-1`; took that")
        return Read({}, DATE_FIX)
    # Stars count special abilities, and `(+8)` is an attack bonus.
    text = _ATTACK_BONUS.sub("", re.sub(r"[*†]|\b(?:hd|hit dice|hit die)\b|(?<=\d)hd\b", "", text)).strip(
        " ."
    )
    stated = Read({})
    if aside := _POINTS_ASIDE.search(text) or _DICE_ASIDE.search(text):
        stated = read_hit_points(aside[aside.lastindex or 0])
        text = (text[: aside.start()] + text[aside.end() :]).strip()
    level, roll, rest, doubt = _level_and_roll(text)
    if level is not None and level > limits.LEVEL:
        return Read({}, f"is over the most, {limits.LEVEL}")
    hp = stated_hp or stated.keys.get("hp") or as_dice(roll)
    if level is None or hp is None:
        return Read({} if stated_hp else stated.keys, "is not hit dice such as 3+1, 1-1, ½ or 1d4 hp")
    if rest.strip(" .,;"):
        doubt = "says more than one thing"
    doubt = f"{doubt}; took level {level} and {hp} hit points" if doubt else stated.doubt
    rolled = {"hit dice": dice} if "d" in (dice := as_dice(roll) or "") else {}
    return Read({"level": str(level), "hp": hp} | rolled, doubt)


def with_bonus(dice: str, bonus: str) -> str:
    """Hit dice whose bonus was kept in a column or key of its own, as one value."""
    bonus = plain(bonus)
    if bonus in ("", "0"):
        return dice
    return plain(dice) + (bonus if bonus[0] in "+-" else f"+{bonus}")


def _level_and_roll(text: str) -> tuple[int | None, str, str, str]:
    """Also the text that was not understood, and any doubt about the rest."""
    if match := _ONLY_POINTS.match(text):
        roll = as_dice(match[1]) or "0"
        dice = parse_dice(roll)
        if dice.highest <= 8:
            level = int(roll == "1d8")
            return level, roll, text[match.end() :], ""
        level = min(limits.LEVEL, max(1, round((dice.lowest + dice.highest) / 9)))
        return level, roll, text[match.end() :], "gives only hit points"
    if match := re.match(DICE, text):
        count, sides = re.findall(r"(\d*)d(\d+)", match[0])[0]
        under_one = int(count or 1) == 1 and int(sides) <= 4
        return 0 if under_one else int(count or 1), match[0], text[match.end() :], ""
    if match := _FRACTION.match(text):
        is_half = match[1] in ("2", "3") or match[2] == "5" or match[3]
        return 0, "1d4" if is_half else "1d2", text[match.end() :], ""
    if match := _AND_A_HALF.match(text):
        return int(match[1]), f"{match[1]}d8+1d4", text[match.end() :], "has half a die"
    if match := _COUNT.match(text):
        return _counted_dice(match, text[match.end() :])
    if match := _CLASS_LEVEL.fullmatch(text):
        return int(match[1]), f"{match[1]}d8", "", "looks like a class and level"
    return None, "", "", ""


def _counted_dice(match: re.Match[str], rest: str) -> tuple[int, str, str, str]:
    count, plus, minus = int(match[1]), match[2], match[3]
    if count == 0:
        return 0, "1d4", rest, "is less than one die"
    if minus and int(minus) > count:
        return count, f"{count}d8", rest, "looks like a range"
    if minus:
        return count, f"{count}d8-{int(minus)}", rest, ""
    bonus = as_dice(plus) if plus else None
    return count, f"{count}d8+{bonus}" if bonus else f"{count}d8", rest, ""


def read_hit_points(value: str) -> Read:
    text = re.sub(r"^(\d{1,3}),(\d{3})$", r"\1\2", plain(value))
    if is_date(text):
        return Read({}, DATE_FIX)
    match = re.match(rf"(?:{_AMOUNT})(?!\d)", text)
    hp = as_dice(match[0]) if match else None
    if match is None or hp is None:
        return Read({}, f"is not dice or a number from 1 to {limits.NUMBER:,}")
    keys, rest = {"hp": hp}, text[match.end() :]
    # `24/31` is what is left of the most.
    if (of_most := re.fullmatch(r" ?/ ?(\d{1,4})", rest)) and hp.isdigit() and int(hp) <= int(of_most[1]):
        return Read({"hp": str(int(of_most[1]))}, f"looks like what is left of the most; took {of_most[1]}")
    # `7 (2d6)` gives the average, then the hit dice.
    if aside := _DICE_ASIDE.search(rest):
        keys = read_hit_dice(aside[1]).keys | keys
        rest = rest.replace(aside[0], "")
    if re.sub(rf"{_HP}|\bea(?:ch)?\b", "", rest).strip(" .,;"):
        return Read(keys, f"says more than one thing; took {hp}")
    return Read(keys)
