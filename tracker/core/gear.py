"""Things carried, and money. Each game decides what they weigh or do."""

from msgspec.structs import replace

from tracker.core import limits, messages
from tracker.core.refusal import Refusal
from tracker.core.state import Item
from tracker.core.sums import bracketed
from tracker.core.text import spaced
from tracker.core.transaction import Actor
from tracker.core.values import pick


def describe(item: Item) -> str:
    traits = ", ".join(trait for trait in (item.bulk, item.material) if trait and trait != item.name)
    return (
        spaced(item.name) + (f" ×{item.count}" if item.count > 1 else "") + (f" ({traits})" if traits else "")
    )


def carry(who: Actor, item: Item) -> None:
    gear = {held.name: held for held in who.data.gear}
    if held := gear.get(item.name):
        bulk, material = item.bulk or held.bulk, item.material or held.material
        since = held.since if material == held.material else item.since
        gear[item.name] = Item(item.name, since, held.count + item.count, bulk, material)
    elif len(gear) >= limits.LIST:
        raise Refusal(f"{who} carries {limits.LIST} kinds of thing already; `drop` one first.")
    else:
        gear[item.name] = item
    who.update(gear=tuple(gear.values()))
    who.emit(messages.CARRIES, item=describe(item), load=bracketed(who.rules.view.load(who)))
    who.rules.recompute(who)


def drop(who: Actor, word: str, count: int | None) -> None:
    """Without a count, all of them."""
    gear = {held.name: held for held in who.data.gear}
    item = gear[pick(f"item of {who}'s", word, gear)]
    count = count or item.count
    if count > item.count:
        raise Refusal(f"{who} carries only {item.count} of that.")
    gear[item.name] = replace(item, count=item.count - count)
    who.update(gear=tuple(held for held in gear.values() if held.count))
    who.emit(
        messages.DROPS, item=describe(replace(item, count=count)), load=bracketed(who.rules.view.load(who))
    )
    who.rules.recompute(who)


def pay(who: Actor, amount: int) -> None:
    before = who.data.money
    if amount > before:
        raise Refusal(f"{who} has only {before} {who.rules.coin}, not {amount}.")
    who.update(money=before - amount)
    who.emit(messages.PAYS, amount=amount, coin=who.rules.coin, before=before, after=who.data.money)


def earn(who: Actor, amount: int) -> None:
    before = who.data.money
    who.update(money=before + amount)
    who.emit(messages.EARNS, amount=amount, coin=who.rules.coin, before=before, after=who.data.money)
