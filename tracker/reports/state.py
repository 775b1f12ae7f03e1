"""The public JSON state. Scripts rely on it, so fields are only ever added."""

from tracker.core import abilities, conditions
from tracker.core.table import Seat, Table


def public(table: Table) -> dict[str, object]:
    game = table.game
    return {
        "round": game.round,
        "turn": table.up.now.name if table.up else None,
        "clock": game.clock,
        "pending": [{"who": str(table[ask.who]), "why": ask.why, "needs": ask.needs} for ask in table.asks],
        "dice": list(game.cup.queued),
        "combatants": [_combatant(who) for who in table.everyone],
    }


def _combatant(who: Seat) -> dict[str, object]:
    now = who.now
    return {
        "name": now.name,
        "tag": now.tag,
        "side": now.side,
        "rules": who.rules.name,
        "init": who.init,
        "init_roll": now.init_roll,
        "hidden": now.hidden,
        "minion": now.minion,
        "present": now.present,
        "holding": now.holding,
        "state": who.state,
        "conditions": conditions.names(who),
        "abilities": dict(now.abilities),
        "uses": {name: abilities.left(who, name) for name in now.uses},
        "defenses": now.defenses,
        "task": now.task.name if now.task else None,
        "money": now.money,
        "gear": {item.name: item.count for item in now.gear},
        **who.rules.display.state(who),
    }
