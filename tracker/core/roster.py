"""Who is in the game: names, tags, coming and going."""

from collections.abc import Sequence
from string import ascii_uppercase

from tracker.core import conditions, fight, limits, order, resting, words
from tracker.core.options import MORALE
from tracker.core.refusal import Refusal
from tracker.core.state import Combatant
from tracker.core.table import Seat, Table
from tracker.core.text import fold


def checked_name(text: str) -> str:
    name = " ".join(text.split())
    if not 0 < len(name) <= limits.NAME:
        raise Refusal(f"A name has 1 to {limits.NAME} characters.")
    if name.isdigit():
        raise Refusal(f"`{name}` is only a number; give a name, as in `add {name} Goblin`.")
    return name


def seat(table: Table, name: str, sheets: Sequence[object]) -> list[Seat]:
    """Adds one combatant for each sheet, numbering them if they are copies."""
    if len(table.combatants) + len(sheets) > limits.COMBATANTS:
        raise Refusal(f"A game holds up to {limits.COMBATANTS:,} combatants; `remove` some first.")
    taken = {now.tag for now in table.combatants.values()}
    tags = (letter for letter in ascii_uppercase if letter not in taken)
    return [
        table.put(Combatant(table.serial(), own_name, sheet, next(tags, None)))
        for own_name, sheet in zip(_names(table, checked_name(name), len(sheets)), sheets, strict=True)
    ]


def _names(table: Table, name: str, count: int) -> list[str]:
    holders = {fold(now.name): now.id for now in table.combatants.values()}
    if fold(name) in holders:
        name = table.combatants[holders[fold(name)]].name  # `Goblin2` is another of Goblin 2
    stem, own_number = order.split_number(name)
    if own_number is not None and count == 1 and fold(name) not in holders:
        return [name]
    if own_number is None or fold(name) not in holders:
        stem = name
    parts = [order.split_number(now.name) for now in table.combatants.values()]
    copies = [(other, number or 0) for other, number in parts if fold(other) == fold(stem)]
    if not copies and count == 1:
        return [name]
    stem = copies[0][0] if copies else stem
    highest = max((number for _, number in copies), default=0)
    numbers = range(highest + 1, highest + count + len(holders) + 2)
    free = (f"{stem} {number}" for number in numbers if fold(f"{stem} {number}") not in holders)
    if lone := table.find(holders.get(fold(stem))):
        was = str(lone)
        lone.change(name=next(free) if fold(f"{stem} 1") in holders or not highest else f"{stem} 1")
        lone.tell(words.RENAMED, was=was)
    return [next(free) for _ in range(count)]


def free_name(table: Table, text: str, but: Seat | None = None) -> str:
    name = checked_name(text)
    if any(fold(now.name) == fold(name) and table[now.id] is not but for now in table.combatants.values()):
        raise Refusal(f"Someone is already called {name}; choose another name.")
    return name


def remove(table: Table, leavers: Sequence[Seat]) -> None:
    table.change(unseen=(*table.game.unseen, *(who.id for who in leavers if who.now.hidden)))
    fight.withdraw(table, leavers, for_good=True)


def leave(table: Table, leavers: Sequence[Seat]) -> None:
    for who in leavers:
        if not who.now.present:
            raise Refusal(f"{who} has already left; `join` brings them back.")
        resting.stop_task(who, "they left")
    fight.withdraw(table, leavers, for_good=False)


def join(table: Table, joiners: Sequence[Seat]) -> None:
    for who in joiners:
        if who.now.present:
            raise Refusal(f"{who} is already here.")
        who.change(present=True)
        who.tell(words.JOINED)
    conditions.refit(table)
    order.arrive(table, joiners)


def check_morale(table: Table, checked: Sequence[Seat]) -> None:
    roll = table.roll("2d6")
    table.tell(words.MORALE, roll=roll)
    outcomes: dict[int, list[Seat]] = {}
    for who in checked:
        outcomes.setdefault(who.now.morale or MORALE.of(table.game), []).append(who)
    for morale, alike in outcomes.items():
        table.tell(
            words.FLEES if roll.total > morale else words.STANDS, who=alike, total=roll.total, morale=morale
        )
