"""Completing the word under the cursor."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NamedTuple

from tracker.commands import registry as verbs
from tracker.commands.parser import ArgParser
from tracker.commands.targets import GROUPS
from tracker.commands.tokens import Word, split
from tracker.commands.verb import ONE, REST, WHO, CompletionContext, Param
from tracker.core.refusal import Refusal
from tracker.core.text import fold, quoted
from tracker.core.transaction import Transaction
from tracker.library.catalog import Catalog


class Completion(NamedTuple):
    start: int
    """Where in the line each option would begin."""
    options: list[str]


def suggestions(context: CompletionContext, param: Param) -> list[str]:
    """The values that a parameter might take now."""
    if param.kind in (WHO, ONE):
        names = [str(who) for who in context.tx.everyone if who.rules.name == (param.rules or who.rules.name)]
        return names + list(GROUPS) * (param.kind is WHO)
    return list(dict.fromkeys(param.suggest(context) if param.suggest else param.kind.choices))


def complete(tx: Transaction, catalog: Callable[[], Catalog], line: str) -> Completion:
    """For a cursor at the end of `line`."""
    with suppress(Refusal):
        words = split(line)
        if not words or (line.endswith(" ") and not line.count('"') % 2):
            words.append(Word("", len(line)))
        *earlier, last = words
        if not earlier:
            return Completion(last.start, _starting(last.raw, (verb.name for verb in verbs.all_verbs())))
        typed = last.raw.rpartition(",")[2].lstrip()
        options = _options(CompletionContext(tx, catalog, {}), earlier, last, "," in last.raw)
        return Completion(len(line) - len(typed), _starting(typed, options))
    return Completion(len(line), [])


def _options(context: CompletionContext, earlier: list[Word], last: Word, in_list: bool) -> list[str]:
    verb = verbs.find(earlier[0].raw)
    if any(param.kind is REST for param in verb.params):
        return []
    values, coming = ArgParser(context.tx, verb).so_far(earlier[1:])
    context = context._replace(values=values | {"keys": {word.key: word.raw for word in earlier if word.key}})
    keys = {
        one.name: Param(one.name, one.kind, "key", False) for one in (verb.keys(context) if verb.keys else ())
    }
    keys |= {param.label: param for param in verb.params if param.style == "key"}
    asked = ([keys[last.key]] if last.key in keys else []) if last.key else coming
    options = [quoted(value) for param in asked for value in suggestions(context, param)]
    if last.key or in_list or any(param.required for param in coming):
        return options
    given = {word.key or word.raw for word in earlier}
    flags = [choice for param in verb.params if param.style == "flag" for choice in param.kind.choices]
    return [
        *options,
        *(f"{name}=" for name in keys if name not in given),
        *(one for one in flags if one not in given),
    ]


def _starting(typed: str, options: Iterable[str]) -> list[str]:
    start = fold(typed.strip('"'))
    return [option for option in options if fold(option.strip('"')).startswith(start)]
