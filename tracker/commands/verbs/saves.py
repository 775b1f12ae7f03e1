"""Verbs of Empress's saving throws."""

from tracker.commands.verb import VerbGroup, flag, key, one, who, word
from tracker.commands.verbs.common import (
    EMPRESS,
    MOD,
    SITUATION,
    those,
)
from tracker.core import harm
from tracker.core.refusal import Refusal
from tracker.core.ruleset import Affliction
from tracker.core.state import Condition
from tracker.core.transaction import Actor, Transaction
from tracker.core.values import whole
from tracker.rules.empress import dying, saves
from tracker.rules.empress.causes import Plain, Save
from tracker.rules.empress.stats import SAVE

verb = VerbGroup("Saving throws")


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
    "save party reflexes mod=-2",
    "Rolls a saving throw for each.",
    who(EMPRESS),
    word("kind", SAVE),
    MOD,
    SITUATION,
)
def save(tx: Transaction, who: list[Actor], kind: str, mod: int, situation: str) -> None:
    for saver in those(who, lambda one: not one.dead, "living"):
        saves.attempt(saver, Save(kind, Plain(), mod, situation))


@verb(
    "answer Bo 13",
    "Settles a waiting roll with the face that a player threw, or rolls it.",
    one(default=None),
    word("face", whole(1, 20), "The d20 as thrown; blank rolls it", default=None),
    key("roll", whole(1, 200), "Which of their waiting rolls, from the oldest", default=1),
)
def answer(tx: Transaction, who: Actor | None, face: int | None, roll: int) -> None:
    prompts = [prompt for prompt in tx.prompts if who is None or prompt.who == who.id]
    if len(prompts) < roll:
        raise Refusal("No such roll is waiting" + (f" for {who}." if who else "."))
    asked = tx[prompts[roll - 1].who]
    asked.rules.answer(asked, prompts[roll - 1].serial, face)


@verb(
    "ambush party",
    "Surprises for a round each who fails a Wits save.",
    who(EMPRESS),
    MOD,
    aliases=("surprise",),
)
def ambush(tx: Transaction, who: list[Actor], mod: int) -> None:
    for target in who:
        harm.threaten(target, Affliction(Condition("surprised", goes=1)), "wits", mod, "")
