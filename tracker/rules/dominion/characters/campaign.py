"""Life between fights: events, earned points, skills and locks."""

from collections.abc import Sequence

from tracker.api import Refusal, Transaction, abilities, gear, limits, spaced
from tracker.rules.blows import hands
from tracker.rules.dominion.catalog import LOCKPICKS
from tracker.rules.dominion.characters import messages, prices, purchases
from tracker.rules.dominion.characters.legality import kept_legal
from tracker.rules.dominion.characters.money import REVENUE
from tracker.rules.dominion.sheet import Character

TROUBLE_PER_MAGERY = 3


def new_event(tx: Transaction, attending: Sequence[Character]) -> None:
    tx.emit(messages.EVENT)
    for who in attending:
        if who.sheet.received:
            who.emit(messages.OWN_HEALTH, points=who.sheet.received)
            who.update_sheet(received=0)
        if who.owns("revenue"):
            gear.earn(who, REVENUE * who.owns("revenue"))
        if chance := TROUBLE_PER_MAGERY * who.owns("magery"):
            roll = who.roll("1d100", f"{chance}% chance of trouble for {who}").total
            who.emit(
                messages.TROUBLE,
                roll=roll,
                chance=chance,
                verdict="Trouble comes" if roll <= chance else "No trouble",
            )


def grant(who: Character, points: int, skill_points: int) -> None:
    purchases.require_learner(who)
    ledger = who.sheet.ledger
    prices.write(who, points=ledger.points + points, skill_points=ledger.skill_points + skill_points)
    who.emit(messages.GRANTED, points=who.sheet.ledger.points, skill_points=who.sheet.ledger.skill_points)


def study(who: Character, skill: str, cost: int, needs: str | None, research: str | None) -> None:
    purchases.require_learner(who)
    ledger = who.sheet.ledger
    if skill in ledger.skills:
        raise Refusal(f"{who} knows {spaced(skill)} already.")
    if len(ledger.skills) >= limits.LIST:
        raise Refusal(f"{who} knows {limits.LIST} skills already.")
    for ability in filter(None, (needs, research)):
        abilities.require(who, ability)
    cost = -(-cost // 2) if research else cost
    if cost > ledger.skill_points:
        raise Refusal(f"That takes {cost} skill points, and {who} has {ledger.skill_points}.")
    with kept_legal(who):
        prices.write(who, skill_points=ledger.skill_points - cost, skills={**ledger.skills, skill: cost})
        who.emit(messages.STUDIES, skill=spaced(skill), cost=cost, left=ledger.skill_points - cost)


def pick_lock(who: Character, lock: str, rank: int) -> None:
    hands.require_awake(who)
    own, mastery = who.owns(LOCKPICKS[lock]), who.owns("lockpick-mastery")
    if own + mastery < rank:
        raise Refusal(
            f"A rank {rank} lock is beyond {who}: {own} with that pick + {mastery} mastery = {own + mastery}."
        )
    who.emit(messages.LOCK, rank=rank, own=own, mastery=mastery, total=own + mastery)
