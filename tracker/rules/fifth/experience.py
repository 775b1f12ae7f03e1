"""What a fight is worth, and handing it out."""

from collections.abc import Iterator

from tracker.api import Offer, OfferChoice, Transaction, format_names
from tracker.rules.fifth import difficulty, messages, stats, vitality
from tracker.rules.fifth.sheet import Character, plays


def of_foes(tx: Transaction) -> int:
    """Those who are here and alive."""
    return sum(
        stats.worth(who) for who in tx.present if who.data.side == "foe" and plays(who) and not who.dead
    )


def tell_difficulty(tx: Transaction) -> None:
    """As a fight starts, if the sheets say enough."""
    levels, xp = [who.sheet.level for who in difficulty.party(tx)], of_foes(tx)
    if xp and levels and all(levels):
        tx.emit(messages.DIFFICULTY, text=difficulty.in_words(xp, levels))


def earned(tx: Transaction) -> int:
    """For the foes of this fight or the last who fell, fled or were knocked out."""

    def is_out(number: int) -> bool:
        who = tx.find(number)
        return bool(who and (not who.data.present or (plays(who) and vitality.is_knocked_out(who))))

    return sum(
        counts.worth
        for number, counts in tx.tallies.items()
        if counts.side == "foe" and ((counts.fell and counts.state != "ok") or is_out(number))
    )


def _earners(tx: Transaction) -> list[Character]:
    return [who for who in difficulty.party(tx) if who.id in tx.tallies]


def tell_earnings(tx: Transaction) -> None:
    if total := earned(tx):
        earners = _earners(tx)
        each = f": {total // len(earners):,} each" if len(earners) > 1 else ""
        tx.emit(messages.XP_EARNED, total=total, each=each)


def award(who: Character, amount: int) -> None:
    who.update_sheet(xp=(who.sheet.xp or 0) + amount, awarded=True)
    who.emit(messages.XP_AWARDED, amount=amount, total=who.sheet.xp)


def offers(tx: Transaction) -> Iterator[Offer]:
    """From the end of a fight until time moves."""
    if tx.game.round or tx.game.starting or tx.game.clock != tx.game.calm_since:
        return
    earners, total = _earners(tx), earned(tx)
    if total and earners and not any(who.sheet.awarded for who in earners):
        share = OfferChoice(f"award {total // len(earners):,} each", f"xp {format_names(earners)}")
        yield Offer(f"The fight was worth {total:,} XP.", [share])
