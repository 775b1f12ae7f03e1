"""Verbs of Empress's saving throws."""

from tracker.api import (
    MOD,
    SITUATION,
    Actor,
    Transaction,
    VerbGroup,
    flag,
    saves,
    who,
)
from tracker.rules.empress import dying
from tracker.rules.empress.sheet import EMPRESS

verb = VerbGroup("Fighting on, and ambushes")


@verb(
    "fight-on Bo",
    "Lets someone incapacitated go on acting, by a Will save at -4 or by the perk relentless.",
    who(EMPRESS),
    flag("will", "Use Will even if relentless"),
)
def fight_on(tx: Transaction, who: list[Actor], will: bool) -> None:
    for fighter in who:
        dying.fight_on(fighter, will)


@verb("stand-down Bo", "Stops fighting on.", who(EMPRESS))
def stand_down(tx: Transaction, who: list[Actor]) -> None:
    for fighter in who:
        dying.stand_down(fighter)


@verb(
    "ambush party",
    "Surprises for a round each who fails a Wits save.",
    who(),
    MOD,
    SITUATION,
    aliases=("surprise",),
)
def ambush(tx: Transaction, who: list[Actor], mod: int, situation: str) -> None:
    saves.ambush(who, mod, situation)
