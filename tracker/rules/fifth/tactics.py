"""What the forecast may do for a creature of the fifth edition."""

from collections.abc import Iterator

from tracker.api import Actor, Tactics, abilities, actions, effects, format_names, quoted
from tracker.rules.fifth import legendary
from tracker.rules.fifth.dying import TO_DECIDE
from tracker.rules.fifth.legendary import LEGENDARY
from tracker.rules.fifth.legendary_resistance import RESISTANCE
from tracker.rules.fifth.sheet import Character, plays


def _tend(helper: Actor, dying: Character) -> str:
    if plays(helper):
        return f"tend {format_names([helper])} {format_names([dying])}"
    return f"stabilize {format_names([dying])}"


def _legendary(who: Character, enemy: Actor) -> str:
    name = format_names([who])
    if who.sheet.failed_save and abilities.left(who, RESISTANCE):
        return f"resist {name}"
    if LEGENDARY not in who.data.uses or not any(legendary.offers(who)):
        return ""
    worth = {
        action.name: effects.mean_damage(action.damage, enemy) / cost
        for listed_name, cost in who.sheet.legendary_actions.items()
        if (action := actions.find(who, listed_name)) and actions.is_ready(who, action)
        if cost <= legendary.left(who)
    }
    best = max(worth, key=worth.__getitem__, default="")
    return f"legendary {name} {quoted(best)} {format_names([enemy])}" if worth.get(best) else ""


def _blind_spots(who: Character) -> Iterator[str]:
    if not (who.data.actions or who.sheet.is_lair):
        yield "no actions, so only unarmed strikes"
    if any(who.sheet.slots):
        yield "no spells cast here, unless they are actions"


TACTICS = Tactics(
    aid=_tend,
    aid_waits=lambda dying: dying.sheet.failures < TO_DECIDE - 1,
    reacts=lambda who: LEGENDARY in who.data.uses or RESISTANCE in who.data.uses,
    reaction=_legendary,
    plays=frozenset([LEGENDARY, RESISTANCE]),
    is_scenery=lambda who: who.sheet.is_lair,
    blind_spots=_blind_spots,
)
