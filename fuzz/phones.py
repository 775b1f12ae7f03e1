"""The target for a phone's messages, with no socket.

A phone may change nobody but its own character, and is never told of anyone hidden.
"""

from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import MsgspecError, json

from tracker.testing import StoredPlay
from tracker.web import actions
from tracker.web.access import AccessFile, Seat
from tracker.web.seats import Seats
from tracker.web.table import Declined, SharedTable

_FIGHT = (
    "add Ann pc hp=20 init=9 abilities=dodge:2",
    "add Orc hp=12 init=2",
    "add Lurker hp=5 init=5 hidden",
    "start",
    "save Ann will",
)
# A line of one letter is one of these, from the GM.
_GM = (
    *("next", "undo", "redo", "end", "answer", "retract -2", "kill Ann", "leave Ann", "remove Ann"),
    *("set Ann name=Eve", "set Ann hidden=yes", "damage Ann 22 by=Lurker", "attack Lurker Ann"),
    "condition Ann stunned until=start:Lurker ends=will",
)
# The ids are random, so a message names them by these words.
SEEDS = [
    '{"do":"answer","roll":"ROLL","face":12}\n{"do":"end","go":"GO"}',
    '{"do":"damage","revision":"REVISION","amount":25,"type":""}\n{"do":"answer","roll":"ROLL"}',
    '{"do":"heal","revision":"REVISION","amount":3}',
    '{"do":"use","revision":"REVISION","ability":"dodge"}',
    '{"do":"hello","seat":"abc"}\n{"do":"sit","name":"Ann"}\n{"do":"beat"}\n{"do":"leave"}',
]
SEEDS += [f"{chr(ord('a') + at)}\n{SEEDS[at % 4]}" for at in range(len(_GM))]


def _with_ids(message: str, table: SharedTable, seat: Seat) -> str:
    view = json.decode(json.encode(table.seat_view(seat)))
    roll = view["rolls"][0]["id"] if view.get("rolls") else ""
    for word, ticket in {"ROLL": roll, "GO": view.get("go"), "REVISION": view.get("revision")}.items():
        message = message.replace(word, ticket or "")
    return message


def _receive(message: str, table: SharedTable, seat: Seat) -> None:
    try:
        action = actions.DECODER.decode(message)
        if isinstance(action, actions.Hello):
            assert table.seats.by_secret(action.seat) is None
        elif isinstance(action, actions.Sit):
            table.sit(action.name)
            raise AssertionError("The only character was taken already.")
        elif isinstance(action, actions.Playing):
            table.act(seat, action)
    except MsgspecError:
        return
    except Declined as why:
        assert "Lurker" not in str(why)


def _other_sheets(table: SharedTable, seat: Seat) -> list[object]:
    return [who.data.sheet for who in table.tx.everyone if who.id != seat.who]


def messages(text: str) -> None:
    with TemporaryDirectory() as saves, closing(StoredPlay(saves, *_FIGHT)) as play:
        table = SharedTable(play.session, Seats(AccessFile(play.session.folder, Path(saves, "game"))))
        seat = table.sit("Ann")
        seat.trusted = True
        for line in text.splitlines()[:6]:
            if len(line) == 1:
                play.attempt(_GM[(ord(line) - ord("a")) % len(_GM)])
                table.changed()
            else:
                others = _other_sheets(table, seat)
                _receive(_with_ids(line, table, seat), table, seat)
                assert _other_sheets(table, seat) == others
            if any(who.data.name == "Lurker" and who.data.hidden for who in table.tx.everyone):
                assert b"Lurker" not in table.table_json() + json.encode(table.seat_view(seat))
        assert not play.session.folder.errors.exists()
