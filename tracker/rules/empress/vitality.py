"""How badly off a character is. Every change to a sheet ends in `recompute`."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum

from tracker.api import MINION_AT, pending, resting
from tracker.rules.empress import attributes, messages, perks
from tracker.rules.empress.attributes import MENTAL, PHYSICAL
from tracker.rules.empress.causes import Death, FightOn
from tracker.rules.empress.sheet import Character, State, Wound

CRITICAL_AT = -4
DEAD_AT = -8
ATTRIBUTE_GONE_AT = -4
FAILURES_TO_DIE = 3


class Band(IntEnum):
    OK = 0
    INCAPACITATED = 1
    CRITICAL = 2
    DEAD = 3


def band(hp: int) -> Band:
    if hp <= DEAD_AT:
        return Band.DEAD
    if hp <= CRITICAL_AT:
        return Band.CRITICAL
    return Band.INCAPACITATED if hp <= 0 else Band.OK


def attribute_band(score: int) -> Band:
    if score <= ATTRIBUTE_GONE_AT:
        return Band.DEAD
    if score < 0:
        return Band.CRITICAL
    return Band.INCAPACITATED if score == 0 else Band.OK


def bodily_band(who: Character) -> Band:
    return attribute_band(min(attributes.unburdened(who, attribute) for attribute in PHYSICAL))


def worst_band(who: Character) -> Band:
    sheet = who.sheet
    if sheet.failures >= FAILURES_TO_DIE:
        return Band.DEAD
    if sheet.hp is not None and who.minion and sheet.hp <= MINION_AT.of(who.game):
        return Band.DEAD
    laid_low = any(
        ailment.effect == "incapacitated" and ailment.bites_at is None for ailment in sheet.ailments
    )
    return max(Band.OK if sheet.hp is None else band(sheet.hp), bodily_band(who), Band(laid_low))


def lost_faculties(who: Character) -> list[str]:
    """Mental attributes at 0 or less that nobody has treated."""
    return [one for one in MENTAL if attributes.unburdened(who, one) <= 0 and one not in who.sheet.treated]


def wound_at(hp: int | None) -> Wound:
    if hp is None or hp > 0:
        return "none"
    return "grievous" if hp <= CRITICAL_AT else "wounded"


def _state(who: Character, worst: Band) -> State:
    if worst is Band.DEAD or who.sheet.state == "dead":
        return "dead"
    if worst is Band.CRITICAL:
        return "stable" if who.sheet.state == "stable" else "critical"
    if worst is Band.INCAPACITATED:
        return "incapacitated"
    return "mindless" if lost_faculties(who) else "ok"


def recompute(who: Character) -> None:
    sheet, worst = who.sheet, worst_band(who)
    state = _state(who, worst)
    wound = wound_at(sheet.hp)
    if wound == "wounded" and sheet.wound == "grievous":
        wound = "grievous"
    changes: dict[str, object] = {"state": state, "wound": wound}
    if (wound == "none") != (sheet.wound == "none"):
        changes |= {"hours_since": who.clock, "mended": resting.time_rested(who)}
    if state == "critical" != sheet.state:
        changes["state_since"] = who.clock
    lost_perk = sheet.fighting_on == "relentless" and not perks.has(who, "relentless")
    if state != "incapacitated" or lost_faculties(who) or lost_perk:
        changes["fighting_on"] = ""
    if worst is Band.OK and state != "dead":
        changes["failures"] = 0
    if sheet.treated:
        changes["treated"] = tuple(one for one in sheet.treated if attributes.unburdened(who, one) <= 0)
    if any(getattr(sheet, field) != value for field, value in changes.items()):
        who.update_sheet(**changes)
    pending.drop(who, lambda cause: _has_gone(who, cause))
    if state != "ok" and not who.sheet.fighting_on:
        resting.stop_task(who, "they are down")


def _has_gone(who: Character, cause: object) -> bool:
    sheet = who.sheet
    if isinstance(cause, Death):
        return sheet.state != "critical" and sheet.fighting_on != "relentless"
    if isinstance(cause, FightOn):
        return sheet.state != "incapacitated" or bool(lost_faculties(who))
    return sheet.state == "dead"


def unsettle(who: Character) -> None:
    """Starts a stable character's death saves again."""
    if who.sheet.state == "stable":
        who.update_sheet(state="critical", state_since=who.clock)


def in_words(who: Character) -> str:
    return "up again" if who.state == "ok" else who.state


@contextmanager
def announced(who: Character) -> Iterator[None]:
    """Recomputes after a change, and says so if the state has moved."""
    before = who.state
    yield
    recompute(who)
    if who.state != before:
        better = who.state == "ok" or (before in ("critical", "stable") and who.state == "incapacitated")
        who.emit(messages.NOW_BETTER if better else messages.NOW_WORSE, state=in_words(who))
