"""Time passing. It jumps from one due thing to the next, so a year costs only what happens in it."""

import heapq
from collections.abc import Callable

from tracker.core import abilities, conditions, limits, resting
from tracker.core.table import Seat, Table


def pass_time(table: Table, seconds: int, stop: Callable[[], str] = str) -> str:
    """Returns why it stopped early, if `stop` gave a reason at some moment."""
    end = table.game.clock + seconds
    agenda = _Agenda(table)
    handled = 0
    while table.game.clock < end:
        moment, due_now = agenda.next(end)
        table.change(clock=moment)
        for who in due_now:
            _fall_due(who)
        table.settle()
        handled += len(due_now)
        if moment < end and (why := stop()):
            return why
        if moment < end and handled > limits.DUE_PER_COMMAND:
            return "that is all that one command takes on"
    return ""


class _Agenda:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._due: dict[int, int] = {}
        self._queue: list[tuple[int, int]] = []
        self._stale = set(table.combatants)

    def next(self, end: int) -> tuple[int, list[Seat]]:
        self._refresh()
        moment, due_now = end, list[Seat]()
        while self._queue and self._queue[0][0] <= moment:
            at, number = heapq.heappop(self._queue)
            if self._due.get(number) == at:
                del self._due[number]
                self._stale.add(number)
                moment = at
                due_now.append(self._table[number])
        return moment, sorted(due_now, key=lambda who: who.rank)

    def _refresh(self) -> None:
        table = self._table
        stale = [table[number] for number in self._stale | table.touched if number in table.combatants]
        for who in stale:
            resting.update(who)
        for who in stale:
            self._due.pop(who.id, None)
            if moments := _due(who):
                self._due[who.id] = max(min(moments), who.clock + 1)
                heapq.heappush(self._queue, (self._due[who.id], who.id))
        table.touched.clear()
        # A task hangs on other people too, so it is looked at afresh each time.
        self._stale = {who.id for who in stale if who.now.task}


def _due(who: Seat) -> list[int]:
    moments = [*conditions.due(who), *abilities.due(who), *who.rules.timed.due(who)]
    return moments + [moment for timed in who.table.rulebook.shared for moment in timed.due(who)]


def _fall_due(who: Seat) -> None:
    conditions.fall_due(who)
    abilities.fall_due(who)
    who.rules.timed.fall_due(who)
    for timed in who.table.rulebook.shared:
        timed.fall_due(who)
