"""What the forecast may do for a Dominion character."""

from collections.abc import Iterator

from tracker.api import Actor, Tactics, format_names
from tracker.rules.dominion import empathy
from tracker.rules.dominion.sheet import Character


def _first_aid(helper: Actor, dying: Character) -> str:
    if not helper.owns("first-aid"):
        return ""
    return f"first-aid {format_names([helper])} {format_names([dying])}"


def _blind_spots(who: Character) -> Iterator[str]:
    if empathy.level(who):
        yield "no empathic healing here"


TACTICS = Tactics(aid=_first_aid, aid_waits=lambda _: True, blind_spots=_blind_spots)
