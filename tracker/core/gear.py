"""Things carried, and money. Each game decides what they weigh or do."""

from msgspec.structs import replace

from tracker.core import limits, words
from tracker.core.refusal import Refusal
from tracker.core.state import Item
from tracker.core.sums import bracketed
from tracker.core.table import Seat
from tracker.core.text import spaced
from tracker.core.values import pick


def describe(item: Item) -> str:
    traits = ", ".join(trait for trait in (item.bulk, item.material) if trait and trait != item.name)
    return (
        spaced(item.name) + (f" ×{item.count}" if item.count > 1 else "") + (f" ({traits})" if traits else "")
    )


def carry(who: Seat, item: Item) -> None:
    gear = {held.name: held for held in who.now.gear}
    if held := gear.get(item.name):
        bulk, material = item.bulk or held.bulk, item.material or held.material
        since = held.since if material == held.material else item.since
        gear[item.name] = Item(item.name, since, held.count + item.count, bulk, material)
    elif len(gear) >= limits.LIST:
        raise Refusal(f"{who} carries {limits.LIST} kinds of thing already; `drop` one first.")
    else:
        gear[item.name] = item
    who.change(gear=tuple(gear.values()))
    who.tell(words.CARRIES, item=describe(item), load=bracketed(who.rules.display.load(who)))
    who.rules.reckon(who)


def drop(who: Seat, word: str, count: int | None) -> None:
    """Without a count, all of them."""
    gear = {held.name: held for held in who.now.gear}
    item = gear[pick(f"item of {who}'s", word, gear)]
    count = count or item.count
    if count > item.count:
        raise Refusal(f"{who} carries only {item.count} of that.")
    gear[item.name] = replace(item, count=item.count - count)
    who.change(gear=tuple(held for held in gear.values() if held.count))
    who.tell(
        words.DROPS, item=describe(replace(item, count=count)), load=bracketed(who.rules.display.load(who))
    )
    who.rules.reckon(who)


def pay(who: Seat, amount: int) -> None:
    before = who.now.money
    if amount > before:
        raise Refusal(f"{who} has only {before} {who.rules.coin}, not {amount}.")
    who.change(money=before - amount)
    who.tell(words.PAYS, amount=amount, coin=who.rules.coin, before=before, after=who.now.money)


def earn(who: Seat, amount: int) -> None:
    before = who.now.money
    who.change(money=before + amount)
    who.tell(words.EARNS, amount=amount, coin=who.rules.coin, before=before, after=who.now.money)
