"""Everything lasting that a sheet suffers, as one list: what shows as a condition, and what `cure` ends."""

from tracker.api import spaced
from tracker.rules.empress import ailments, attributes, injuries, insanity, losses, vitality
from tracker.rules.empress.sheet import Character


def shown(who: Character) -> list[str]:
    names = [*(ailment.name for ailment in who.sheet.ailments), *insanity.showing(who)]
    if injuries.has(who, "broken-back"):
        names.append("prone")
    if attributes.unburdened(who, "charisma") <= 0:
        names.append("outcast")
    return names


def curable(who: Character) -> list[str]:
    sheet = who.sheet
    names = [held.name for holders in (sheet.ailments, sheet.injuries, sheet.insanities) for held in holders]
    return list(dict.fromkeys([*names, *(["mindless"] if vitality.lost_faculties(who) else [])]))


def cure(who: Character, name: str) -> None:
    for ailment in who.sheet.ailments:
        if ailment.name == name:
            ailments.end(who, ailment)
    if injuries.has(who, name):
        injuries.mend(who, [injury for injury in who.sheet.injuries if injury.name == name])
    if insanity.has(who, name):
        insanity.end(who, name)
    if name == "mindless" and vitality.lost_faculties(who):
        losses.treat_mind(who)


def catch_up(who: Character) -> None:
    """Ends what ran out while they lay dead."""
    injuries.fall_due(who)
    losses.end_boosts(who)
    ailments.expire(who)


def lasting(who: Character) -> list[tuple[str, str]]:
    """Each injury and insanity, with what it does."""
    return [
        *((injuries.label(one.name, one.detail), injuries.ALL[one.name].about) for one in who.sheet.injuries),
        *((spaced(one.name), insanity.INSANITIES[one.name].about) for one in who.sheet.insanities),
    ]
