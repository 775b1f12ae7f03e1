"""Dominion: health and fatigue, wounds, treatments and point-buy characters."""

from tracker.core.ruleset import CharacterBuilder, ClockRule, Ruleset
from tracker.rules.dominion import body, damage, display, keys, recovery, tasks, vitality
from tracker.rules.dominion.catalog import CATALOG
from tracker.rules.dominion.options import OPTIONS
from tracker.rules.dominion.sheet import Character, DominionSheet

__all__ = ["DOMINION", "DominionSheet"]


def _due(who: Character) -> list[int]:
    return [] if who.dead else [*vitality.due(who), *recovery.due(who)]


def _fall_due(who: Character) -> None:
    for topic in (vitality, recovery):
        if not who.dead:
            topic.fall_due(who)


def _builder() -> CharacterBuilder[DominionSheet]:
    from tracker.rules.dominion.characters import BUILDER

    return BUILDER


DOMINION = Ruleset[DominionSheet](
    name="dominion",
    record=DominionSheet,
    keys=keys.KEYS,
    options=OPTIONS,
    conditions=("quick-poison",),
    coin="farthings",
    abilities=tuple(CATALOG),
    create=keys.create,
    edit=keys.edit,
    recompute=vitality.recompute,
    to_fields=keys.to_fields,
    state=lambda who: who.sheet.state,
    able=lambda who: who.sheet.state == "ok",
    dying=lambda who: who.sheet.state == "dying",
    untreated=lambda who: who.sheet.dies_at is not None,
    points=body.points,
    rest_needed=recovery.rest_needed,
    winded=recovery.winded,
    in_metal=body.in_metal,
    harm=damage.hurt,
    heal=damage.heal,
    knock_out=vitality.knock_out,
    tire=damage.tire,
    stabilize=vitality.stabilize,
    kill=vitality.kill,
    revive=vitality.revive,
    timed=ClockRule(due=_due, fall_due=_fall_due),
    for_anyone=(tasks.CLOCK_RULE,),
    display=display.DISPLAY,
    builder=_builder,
)
