"""Parameters and steps that verbs of several groups share."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from tracker.commands.verb import key
from tracker.core import words
from tracker.core.refusal import Refusal, nearest
from tracker.core.table import Seat, Table
from tracker.core.text import listed
from tracker.core.values import MODIFIER, NAME
from tracker.rules.empress.stats import SAVE

EMPRESS, DOMINION = "empress", "dominion"


MOD = key("mod", MODIFIER, "Added to the roll", default=0)
SAVE_KEY = key("save", SAVE, "Each target rolls this save")
SITUATION = key(
    "situation",
    NAME,
    "Situations that a perk may apply in, joined by commas",
    default="",
    spelled="in",
    suggest=lambda scene: (name for who in scene.actors for name in who.rules.situations(who)),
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


def require_save_for(modifier: int, save: str | None) -> None:
    if modifier and not save:
        raise Refusal("mod= is for the save; give save= too.")


def those(who: Sequence[Seat], fits: Callable[[Seat], bool], what: str) -> list[Seat]:
    if fitting := list(filter(fits, who)):
        return fitting
    raise Refusal(f"That is for the {what}, and {who[0]} is {who[0].state}.")
