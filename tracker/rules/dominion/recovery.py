"""What rest gives back, and the metal that a mage cannot carry for long."""

from tracker.api import DAY, SHORT_REST, conditions, resting
from tracker.rules.dominion import body, messages, vitality
from tracker.rules.dominion.options import HEALTH_PER_DAY, POISON_BLOCKS
from tracker.rules.dominion.sheet import Character

POISONS = ("quick-poison", "poisoned")


def winded(who: Character) -> bool:
    blocked = POISON_BLOCKS.of(who.game) and any(conditions.find(who, name) for name in POISONS)
    return who.sheet.tired > 0 and not blocked


def _until_healing(who: Character) -> int | None:
    if not (who.sheet.hurt and HEALTH_PER_DAY.of(who.game)):
        return None
    return DAY - (resting.time_rested(who) - who.sheet.mended) % DAY


def rest_needed(who: Character) -> int | None:
    sheet, first_day = who.sheet, _until_healing(who)
    if (
        sheet.state in ("dead", "dying")
        or (sheet.tired and not winded(who))
        or (sheet.hurt and first_day is None)
    ):
        return None
    days = -(-sheet.hurt // HEALTH_PER_DAY.of(who.game)) if first_day else 0
    return max(SHORT_REST * winded(who), (first_day or 0) + (days - 1) * DAY)


def due(who: Character) -> list[int]:
    moments = [at for at, _ in body.banes_carried(who)[:1] if at > who.clock]
    if who.data.resting_since is None:
        return moments
    healing = _until_healing(who)
    return moments + resting.next_short_rest(who) * winded(who) + ([who.clock + healing] if healing else [])


def fall_due(who: Character) -> None:
    for at, metal in body.banes_carried(who)[:1]:
        if at == who.clock:
            who.emit(messages.BURNS, metal=metal)
    if winded(who) and resting.short_rest_ends(who):
        who.update_sheet(tired=0)
    if (
        who.data.resting_since is not None
        and _until_healing(who) == DAY
        and resting.time_rested(who) > who.sheet.mended
    ):
        with vitality.announced(who):
            body.set_health(who, body.health(who) + HEALTH_PER_DAY.of(who.game))
            who.update_sheet(mended=resting.time_rested(who))
