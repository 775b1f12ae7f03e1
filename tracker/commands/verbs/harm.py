"""Verbs of damage, healing, and the GM's rulings on life and death."""

from collections.abc import Sequence

from tracker.commands.verb import ONE, WHO, VerbGroup, flag, key, who, word
from tracker.commands.verbs.common import (
    MOD,
    SAVE_KEY,
    SITUATION,
    save_asked,
    those,
)
from tracker.core import harm, saves
from tracker.core.dice import Dice
from tracker.core.refusal import Refusal
from tracker.core.text import listed
from tracker.core.threats import Harm
from tracker.core.transaction import Actor, Transaction
from tracker.core.values import AMOUNT

verb = VerbGroup("Damage and healing")


@verb(
    "damage Goblin 2 7",
    "Deals damage, rolled once for all.",
    who(),
    word("amount", AMOUNT),
    key("half", WHO, "These take half, rounded up", default=()),
    SAVE_KEY._replace(help="Each target saves for half"),
    MOD,
    SITUATION,
    key("by", ONE, "Who dealt it, for the recap"),
    flag("body", "Skips fatigue"),
    flag("material", "What the blow is made of", ("iron", "steel", "silver")),
    flag("poisoned", "Poisons whoever it wounds"),
    aliases=("dmg", "hit"),
)
def damage(
    tx: Transaction,
    who: list[Actor],
    amount: Dice,
    half: Sequence[Actor],
    save: str | None,
    mod: int,
    situation: str,
    by: Actor | None,
    body: bool,
    material: str,
    poisoned: bool,
) -> None:
    asked = save_asked(save, mod, situation)
    if outside := [str(other) for other in half if other not in who]:
        raise Refusal(f"half= names {listed(outside)}, who is not among the targets.")
    rolled = tx.roll(amount)
    full = Harm(rolled.total, rolled.working, by.id if by else None, body, material, poisoned)
    for target in who:
        saves.threaten(target, harm.halved(full) if target in half else full, asked)


@verb("heal Ann 2d4", "Heals up to the maximum. It does nothing for the dead.", who(), word("amount", AMOUNT))
def heal(tx: Transaction, who: list[Actor], amount: Dice) -> None:
    rolled = tx.roll(amount)
    for target in who:
        harm.heal(target, *rolled)


@verb(
    "stabilize Bo",
    "Stops someone dying.",
    who(),
    aliases=("stabilise",),
)
def stabilize(tx: Transaction, who: list[Actor]) -> None:
    for target in those(who, lambda one: one.rules.is_dying(one), "dying"):
        target.rules.stabilize(target)


@verb("kill Orc", "Rules someone dead.", who())
def kill(tx: Transaction, who: list[Actor]) -> None:
    for target in those(who, lambda one: not one.dead, "living"):
        target.rules.kill(target)


@verb("revive Orc", "Brings the dead or the downed back, with 1 point.", who())
def revive(tx: Transaction, who: list[Actor]) -> None:
    def is_spent(one: Actor) -> bool:
        points = one.rules.points(one).current
        return one.dead or (points is not None and points < 1)

    for target in those(who, is_spent, "dead, and those at 0 or less"):
        target.rules.revive(target)
