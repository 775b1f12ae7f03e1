"""Doing what a command asks for beyond the game: the library, files, other games."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

from tracker.commands import play
from tracker.commands import table as verbs
from tracker.commands.requests import Enlist, Export, Forget, Import, Look, Open, Request, Shelve
from tracker.core import limits, transfer
from tracker.core.refusal import Refusal
from tracker.core.state import Game
from tracker.core.table import Table
from tracker.core.text import counted, inert, listed
from tracker.library import importing
from tracker.library.importing import Report
from tracker.library.importing.files import is_folder, read_text
from tracker.reports import markdown, plain, sheets, state
from tracker.rules import RULEBOOK
from tracker.session.reply import Reply
from tracker.session.session import Session, fresh_history
from tracker.storage import exports, files
from tracker.storage.folder import Folder, user_path
from tracker.storage.game_file import GameFile
from tracker.storage.history import History
from tracker.storage.library_file import Library


def run_errand(session: Session, line: str, request: Request) -> Reply:
    match request:
        case Look(at="help", word=word) if word:
            return Reply(look=request._replace(word=verbs.find(word).name))
        case Look():
            return Reply(look=request)
        case Shelve(creatures, encounters):
            replaced = session.library.put(creatures, encounters)
            kept = [
                *(one.name for one in creatures),
                *(f"{one.name} ({sheets.in_brief(one)})" for one in encounters),
            ]
            return Reply(
                notice=f"The library now has {listed(kept)}"
                + ", in place of the old entry" * bool(replaced)
                + "."
            )
        case Forget(name):
            return Reply(notice=f"{session.library.forget(name)} is gone from the library.")
        case Import(path, scale):
            return shelve_report(session.library, importing.read_files([user_path(path)], scale))
        case Export():
            return _export(session, request)
        case Enlist(path, name):
            return _enlist(session, line, session.folder.exported(path), name)
        case Open():
            return _open(session, request)
    return Reply(quit=True)


def as_text(session: Session, look: Look) -> list[str]:
    table = session.table
    match look.at:
        case "help":
            return list(plain.explanation(verbs.find(look.word)) if look.word else plain.commands())
        case "sheet" | "builder":
            return [line for number in look.who for line in plain.sheet(table[number])]
        case "evening":
            return [
                f"{who}: {who.rules.growth().progress(who)}" for who in table.everyone if who.now.side == "pc"
            ]
        case "library":
            shelf = session.shelf()
            named = {entry.name: sheets.in_brief(entry) for entry in shelf.entries(look.word)}
            return [f"{name:<28} {brief}" for name, brief in named.items()]
        case "games":
            return [inert(path.stem) for path in session.folder.games()]
    return list({"order": plain.order, "recap": plain.recap, "options": plain.options}[look.at](table))


def shelve_report(library: Library, report: Report) -> Reply:
    if not report.creatures:
        first = f" {report.skipped[0]}" if report.skipped else ""
        more = f" ({len(report.skipped) - 1} more skipped.)" * (len(report.skipped) > 1)
        raise Refusal(f"No creature could be read, so the library is as it was.{first}{more}")
    replaced = library.put(report.creatures)
    return Reply(notice=import_headline(report), details=import_details(report, replaced))


def import_headline(report: Report) -> str:
    guesses, took = (
        counted(len(report.guesses), "guess", "guesses"),
        counted(len(report.creatures), "creature"),
    )
    return f"Took {took}, with {guesses}; skipped {len(report.skipped)}."


def import_details(report: Report, replaced: Sequence[str] = ()) -> list[str]:
    parts = {
        "Skipped": map(str, report.skipped),
        "Replaced, with new values": replaced,
        "Guessed": map(str, report.guesses),
        "Took": (f"{creature.name}: {sheets.in_brief(creature)}" for creature in report.creatures),
    }
    lines: list[str] = []
    for heading, items in parts.items():
        if indented := [f"  {item}" for item in items]:
            lines += [heading, *indented]
    return lines


def exported(name: str, history: History, what: str) -> bytes:
    if what == "game":
        return exports.write_game(history)
    log = list(history.log_backwards())[::-1]
    return markdown.game(name, Table(history.game, RULEBOOK), log, what == "players").encode()


def _export(session: Session, request: Export) -> Reply:
    what, who = request.what, session.table.find(request.who)
    if who:
        stem = str(who)
        data = (
            exports.write_character(transfer.packed(who))
            if what == "character"
            else markdown.sheet(who).encode()
        )
    else:
        stem, data = (
            session.name + "-players" * (what == "players"),
            exported(session.name, session.history, what),
        )
    suffix = ".json" if what in ("game", "character") else ".md"
    path = user_path(request.path) if request.path else session.folder.export(stem, suffix)
    if os.path.lexists(path):
        raise Refusal(f"{path} is already there, and is left alone; give another name with to=.")
    files.write(path, data)
    return Reply(notice=f"Wrote {path.absolute()}")


def _enlist(session: Session, line: str, file: Path, name: str | None) -> Reply:
    carried = exports.read_character(read_text(file), file)

    def into(game: Game) -> play.Outcome:
        return play.perform(Table(game, RULEBOOK), lambda table: transfer.unpack(table, carried, name))

    require_playable(file, lambda: into(Game()).game)
    return session.store(line, into(session.game))


def _open(session: Session, request: Open) -> Reply:
    path = session.folder.game(request.name)
    if request.copy:
        if path.exists():
            raise Refusal(f"There is already a game called {inert(path.stem)}; choose another name.")
        session.history.copy_to(path)
        return Reply(notice=f"Copied to {path}")
    if session.path and path.resolve() == session.path.resolve():
        raise Refusal(f"{session.name} is the game that is open now.")
    opened = GameFile(path, fresh_history())
    session.switch(opened)
    return Reply(notice=f"{'Started' if opened.is_new else 'Opened'} {path}")


def require_playable(path: Path, game: Callable[[], Game]) -> None:
    """A file edited by hand can have the right shape, and still name things that do not exist."""
    try:
        table = Table(game(), RULEBOOK)
        state.public(table)
        for who in table.everyone:
            sheets.whole(who)
            who.rules.display.summary(who)
        if any(
            table.find(number) is None
            for number in (*filter(None, [table.game.turn]), *table.game.interrupted)
        ):
            raise KeyError("whose go it is")
    except (Refusal, LookupError, ArithmeticError, ValueError) as error:
        raise Refusal(
            f"{inert(str(path))} holds something that the rules do not know: {inert(str(error))}"
        ) from error


def is_game_export(file: Path) -> bool:
    is_json = file.suffix.lower() == ".json" and not is_folder(file)
    return is_json and files.stamp_of(read_text(file, limits.GAME_EXPORT_BYTES)).format == exports.GAME.format


def restore(folder: Folder, file: Path, name: str | None) -> Path:
    """Makes a new game from an export."""
    history = exports.read_game(read_text(file, limits.GAME_EXPORT_BYTES), file)
    require_playable(file, lambda: history.game)
    path = folder.game(name) if name else folder.new_game(file.stem)
    if path.exists():
        raise Refusal(f"There is already a game called {inert(path.stem)}; choose another name.")
    history.copy_to(path)
    return path
