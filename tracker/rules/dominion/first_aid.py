"""First aid: a minute's work to bring someone from -1 to 0, or to counter a quick poison."""

from tracker.api import MINUTE, Actor, Condition, Refusal, Task, abilities, brief, conditions
from tracker.rules.dominion import empathy, messages, treatments, vitality
from tracker.rules.dominion.recovery import POISONS


def begin(healer: Actor, patient: Actor) -> None:
    abilities.require(healer, "first-aid")
    if not treatments.is_dominion(patient):
        raise Refusal(f"First aid is for someone at -1 health; for {patient}'s sheet, use `stabilize`.")
    if patient.state != "dying":
        raise Refusal(f"First aid is for someone dying at -1 health, and {patient} is {patient.state}.")
    treatments.require_untended(healer, patient, "first-aid")
    treatments.begin(
        healer, Task("first-aid", (patient.id,), healer.clock, MINUTE), "a minute, holding the death count"
    )


def poison(victim: Actor, seconds: int) -> None:
    if not seconds:
        raise Refusal("A quick poison runs for at least a second.")
    conditions.put(victim, Condition("quick-poison", ends_at=victim.clock + seconds))
    victim.emit(messages.QUICK_POISON, time=brief(seconds))


def begin_on_poison(healer: Actor, patient: Actor) -> None:
    if not healer.owns("first-aid"):
        if not empathy.level(healer):
            raise Refusal(f"Treating poison takes first aid or empathic healing; {healer} has neither.")
        empathy.require_another(healer, patient)
    if not is_poisoned(patient):
        raise Refusal(f"{patient} is not poisoned.")
    treatments.begin(healer, Task("poison-treatment", (patient.id,), healer.clock, MINUTE), "a minute")


def is_poisoned(patient: Actor) -> bool:
    return any(conditions.find(patient, name) for name in POISONS)


def finish(healer: Actor, patient: Actor) -> None:
    healer.update(task=None)
    healer.emit(messages.FINISHES, treatment="first aid", patient=patient)
    vitality.stabilize(patient)


def finish_on_poison(healer: Actor, patient: Actor) -> None:
    healer.update(task=None)
    healer.emit(messages.FINISHES, treatment="poison treatment", patient=patient)
    for name in POISONS:
        conditions.end(patient, name)
