"""Whom someone may attack; unarmed strikes, reactions and dodging."""

from msgspec.structs import replace

from tracker.api import (
    Action,
    Actor,
    Affliction,
    Aim,
    Check,
    Condition,
    DamageRoll,
    ReadyAttack,
    Refusal,
    actions,
    attacks,
    conditions,
)
from tracker.rules.fifth import d20, messages, stats
from tracker.rules.fifth.damage import KNOCK_OUT
from tracker.rules.fifth.sheet import Character, plays


def spare_charmer(target: Actor, who: Actor) -> None:
    charm = conditions.find(who, "charmed") if who.data.conditions else None
    if charm and charm.source == target.id and plays(who):
        who.tx.forbid(f"{who} is charmed by {target}, and cannot attack them.")


def attack_check(aim: Aim[Character]) -> Check:
    who, target, extras = aim.who, aim.target, aim.extras
    if who.data.conditions and not plays(target):
        spare_charmer(target, who)
    if target.data.conditions and plays(target) and conditions.find(target, "total-cover"):
        who.tx.forbid(f"{target} has total cover, and cannot be attacked.")
    if "near" in extras and "far" in extras:
        raise Refusal("Give near or far, not both.")
    if KNOCK_OUT in extras and aim.action and aim.action.ranged:
        who.tx.forbid("Only a melee attack knocks someone out.")
    return d20.attack(aim)


def unarmed_strike(who: Character) -> Action:
    strength = stats.modifier(who, "str")
    damage = DamageRoll(str(max(0, 1 + strength)), "bludgeoning")
    return Action("unarmed-strike", strength + stats.proficiency_bonus(who), (damage,))


def own_attack(aim: Aim[Character]) -> ReadyAttack:
    """An unarmed strike; or with `dealt=`, whatever the player attacks with, at the same bonus."""
    strike = unarmed_strike(aim.who)
    if aim.who.sheet.is_lair:
        raise Refusal(f"{aim.who} has nothing to `attack` with; `action` gives it something.")
    if aim.using and not strike.name.startswith(aim.using.lower()):
        actions.named(aim.who, aim.using)
    return attacks.ready(replace(aim, action=strike if aim.dealt is None else Action("attack", strike.hit)))


def opportunity_attack(who: Character) -> Action:
    """One melee attack, and never the whole routine."""
    ready = [*actions.usual_attack(who), *(one for one in who.data.actions if not actions.limit(one))]
    return next((one for one in ready if one.hit is not None and not one.ranged), unarmed_strike(who))


def react(who: Character) -> None:
    attacks.begin(who)
    if who.sheet.reaction_spent:
        who.tx.forbid(f"{who} has had their reaction; it is back as their go starts.")
    who.update_sheet(reaction_spent=who.in_fight)
    who.emit(messages.REACTS)


def dodge(who: Character) -> None:
    attacks.begin(who)
    conditions.afflict(who, Affliction(Condition("dodging", 1, who.id, "start")))
