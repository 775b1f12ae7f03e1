"""What happened, as data, and the one place that words it for the GM and for the players."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from tracker.core.display import Tone
from tracker.core.record import Record
from tracker.core.state import Combatant
from tracker.core.text import listed


class Phrase(NamedTuple):
    """How to word one kind of event.

    The players hear `text` if it is `seen` by all, or by the party and names no foe. Otherwise they hear
    the `outline`, if there is one. They hear nothing that names someone hidden. A `routine` event is left
    out of a rest or a wait, whose closing account covers it.
    """

    text: str
    tone: Tone = "plain"
    seen: Literal["gm", "party", "all"] = "gm"
    outline: str = ""
    routine: bool = False


class Event(NamedTuple):
    phrase: Phrase
    facts: Mapping[str, object]
    round: int
    clock: int


class LogLine(Record, frozen=True):
    text: str
    tone: Tone = "plain"
    round: int = 0
    clock: int = 0
    for_players: str = ""
    about: tuple[int, ...] = ()


def word(event: Event) -> LogLine:
    named: list[Combatant] = []
    facts = dict(event.facts)
    for key, fact in event.facts.items():
        people = [one for one in (fact if isinstance(fact, list) else [fact]) if isinstance(one, Combatant)]
        if people:
            named += people
            facts[key] = listed([one.name for one in people])
    for_players = _heard(event.phrase, named).format_map(facts)
    return LogLine(
        event.phrase.text.format_map(facts),
        event.phrase.tone,
        event.round,
        event.clock,
        for_players,
        tuple(one.id for one in named) if for_players else (),
    )


def _heard(phrase: Phrase, named: list[Combatant]) -> str:
    if any(one.hidden for one in named):
        return ""
    if phrase.seen == "all" or (phrase.seen == "party" and all(one.side != "foe" for one in named)):
        return phrase.text
    return phrase.outline
