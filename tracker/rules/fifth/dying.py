"""Death saves, their odds, and waking from stable."""

from functools import lru_cache
from typing import NamedTuple

from tracker.api import Result, Save, ongoing, saves
from tracker.rules.fifth import d20, messages, vitality
from tracker.rules.fifth.causes import DeathSave
from tracker.rules.fifth.sheet import Character

TO_DECIDE = 3
"""So many failures kill, and so many successes make stable."""
DEATH_SAVE = Save("death", DeathSave())
_ORDINALS = ("First", "Second", "Third")


class Odds(NamedTuple):
    """How death saves end, if nobody helps or harms."""

    dies: float
    stable: float
    gets_up: float


@lru_cache(maxsize=256)
def _odds(needs: int, failures: int, successes: int) -> Odds:
    if failures >= TO_DECIDE:
        return Odds(1, 0, 0)
    if successes >= TO_DECIDE:
        return Odds(0, 1, 0)
    by_faces = (
        (1, _odds(needs, failures + 2, successes)),
        (needs - 2, _odds(needs, failures + 1, successes)),
        (20 - needs, _odds(needs, failures, successes + 1)),
        (1, Odds(0, 0, 1)),
    )
    return Odds(*(sum(faces * odds[end] for faces, odds in by_faces) / 20 for end in range(3)))


def odds(who: Character) -> Odds:
    return _odds(d20.death_save(who, DEATH_SAVE).needs, who.sheet.failures, who.sheet.successes)


def go_starts(who: Character) -> None:
    """For the dying. Regeneration has had its chance by now."""
    if vitality.makes_death_saves(who):
        saves.attempt(who, DEATH_SAVE)
    else:
        vitality.die(who, "it did not regenerate")


def after_save(who: Character, save: Save, result: Result) -> None:
    sheet = who.sheet
    if result.face == 20:
        saves.announce(who, save, result, "Back up with 1 hit point")
        vitality.enter(who, "ok", hp=1)
    elif result.passed:
        saves.announce(who, save, result, f"{_ORDINALS[sheet.successes]} success")
        who.update_sheet(successes=sheet.successes + 1)
        if who.sheet.successes >= TO_DECIDE:
            vitality.stabilize(who)
    else:
        is_double = result.face == 1
        saves.announce(
            who, save, result, "Two failures" if is_double else f"{_ORDINALS[sheet.failures]} failure"
        )
        fail(who, 2 if is_double else 1)


def fail(who: Character, count: int) -> None:
    who.update_sheet(failures=min(TO_DECIDE, who.sheet.failures + count))
    if who.sheet.failures == TO_DECIDE:
        vitality.die(who, "three failed death saves")


def _saves_by_the_clock(who: Character) -> bool:
    return who.sheet.state == "dying" and not who.in_fight


def due(who: Character) -> list[int]:
    if _saves_by_the_clock(who):
        return [ongoing.next_round(who)]
    return [] if who.sheet.wakes_at is None else [who.sheet.wakes_at]


def fall_due(who: Character) -> None:
    wakes_at = who.sheet.wakes_at
    if _saves_by_the_clock(who) and ongoing.round_ends(who):
        go_starts(who)
    elif wakes_at is not None and wakes_at <= who.clock:
        vitality.enter(who, "ok", hp=1)
        who.emit(messages.WAKES)
