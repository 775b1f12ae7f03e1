"""Reading an exported game or character back."""

import sys
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path

from tracker.commands import play
from tracker.commands.command import Command, Lookup
from tracker.core.refusal import Refusal
from tracker.core.state import Game
from tracker.core.text import counted, sanitize
from tracker.core.transaction import Transaction
from tracker.library.text_files import is_folder, read_text
from tracker.registry import REGISTRY
from tracker.reports import sheets, state
from tracker.storage import exports, files, library_file
from tracker.storage.folder import Folder


def read_character(file: Path) -> str:
    """As `enlist` takes one, once it is known to be playable."""
    character = exports.read_character(read_text(file), file)
    trial = Command("enlist", args={"path": ""}, found=Lookup(character=character))
    _require_playable(file, lambda: play.execute(Game(), trial).game)
    return character


def _require_playable(path: Path, game: Callable[[], Game]) -> None:
    """A file edited by hand can have the right shape, and still name things that do not exist."""
    try:
        tx = Transaction(game(), REGISTRY)
        state.public(tx)
        for who in tx.everyone:
            sheets.whole(who)
            who.rules.view.summary(who)
        if any(tx.find(number) is None for number in (*filter(None, [tx.game.turn]), *tx.game.interrupted)):
            raise KeyError("whose go it is")
    except (Refusal, LookupError, ArithmeticError, ValueError) as error:
        raise Refusal(
            f"{sanitize(str(path))} holds something that the rules do not know: {sanitize(str(error))}"
        ) from error


def import_own(folder: Folder, paths: Sequence[Path]) -> str | None:
    """Takes in a lone file that the tracker wrote, and says what became of it. None for any other."""
    file = paths[0]
    if len(paths) > 1 or file.suffix.lower() != ".json" or is_folder(file):
        return None
    match exports.stamp_of(file).format:
        case exports.GAME.format:
            return f"That is a whole game. It is now {restore(folder, file, None)}"
        case exports.CHARACTER.format:
            raise Refusal(f"{sanitize(str(file))} is a character; `enlist` brings them into a game.")
        case library_file.STAMP.format:
            other = files.decode(
                read_text(file, sys.maxsize), file, library_file.STAMP, library_file.Document
            )
            replaced = library_file.Library(folder.library).put(other.creatures, other.encounters)
            taken = counted(len(other.creatures), "creature"), counted(len(other.encounters), "encounter")
            changed = f" That replaces {len(replaced):,} of your creatures." if replaced else ""
            return f"Took {' and '.join(taken)} from that library.{changed}"
    return None


def restore(folder: Folder, file: Path, name: str | None) -> Path:
    """Makes a new game from an export."""
    with closing(exports.read_game(file)) as history:
        _require_playable(file, lambda: history.game)
        path = folder.unused_game(name) if name else folder.new_game(file.stem)
        history.copy_to(path)
    return path
