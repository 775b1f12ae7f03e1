"""The verb of a rolled attack."""

from typing import Any

from tracker.api import MOD, NAME, SITUATION, Actor, Transaction, VerbGroup, key, one, one_of, whole
from tracker.rules.blows import strike
from tracker.rules.blows.call import Boosts
from tracker.rules.blows.defences import Answer
from tracker.rules.blows.params import ANSWERS, BOOSTS, WITH
from tracker.rules.empress import attacks
from tracker.rules.empress.sheet import EMPRESS

verb = VerbGroup("Rolled attacks")


@verb(
    "attack Ann Orc maneuver=trip",
    "Empress: a d20 against Hit Class, and on a hit a strike with the Power Modifier.",
    one(rules=EMPRESS, spelled="attacker"),
    one("target"),
    WITH,
    *BOOSTS,
    key(
        "maneuver",
        NAME,
        "-2 to hit; Reflexes avoids its effect",
        default="",
        suggest=lambda _: attacks.MANEUVERS,
    ),
    key("injure", one_of("injury", attacks.CALLED_INJURIES), "A called injury: -2 or -4 to hit", default=""),
    key("face", whole(1, 20), "The d20, if a player threw it", default=0),
    MOD,
    SITUATION._replace(help="rear is +2, blind is -6; or one that a perk applies in"),
    *ANSWERS,
)
def attack(
    tx: Transaction,
    who: Actor,
    target: Actor,
    weapon: str | None,
    surprise: bool,
    defend: str | None,
    intercept: Actor | None,
    maneuver: str,
    injure: str,
    mod: int,
    situation: str,
    face: int,
    **boosts: Any,
) -> None:
    blow = strike.aim(who, target, weapon, Boosts(**boosts), Answer(defend, intercept, surprise))
    attacks.attack(blow, attacks.Approach(maneuver, injure, mod, situation, face))
