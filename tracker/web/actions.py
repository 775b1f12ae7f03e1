"""All that a phone may send. No action holds a command line, or names whom it is done to."""

from typing import Annotated

from msgspec import Meta, Struct, json

from tracker.web import limits

Amount = Annotated[int, Meta(ge=1, le=limits.AMOUNT)]


class _Action(Struct, frozen=True, forbid_unknown_fields=True, tag_field="do", tag=str.lower):
    pass


class Hello(_Action, frozen=True):
    """The first message, with the secret of the seat that the phone had, if any."""

    seat: str = ""


class Beat(_Action, frozen=True):
    """The phone is still there."""


class Sit(_Action, frozen=True):
    """Picks a character who is free."""

    name: str


class Leave(_Action, frozen=True):
    """Gives the seat up."""


class Answer(_Action, frozen=True):
    """Settles a waiting roll. With no `face`, the tracker rolls."""

    roll: str
    face: int | None = None


class End(_Action, frozen=True):
    """Ends the seat's own go."""

    go: str


class Damage(_Action, frozen=True):
    """Asks to take damage, of one of the types that the sheet offers or of none."""

    revision: str
    amount: Amount
    type: str = ""


class Heal(_Action, frozen=True):
    """Asks to be healed."""

    revision: str
    amount: Amount


class Use(_Action, frozen=True):
    """Asks to spend one use of an ability."""

    revision: str
    ability: str


Asking = Damage | Heal | Use
Playing = Answer | End | Asking
Action = Hello | Beat | Sit | Leave | Playing

DECODER: json.Decoder[Action] = json.Decoder(Action)
