"""Verbs of conditions and per-battle abilities."""

from collections.abc import Callable, Collection, Iterable, Sequence

from tracker.commands.tokens import unquoted
from tracker.commands.verb import AT_GO, RAW, CompletionContext, VerbGroup, key, who, word
from tracker.commands.verbs.common import (
    MOD,
    SAVE_KEY,
    SITUATION,
    likely_meant,
    save_asked,
)
from tracker.core import abilities, conditions, messages, roster, saves
from tracker.core.clock import ROUNDS_OR_TIME, Span
from tracker.core.refusal import Refusal, unknown
from tracker.core.state import Condition, Edge
from tracker.core.text import spaced
from tracker.core.threats import Affliction
from tracker.core.transaction import Actor, Transaction
from tracker.core.values import Kind, pick, slug

verb = VerbGroup("Conditions and abilities")

_OWNED = Kind("NAME", RAW.read, words=3)


def _owned(what: str, raw: str, known: Collection[str]) -> str:
    """The start of a name will do, unless it is in quotes."""
    text = unquoted(raw)
    if text != raw and slug(text) not in known:
        raise unknown(what, text, known)
    return pick(what, text, known)


def known_conditions(tx: Transaction) -> list[str]:
    held = (condition.name for data in tx.afflicted for condition in data.conditions)
    return sorted({*conditions.COMMON, *(name for rules in tx.rules.all for name in rules.conditions), *held})


def _condition_name(tx: Transaction, text: str) -> str:
    name = " ".join(unquoted(text).lower().split())
    if name.isdigit():
        raise Refusal(f"Name the condition before its length, as in `prone {name}`.")
    known = known_conditions(tx)
    starts = [one for one in known if name and one.startswith(name)]
    exact = '"' in text or name in known or len(starts) != 1
    return roster.checked_name(name) if exact else starts[0]


def _edges(context: CompletionContext) -> list[str]:
    return [f"{edge}:{str(who).replace(' ', '')}" for edge in ("start", "end") for who in context.tx.present]


@verb(
    "condition party surprised 1 save=wits",
    "Gives a condition of any name. A bare number is rounds; giving it again replaces its length.",
    who(),
    word(
        "name",
        RAW,
        "Any name; the start of a known one will do",
        suggest=lambda context: known_conditions(context.tx),
    ),
    word("length", ROUNDS_OR_TIME, "Rounds, or a time such as 10m; blank lasts until cleared", default=None),
    key("until", AT_GO, "Ends at someone's next go", suggest=_edges),
    SAVE_KEY._replace(help="Only those who fail get it"),
    MOD,
    SITUATION,
    aliases=("cond",),
)
def condition(
    tx: Transaction,
    who: list[Actor],
    name: str,
    length: Span | None,
    until: tuple[Edge, Actor] | None,
    save: str | None,
    mod: int,
    situation: str,
) -> None:
    asked = save_asked(save, mod, situation)
    is_quoted, name = '"' in name, _condition_name(tx, name)
    known = known_conditions(tx)
    if name not in known and not is_quoted and (meant := likely_meant(name, known)):
        tx.emit(messages.MISTYPED, typed=name, meant=meant)
    if length and until:
        raise Refusal("Give a length or until=, not both.")
    if length and not length.amount.highest:
        raise Refusal("A condition lasts at least a second; leave the length out to keep it until cleared.")
    if length:
        affliction = conditions.for_span(tx, Condition(name), length)
    else:
        affliction = Affliction(Condition(name, 1, until[1].id, until[0]) if until else Condition(name))
    for target in who:
        saves.threaten(target, affliction, asked)


def _across(context: CompletionContext, names: Callable[[Actor], Iterable[str]]) -> list[str]:
    return list(dict.fromkeys(name for who in context.actors for name in names(who)))


def _clear(who: Sequence[Actor], what: str, text: str, names: Callable[[Actor], Iterable[str]]) -> None:
    held = {slug(name): name for target in who for name in names(target)}
    if not held:
        raise Refusal(f"{who[0]} has no {what}." if len(who) == 1 else f"None of them has any {what}.")
    name = held[_owned(what, text, held)]
    for target in who:
        if name in names(target):
            conditions.clear(target, name)


@verb(
    "clear Ann prone",
    "Ends a condition.",
    who(),
    word("name", _OWNED, suggest=lambda context: _across(context, conditions.names)),
)
def clear(tx: Transaction, who: list[Actor], name: str) -> None:
    _clear(who, "condition", name, conditions.names)


def _curable(who: Actor) -> list[str]:
    return [*who.rules.curable(who), *conditions.names(who)]


@verb(
    "cure Ann nightshade",
    "Ends a poison, an illness, an injury or an insanity, or treats `mindless`.",
    who(),
    word("name", _OWNED, suggest=lambda context: _across(context, _curable)),
)
def cure(tx: Transaction, who: list[Actor], name: str) -> None:
    _clear(who, "ailment", name, _curable)


def _owned_use(who: Actor, text: str) -> str:
    name = slug(unquoted(text))
    if name in who.data.abilities:
        raise Refusal(f"{spaced(name).capitalize()} is always at hand, and has no uses to count.")
    if not who.data.uses:
        raise Refusal(f"{who} has no per-battle abilities; give some with abilities= or uses=.")
    return _owned(
        f"ability of {who}'s",
        "disarm" if name == "grip" and name not in who.data.uses else text,
        who.data.uses,
    )


_USE = word("ability", _OWNED, suggest=lambda context: _across(context, lambda who: who.data.uses))


@verb("use Ann dodge", "Spends one use of a per-battle ability.", who(), _USE)
def use(tx: Transaction, who: list[Actor], ability: str) -> None:
    for user in who:
        abilities.use(user, _owned_use(user, ability))


@verb("regain Ann dodge", "Gives one use back.", who(), _USE)
def regain(tx: Transaction, who: list[Actor], ability: str) -> None:
    for user in who:
        abilities.regain(user, _owned_use(user, ability))
