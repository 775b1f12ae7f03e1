"""Verbs of the table itself: dice, notes, history, house rules and help."""

from msgspec.structs import replace

from tracker.commands import keys as common
from tracker.commands import table as verbs
from tracker.commands.requests import Look, Quit, Request, Travel
from tracker.commands.verb import MANY, REST, WORD, Group, who, word
from tracker.core import conditions, limits, words
from tracker.core.dice import Dice
from tracker.core.record import without
from tracker.core.refusal import Refusal
from tracker.core.table import Seat, Table
from tracker.core.values import AMOUNT, TEXT, Key, Kind, whole
from tracker.rules import OPTIONS

verb = Group("At the table")

_OPTION_KEYS = [Key(option.name, option.kind, option.help) for option in OPTIONS.values()]


def _read_faces(text: str) -> tuple[int, ...]:
    return tuple(whole(1, limits.SIDES).read(face) for face in text.replace(",", " ").split())


@verb(
    "dice 17 4",
    "Queues faces thrown at the table for the next rolls. Alone, it empties the queue.",
    word("faces", Kind("FACE…", _read_faces, words=MANY), default=()),
)
def dice(table: Table, faces: tuple[int, ...]) -> None:
    cup = table.game.cup
    queued = cup.queued + faces if faces else ()
    if len(queued) > limits.DICE:
        raise Refusal(f"The queue holds at most {limits.DICE:,} faces.")
    table.change(cup=replace(cup, queued=queued))
    table.tell(words.DICE_QUEUED if queued else words.DICE_EMPTIED, faces=", ".join(map(str, queued)))


@verb("roll 4d6kh3", "Rolls dice into the log.", word("dice", Kind("N", AMOUNT.read, words=9)))
def roll(table: Table, dice: Dice) -> None:
    table.tell(words.ROLLED, roll=table.roll(dice))


@verb("note The bridge is on fire", "Writes a line in the log. The players never see it.", word("text", REST))
def note(table: Table, text: str) -> None:
    table.tell(words.NOTE, text=TEXT.read(text))


@verb("undo", "Takes back one command, with all that followed from it, dice included.")
def undo(table: Table) -> Request:
    return Travel(back=True)


@verb("redo", "Plays an undone command again.")
def redo(table: Table) -> Request:
    return Travel(back=False)


@verb(
    "option rolls=auto", "Sets house rules for this game. Alone, it lists them.", keys=lambda _: _OPTION_KEYS
)
def option(table: Table, keys: dict[str, str]) -> Request | None:
    if not keys:
        return Look("options")
    for name, value in common.read(keys, _OPTION_KEYS).items():
        kind = OPTIONS[name].kind
        text = value if isinstance(value, str) else keys[name].lower()
        others = without(table.game.options, name)
        table.change(options=others if value == kind.read(OPTIONS[name].default) else {**others, name: text})
        table.tell(words.OPTION, name=name, value=text)
    for seat in table.everyone:
        seat.rules.reckon(seat)
    conditions.refit(table)
    return None


@verb("show Ann", "Shows the order, or whole sheets.", who(default=()))
def show(table: Table, who: list[Seat]) -> Request:
    return Look("sheet" if who else "order", tuple(one.id for one in who))


@verb("recap", "Shows the recap of this fight or the last.")
def recap(table: Table) -> Request:
    if not table.tallies:
        raise Refusal("There has been no fight to recap; `start` begins one.")
    return Look("recap")


@verb(
    "help damage",
    "Lists the commands, or explains one.",
    word("word", WORD, default="", suggest=lambda _: (one.name for one in verbs.all_verbs())),
)
def explain(table: Table, word: str) -> Request:
    return Look("help", word=word)


@verb("quit", "Leaves the tracker. Everything is already saved.", aliases=("exit",))
def leave(table: Table) -> Request:
    return Quit()
