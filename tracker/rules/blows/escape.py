"""Slipping away, and being trailed."""

from tracker.core import abilities, conditions, resting
from tracker.core.clock import MINUTE
from tracker.core.refusal import Refusal
from tracker.core.sheet import Timed
from tracker.core.state import Task
from tracker.core.table import Seat, Table
from tracker.rules.blows import hands, tangles, words

ESCAPE_SECONDS = 5 * MINUTE


def escape(who: Seat) -> None:
    hands.require_awake(who)
    abilities.require(who, "escape")
    hands.require_no_metal(who, "escape")
    tangles.require_free(who)
    abilities.spend(who, "escape")
    conditions.give(who, "escaping", ESCAPE_SECONDS)


def trail(who: Seat, target: Seat) -> None:
    hands.begin_act(who, target)
    abilities.require(who, "trail")
    if not conditions.find(target, "escaping"):
        raise Refusal(f"{target} is not escaping, so there is no trail to follow.")
    who.change(task=Task("trail", (target.id,), who.clock, MINUTE))
    who.tell(words.TRAILS, target=target)


def _due(who: Seat) -> list[int]:
    task = who.now.task
    return [task.began + task.seconds] if task and task.name == "trail" else []


def _fall_due(who: Seat) -> None:
    task = who.now.task
    if task and any(moment <= who.clock for moment in _due(who)):
        target = who.table[task.targets[0]]
        who.change(task=None)
        who.tell(words.FINDS, target=target)
        conditions.end(target, "escaping")


def _settle(table: Table) -> None:
    for who, task in resting.busy(table):
        if task.name == "trail":
            target = table.find(task.targets[0])
            if hands.is_down(who):
                resting.stop_task(who, "they are down")
            elif not (target and conditions.find(target, "escaping")):
                resting.stop_task(who, "there is nothing to follow")


TIMED: Timed = Timed(due=_due, fall_due=_fall_due, settle=_settle)
