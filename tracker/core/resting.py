"""Who is resting, since when, and what breaks a rest or a task."""

from tracker.core import words
from tracker.core.clock import TURN, next_multiple, on_multiple
from tracker.core.state import Task
from tracker.core.table import Seat, Table
from tracker.core.text import spaced

SHORT_REST = TURN


def time_rested(who: Seat) -> int:
    """Seconds of rest in their whole life: a clock that runs only while they rest."""
    since = who.now.resting_since
    return who.now.rested + (0 if since is None else who.clock - since)


def break_rest(who: Seat) -> None:
    if who.now.resting_since is not None:
        who.change(rested=time_rested(who), resting_since=None)


def update(who: Seat) -> None:
    """Starts or breaks a rest, as time is about to pass."""
    task = who.now.task
    if who.id in who.table.resting and (task is None or task.restful) and not who.rules.dying(who):
        if who.now.resting_since is None:
            who.change(resting_since=who.clock)
    else:
        break_rest(who)


def next_short_rest(who: Seat) -> list[int]:
    """When the ten minutes now under way will be over, if they are resting."""
    since = who.now.resting_since
    return [] if since is None else [next_multiple(since, SHORT_REST, who.clock)]


def short_rest_ends(who: Seat) -> bool:
    since = who.now.resting_since
    return since is not None and on_multiple(since, SHORT_REST, who.clock)


def stop_task(who: Seat, why: str) -> None:
    if task := who.now.task:
        who.change(task=None)
        who.tell(words.INTERRUPTED, task=spaced(task.name), why=why)


def interrupt(who: Seat, why: str) -> None:
    break_rest(who)
    stop_task(who, why)


def busy(table: Table) -> list[tuple[Seat, Task]]:
    """Everyone at a task, in the order."""
    found = [(table[now.id], now.task) for now in table.combatants.values() if now.task]
    return sorted(found, key=lambda pair: pair[0].rank)


def time_left(who: Seat, task: Task) -> int | None:
    """None while it waits for something, as chirurgery does for rest."""
    moments = [moment for timed in who.table.rulebook.shared for moment in timed.due(who)]
    return max(moments) - who.clock + (task.steps - task.done - 1) * task.seconds if moments else None
