"""Random commands and random keys, against a real game file."""

from contextlib import closing, suppress
from random import Random

import pytest

from tests.commands.random_play import OPENING, command
from tests.ui.support import Desk
from tracker.core.refusal import Refusal
from tracker.core.transaction import Transaction
from tracker.registry import REGISTRY
from tracker.reports import markdown, state
from tracker.storage import reading
from tracker.storage.history import History

KEYS = [
    *"ABCDEFGH0123456789+-nnngczxbaev sfht<>!rwuyjk/ipl:?md=*",
    *["enter"] * 9,
    *["escape"] * 5,
    *["tab", "down"] * 3,
]
KEYS += [
    "up",
    "left",
    "right",
    "backspace",
    "delete",
    "pageup",
    "pagedown",
    "shift+tab",
    "ctrl+n",
    "ctrl+e",
    "ctrl+u",
    "漢",
]


def errors(desk):
    return desk.folder.errors.read_text() if desk.folder.errors.exists() else ""


@pytest.mark.parametrize("seed", range(12))
def test_random_commands_never_crash_and_undo_restores_exactly(tmp_path, seed):
    random = Random(seed)
    with closing(Desk(tmp_path, *OPENING)) as desk:
        session, games = desk.session, [desk.session.game]
        for _ in range(250):
            head, line = session.history.head, command(session.tx, random)
            with suppress(Refusal):
                session.run(line)
            if session.history.head == head:
                assert session.game is games[-1], line
            else:
                games.append(session.game)
                # What the screen works from equals what a fresh look at the game gives.
                assert state.public(session.tx) == state.public(Transaction(session.game, REGISTRY)), line
                desk.router.selection.step(session.tx, random.randint(-3, 3))
                desk.screen()
            assert not errors(desk)
        assert len(games) > 30
        for who in session.tx.everyone:
            assert markdown.sheet(who).startswith("# ")
        with reading.copy_of(session.path) as connection:
            assert History(connection).game == session.game
        for game in games[-2::-1]:
            session.run("undo")
            assert session.game == game
        for game in games[1:]:
            session.run("redo")
            assert session.game == game


@pytest.mark.parametrize("seed", range(8))
def test_random_keys_never_crash_the_screen(tmp_path, seed):
    random = Random(seed)
    with closing(Desk(tmp_path, *OPENING)) as desk:
        for _ in range(500):
            desk.router.key(random.choice(KEYS))
            desk.screen(*random.choice([(80, 24), (20, 5), (200, 50)]))
            assert not errors(desk)
        assert desk.session.history.last > len(OPENING)
