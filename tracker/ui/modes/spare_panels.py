"""What a large screen shows in the room that is left over."""

from collections.abc import Hashable

from tracker.core import actions, order
from tracker.core.display import Line
from tracker.core.text import spaced
from tracker.core.transaction import Actor
from tracker.reports import recap
from tracker.ui.router import Router
from tracker.ui.views.pane import Pane
from tracker.ui.views.text import in_columns

_MOST_ROWS = 24

_rows: dict[int, tuple[object, tuple[dict[str, str], str]]] = {}


def _numbers(who: Actor) -> tuple[dict[str, str], str]:
    """Their saves, and their usual attack. They are kept, since a command changes few rows."""
    depends_on = (who.data, who.clock, who.game.options)
    if who.id not in _rows or _rows[who.id][0] != depends_on:
        view = who.rules.view
        usual = [
            f"{spaced(one.name)} {actions.described(one)}" for one in dict.fromkeys(actions.usual_attack(who))
        ]
        own = [f"{name} {', '.join(filter(None, numbers))}" for name, *numbers in view.attacks(who)]
        attack = " · ".join(usual or own) or who.data.attacks
        _rows[who.id] = depends_on, (dict(view.saves(who)), attack)
    return _rows[who.id][1]


def _left_out(count: int) -> list[Line]:
    return [[(f"… and {count} more", "dim")]] if count > 0 else []


def at_a_glance(router: Router, width: int) -> Pane:
    """Everyone's saves and usual attack, the party first. Copies that are alike share a line."""
    living = [who for who in router.tx.present if not who.dead]
    groups: dict[Hashable, list[Actor]] = {}
    looked_at = sorted(living, key=lambda who: who.data.side == "foe")[: 2 * _MOST_ROWS]
    for who in looked_at:
        saves, attack = _numbers(who)
        groups.setdefault((order.kin(who), *saves.values(), attack), []).append(who)
    kinds = list(dict.fromkeys(kind for who, *_ in groups.values() for kind in _numbers(who)[0]))
    rows: list[list[Line]] = [[[(head, "dim")] for head in ("", *kinds, "Attack")]]
    for who, *others in groups.values():
        saves, attack = _numbers(who)
        name = f"{order.split_number(str(who))[0]} ×{len(others) + 1}" if others else str(who)
        faces: list[Line] = [[(f"{saves.get(kind, ''):>{len(kind)}}", "plain")] for kind in kinds]
        rows.append([[(name, who.data.side)], *faces, [(attack, "plain")]])
    names = dict.fromkeys(who.rules.view.saves_name.lower() for who in looked_at if _numbers(who)[0])
    lines = in_columns(rows, width, wrap=False) + _left_out(len(living) - len(looked_at))
    return Pane(
        lines, " · ".join(["At a glance", *names]), keys=[None, *(who.id for who, *_ in groups.values())]
    )


def so_far(router: Router, width: int) -> Pane:
    """The recap, as it stands."""
    tx = router.tx
    tallies = sorted(tx.tallies.values(), key=lambda counts: counts.side == "foe")
    rows: list[list[Line]] = [[[(head, "dim")] for head in ("", "Over the fight", "Took", "Dealt", "")]]
    for counts in tallies[:_MOST_ROWS]:
        rows.append(
            [
                [(counts.name, counts.side)],
                [(recap.sparkline(counts, tx.game.beat), counts.side)],
                [(f"{counts.taken or '–':>4}", "plain")],
                [(f"{counts.dealt or '–':>5}", "plain")],
                [(f"fell in round {counts.fell}" if counts.fell else "", "dim")],
            ]
        )
    lines = in_columns(rows, width, wrap=False) + _left_out(len(tallies) - _MOST_ROWS)
    return Pane(lines, "This fight" if tx.game.round else "The last fight")
