"""Saving throws. One that waits for a player is settled by the same code as one rolled at once."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from tracker.core import harm, limits, sums
from tracker.core.options import ROLLS
from tracker.core.refusal import Refusal
from tracker.core.ruleset import Affliction, Harm, RollPrompt
from tracker.core.sums import Part
from tracker.core.text import percent, spaced
from tracker.rules.empress import messages, stats
from tracker.rules.empress.causes import Plain, Save
from tracker.rules.empress.options import CRITICALS
from tracker.rules.empress.sheet import Character

C = TypeVar("C")

CRITICAL_MARGIN = 10


class Result(NamedTuple):
    save: Save
    face: int
    margin: int
    passed: bool
    critical: bool


class _Meaning(NamedTuple):
    why: Callable[[Any], str]
    follow: Callable[[Character, Any, Result], None]
    verdict: Callable[[Character, Result], str]


_MEANINGS: dict[type, _Meaning] = {}


def _saved_or_failed(_: Character, result: Result) -> str:
    return "Saved" if result.passed else "Failed"


def decides(
    cause: type[C], why: Callable[[C], str], verdict: Callable[[Character, Result], str] = _saved_or_failed
) -> Callable[[Callable[[Character, C, Result], None]], None]:
    """Says what follows from one cause of saves. In `why`, `{save}` is the save's name."""

    def register(follow: Callable[[Character, C, Result], None]) -> None:
        _MEANINGS[cause] = _Meaning(why, follow, verdict)

    return register


def _why(save: Save) -> str:
    return _MEANINGS[type(save.cause)].why(save.cause).replace("{save}", f"{save.kind.title()} save", 1)


def _modifiers(who: Character, save: Save) -> list[Part]:
    return [*stats.save_modifiers(who, save.kind, save.situation), (save.modifier, "")]


def needed(who: Character, save: Save) -> int:
    return stats.face_needed(stats.save_target(who, save.kind), sums.total(_modifiers(who, save)))


def _is_asked(who: Character) -> bool:
    return who.data.side == "pc" and ROLLS.of(who.game) == "ask"


def attempt(who: Character, save: Save) -> None:
    if who.dead:
        return
    if not _is_asked(who):
        _settle(who, save, None)
        return
    if len(who.sheet.waiting) >= limits.LIST:
        raise Refusal(f"{who} has {limits.LIST} rolls waiting; `answer` some first.")
    who.update_sheet(waiting=(*who.sheet.waiting, replace(save, serial=save.serial or who.tx.serial())))
    who.emit(messages.ASKED, why=_why(save), needs=_odds(who, save))


def _odds(who: Character, save: Save) -> str:
    face = needed(who, save)
    return f"{face} ({percent(stats.chance(face))})"


def prompts(who: Character) -> list[RollPrompt]:
    return [RollPrompt(save.serial, who.id, _why(save), needed(who, save)) for save in who.sheet.waiting]


def answer(who: Character, serial: int, face: int | None) -> None:
    save = next(save for save in who.sheet.waiting if save.serial == serial)
    who.update_sheet(waiting=tuple(other for other in who.sheet.waiting if other is not save))
    _settle(who, save, face)


def drop(who: Character, gone: Callable[[object], bool]) -> None:
    """Drops the waiting rolls whose cause has gone."""
    kept = tuple(save for save in who.sheet.waiting if not gone(save.cause))
    if len(kept) != len(who.sheet.waiting):
        who.update_sheet(waiting=kept)


def natural(face: int, passed: bool, margin: int) -> str:
    """Words for a d20 whose face overruled its sum."""
    return "" if passed == (margin >= 0) else f", on a natural {face}"


def _settle(who: Character, save: Save, face: int | None) -> None:
    modifiers, target = _modifiers(who, save), stats.save_target(who, save.kind)
    if face is None:
        face = who.roll("1d20", f"{who}'s {_why(save)} needs {_odds(who, save)}").total
    margin = face + sums.total(modifiers) - target
    passed = face >= needed(who, save)
    by_margin = CRITICALS.of(who.game) == "margin" and abs(margin) >= CRITICAL_MARGIN
    result = Result(save, face, margin, passed, face in (1, 20) or by_margin)
    meaning = _MEANINGS[type(save.cause)]
    verdict = meaning.verdict(who, result) + natural(face, passed, margin)
    phrase = messages.SAVED if passed else messages.FAILED
    who.emit(phrase, why=_why(save), sum=sums.worked(face, modifiers), target=target, verdict=verdict)
    meaning.follow(who, save.cause, result)


def go_starts(who: Character) -> None:
    """A condition that hangs on a waiting save counts this go, as it would have if it had landed at once."""

    def armed(save: Save) -> Save:
        cause = save.cause
        if (
            isinstance(cause, Affliction)
            and cause.condition.goes
            and cause.condition.anchor in (None, who.id)
        ):
            return replace(save, cause=replace(cause, condition=replace(cause.condition, armed=True)))
        return save

    if who.sheet.waiting:
        who.update_sheet(waiting=tuple(map(armed, who.sheet.waiting)))


def against(who: Character, kind: str, modifier: int, situation: str, threat: Harm | Affliction) -> None:
    surprising = isinstance(threat, Affliction) and threat.condition.name == "surprised"
    attempt(who, Save(kind, threat, modifier, situation or ("surprise" if surprising else "")))


@decides(Plain, lambda _: "{save}")
def _nothing_follows(who: Character, cause: Plain, result: Result) -> None:
    pass


@decides(Harm, lambda cause: f"{{save}} against {cause.amount} damage")
def _harm_lands(who: Character, cause: Harm, result: Result) -> None:
    harm.land(who, cause, result.passed)


@decides(Affliction, lambda cause: f"{{save}} against being {spaced(cause.condition.name)}")
def _condition_lands(who: Character, cause: Affliction, result: Result) -> None:
    harm.land(who, cause, result.passed)
