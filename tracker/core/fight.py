"""Rounds and goes. Everyone present gets exactly one go a round, which starts once and ends once."""

from collections.abc import Sequence

from tracker.core import abilities, conditions, order, tally, words
from tracker.core.clock import ROUND, roughly
from tracker.core.passage import pass_time
from tracker.core.refusal import Refusal
from tracker.core.table import Seat, Table
from tracker.core.text import counted, listed


def require_no_asks(table: Table) -> None:
    if asks := table.asks:
        raise Refusal(f"{table[asks[0].who]}'s {asks[0].why} is waiting; `answer` it first.")


def _require_fight(table: Table) -> None:
    if not table.game.round:
        raise Refusal("There is no fight; `start` begins one.")


def start(table: Table) -> None:
    if table.game.round:
        raise Refusal(f"The fight is already in round {table.game.round}; `end` finishes it.")
    if not table.present:
        raise Refusal("There is nobody to fight; `add` someone first.")
    left_over = [who for who in table.present if who.now.side == "foe" and who.id in table.tallies]
    tired = [who for who in table.present if who.able and (abilities.worn(who) or who.rules.winded(who))]
    table.change(round=1, reached=())
    table.tell(words.STARTED)
    if left_over:
        table.tell(words.LEFT_OVER, who=left_over)
    if tired:
        table.tell(words.NOT_RESTED, who=tired)
    tally.begin(table)
    conditions.refit(table)
    order.roll_initiative(table, table.present)
    _pass_on(table)


def next_go(table: Table, group: bool = False) -> None:
    _require_fight(table)
    require_no_asks(table)
    if not table.present:
        raise Refusal("Nobody is left in the fight; `add` someone, or `end` it.")
    first, this_round = table.up, table.game.round
    returning, told = bool(table.game.interrupted), len(table.events)
    _finish_go(table)
    while group and first and not returning and table.game.round == this_round and not table.asks:
        if table.up is None or order.kin(table.up) != order.kin(first):
            break
        # Nobody needs telling that a go being passed is up.
        table.events[told:] = [event for event in table.events[told:] if event.phrase is not words.UP]
        told = len(table.events)
        _finish_go(table)


def _finish_go(table: Table) -> None:
    if table.up:
        _end_go(table.up)
    _pass_on(table)


def hold(table: Table) -> None:
    _require_fight(table)
    require_no_asks(table)
    who = table.up
    if who is None:
        raise Refusal("Nobody is up, so nobody can hold.")
    abilities.require_able(who)
    who.change(holding=True)
    who.tell(words.HOLDS)
    _pass_on(table)


def act(who: Seat) -> None:
    table = who.table
    _require_fight(table)
    if not who.now.holding:
        holders = [str(other) for other in table.present if other.now.holding]
        raise Refusal(
            f"{who} is not holding a go; " + (f"try {listed(holders, 'or')}." if holders else "nobody is.")
        )
    abilities.require_able(who)
    if table.game.turn is not None:
        table.change(interrupted=(*table.game.interrupted, table.game.turn))
    who.change(holding=False)
    table.change(turn=who.id)
    who.tell(words.ACTS)


def end(table: Table) -> None:
    _require_fight(table)
    require_no_asks(table)
    for who in table.present:
        close_go(who)
    pass_time(table, ROUND.of(table.game))
    tally.observe(table)
    table.tell(words.ENDED, rounds=counted(table.game.round, "round"))
    table.change(round=0, turn=None, reached=(), last_rounds=table.game.round, calm_since=table.game.clock)
    for who in table.everyone:
        if who.now.went or who.now.streak:
            who.change(went=0, late=False, streak=None)
    order.forget_rolls(table)
    conditions.refit(table)
    for who in table.everyone:
        _tell_story(who)


def _tell_story(who: Seat) -> None:
    counts = who.table.tallies.get(who.id)
    if counts is None:
        return
    needed = None if who.now.side == "foe" else abilities.rest_needed(who)
    parts = [
        counts.taken and f"took {counts.taken}",
        counts.dealt and f"dealt {counts.dealt}",
        counts.fell and f"fell in round {counts.fell}",
        counts.spent and f"spent {tally.spending(counts)}",
        needed and f"needs {roughly(who.game, needed)} of rest",
    ]
    if story := "; ".join(str(part) for part in parts if part):
        who.tell(words.RECAP, story=story)


def close_go(who: Seat, for_good: bool = False) -> None:
    """Ends a go that is under way, held or interrupted, without passing it on."""
    game = who.game
    if who.id == game.turn or who.id in game.interrupted or who.now.holding:
        who.table.change(interrupted=tuple(number for number in game.interrupted if number != who.id))
        _end_go(who, for_good)


def withdraw(table: Table, leavers: Sequence[Seat], for_good: bool) -> None:
    """Takes people out of the order, passing the go on if it was one of theirs."""
    was_up = table.up in leavers
    for who in leavers:
        close_go(who, for_good)
    tally.observe(table)
    for hidden in (False, True):
        if alike := [who for who in leavers if who.now.hidden == hidden]:
            table.tell(words.REMOVED if for_good else words.LEFT, who=alike)
    for who in leavers:
        if for_good:
            table.drop(who)
        else:
            who.change(present=False)
    conditions.refit(table)
    if was_up:
        _pass_on(table)


def _pass_on(table: Table) -> None:
    table.change(turn=None)
    while table.game.interrupted:
        *earlier, number = table.game.interrupted
        table.change(interrupted=tuple(earlier), turn=number)
        if order.stops_at(table[number]):
            table[number].tell(words.RESUMES)
            return
        _end_go(table[number])
    if not table.present:
        return
    goes_left = len(table.present)
    while goes_left > 0 or any(map(order.stops_at, table.present)):
        who = _first_waiting(table)
        if who is None:
            _turn_round(table)
            continue
        if order.stops_at(who):
            who.tell(words.UP)
        _start_go(who)
        if order.stops_at(who):
            return
        _end_go(who)
        goes_left -= 1
    table.tell(words.NOBODY_UP)


def _first_waiting(table: Table) -> Seat | None:
    this_round, records = table.game.round, table.combatants
    for who in table.everyone:
        if records[who.id].went < this_round and records[who.id].present:
            return who
    return None


def _turn_round(table: Table) -> None:
    for who in table.present:
        if who.now.holding:
            who.tell(words.LAPSES)
            _end_go(who)
    table.settle()
    pass_time(table, ROUND.of(table.game))
    table.change(round=table.game.round + 1, reached=())
    table.tell(words.ROUND, number=table.game.round)
    order.roll_initiative(table, table.present)


def _start_go(who: Seat) -> None:
    who.table.change(turn=who.id, reached=max(who.game.reached, who.rank))
    who.change(went=who.game.round, late=False)
    conditions.count_go(who, "start")
    who.rules.go_starts(who)


def _end_go(who: Seat, for_good: bool = False) -> None:
    if who.now.holding:
        who.change(holding=False)
    if who.game.turn == who.id:
        who.table.change(turn=None)
    if not for_good:
        who.rules.go_ends(who)
    conditions.count_go(who, "end")
