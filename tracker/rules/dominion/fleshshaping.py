"""Fleshshaping: an hour's killing, for permanent health."""

from tracker.core import abilities
from tracker.core.clock import HOUR, WEEK, roughly
from tracker.core.refusal import Refusal
from tracker.core.state import Task
from tracker.rules.blows import hands
from tracker.rules.dominion import body, treatments, vitality, words
from tracker.rules.dominion.sheet import Character

NAME = "fleshshaping"
HUMAN_MOST = 15


def begin(who: Character, victim: Character, heir: Character, betrayal: bool) -> None:
    abilities.require(who, NAME)
    last = who.sheet.fleshshaped_at
    if last is not None and who.clock < last + WEEK.of(who.game):
        wait = roughly(who.game, last + WEEK.of(who.game) - who.clock)
        raise Refusal(f"Fleshshaping works once a week; {who} must wait {wait}.")
    if victim in (who, heir) or not is_conscious(victim):
        raise Refusal("The victim must be conscious, and be neither the shaper nor the one who gains.")
    treatments.require_patients([heir])
    treatments.begin(who, Task(NAME, (victim.id,), who.clock, HOUR, heir.id, amount=1 + betrayal), "an hour")


def is_conscious(victim: Character) -> bool:
    return victim.state in ("ok", "helpless")


def finish(who: Character, victim: Character) -> None:
    task = who.now.task
    assert task is not None and task.partner is not None
    heir = who.table[task.partner]
    parts = (body.fatigue(victim), hands.strength(victim), body.health(victim) - victim.sheet.received)
    gain = max(0, min((sum(parts) + 5) // 10 * task.amount, HUMAN_MOST - body.max_health(heir)))
    who.change(task=None)
    who.write(fleshshaped_at=who.clock)
    vitality.kill(victim)
    with vitality.announced(heir):
        heir.write(base_health=heir.sheet.base_health + gain)
        working = f"({' + '.join(map(str, parts))}) / 10" + ", × 2" * (task.amount > 1)
        heir.tell(words.SHAPED, gain=gain, working=working, most=body.max_health(heir))
