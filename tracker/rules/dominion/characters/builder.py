"""The steps that a Dominion character could take next. Each is a command."""

from collections.abc import Iterator

from tracker.api import Choice, quoted, spaced
from tracker.rules.blows import arming, arms
from tracker.rules.dominion.catalog import GROUPS
from tracker.rules.dominion.characters import prices
from tracker.rules.dominion.characters.legality import MOST_POINTS
from tracker.rules.dominion.sheet import Character


def budget(who: Character) -> str:
    ledger = who.sheet.ledger
    spent = f"{prices.worth(who)}/{MOST_POINTS} spent"
    purse = f"{who.data.money} farthings" + (" · unarmed" if not arms.of(who).weapons else "")
    return f"{ledger.points} points left · {spent} · {ledger.skill_points} skill points · {purse}"


def choices(who: Character) -> list[Choice]:
    name = quoted(str(who))
    return [*_purchases(who, name), *_rest(who, name)]


def _purchases(who: Character, name: str) -> Iterator[Choice]:
    for group, entries in GROUPS.items():
        for ability, entry in entries.items():
            cost, owned = prices.listed_cost(who.game, ability, who.owns(ability)), who.owns(ability)
            note = (
                (f"has {owned} · " if owned else "")
                + "+" * prices.is_drawback(ability)
                + ("?" if cost is None else str(cost))
            )
            command = f"buy {name} {ability}" + (" cost=" if cost is None else "")
            yield Choice(
                group, spaced(ability), note, command, "cost" if cost is None else "", entry.about, "1"
            )


def _rest(who: Character, name: str) -> Iterator[Choice]:
    yield Choice("Skills and gear", "learn a skill", "", f"study {name} ", "name, then cost", trial="x 1")
    yield Choice("Skills and gear", "buy gear", "", f"purchase {name} ", "item, then list price", trial="x 0")
    yield from arming.choices(who, "Skills and gear", "2, or 2:steel")
    yield Choice("Skills and gear", "put on armour", "", f"set {name} armor=", "force", trial="1")
    for ability in prices.owned(who):
        if prices.is_drawback(ability) and not who.sheet.ledger.creating:
            yield Choice("Give up", f"buy off {spaced(ability)}", "", f"buy-off {name} {ability}")
        else:
            yield Choice("Give up", f"give up {spaced(ability)}", "", f"refund {name} {ability}")
    if who.sheet.ledger.creating:
        about = "Ends creation, and with it benefits and half-price gear."
        yield Choice("Finish", "ready to play", "", f"ready {name}", about=about)
