"""What the forecast may do for an Empress character."""

from collections.abc import Iterator

from tracker.api import Actor, Tactics, format_names
from tracker.rules.empress import perks
from tracker.rules.empress.sheet import Character


def _fight_on(who: Character, enemy: Actor) -> str:
    is_time = who.sheet.state == "incapacitated" and not who.sheet.fighting_on
    return f"fight-on {format_names([who])}" if is_time else ""


def _blind_spots(who: Character) -> Iterator[str]:
    if who.sheet.career.spells:
        yield "no spells cast here"


TACTICS = Tactics(
    aid=lambda _, dying: f"stabilize {format_names([dying])}",
    reacts=lambda who: perks.has(who, "relentless"),
    reaction=_fight_on,
    blind_spots=_blind_spots,
)
