"""Writes docs/commands.md from the tables of verbs, keys, options and actions."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from tracker.commands import keys
from tracker.commands import registry as verbs
from tracker.commands.verb import Verb
from tracker.core.values import Key
from tracker.rules import GAMES, OPTIONS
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
    for group in verbs.groups():
        lines += table(group.title, ("Command", "What it does", "Example"), map(verb_row, group.verbs))
    lines += table("Keys of `add` and `set`, for anyone", ("Key", "Meaning"), key_rows(keys.COMMON))
    for rules in GAMES.values():
        lines += table(f"Keys of {rules.name.title()} sheets", ("Key", "Meaning"), key_rows(rules.keys))
    options = (
        (
            code(f"{name}={option.kind.hint}"),
            code(option.default),
            option.help + (" **(house)**" if option.house else ""),
        )
        for name, option in OPTIONS.items()
    )
    lines += table("Options", ("Option", "Default", "Meaning"), options)
    actions = (
        (code(name), " ".join(map(code, action.keys)), action.help) for name, action in ACTIONS.items()
    )
    lines += table("Keys of the fight screen", ("Action", "Keys", "What it does"), actions)
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
