"""Help and the palette: every key and every command, each with an example, searchable and ready to run."""

from collections.abc import Sequence

from tracker.commands import registry as verbs
from tracker.commands.verb import Verb
from tracker.core.display import Line
from tracker.core.refusal import Refusal
from tracker.ui.keymap import ACTIONS
from tracker.ui.modes import forms, menu
from tracker.ui.modes.menu import Item, Menu
from tracker.ui.router import Router
from tracker.ui.views.bars import Hint
from tracker.ui.views.text import all_wrapped

# The keys that cannot be rebound: what they do, and more about it.
FIXED_KEYS = {
    "A-Z": (
        "choose rows by tag",
        "A capital marks or unmarks its row. A key acts on the marked rows, else on the cursor's.",
    ),
    "0-9": (
        "damage, or answer a roll",
        "C 7 Enter deals 7 to row C. While a roll waits, digits are the face thrown.",
    ),
    "Esc": ("cancel", "Closes the line or the page, and clears the marks. ctrl+c does the same."),
}


# What the marks on the screen mean.
LEGEND = {
    "▶": ("whoever is up", "Their row is lit, and stays in sight however far the order is scrolled."),
    "›": ("the cursor", "A key acts on this row when none is marked. It follows whoever is up."),
    "•": ("a marked row", "A capital marks or unmarks its row. The next key acts on every marked row."),
    "■ □ ·": ("points left", "■ is what is left, □ is what is lost first, such as fatigue, and · is gone."),
    "● ○": ("uses", "● is a use that is left, and ○ is one that is spent."),
    "✗ ○": ("death saves", "✗ is a failed death save, and ○ is one that they can still fail."),
    "3r": ("rounds left", "Beside a condition. 10m is ten minutes, and 2h two hours."),
    "↕": ("a moved row", "It was moved by hand, so it stands out of the sequence of counts."),
    "“name”": ("known to the players as", "An alias, or a number that leaves no gap where a copy is hidden."),
    "…": ("there is more", "The whole sheet or the whole log has it, or the panel scrolls."),
}


def _of_their_games(router: Router) -> list[Verb]:
    """Those of the chosen rows' games, the most particular first."""
    tx = router.tx
    games = [who.rules for who in router.selection.targets(tx)] if tx.combatants else tx.rules.games.values()
    owners = list(dict.fromkeys(rules.name for game in games for rules in reversed(game.family)))
    found = [verb for verb in verbs.all_verbs(tx.rules) if verb.owner in owners]
    return sorted(found, key=lambda verb: owners.index(verb.owner))


def _with_arguments(verb: Verb) -> Item[Verb | str]:
    about = " ".join([verb.help, *(param.help for param in verb.params)])
    return Item(verb, verb.example, "", verb.group, about)


def perils(router: Router) -> "Palette":
    if found := [verb for verb in _of_their_games(router) if verb.peril]:
        return Palette(router, "Perils", only=found)
    raise Refusal("That row's game has no perils of its own; `condition` and `damage` work for anyone.")


def own_commands(router: Router) -> "Palette":
    if found := _of_their_games(router):
        return Palette(router, "This game's commands", only=found)
    raise Refusal("That row's game has no commands of its own.")


class Palette(Menu[Verb | str]):
    """The menu of keys and commands."""

    def __init__(
        self,
        router: Router,
        title: str,
        keys_first: bool = False,
        search: str = "",
        only: Sequence[Verb] = (),
    ) -> None:
        super().__init__(router, title, search)
        offered = only or verbs.all_verbs(router.tx.rules)
        commands = [Item[Verb | str](verb, verb.example, "", verb.group, verb.help) for verb in offered]
        keys = [Item[Verb | str]("", label, key, "Keys", about) for key, (label, about) in FIXED_KEYS.items()]
        keys += (
            Item(name, action.label, " ".join(router.keymap.keys[name]), "Keys", action.help)
            for name, action in ACTIONS.items()
        )
        keys += (
            Item("", label, mark, "Reading the screen", about) for mark, (label, about) in LEGEND.items()
        )
        self._all = [*keys, *commands] if keys_first else [*commands, *keys]
        if only:
            self._all = commands
        self._is_narrowed = bool(only)
        self._by_arguments: list[Item[Verb | str]] | None = None

    def items(self) -> list[Item[Verb | str]]:
        """After those that fit come the commands whose arguments do, as `damage=` does for fire."""
        text = self.editor.text
        found = menu.search(self._all, text)
        if not text.strip():
            return found
        if self._by_arguments is None:
            self._by_arguments = list(map(_with_arguments, verbs.all_verbs(self.router.tx.rules)))
        if found and self._is_narrowed:
            return found
        shown = {item.label for item in found}
        return [*found, *(item for item in menu.search(self._by_arguments, text) if item.label not in shown)]

    def detail(self, item: Item[Verb | str], width: int) -> list[Line]:
        verb = item.value
        if isinstance(verb, str):
            return all_wrapped(
                [[(item.note, "accent"), (f"  {item.label}", "strong")], [], [(item.about, "plain")]], width
            )
        notes: list[Line] = [
            [(f"{param.label} ", "accent"), (param.help, "dim")] for param in verb.params if param.help
        ]
        told: list[Line] = [[(verb.help, "plain")], [], [("Example: ", "dim"), (verb.example, "plain")], []]
        return [
            *all_wrapped([[(verb.usage, "strong")]], width, 2),
            [],
            *all_wrapped(told, width),
            *all_wrapped(notes, width, 2),
        ]

    def key(self, key: str) -> None:
        if not self.editor.text and self.router.keymap.action(key) == "help":
            self.close()
        else:
            super().key(key)

    def choose(self, item: Item[Verb | str]) -> None:
        self.close()
        if isinstance(item.value, Verb):
            forms.open_verb(self.router, item.value.name, item.value)
        elif item.value:
            self.router.do(item.value)

    def hints(self) -> list[Hint]:
        return [("type", "to search"), ("↑↓", "move"), ("Tab", "next group"), ("⏎", "use it")]
