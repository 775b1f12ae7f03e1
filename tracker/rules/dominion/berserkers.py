"""What sets a berserker off. The trigger is the player's own words, so the GM is asked."""

from collections.abc import Iterator

from tracker.api import Offer, OfferChoice, Transaction, conditions, format_names
from tracker.rules.blows import hands
from tracker.rules.dominion import messages
from tracker.rules.dominion.sheet import Character, DominionSheet


def trigger(who: Character) -> str:
    return who.sheet.ledger.notes.get("berserker", "")


def _could_rage(who: Character) -> bool:
    return who.owns("berserker") > 0 and not hands.is_down(who) and not conditions.find(who, "berserk")


def wounded(who: Character, by: int | None) -> None:
    if _could_rage(who):
        who.update_sheet(provoked_by=by or 0)
        who.emit(messages.PROVOKED, trigger=f" ({trigger(who)})" if trigger(who) else "")


def forget(who: Character) -> None:
    if who.sheet.provoked_by is not None:
        who.update_sheet(provoked_by=None)


def settle(who: Character) -> None:
    """The moment passes with a rage, a fall, or between fights with any time at all."""
    if not _could_rage(who) or (not who.in_fight and who.clock > who.tx.before.clock):
        forget(who)


def rage_command(who: Character) -> str:
    """At whoever has just wounded them, if that one is still up."""
    foe = who.tx.find(who.sheet.provoked_by)
    at = f" at={format_names([foe])}" if foe and foe is not who and not hands.is_down(foe) else ""
    return f"rage {format_names([who])}{at}"


def offers(tx: Transaction) -> Iterator[Offer]:
    for data in tx.combatants.values():
        if isinstance(data.sheet, DominionSheet) and data.sheet.provoked_by is not None and data.present:
            who = tx[data.id]
            yield Offer(f"{who} is wounded. Does it set them off?", [OfferChoice("rage", rage_command(who))])
