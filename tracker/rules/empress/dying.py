"""Death saves, stabilising, and fighting on when incapacitated."""

from math import comb

from tracker.api import (
    ROUND,
    TURN,
    Refusal,
    Save,
    next_multiple,
    on_multiple,
    pending,
    saves,
    sums,
)
from tracker.rules.empress import messages, perks, saving_throws, vitality
from tracker.rules.empress.causes import Death, FightOn
from tracker.rules.empress.options import EXERTION, RESTART_SAVES
from tracker.rules.empress.saving_throws import Result
from tracker.rules.empress.sheet import Character
from tracker.rules.empress.vitality import FAILURES_TO_DIE

DEATH_SAVE = Save("fortitude", Death())
WILL_TO_FIGHT = Save("will", FightOn(), -4)


def at_risk(who: Character) -> bool:
    return who.sheet.state == "critical" or who.sheet.fighting_on == "relentless"


def chance_to_last(who: Character, rounds: int) -> float:
    """Of being alive after so many more death saves."""
    passing = saving_throws.check(who, DEATH_SAVE).chance
    spare = range(min(rounds + 1, FAILURES_TO_DIE - who.sheet.failures))
    return sum(
        comb(rounds, failed) * (1 - passing) ** failed * passing ** (rounds - failed) for failed in spare
    )


def _death_verdict(who: Character, result: Result) -> str:
    return "Holds on" if result.passed else f"{('First', 'Second', 'Third')[who.sheet.failures]} failure"


@saving_throws.decides(Death, lambda _: "death save", _death_verdict)
def count_failure(who: Character, cause: Death, result: Result) -> None:
    if not result.passed:
        with vitality.announced(who):
            who.update_sheet(failures=who.sheet.failures + 1)


def stabilize(who: Character) -> None:
    who.update_sheet(state="stable")
    vitality.recompute(who)
    who.emit(messages.STABILIZED)


def fight_on(who: Character, by_will: bool) -> None:
    sheet = who.sheet
    if sheet.fighting_on or any(isinstance(roll.save.cause, FightOn) for roll in pending.of(who)):
        raise Refusal(f"{who} is already {'fighting on' if sheet.fighting_on else 'rolling to fight on'}.")
    if sheet.state != "incapacitated" or vitality.lost_faculties(who):
        state = "mindless" if sheet.state == "incapacitated" else sheet.state
        raise Refusal(f"Only the incapacitated can fight on; {who} is {state}.")
    if perks.has(who, "relentless") and not by_will:
        who.update_sheet(fighting_on="relentless", state_since=who.clock)
        who.emit(messages.FIGHTS_ON, how=", relentless: a death save ends each go")
    else:
        saves.attempt(who, WILL_TO_FIGHT)


@saving_throws.decides(
    FightOn, lambda _: "{save} to fight on", lambda _, result: "Fights on" if result.passed else "Stays down"
)
def steel_nerves(who: Character, cause: FightOn, result: Result) -> None:
    if not result.passed:
        who.update_sheet(fighting_on="")
        pending.drop(who, lambda other: isinstance(other, FightOn))
        vitality.recompute(who)
    elif not who.sheet.fighting_on:
        who.update_sheet(fighting_on="will", state_since=who.clock)


def stand_down(who: Character) -> None:
    if not who.sheet.fighting_on:
        raise Refusal(f"{who} is not fighting on.")
    who.update_sheet(fighting_on="")
    pending.drop(who, lambda cause: isinstance(cause, FightOn))
    vitality.recompute(who)
    who.emit(messages.STANDS_DOWN)


def rest_starts(who: Character) -> None:
    if who.sheet.fighting_on:
        stand_down(who)


def reopen_wounds(who: Character) -> None:
    if RESTART_SAVES.of(who.game):
        vitality.unsettle(who)


def shaken(who: Character) -> None:
    """Fresh damage makes someone who fights on by Will roll again."""
    if who.sheet.fighting_on == "will":
        saves.attempt(who, WILL_TO_FIGHT)


def go_starts(who: Character) -> None:
    if who.sheet.state == "critical":
        saves.attempt(who, DEATH_SAVE)


def go_ends(who: Character) -> None:
    if who.sheet.fighting_on and not _pays_by_the_clock(who):
        _pay_for_fighting_on(who)


def _pays_by_the_clock(who: Character) -> bool:
    return not who.in_fight or (who.sheet.fighting_on == "will" and EXERTION.of(who.game) == "turn")


def _pay_for_fighting_on(who: Character) -> None:
    sheet = who.sheet
    if sheet.fighting_on == "relentless":
        saves.attempt(who, DEATH_SAVE)
    elif sheet.hp is None:
        who.update_sheet(taken=sheet.taken + 1)
        who.emit(messages.TALLIED, amount=1, working=sums.bracketed("fighting on"), taken=who.sheet.taken)
    else:
        who.update_sheet(hp=sheet.hp - 1, lost=sheet.lost + 1)
        vitality.recompute(who)
        state = "" if who.state == sheet.state else f", {who.state}"
        who.emit(messages.STRAINS, before=sheet.hp, after=who.sheet.hp, state=state)


def _beat(who: Character) -> tuple[int, int] | None:
    """From when, and how often, the clock brings a death save or the cost of fighting on."""
    sheet = who.sheet
    if sheet.state == "critical" and not who.in_fight:
        return max(sheet.state_since, who.game.calm_since), ROUND.of(who.game)
    return (sheet.state_since, TURN) if sheet.fighting_on and _pays_by_the_clock(who) else None


def due(who: Character) -> list[int]:
    beat = _beat(who)
    return [next_multiple(*beat, who.clock)] if beat else []


def fall_due(who: Character) -> None:
    beat = _beat(who)
    if beat and on_multiple(*beat, who.clock):
        if who.sheet.fighting_on:
            _pay_for_fighting_on(who)
        else:
            saves.attempt(who, DEATH_SAVE)
