"""A whole game, or one character, as JSON that can be read back."""

from pathlib import Path

from msgspec import Struct

from tracker.core.events import LogLine
from tracker.core.refusal import Refusal
from tracker.core.state import Combatant, Game
from tracker.core.text import sanitize
from tracker.rules import Sheet
from tracker.storage import database, files, records
from tracker.storage.files import Stamp
from tracker.storage.history import History, Step
from tracker.storage.records import Change

GAME = Stamp("combat-tracker game", records.VERSION)
CHARACTER = Stamp("combat-tracker character", records.VERSION)


class _Step(Struct, forbid_unknown_fields=True):
    line: str
    log: list[LogLine]
    changes: list[Change]


class _Game(Stamp, kw_only=True, forbid_unknown_fields=True):
    game: Game[Sheet]
    head: int
    steps: list[_Step]


class _Character(Stamp, kw_only=True, forbid_unknown_fields=True):
    character: Combatant[Sheet]


def write_game(history: History) -> bytes:
    steps = [_Step(*history.step(number)) for number in range(1, history.last + 1)]
    return files.encode(_Game(GAME.format, GAME.version, game=history.game, head=history.head, steps=steps))


def read_game(text: str, path: Path) -> History:
    document = files.decode(text, path, GAME, _Game)
    try:
        for step in document.steps:
            for side in ("before", "after"):
                records.patched(
                    Game(), [(one.kind, one.id, bytes(getattr(one, side))) for one in step.changes]
                )
    except database.DAMAGE as error:
        raise Refusal(f"The history in {sanitize(str(path))} is damaged: {sanitize(str(error))}.") from error
    if not 0 <= document.head <= len(document.steps):
        raise Refusal(f"The history in {sanitize(str(path))} is damaged: its head is outside its steps.")
    steps = (Step(step.line, step.log, step.changes) for step in document.steps)
    return History.in_memory(document.game, steps, document.head)


def write_character(character: Combatant) -> bytes:
    return files.encode(_Character(CHARACTER.format, CHARACTER.version, character=character))


def read_character(text: str, path: Path) -> Combatant:
    return files.decode(text, path, CHARACTER, _Character).character
