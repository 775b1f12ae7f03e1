"""Ember's one command of its own."""

from ember.rules import Spirit
from tracker import api

verb = api.VerbGroup("Ember")

KINDLES = api.Phrase("{who} gives a spark to {friend}.", seen="all")


@verb("kindle Wick Tallow", "Gives a spark to a friend.", api.one(rules="ember"), api.one("friend", "ember"))
def kindle(tx: api.Transaction, who: Spirit, friend: Spirit) -> None:
    if who.sheet.sparks < 2:
        raise api.Refusal(f"{who} has no spark to spare.")
    if friend.dead or not friend.sheet.lost:
        raise api.Refusal(f"A spark would do {friend} no good.")
    who.update_sheet(lost=who.sheet.lost + 1)
    who.emit(KINDLES, friend=friend)
    api.harm.heal(friend, 1)
