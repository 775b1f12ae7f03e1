"""The one table of verbs. Each module is loaded when it is first needed, so that start-up waits for none."""

from collections.abc import Iterator
from functools import cache
from importlib import import_module

from tracker.commands.verb import Verb, VerbGroup
from tracker.core.refusal import unknown

_MODULES = (
    *(
        "order",
        "harm",
        "conditions",
        "saves",
        "combatants",
        "time",
        "general",
        "blows",
        "treatments",
        "perils",
        "library",
    ),
    *("characters", "empress_characters", "dominion_characters"),
)


def groups() -> Iterator[VerbGroup]:
    for module in _MODULES:
        yield import_module(f"tracker.commands.verbs.{module}").verb


def all_verbs() -> list[Verb]:
    return [verb for group in groups() for verb in group.verbs]


@cache
def _find(name: str) -> Verb:
    for group in groups():
        for verb in group.verbs:
            if name == verb.name or name in verb.aliases:
                return verb
    raise unknown("command", name, (verb.name for verb in all_verbs()))


def find(name: str) -> Verb:
    return _find(name.lower())


def is_verb(name: str) -> bool:
    return any(name.lower() in (verb.name, *verb.aliases) for verb in all_verbs())
