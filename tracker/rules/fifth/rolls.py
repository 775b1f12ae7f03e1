"""Which roll a save calls for, what it is called, and what follows from it."""

from tracker.api import Check, Result, Save, saves, spaced
from tracker.rules.fifth import concentration, d20, dying, first_aid, initiative, legendary_resistance
from tracker.rules.fifth.causes import AbilityCheck, DeathSave, Initiative, KeepConcentrating, Tending
from tracker.rules.fifth.sheet import Character


def check(who: Character, save: Save) -> Check:
    match save.cause:
        case DeathSave():
            return d20.death_save(who, save)
        case Initiative():
            return d20.initiative(who)
        case AbilityCheck() | Tending():
            return d20.ability_check(who, save)
    return d20.saving_throw(who, save)


def label(save: Save) -> str:
    match save.cause:
        case DeathSave():
            return "death save"
        case KeepConcentrating(spell=spell):
            return f"{{save}} to keep up {spaced(spell)}"
        case AbilityCheck() | Tending():
            return f"{spaced(save.kind).capitalize()} check"
    return "initiative"


def settle(who: Character, save: Save, result: Result) -> bool:
    """Returns False for a save that the core can play by itself."""
    match save.cause:
        case DeathSave():
            dying.after_save(who, save, result)
        case Initiative():
            initiative.answered(who, result)
        case AbilityCheck():
            saves.announce(who, save, result, "Success" if result.passed else "Failure")
        case Tending(patient=number):
            saves.announce(who, save, result, "Success" if result.passed else "Failure")
            patient = who.tx.find(number)
            if result.passed and patient:
                first_aid.succeed(patient)
        case _ if legendary_resistance.could_turn(who, result):
            legendary_resistance.fail(who, save, result)
        case KeepConcentrating():
            saves.announce(who, save, result)
            concentration.after_save(who, result)
        case _:
            return False
    return True
