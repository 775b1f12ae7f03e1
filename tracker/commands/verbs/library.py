"""Verbs of the library, of files and of other games."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

from tracker.commands import adding
from tracker.commands import keys as common
from tracker.commands.requests import Export, Forget, Import, Look, Open, Request, Shelve
from tracker.commands.verb import WORD, WORDS, Group, Scene, flag, key, who, word
from tracker.commands.verbs.combatants import add_keys, creature_names
from tracker.core import limits, roster
from tracker.core.dice import Dice, parse_dice
from tracker.core.order import split_number
from tracker.core.refusal import Refusal, unknown
from tracker.core.table import Seat, Table
from tracker.core.text import fold
from tracker.core.values import AMOUNT, Kind, one_of
from tracker.library.creature import Creature, Encounter, Member
from tracker.library.shelf import Shelf
from tracker.rules import RULEBOOK

verb = Group("The library, files and games")

PATH = Kind("PATH", str, words=WORDS.words)


def _encounter_names(scene: Scene) -> Iterable[str]:
    return (encounter.name for encounter in scene.shelf().encounters.values())


def _as_creature(who: Seat, name: str | None = None) -> Creature:
    return Creature(
        roster.checked_name(name or split_number(str(who))[0]), common.spell(who, afresh=True), "kept"
    )


@verb("library", "Opens the library.", word("word", WORDS, "What to search for", default=""))
def browse(table: Table, word: str) -> Request:
    return Look("library", word=word)


@verb(
    "keep Orc as=Raider",
    "Saves combatants to the library, unhurt.",
    who(),
    key("as_", WORD, "Another name for it"),
)
def keep(table: Table, who: list[Seat], as_: str | None) -> Request:
    return Shelve(tuple({fold(one.name): one for one in (_as_creature(kept, as_) for kept in who)}.values()))


@verb(
    "prepare Ambush 2d4 Goblin",
    "Adds creatures to a named encounter, without bringing them in.",
    word("encounter", WORD, suggest=_encounter_names),
    word("count", AMOUNT, "How many; dice are rolled each time it is brought", default=parse_dice("1")),
    word("name", WORDS, suggest=creature_names),
    keys=add_keys,
    shelf=True,
)
def prepare(
    table: Table, encounter: str, count: Dice, name: str, keys: dict[str, str], shelf: Callable[[], Shelf]
) -> Request:
    entry = adding.look_up(table, shelf, name, keys)
    if entry is None and not keys:
        raise unknown("creature", name, (creature.name for creature in shelf().creatures.values()))
    rules = {"rules": adding.rules_for(table, keys).name}
    creature = adding.starting_from(entry, keys) if entry else Creature(name, keys | rules)
    trial = Table(table.game, RULEBOOK)
    adding.add(trial, adding.how_many(trial, count), creature)
    old = shelf().encounters.get(fold(encounter), Encounter(roster.checked_name(encounter), ()))
    if len(old.members) >= limits.LIST:
        raise Refusal(f"An encounter holds at most {limits.LIST} kinds of creature.")
    return Shelve(encounters=(Encounter(old.name, (*old.members, Member(str(count), creature))),))


@verb(
    "encounter Ambush foes",
    "Saves combatants as a named encounter, replacing any of that name.",
    word("name", WORD),
    who(),
)
def save_encounter(table: Table, name: str, who: list[Seat]) -> Request:
    def marks(one: Seat) -> dict[str, str]:
        return ({"hidden": "yes"} if one.now.hidden else {}) | (
            {} if one.now.side == "foe" else {"side": one.now.side}
        )

    alike = Counter(
        (_as_creature(one).name, tuple({**_as_creature(one).keys, **marks(one)}.items())) for one in who
    )
    members = tuple(Member(str(count), Creature(kind, dict(keys))) for (kind, keys), count in alike.items())
    return Shelve(encounters=(Encounter(roster.checked_name(name), members),))


@verb(
    "bring Ambush hidden",
    "Brings a whole encounter into the game.",
    word("name", WORDS, suggest=_encounter_names),
    flag("hidden", "Keep them off the players' screen"),
    shelf=True,
)
def bring(table: Table, name: str, hidden: bool, shelf: Callable[[], Shelf]) -> None:
    encounter = shelf().encounter(name)
    for member in encounter.members:
        creature = adding.starting_from(member.creature, {"hidden": "yes"} if hidden else {})
        adding.add(
            table, adding.how_many(table, parse_dice(member.count)), creature, f" from {encounter.name}"
        )


@verb(
    "forget Raider",
    "Deletes one of your creatures or encounters from the library.",
    word("name", WORDS, suggest=lambda scene: (*_encounter_names(scene), *creature_names(scene))),
)
def forget(table: Table, name: str) -> Request:
    return Forget(name)


@verb(
    "import bestiary.csv",
    "Reads creatures from a file or a folder into the library.",
    word("path", PATH, "A CSV, TSV, JSON, Markdown or text file, or a folder"),
    key("ac", one_of("scale", ("ascending", "descending")), "How its armour classes run"),
)
def read_in(table: Table, path: str, ac: Any) -> Request:
    return Import(path, ac)


@verb(
    "export players",
    "Writes the log and recap as Markdown for the GM or the players, or the whole game as JSON.",
    word("what", one_of("export", ("gm", "players", "game")), default="gm"),
    key("to", PATH, "The file to write; by default one in the saves folder"),
)
def export(table: Table, what: Any, to: str | None) -> Request:
    return Export(what, to)


@verb("games", "Lists the games in the saves folder, to open, start or copy one.")
def games(table: Table) -> Request:
    return Look("games")


@verb("open Tuesday", "Opens another game, or starts one by that name.", word("name", WORDS))
def open_game(table: Table, name: str) -> Request:
    return Open(name)


@verb("copy Tuesday backup", "Copies this game, history and all, under a new name.", word("name", WORDS))
def copy_game(table: Table, name: str) -> Request:
    return Open(name, copy=True)
