"""Random commands, made from the verbs in play, so that a new verb is played without being listed."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random
from typing import Any

from tracker.commands import registry as verbs
from tracker.commands.completion import suggestions
from tracker.commands.verb import NAMING, CompletionContext, Verb
from tracker.core.refusal import Refusal
from tracker.core.text import quoted
from tracker.core.transaction import Transaction
from tracker.core.values import Kind
from tracker.library.catalog import build_catalog

# These reach beyond the game: into files, the library or the history.
_GROUPS_NOT_PLAYED = {"The library, files and games", "History"}
_NOT_PLAYED = {"pack", "enlist", "print", "quit", "share"}
_OFTEN = (
    *("start", "next", "next", "next", "answer", "answer", "answer"),
    *("end", "damage", "damage", "heal", "rest", "wait"),
)
_SAMPLES = {
    "N": ["0", "1", "2", "3", "7", "14", "1d6"],
    "±N": ["-5", "-1", "0", "2", "9"],
    "TIME": ["0s", "5s", "2r", "1m", "10m", "1h", "1d4d", "1mo"],
    "N|TIME": ["1", "3", "1m"],
    "FACE…": ["1", "2 3"],
}
_TEXTS = ["x", "[b]x", "é 😀", "1"]


def _choose_verb(tx: Transaction, random: Random, often: Sequence[str]) -> Verb:
    if random.random() < 0.4:
        return random.choice(verbs.handlers(tx.rules, random.choice([*_OFTEN, *often])))
    played = {rules.name for who in tx.everyone for rules in who.rules.family}
    return random.choice(
        [
            verb
            for verb in verbs.all_verbs(tx.rules)
            if verb.group not in _GROUPS_NOT_PLAYED
            and verb.name not in _NOT_PLAYED
            and (not verb.owner or verb.owner in played)
        ]
    )


def random_command(tx: Transaction, random: Random, often: Sequence[str] = ()) -> str:
    """A line of the right shape, which the rules may still refuse. `often` names verbs to favour."""
    verb = _choose_verb(tx, random, often)
    values: dict[str, Any] = {}
    context, words = CompletionContext(tx, build_catalog, values), [verb.name]

    def value(kind: Kind[Any], suggested: Sequence[str]) -> str:
        text = random.choice(suggested or _SAMPLES.get(kind.hint, _TEXTS))
        return quoted(f"{text}2" if text.endswith(":") else text)

    for param in verb.params:
        if not param.required and random.random() < (0.5 if param.style == "word" else 0.85):
            continue
        text = value(param.kind, suggestions(context, param))
        if param.name == "who" and param.kind in NAMING:
            values["who"] = [who for who in tx.everyone if quoted(str(who)) == text]
        words.append(f"{param.label}={text}" if param.style == "key" else text)
    with suppress(Refusal):
        keys = verb.keys(context) if verb.keys else []
        for key in random.sample(keys, min(len(keys), random.randint(1, 2))):
            words.append(f"{key.name}={value(key.kind, key.kind.choices)}")
    return " ".join(words)
