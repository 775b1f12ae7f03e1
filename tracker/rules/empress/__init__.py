"""Empress: hit points below zero, death saves, healing, perils and characters."""

from tracker.core.ruleset import CharacterBuilder, ClockRule, Ruleset
from tracker.rules.empress import (
    afflictions,
    ailments,
    attacks,
    damage,
    display,
    dying,
    fatigue,
    healing,
    injuries,
    insanity,
    keys,
    losses,
    perks,
    saves,
    stats,
    stress,
    vitality,
)
from tracker.rules.empress.options import OPTIONS
from tracker.rules.empress.sheet import Character, EmpressSheet

# `attacks`, `fatigue` and `stress` are loaded here because they settle saves that a stored game may hold.
__all__ = ["EMPRESS", "EmpressSheet", "attacks", "fatigue", "stress"]

# What comes back does so before what bites at the same instant.
_ON_THE_CLOCK = (healing, injuries, losses, ailments, insanity, dying)


def _due(who: Character) -> list[int]:
    return [] if who.dead else [moment for topic in _ON_THE_CLOCK for moment in topic.due(who)]


def _fall_due(who: Character) -> None:
    for topic in _ON_THE_CLOCK:
        if not who.dead:
            topic.fall_due(who)


def _builder() -> CharacterBuilder[EmpressSheet]:
    from tracker.rules.empress.characters import BUILDER

    return BUILDER


EMPRESS = Ruleset[EmpressSheet](
    name="empress",
    record=EmpressSheet,
    keys=keys.KEYS,
    options=OPTIONS,
    conditions=("out-of-control",),
    coin="sp",
    create=keys.create,
    edit=keys.edit,
    recompute=vitality.recompute,
    to_fields=keys.to_fields,
    state=lambda who: who.sheet.state,
    able=lambda who: who.sheet.state == "ok" or bool(who.sheet.fighting_on),
    dying=lambda who: who.sheet.state == "critical",
    untreated=lambda who: who.sheet.state == "critical",
    points=display.points,
    rest_needed=healing.rest_needed,
    winded=lambda who: healing.first_heal(who) > 0,
    initiative=stats.initiative,
    harm=damage.hurt,
    heal=damage.heal,
    knock_out=damage.knock_out,
    stabilize=dying.stabilize,
    kill=damage.kill,
    revive=damage.revive,
    ailments=afflictions.shown,
    curable=afflictions.curable,
    cure=afflictions.cure,
    save=saves.against,
    situations=perks.situations,
    prompts=saves.prompts,
    answer=saves.answer,
    go_starts=dying.go_starts,
    go_ends=dying.go_ends,
    rest_starts=dying.rest_starts,
    timed=ClockRule(due=_due, fall_due=_fall_due),
    display=display.DISPLAY,
    builder=_builder,
)
