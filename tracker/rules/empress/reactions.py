"""How someone takes to the characters, and what that carries to the next roll."""

from collections.abc import Sequence
from typing import NamedTuple

from tracker.api import Part, sums
from tracker.rules.empress import attributes, messages, perks
from tracker.rules.empress.sheet import Character


class Mood(NamedTuple):
    highest: int
    carries: int
    contacts: str


REACTIONS = {
    "hostile": Mood(2, -3, "Asking brings trouble."),
    "unfriendly": Mood(5, -1, "Hardly any help turns up."),
    "indifferent": Mood(8, 0, "Modest help, at a fair price."),
    "talkative": Mood(11, 1, "Small favours are free, and larger ones cost."),
    "helpful": Mood(12, 3, "Real help, for next to nothing."),
}
_MENACE = {"nasty-facial-scar": 1, "face-demolished": 2}


def _impression(speakers: Sequence[Character], situation: str) -> list[Part]:
    """The worst Charisma and prejudice among them count, and the best gift for the situation."""
    prejudices = (sum(t.amount for t in one.sheet.career.traits if t.kind == "prejudice") for one in speakers)
    menaces = (_MENACE.get(injury.name, 0) for one in speakers for injury in one.sheet.injuries)
    return [
        (min((attributes.modifier(one, "charisma") for one in speakers), default=0), "Charisma"),
        (min(prejudices, default=0), "prejudice"),
        *max((perks.bonuses(one, "reaction", situation) for one in speakers), key=sums.total, default=[]),
        (max(menaces, default=0) * ("intimidat" in situation), "scars"),
    ]


def react(who: Character, speakers: Sequence[Character], modifier: int, fresh: bool, situation: str) -> None:
    last = None if fresh else who.sheet.reaction
    parts = [
        *_impression(speakers, situation),
        (REACTIONS[last].carries if last else 0, "last time"),
        (modifier, ""),
    ]
    roll = who.roll("2d6", f"2d6{sums.terms(parts)}")
    total = roll.total + sums.total(parts)
    reaction = next((name for name, mood in REACTIONS.items() if total <= mood.highest), "helpful")
    who.update_sheet(reaction=reaction)
    known = any(perks.has(one, "contacts", *situation.split(",")) for one in speakers)
    who.emit(
        messages.REACTS,
        sum=f"{roll}{sums.terms(parts)} = {total}" if sums.terms(parts) else roll,
        reaction=reaction,
        contacts=f" {REACTIONS[reaction].contacts}" if known else "",
    )
