"""What every treatment shares: it runs on the clock, can be interrupted, and may hold a death count."""

from collections.abc import Sequence

from tracker.core import harm, resting
from tracker.core.refusal import Refusal
from tracker.core.state import Task
from tracker.core.table import Seat, Table
from tracker.core.text import spaced
from tracker.rules.blows import hands
from tracker.rules.dominion import body, words
from tracker.rules.dominion.sheet import DominionSheet

HOLD_THE_COUNT = ("first-aid", "empathic-healing")
ASSISTING = "assisting"


def is_dominion(who: Seat) -> bool:
    return isinstance(who.sheet, DominionSheet)


def begin(healer: Seat, task: Task, length: str) -> None:
    hands.require_awake(healer)
    patients = [healer.table[number] for number in task.targets]
    require_patients(patients)
    resting.stop_task(healer, f"{spaced(task.name)} begins")
    if not task.restful:
        resting.break_rest(healer)
    healer.change(task=task, streak=None)
    healer.tell(words.BEGINS, treatment=spaced(task.name), patients=patients, length=length)


def require_patients(patients: Sequence[Seat]) -> None:
    for patient in patients:
        if patient.dead or not patient.now.present:
            why = "is dead, and past any treatment" if patient.dead else "has left; `join` brings them back"
            raise Refusal(f"{patient} {why}.")


def require_untended(healer: Seat, patient: Seat, name: str) -> None:
    for other, task in resting.busy(healer.table):
        if other is not healer and task.name == name and patient.id in task.targets:
            raise Refusal(f"{other} is already giving {patient} {spaced(name)}; `stop` that first.")


def is_whole(patient: Seat) -> bool:
    points = patient.rules.points(patient)
    return not points.taken if points.now is None else points.now == points.most


def receive(patient: Seat, points: int, treatment: str) -> None:
    """Health from a treatment is only borrowed: an empath cannot pass it on."""
    before = body.health(patient) if is_dominion(patient) else None
    harm.heal(patient, points, spaced(treatment))
    if before is not None:
        gained = max(0, body.health(patient)) - max(0, before)
        patient.write(received=patient.sheet.received + gained)


def hold_death_counts(table: Table) -> None:
    held = {
        number for _, task in resting.busy(table) if task.name in HOLD_THE_COUNT for number in task.targets
    }
    for now in list(table.combatants.values()):
        sheet = now.sheet
        if not isinstance(sheet, DominionSheet):
            continue
        if sheet.dies_at is not None and now.id in held:
            table[now.id].write(dies_at=None, count_held=sheet.dies_at - table.game.clock)
        elif sheet.count_held is not None and now.id not in held:
            table[now.id].write(dies_at=table.game.clock + sheet.count_held, count_held=None)
