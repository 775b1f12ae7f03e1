"""Writes docs/commands.md from the tables of verbs, keys, options and actions."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from tracker.commands import keys
from tracker.commands import registry as verbs
from tracker.commands.verb import Verb
from tracker.core.values import Key
from tracker.registry import ALWAYS_ON, BUNDLED, REGISTRY
from tracker.ui.keymap import ACTIONS

PAGE = Path(__file__).resolve().parents[1] / "docs" / "commands.md"
OPENING = """# Commands

`make docs` writes this page from the tracker's own tables.
[Running a fight](fight.md#the-words-of-a-command) explains WHO, N and TIME.
"""


def code(text: str) -> str:
    return f"`{text}`".replace("|", "\\|")


def table(title: str, head: Sequence[str], rows: Iterable[Sequence[str]]) -> Iterator[str]:
    yield from (f"## {title}", "", f"| {' | '.join(head)} |", "|" + "---|" * len(head))
    yield from (f"| {' | '.join(row)} |" for row in rows)
    yield ""


def verb_row(verb: Verb) -> tuple[str, str, str]:
    notes = "".join(
        f"<br>{code(param.usage.strip('[]'))}: {param.help}." for param in verb.params if param.help
    )
    aliases = "".join(f" Also {code(alias)}." for alias in verb.aliases)
    return code(verb.usage), verb.help + aliases + notes, code(verb.example)


def key_rows(known: Iterable[Key]) -> Iterator[tuple[str, str]]:
    for key in known:
        yield (
            code(f"{key.name}={key.kind.hint}"),
            " ".join(filter(None, (key.help and f"{key.help}.", "Only for `set`." if key.only_set else ""))),
        )


def page() -> str:
    lines = [OPENING]
    in_play = REGISTRY.in_play(tuple(name for name in BUNDLED if name not in ALWAYS_ON))
    for group in verbs.groups(in_play):
        lines += table(group[0].group, ("Command", "What it does", "Example"), map(verb_row, group))
    common = keys.common(in_play)
    lines += table("Keys of `add` and `set`, for anyone", ("Key", "Meaning"), key_rows(common))
    for rules in in_play.games.values():
        own = [key for key in keys.of(in_play, rules, adding=False) if key not in common]
        lines += table(f"Keys of {rules.title} sheets", ("Key", "Meaning"), key_rows(own))
    options = (
        (
            code(f"{name}={option.kind.hint}"),
            code(option.default),
            option.help + (" **(house)**" if option.house else ""),
        )
        for name, option in in_play.options.items()
    )
    lines += table("Options", ("Option", "Default", "Meaning"), options)
    actions = (
        (code(name), " ".join(map(code, action.keys)), action.help) for name, action in ACTIONS.items()
    )
    lines += table("Keys of the fight screen", ("Action", "Keys", "What it does"), actions)
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
