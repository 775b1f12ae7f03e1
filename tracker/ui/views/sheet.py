"""The panels beside the order: one combatant's sheet, and their conditions and abilities."""

from collections.abc import Iterator

from tracker.core import abilities, conditions, resting
from tracker.core.clock import brief, roughly
from tracker.core.display import Line, pips
from tracker.core.text import listed, spaced
from tracker.core.transaction import Actor, Transaction
from tracker.ui.views.bars import health_tone, points_bar
from tracker.ui.views.text import joined, unbroken, width_of

_NEVER = float("inf")
_ELSEWHERE = 40
"""In a larger game the others' timers are left to their own rows, to keep each key quick."""


def summary(who: Actor, width: int) -> list[Line]:
    data, points = who.data, who.rules.points(who)
    label = who.rules.view.points_name
    if points.current is None:
        first: Line = [
            (f"Keeps own {label}", "dim"),
            (f" · took {points.taken}" if points.taken else "", "plain"),
        ]
    else:
        figure = f"{points.current}/{points.maximum} "
        room = max(0, min(24, width - len(label) - len(figure) - 1))
        first = [(f"{label} ", "dim"), (figure, health_tone(points)), *points_bar(points, room)]
    headline, *others = who.rules.view.summary(who)
    morale: Line = [("Morale ", "dim"), (str(data.morale), "plain")] if data.morale else []
    remarks: list[Line] = [[(data.attacks, "plain")], morale, [(data.notes, "accent")]]
    return [first, headline, *filter(width_of, remarks), *others]


def _treatments(who: Actor) -> Iterator[Line]:
    for doer, task in resting.busy(who.tx):
        if doer is who or who.id in task.targets:
            others = listed([str(other) for number in task.targets if (other := who.tx.find(number))])
            left = resting.time_left(doer, task)
            time = f"{brief(task.seconds)} of rest" if left is None else f"{brief(left)} left"
            yield [
                (f"{spaced(task.name)} {f'on {others}' if doer is who else f'by {doer}'}: ", "accent"),
                (unbroken(time), "strong"),
            ]


def _timers(who: Actor) -> list[tuple[float, str, str]]:
    """When, what, and how soon in words."""
    coming = list(who.rules.view.timers(who))
    timers: list[tuple[float, str, str]] = [
        (at, what, f"in {unbroken(roughly(who.game, at - who.clock))}") for at, what in coming
    ]
    for held in who.data.conditions:
        at, ending = conditions.ending(who, held)
        timers.append(
            (_NEVER if at is None else at, held.name + (f" ({held.note})" if held.note else ""), ending)
        )
    untimed = (spaced(name) for name in who.rules.ailments(who))
    return timers + [
        (_NEVER, name, "") for name in untimed if not any(what.startswith(name) for _, what in coming)
    ]


def status(who: Actor) -> list[Line]:
    data = who.data
    lines = list(_treatments(who))
    lines += ([(what, "warn"), (f" {when}", "dim")] for _, what, when in sorted(_timers(who)))
    uses: list[Line] = [
        [
            (
                unbroken(f"{spaced(name)} {pips(abilities.left(who, name), maximum)}"),
                "plain" if abilities.left(who, name) else "dim",
            )
        ]
        for name, maximum in data.uses.items()
    ]
    notes = (rules.use_note(who, name) for name in data.uses for rules in who.rules.family)
    uses += ([(unbroken(note), "dim")] for note in dict.fromkeys(notes) if note)
    always = ", ".join(
        spaced(name) + (f"\xa0×{count}" if count > 1 else "") for name, count in data.abilities.items()
    )
    last: list[Line] = [joined(uses), [(always, "dim")] if always else []]
    return [*lines, *filter(None, last)]


def elsewhere(tx: Transaction, but: Actor) -> list[Line]:
    """What is coming for everyone else, soonest first."""
    others = (
        [who for who in tx.everyone if who is not but and not who.dead]
        if len(tx.combatants) <= _ELSEWHERE
        else []
    )
    timers = sorted(
        (at, str(who), what, when) for who in others for at, what, when in _timers(who) if at != _NEVER
    )
    return [[(f"{name}: ", "plain"), (f"{what} {when}", "dim")] for _, name, what, when in timers]
