"""Verbs for a character of either game: making one, gear and money, and files."""

from tracker.commands import adding
from tracker.commands import keys as common
from tracker.commands.requests import Enlist, Export, Request, ShowPage
from tracker.commands.verb import WORD, WORDS, VerbGroup, flag, key, one, who, word
from tracker.commands.verbs.library import PATH
from tracker.core import gear, messages, order, roster
from tracker.core.dice import Dice
from tracker.core.ruleset import Ruleset
from tracker.core.state import Item
from tracker.core.transaction import Actor, Transaction
from tracker.core.values import AMOUNT, COUNT, Key, Kind, slug, whole

verb = VerbGroup("Characters")

ZERO_LEVEL_TO_A_PLAYER = 4

_ITEM = Kind("NAME", slug, words=6)
_ITEM_TRAITS = (
    key("count", whole(1), "How many", default=1),
    flag("bulk", "Three objects, or six", ("two-handed", "bulky")),
    flag("material", "Which some mages cannot bear", ("iron", "steel", "silver")),
)


def _create_keys(rules: Ruleset) -> list[Key]:
    return [*(key for key in common.COMMON if key.name == "rules"), *rules.builder().keys]


def _create(tx: Transaction, name: str, count: int, keys: dict[str, str]) -> None:
    rules = adding.rules_for(tx, keys)
    values = common.read(keys, _create_keys(rules))
    made = roster.add(tx, roster.free_name(tx, name), [rules.record()] * count)
    for character in made:
        character.update(side="pc")
        rules.builder().create(character, values)
    order.arrive(tx, made)


@verb(
    "create Sefa warrior=1",
    "Makes a pc by the rules: rolled for Empress, or with 25 points to spend for Dominion.",
    word("name", WORDS),
    flag("rolled", "Empress: roll each hit die, rather than take half"),
    keys=lambda context: _create_keys(adding.rules_for(context.tx, context.values.get("keys", {}))),
)
def create(tx: Transaction, name: str, rolled: bool, keys: dict[str, str]) -> None:
    _create(tx, name, 1, keys | ({"rolled": "yes"} if rolled else {}))


@verb(
    "funnel Peasant",
    "Makes one player's four zero-level Empress characters.",
    word("name", WORDS),
    flag("rolled", "Roll 1d4 for hit points, rather than take 2"),
)
def funnel(tx: Transaction, name: str, rolled: bool) -> None:
    _create(tx, name, ZERO_LEVEL_TO_A_PLAYER, {"rules": "empress", "rolled": "yes" if rolled else "no"})


@verb("build Ann", "Opens the builder for a character, or for a new one.", one(default=None))
def build(tx: Transaction, who: Actor | None) -> Request:
    return ShowPage("builder", (who.id,) if who else ())


@verb("evening", "Opens the end of the evening: hours, hooks, the MVP, and who may level.")
def evening(tx: Transaction) -> Request:
    return ShowPage("evening")


def _carry(who: Actor, name: str, count: int, bulk: str, material: str) -> None:
    named = next((metal for metal in ("iron", "steel", "silver") if metal in name.split("-")), "")
    gear.carry(who, Item(name, who.clock, count, bulk, material or named))


@verb(
    "carry Ann torch count=3",
    "Picks something up. It counts for encumbrance.",
    who(),
    word("item", _ITEM),
    *_ITEM_TRAITS,
)
def carry(tx: Transaction, who: list[Actor], item: str, count: int, bulk: str, material: str) -> None:
    for bearer in who:
        _carry(bearer, item, count, bulk, material)


@verb(
    "drop Ann torch",
    "Puts something down.",
    who(),
    word(
        "item",
        _ITEM,
        suggest=lambda context: (item.name for actor in context.actors for item in actor.data.gear),
    ),
    key("count", whole(1), "How many; all unless told"),
)
def drop(tx: Transaction, who: list[Actor], item: str, count: int | None) -> None:
    for bearer in who:
        gear.drop(bearer, item, count)


_CRAFTED = flag("crafted", "Dominion: made with their own craft, for half")


@verb(
    "price Mira 20",
    "Says what someone would pay for goods at a list price.",
    one(),
    word("listed", COUNT),
    _CRAFTED,
)
def price(tx: Transaction, who: Actor, listed: int, crafted: bool) -> None:
    who.emit(
        messages.PRICE,
        listed=listed,
        coin=who.rules.coin,
        price=who.rules.builder().price(who, listed, crafted),
    )


@verb(
    "purchase Ann rope 3",
    "Pays for something, less any discount, and carries it.",
    one(),
    word("item", _ITEM),
    word("listed", COUNT, "The list price of one"),
    *_ITEM_TRAITS,
    _CRAFTED,
)
def purchase(
    tx: Transaction, who: Actor, item: str, listed: int, count: int, bulk: str, material: str, crafted: bool
) -> None:
    gear.pay(who, who.rules.builder().price(who, listed * count, crafted))
    _carry(who, item, count, bulk, material)


@verb("pay Ann 10", "Takes money from each.", who(), word("amount", AMOUNT))
def pay(tx: Transaction, who: list[Actor], amount: Dice) -> None:
    total = tx.roll(amount).total
    for payer in who:
        gear.pay(payer, total)


@verb("earn party 50", "Gives money to each.", who(), word("amount", AMOUNT))
def earn(tx: Transaction, who: list[Actor], amount: Dice) -> None:
    total = tx.roll(amount).total
    for earner in who:
        gear.earn(earner, total)


_TO = key("to", PATH, "The file to write; by default one in the saves folder")


@verb("pack Ann", "Exports a character to a file that `enlist` reads in another game.", one(), _TO)
def pack(tx: Transaction, who: Actor, to: str | None) -> Request:
    return Export("character", to, who.id)


@verb(
    "enlist Ann.json",
    "Brings in a character that `pack` wrote.",
    word("path", PATH),
    key("as_", WORD, "Another name"),
)
def enlist(tx: Transaction, path: str, as_: str | None) -> Request:
    return Enlist(path, as_)


@verb("print Ann", "Writes a character's sheet as Markdown.", one(), _TO)
def print_sheet(tx: Transaction, who: Actor, to: str | None) -> Request:
    return Export("sheet", to, who.id)
