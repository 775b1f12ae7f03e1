"""Empathic healing: a point a minute, paid from the healer's own health."""

from msgspec.structs import replace

from tracker.api import MINUTE, Actor, Refusal, Task, brief, resting
from tracker.rules.dominion import body, messages, treatments, vitality
from tracker.rules.dominion.sheet import Character

NAME = "empathic-healing"


def level(who: Actor) -> int:
    return max(number * bool(who.owns(f"healing-{number}")) for number in (1, 2, 3))


def cost(healer: Actor, points: int) -> int:
    return {2: points, 3: -(-points // 2)}.get(level(healer), 2 * points)


def spendable(healer: Character) -> int:
    return max(0, body.health(healer) - max(1, healer.sheet.received))


def require_another(healer: Actor, patient: Actor) -> None:
    if healer is patient:
        raise Refusal("No empath can heal themself; name someone else.")


def begin(healer: Character, patient: Actor, points: int) -> None:
    if not level(healer):
        healer.tx.forbid(f"{healer} does not have empathic healing.")
    require_another(healer, patient)
    treatments.require_patients([patient])
    if not points or treatments.is_whole(patient):
        raise Refusal(f"{patient} has no health to regain." if points else "Heal at least one point.")
    price = cost(healer, points)
    overdrawn = max(0, price - spendable(healer))
    if overdrawn:
        why = (
            f"That costs {price} health, and {healer} can give {spendable(healer)}: "
            "never borrowed health, nor the last point."
        )
        if price > body.health(healer):
            raise Refusal(why)
        healer.tx.forbid(why)
    task = Task(NAME, (patient.id,), healer.clock, MINUTE, steps=points, amount=overdrawn)
    treatments.begin(healer, task, f"{points} health in {brief(points * MINUTE)}, at a cost of {price}")


def give_point(healer: Character, patient: Actor) -> None:
    task = healer.data.task
    assert task is not None
    price, before = cost(healer, task.done + 1) - cost(healer, task.done), body.health(healer)
    if price > min(before, spendable(healer) + task.amount):  # `amount` is what the GM let them overdraw
        resting.stop_task(healer, "there is no more health to give")
        return
    treatments.receive(patient, 1, NAME)
    finished = task.done + 1 == task.steps or treatments.is_whole(patient)
    healer.update(task=None if finished else replace(task, done=task.done + 1, began=healer.clock))
    with vitality.announced(healer):
        body.set_health(healer, before - price)
        if price:
            healer.emit(messages.GIVES, cost=price, patient=patient, before=before, after=before - price)
    if finished:
        healer.emit(messages.FINISHES, treatment="empathic healing", patient=patient)
