"""The target for a phone's messages, with no socket. A phone may change nobody but its own character."""

from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import MsgspecError, json

from tracker.testing import StoredPlay
from tracker.web import actions
from tracker.web.access import AccessFile, Seat
from tracker.web.seats import Seats
from tracker.web.table import Declined, SharedTable

_FIGHT = ("add Ann pc hp=20 init=9 abilities=dodge:2", "add Orc hp=12 init=2", "start", "save Ann will")
# The ids are random, so a message names them by these words.
SEEDS = [
    '{"do":"answer","roll":"ROLL","face":12}\n{"do":"end","go":"GO"}',
    '{"do":"damage","revision":"REVISION","amount":25,"type":""}\n{"do":"answer","roll":"ROLL"}',
    '{"do":"heal","revision":"REVISION","amount":3}',
    '{"do":"use","revision":"REVISION","ability":"dodge"}',
    '{"do":"hello","seat":"abc"}\n{"do":"sit","name":"Ann"}\n{"do":"beat"}\n{"do":"leave"}',
]


def _with_ids(message: str, table: SharedTable, seat: Seat) -> str:
    view = json.decode(json.encode(table.seat_view(seat)))
    roll = view["rolls"][0]["id"] if view["rolls"] else ""
    return message.replace("ROLL", roll).replace("GO", view["go"]).replace("REVISION", view["revision"])


def _receive(message: str, table: SharedTable, seat: Seat) -> None:
    with suppress(MsgspecError, Declined):
        action = actions.DECODER.decode(message)
        if isinstance(action, actions.Hello):
            assert table.seats.by_secret(action.seat) is None
        elif isinstance(action, actions.Sit):
            table.sit(action.name)
            raise AssertionError("The only character was taken already.")
        elif isinstance(action, actions.Playing):
            table.act(seat, action)


def messages(text: str) -> None:
    with TemporaryDirectory() as saves, closing(StoredPlay(saves, *_FIGHT)) as play:
        table = SharedTable(play.session, Seats(AccessFile(play.session.folder, Path(saves, "game"))))
        seat = table.sit("Ann")
        seat.trusted = True
        for message in text.splitlines()[:4]:
            _receive(_with_ids(message, table, seat), table, seat)
        table.table_json()
        assert not play.session.folder.errors.exists()
        _, orc = play.session.tx.everyone
        assert orc.data.sheet == play.game.combatants[orc.id].sheet
