"""Parameters and steps that verbs of several groups share."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from tracker.commands.verb import key
from tracker.core import messages
from tracker.core.refusal import Refusal, nearest
from tracker.core.text import listed
from tracker.core.transaction import Actor, Transaction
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
    suggest=lambda context: (name for who in context.actors for name in who.rules.situations(who)),
)


def query_spelling(tx: Transaction, typed: str, known: Iterable[str]) -> None:
    """Any name is allowed, but one that is nearly a known name is more likely a slip."""
    names = list(known)
    meant = [name for name in names if name.startswith(typed)] or nearest(typed, names, cutoff=0.8)[:1]
    if meant and meant[0].lower() != typed.lower():
        tx.emit(messages.MISTYPED, typed=typed, meant=listed(meant, "or", maximum=4))


def living(targets: Sequence[Actor]) -> Iterator[Actor]:
    for who in targets:
        if who.dead:
            who.emit(messages.UNTOUCHED)
        else:
            yield who


def require_save_for(modifier: int, save: str | None) -> None:
    if modifier and not save:
        raise Refusal("mod= is for the save; give save= too.")


def those(who: Sequence[Actor], fits: Callable[[Actor], bool], what: str) -> list[Actor]:
    if fitting := list(filter(fits, who)):
        return fitting
    raise Refusal(f"That is for the {what}, and {who[0]} is {who[0].state}.")
