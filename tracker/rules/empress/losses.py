"""Attribute points lost, lifted, and coming back."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Literal

from msgspec.structs import replace

from tracker.core import limits, resting, sums
from tracker.core.clock import DAY, TURN, brief
from tracker.core.dice import Rolled
from tracker.core.record import bumped, without
from tracker.core.refusal import Refusal
from tracker.core.text import listed
from tracker.rules.empress import attributes, dying, vitality, words
from tracker.rules.empress.attributes import MENTAL, PHYSICAL
from tracker.rules.empress.sheet import Boost, Character, Loss
from tracker.rules.empress.vitality import ATTRIBUTE_GONE_AT

Pool = Literal["damage", "fatigue"]
RECOVERY: dict[Pool, int] = {"damage": DAY, "fatigue": TURN}


@contextmanager
def suffering(who: Character, taken: Mapping[str, int], why: str) -> Iterator[None]:
    """Wraps the storing of lost points, wherever they are kept, and draws the consequences."""
    before = {attribute: attributes.score(who, attribute) for attribute, points in taken.items() if points}
    bodily = any(attribute in PHYSICAL for attribute in before)
    weariness = attributes.weariness(who)
    with vitality.announced(who):
        yield
        for attribute, was in before.items():
            now = attributes.score(who, attribute)
            who.tell(
                words.DRAINED,
                amount=was - now,
                attribute=attribute.title(),
                why=sums.bracketed(why),
                before=was,
                after=now,
            )
            if attribute == "charisma" and now <= ATTRIBUTE_GONE_AT < was:
                who.tell(words.REPELS)
        who.write(treated=tuple(attribute for attribute in who.sheet.treated if attribute not in before))
        if bodily:
            dying.reopen_wounds(who)
    if attributes.weariness(who) < weariness and not who.dead:
        who.tell(words.WEARY, penalty=attributes.weariness(who))
    if bodily:
        dying.shaken(who)


def add_to_pool(who: Character, pool: Pool, taken: Mapping[str, int]) -> None:
    losses: dict[str, Loss] = dict(getattr(who.sheet, pool))
    for attribute, points in taken.items():
        if points:
            losses[attribute] = Loss(
                points + (losses[attribute].points if attribute in losses else 0), who.clock
            )
    who.write(**{pool: losses})


def lose(who: Character, pool: Pool, taken: Mapping[str, int], why: str = "") -> None:
    with suffering(who, taken, why):
        add_to_pool(who, pool, taken)


def drain(who: Character, attribute: str, amount: Rolled, for_good: bool) -> None:
    if amount.total:
        resting.interrupt(who, "a hit broke it")
    if for_good:
        with suffering(who, {attribute: amount.total}, ", ".join(filter(None, (amount.working, "for good")))):
            who.write(permanent=bumped(who.sheet.permanent, attribute, amount.total))
    else:
        lose(who, "damage", {attribute: amount.total}, amount.working)


def _take_from_pool(who: Character, pool: Pool, attribute: str, most: int) -> int:
    losses: Mapping[str, Loss] = getattr(who.sheet, pool)
    if attribute not in losses:
        return 0
    loss = losses[attribute]
    left = max(0, loss.points - most)
    who.write(
        **{pool: {**losses, attribute: replace(loss, points=left)} if left else without(losses, attribute)}
    )
    return loss.points - left


def _give_back(who: Character, attribute: str, points: int, for_good: bool) -> None:
    for pool in RECOVERY:
        points -= _take_from_pool(who, pool, attribute, points)
    ailments = []
    for ailment in who.sheet.ailments:
        back = min(points, ailment.taken.get(attribute, 0))
        ailments.append(replace(ailment, taken=bumped(ailment.taken, attribute, -back)))
        points -= back
    back = min(points, who.sheet.permanent.get(attribute, 0)) * for_good
    who.write(ailments=tuple(ailments), permanent=bumped(who.sheet.permanent, attribute, -back))


def restore(who: Character, attribute: str, points: int, for_good: bool) -> None:
    before = attributes.score(who, attribute)
    with vitality.announced(who):
        _give_back(who, attribute, points, for_good)
        after = attributes.score(who, attribute)
        who.tell(
            words.RESTORED, amount=after - before, attribute=attribute.title(), before=before, after=after
        )


def lift_body_to_one(who: Character) -> None:
    """So that someone brought back from the dead does not die again at once."""
    for attribute in PHYSICAL:
        _give_back(who, attribute, max(0, 1 - attributes.unburdened(who, attribute)), for_good=True)
        if short := max(0, 1 - attributes.unburdened(who, attribute)):
            who.write(
                scores={
                    **who.sheet.scores,
                    attribute: who.sheet.scores.get(attribute, attributes.AVERAGE) + short,
                }
            )


def boost(who: Character, attribute: str, points: int, seconds: int) -> None:
    if len(who.sheet.boosts) >= limits.LIST:
        raise Refusal(f"{who} has {limits.LIST} boosts already; let some wear off.")
    before = attributes.score(who, attribute)
    with vitality.announced(who):
        who.write(boosts=(*who.sheet.boosts, Boost(attribute, points, who.clock + seconds)))
        who.tell(
            words.BOOSTED,
            amount=points,
            attribute=attribute.title(),
            time=brief(seconds),
            before=before,
            after=before + points,
        )
    _end_boosts(who)


def treat_mind(who: Character) -> None:
    lost = vitality.lost_faculties(who)
    if gone := [one.title() for one in lost if attributes.unburdened(who, one) <= ATTRIBUTE_GONE_AT]:
        raise Refusal(f"{who}'s {listed(gone)} is past treating; only a miracle, by `restore`, will do.")
    who.tell(words.TREATED)
    with vitality.announced(who):
        who.write(treated=(*who.sheet.treated, *lost))
        for pool in RECOVERY:
            losses: Mapping[str, Loss] = getattr(who.sheet, pool)
            who.write(
                **{
                    pool: {
                        one: Loss(loss.points, who.clock) if one in lost else loss
                        for one, loss in losses.items()
                    }
                }
            )


def returning(who: Character) -> Iterator[tuple[Pool, str, int]]:
    """Each pool that is coming back, and when its next point does."""
    for pool, period in RECOVERY.items():
        losses: Mapping[str, Loss] = getattr(who.sheet, pool)
        for attribute, loss in losses.items():
            if attribute not in MENTAL or attribute not in vitality.lost_faculties(who):
                yield pool, attribute, loss.since + period


def due(who: Character) -> list[int]:
    return [*(at for _, _, at in returning(who)), *(lift.ends_at for lift in who.sheet.boosts)]


def _end_boosts(who: Character) -> None:
    if over := [lift for lift in who.sheet.boosts if lift.ends_at <= who.clock]:
        with vitality.announced(who):
            who.write(boosts=tuple(lift for lift in who.sheet.boosts if lift not in over))
            for lift in over:
                who.tell(words.BOOST_ENDS, attribute=lift.attribute.title())


def fall_due(who: Character) -> None:
    for pool, attribute, at in list(returning(who)):
        if at <= who.clock:
            with vitality.announced(who):
                _take_from_pool(who, pool, attribute, 1)
                losses: Mapping[str, Loss] = getattr(who.sheet, pool)
                if attribute in losses:
                    who.write(**{pool: {**losses, attribute: Loss(losses[attribute].points, who.clock)}})
    _end_boosts(who)
