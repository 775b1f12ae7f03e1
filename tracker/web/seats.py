"""Which phone plays whom."""

from collections.abc import Iterator
from contextlib import suppress

from tracker.core.refusal import Refusal
from tracker.core.state import Game
from tracker.core.transaction import Actor, Transaction
from tracker.web.access import AccessFile, Seat, is_same_secret, new_secret


class Seats:
    """A game's seats and link. Each change is on the disk before anyone is told of it."""

    def __init__(self, file: AccessFile) -> None:
        self._file = file
        self.access = file.load()

    def __iter__(self) -> Iterator[Seat]:
        return iter(self.access.seats)

    def save(self) -> None:
        self._file.save(self.access)

    def by_secret(self, secret: str) -> Seat | None:
        return next((seat for seat in self if is_same_secret(secret, seat.secret)), None)

    def of(self, who: Actor) -> Seat | None:
        return next((seat for seat in self if (seat.who, seat.name) == (who.id, who.data.name)), None)

    def character(self, seat: Seat, tx: Transaction) -> Actor | None:
        """None while they are removed, hidden, out of the order or no longer a pc."""
        who = tx.find(seat.who)
        return who if who and who.data.name == seat.name and can_be_played(who) else None

    def is_trusted(self, seat: Seat) -> bool:
        return seat.trusted or self.access.trust_all

    def take(self, who: Actor) -> Seat:
        seat, before = Seat(who.id, who.data.name), self.access.seats
        self.access.seats = [*(other for other in before if other.who != who.id), seat]
        try:
            self.save()
        except Refusal:
            self.access.seats = before
            raise
        return seat

    def free(self, seat: Seat) -> None:
        self.access.seats = [other for other in self if other is not seat]
        self.save()

    def change_link(self) -> None:
        self.access.link, self.access.seats = new_secret(), []
        self.save()

    def follow_renaming(self, before: Game, after: Game) -> None:
        for seat in self:
            was, now = before.combatants.get(seat.who), after.combatants.get(seat.who)
            if was and now and seat.name == was.name != now.name:
                seat.name = now.name
                # Losing this only means picking the character again after a restart.
                with suppress(Refusal):
                    self.save()


def can_be_played(who: Actor) -> bool:
    return who.data.side == "pc" and who.data.present and not who.data.hidden
