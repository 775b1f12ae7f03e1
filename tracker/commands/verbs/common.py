"""Parameters and steps that verbs of several groups share."""

from collections.abc import Iterable, Iterator, Sequence

from tracker.commands.verb import Scene, key
from tracker.core import words
from tracker.core.refusal import nearest
from tracker.core.table import Seat, Table
from tracker.core.text import listed
from tracker.core.values import MODIFIER, NAME
from tracker.rules.empress.perks import PERKS
from tracker.rules.empress.stats import SAVE

EMPRESS, DOMINION = "empress", "dominion"


def _situations(scene: Scene) -> Iterator[str]:
    for who in scene.actors:
        if who.rules.name == EMPRESS:
            for perk in who.sheet.perks:
                if situation := perk.choice or (PERKS[perk.name].situation if perk.name in PERKS else ""):
                    yield situation


MOD = key("mod", MODIFIER, "Added to the roll", default=0)
SAVE_KEY = key("save", SAVE, "Each target rolls this save")
SITUATION = key(
    "situation",
    NAME,
    "Situations that a perk may apply in, joined by commas",
    default="",
    spelled="in",
    suggest=_situations,
)


def query_spelling(table: Table, typed: str, known: Iterable[str]) -> None:
    """Any name is allowed, but one that is nearly a known name is more likely a slip."""
    names = list(known)
    meant = [name for name in names if name.startswith(typed)] or nearest(typed, names, cutoff=0.8)[:1]
    if meant and meant[0].lower() != typed.lower():
        table.tell(words.MISTYPED, typed=typed, meant=listed(meant, "or", most=4))


def living(targets: Sequence[Seat]) -> Iterator[Seat]:
    for who in targets:
        if who.dead:
            who.tell(words.UNTOUCHED)
        else:
            yield who
