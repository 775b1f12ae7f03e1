"""Applying and storing commands."""

import os
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from msgspec.structs import replace

from tracker import __version__
from tracker.commands import play
from tracker.commands.play import Outcome
from tracker.commands.requests import UndoRedo
from tracker.core import events
from tracker.core.dice import DiceState
from tracker.core.events import LogLine
from tracker.core.refusal import Refusal
from tracker.core.state import Game
from tracker.core.text import counted, sanitize
from tracker.core.transaction import Transaction
from tracker.library.catalog import Catalog, build_catalog
from tracker.rules import RULEBOOK
from tracker.session.reply import Reply
from tracker.storage import database
from tracker.storage.folder import Folder
from tracker.storage.game_file import GameFile
from tracker.storage.history import RECALLED, History
from tracker.storage.library_file import Library


def fresh_history() -> History:
    return History.in_memory(Game(cup=DiceState(int.from_bytes(os.urandom(6)))))


class Session:
    def __init__(
        self, folder: Folder, history: History, use_library: bool = True, seed: int | None = None
    ) -> None:
        """With a `seed`, the dice start afresh from it at the first command, in an old game too."""
        self._seed = None if seed is None else seed % 2**63
        self.folder = folder
        self.library = Library(folder.library)
        self.catalog: Callable[[], Catalog] = self.library.catalog if use_library else build_catalog
        self._tx: Transaction | None = None
        self._take(history)

    def _take(self, history: History) -> None:
        self.history = history
        self.recalled = history.lines()
        if self.path:
            self.folder.note_played(self.path)

    def switch(self, history: History) -> None:
        self.history.close()
        self._take(history)

    @property
    def game(self) -> Game:
        return self.history.game

    @property
    def path(self) -> Path | None:
        return self.history.path if isinstance(self.history, GameFile) else None

    @property
    def name(self) -> str:
        return sanitize(self.path.stem) if self.path else "game"

    @property
    def tx(self) -> Transaction:
        """The game as it stands, to be looked at and not changed."""
        if self._tx is None or self._tx.before is not self.game:
            self._tx = Transaction(self.game, RULEBOOK, like=self._tx)
        return self._tx

    def preview(self, line: str, game: Game | None = None) -> Outcome:
        with self.guarded(line):
            return play.apply(game or self.game, line, self.catalog, preview=True, like=self._tx)

    def run(self, line: str) -> Reply:
        """Raises `Refusal`, and then nothing has changed."""
        line = line.strip()
        with self.guarded(line):
            outcome = play.apply(self._seeded(), line, self.catalog, like=self._tx)
            if outcome.request is None:
                reply = self.store(line, outcome)
            elif isinstance(outcome.request, UndoRedo):
                return self._undo_or_redo(outcome.request.back)
            else:
                from tracker.session.requests import carry_out

                reply = carry_out(self, line, outcome.request)
        if self.recalled[-1:] != [line]:
            self.recalled = [*self.recalled[1 - RECALLED :], sanitize(line)]
        return reply

    def _seeded(self) -> Game:
        return (
            self.game
            if self._seed is None
            else replace(self.game, cup=DiceState(self._seed, 0, self.game.cup.queued))
        )

    def store(self, line: str, outcome: Outcome) -> Reply:
        log, dropped = [events.word(event) for event in outcome.events], self.history.last - self.history.head
        self.history.append(sanitize(line), outcome.game, log)
        self._seed = None
        return self._reply(
            log, f"That drops {counted(dropped, 'step')} that could have been redone." if dropped else ""
        )

    def _undo_or_redo(self, back: bool) -> Reply:
        step = self.history.undo_or_redo(back)
        return self._reply([], f"{'Took back' if back else 'Played again'}: {step.line}")

    def _reply(self, log: list[LogLine], notice: str) -> Reply:
        of_the_file, self.history.notice = self.history.notice, ""
        if of_the_file and self.path:
            self.folder.note_played(self.path)
        return Reply(log, of_the_file or notice)

    @contextmanager
    def guarded(self, doing: str) -> Iterator[None]:
        """Turns an error in our own code into a refusal, so that it costs one command and not the fight."""
        try:
            yield
        except Refusal:
            raise
        except Exception as error:
            if self.path and database.is_corruption(error):
                raise database.damaged(self.path) from error
            heading = f"{datetime.now():%Y-%m-%d %H:%M:%S} version {__version__}: {sanitize(doing)}"
            try:
                self.folder.path.mkdir(parents=True, exist_ok=True)
                with self.folder.errors.open("a", encoding="utf-8", errors="replace") as log:
                    log.write(f"{heading}\n{traceback.format_exc()}\n")
                where = f"The details are in {self.folder.errors}"
            except OSError:
                where = f"The details could not be written: {sanitize(repr(error))}"
            raise Refusal(f"The tracker hit an error of its own, and changed nothing. {where}") from error

    def pause(self) -> None:
        """For when the keys have stopped for a moment."""
        if isinstance(self.history, GameFile):
            self.history.checkpoint()

    def close(self) -> None:
        self.history.close()
