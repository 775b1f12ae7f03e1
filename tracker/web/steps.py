"""The command that each action of a phone stands for."""

from typing import NamedTuple

from tracker.commands.command import Command, Lookup
from tracker.commands.targets import format_names
from tracker.core import pending
from tracker.core.text import quoted, spaced
from tracker.core.transaction import Actor
from tracker.web.actions import Asking, Damage, Heal


class PhoneStep(NamedTuple):
    """A command, with the `line` that stands for it in the history, and `what` it is in a few words."""

    command: Command
    line: str
    by: str
    what: str


def _sender(who: Actor) -> str:
    return f"{who}'s phone"


def answer(who: Actor, roll: int, face: int | None) -> PhoneStep:
    place = [waiting.id for waiting in pending.of(who)].index(roll) + 1
    args = {} if face is None else {"face": str(face)}
    words = ["answer", format_names([who]), *args.values(), *([f"roll={place}"] if place > 1 else [])]
    command = Command("answer", {"who": (who.id,)}, args, found=Lookup(roll=roll))
    what = f"answered the {pending.label(who, who.tx.pending[roll].save)}"
    return PhoneStep(command, " ".join(words), _sender(who), what)


def end_go(who: Actor) -> PhoneStep:
    return PhoneStep(Command("next"), "next", _sender(who), "ended the go")


def request(who: Actor, action: Asking) -> PhoneStep:
    if isinstance(action, Damage):
        verb, args, what = "damage", {"amount": str(action.amount)}, f"{action.amount} damage"
    elif isinstance(action, Heal):
        verb, args, what = "heal", {"amount": str(action.amount)}, f"{action.amount} healing"
    else:
        verb, args, what = "use", {"ability": action.ability}, f"a use of {spaced(action.ability)}"
    line = " ".join([verb, format_names([who]), *map(quoted, args.values())])
    if isinstance(action, Damage) and action.type:
        args["type_"], line = action.type, f"{line} type={quoted(action.type)}"
        what = f"{action.amount} {spaced(action.type)} damage"
    return PhoneStep(Command(verb, {"who": (who.id,)}, args), line, _sender(who), what)
