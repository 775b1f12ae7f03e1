"""Fleshshaping: an hour's killing, for permanent health."""

from tracker.api import HOUR, WEEK, Refusal, Task, abilities, roughly
from tracker.rules.blows import hands
from tracker.rules.dominion import body, messages, treatments, vitality
from tracker.rules.dominion.sheet import Character

NAME = "fleshshaping"
HUMAN_MOST = 15


def begin(who: Character, victim: Character, heir: Character, betrayal: bool) -> None:
    abilities.require(who, NAME)
    last = who.sheet.fleshshaped_at
    if last is not None and who.clock < last + WEEK.of(who.game):
        wait = roughly(who.game, last + WEEK.of(who.game) - who.clock)
        who.tx.forbid(f"Fleshshaping works once a week; {who} must wait {wait}.")
    if victim in (who, heir):
        raise Refusal("The victim can be neither the shaper nor the one who gains.")
    if not is_conscious(victim):
        raise Refusal(f"Fleshshaping takes a conscious victim, and {victim} is not.")
    treatments.require_patients([heir])
    treatments.begin(who, Task(NAME, (victim.id,), who.clock, HOUR, heir.id, amount=1 + betrayal), "an hour")


def is_conscious(victim: Character) -> bool:
    return (
        treatments.is_dominion(victim) and victim.state in ("ok", "helpless") and not hands.is_asleep(victim)
    )


def finish(who: Character, victim: Character) -> None:
    task = who.data.task
    assert task is not None and task.partner is not None
    heir = who.tx[task.partner]
    parts = (body.fatigue(victim), hands.strength(victim), body.health(victim) - victim.sheet.received)
    earned = (sum(parts) + 5) // 10 * task.amount
    gain = max(0, min(earned, HUMAN_MOST - body.max_health(heir)))
    who.update(task=None)
    who.update_sheet(fleshshaped_at=who.clock)
    vitality.kill(victim)
    with vitality.announced(heir):
        heir.update_sheet(base_health=heir.sheet.base_health + gain)
        working = "{} fatigue + {} strength + {} health, ÷ 10".format(*parts)
        working += (", × 2" if task.amount > 1 else "") + (
            f"; {HUMAN_MOST} is the most" if gain < earned else ""
        )
        heir.emit(messages.SHAPED, gain=gain, working=working, maximum=body.max_health(heir))
