"""Verbs of Empress's saving throws."""

from tracker.commands.verb import Group, flag, key, one, who, word
from tracker.commands.verbs.common import (
    EMPRESS,
    MOD,
    SITUATION,
    those,
)
from tracker.core import harm
from tracker.core.refusal import Refusal
from tracker.core.sheet import Affliction
from tracker.core.state import Condition
from tracker.core.table import Seat, Table
from tracker.core.values import whole
from tracker.rules.empress import dying, saves
from tracker.rules.empress.causes import Plain, Save
from tracker.rules.empress.stats import SAVE

verb = Group("Saving throws")


@verb(
    "fight-on Bo",
    "Lets someone incapacitated go on acting, by a Will save at -4 or by the perk relentless.",
    who(EMPRESS),
    flag("will", "Use Will even if relentless"),
)
def fight_on(table: Table, who: list[Seat], will: bool) -> None:
    for fighter in who:
        dying.fight_on(fighter, will)


@verb("stand-down Bo", "Stops fighting on.", who(EMPRESS))
def stand_down(table: Table, who: list[Seat]) -> None:
    for fighter in who:
        dying.stand_down(fighter)


@verb(
    "save party reflexes mod=-2",
    "Rolls a saving throw for each.",
    who(EMPRESS),
    word("kind", SAVE),
    MOD,
    SITUATION,
)
def save(table: Table, who: list[Seat], kind: str, mod: int, situation: str) -> None:
    for saver in those(who, lambda one: not one.dead, "living"):
        saves.attempt(saver, Save(kind, Plain(), mod, situation))


@verb(
    "answer Bo 13",
    "Settles a waiting roll with the face that a player threw, or rolls it.",
    one(default=None),
    word("face", whole(1, 20), "The d20 as thrown; blank rolls it", default=None),
    key("roll", whole(1, 200), "Which of their waiting rolls, from the oldest", default=1),
)
def answer(table: Table, who: Seat | None, face: int | None, roll: int) -> None:
    asks = [ask for ask in table.asks if who is None or ask.who == who.id]
    if len(asks) < roll:
        raise Refusal("No such roll is waiting" + (f" for {who}." if who else "."))
    asked = table[asks[roll - 1].who]
    asked.rules.answer(asked, asks[roll - 1].serial, face)


@verb(
    "ambush party",
    "Surprises for a round each who fails a Wits save.",
    who(EMPRESS),
    MOD,
    aliases=("surprise",),
)
def ambush(table: Table, who: list[Seat], mod: int) -> None:
    for target in who:
        harm.threaten(target, Affliction(Condition("surprised", goes=1)), "wits", mod, "")
