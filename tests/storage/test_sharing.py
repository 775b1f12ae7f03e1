"""A game's file among other programs: backups, syncs, readers and other trackers."""

import os
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import PureWindowsPath

import pytest
from filelock import FileLock, Timeout

from tests.ui.support import open_game
from tracker.cli import main
from tracker.core.refusal import Refusal
from tracker.storage import database, reading
from tracker.storage.history import History
from tracker.storage.lock import Lock
from tracker.storage.watching import Watcher


@pytest.fixture
def path(tmp_path):
    open_game(tmp_path, "add Ann hp=20").close()
    return tmp_path / "Ford.tracker"


def lines_in(path):
    with reading.copy_of(path) as connection:
        return History(connection).lines()


@pytest.mark.parametrize("then", ["note c", "undo", "pause", "quit"])
@pytest.mark.parametrize("whole", [True, False])
def test_a_backup_copied_over_the_open_game_loses_no_command(path, then, whole):
    backup = path.read_bytes()[: None if whole else 5000]
    open_game(path.parent, "note a").close()
    with closing(open_game(path.parent, "note b")) as session:
        path.write_bytes(backup)
        assert len(list(session.history.log_backwards())) == 3
        if then == "pause":
            session.pause()
            assert session.path.stem == "Ford-2"
        notice = session.run(then).notice if then in ("note c", "undo") else ""
    assert "Ford-2.tracker" in (notice or session.history.notice)
    assert lines_in(path.with_name("Ford-2.tracker"))[:3] == ["add Ann hp=20", "note a", "note b"]
    assert path.read_bytes() == backup


def test_a_file_that_is_only_touched_or_put_back_the_same_is_still_the_game(path):
    with closing(open_game(path.parent, "note a")) as session:
        path.write_bytes(path.read_bytes())
        os.utime(path, (0, 0))
        assert not session.run("note b").notice
    assert lines_in(path)[1:] == ["note a", "note b"]


def test_a_game_that_another_program_holds_is_shown_and_not_called_damaged(path, monkeypatch):
    monkeypatch.setattr(database, "WAIT_SECONDS", 0)
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert Watcher(path).latest.game.combatants
        with closing(open_game(path.parent)) as session:
            with pytest.raises(Refusal, match="another program is holding it"):
                session.run("note a")
            other.rollback()
            session.run("note b")
    assert lines_in(path)[1:] == ["note b"]


def test_a_reader_never_holds_up_a_command_and_reads_again_after_it(path):
    with closing(open_game(path.parent)) as session:

        def look(connection):
            head = History(connection).head
            if head == 1:
                session.run("note in the middle of a read")
            return head

        assert reading.read(path, look)[0] == 2


def test_a_watcher_sees_only_whole_commands_in_a_burst(path):
    script = path.with_name("burst.txt")
    script.write_text("add Bob hp=20\n" + "damage all 1\nheal all 1\n" * 100 + "damage all 5")
    watcher = Watcher(path)
    words = ["-m", "tracker", "run", script, "--game", path, "--saves", path.parent]
    with subprocess.Popen([sys.executable, *words], stdout=subprocess.DEVNULL) as gm:
        while gm.poll() is None:
            watcher.poll()
            assert len({one.sheet.hp for one in watcher.latest.game.combatants.values()}) == 1
            with suppress(subprocess.TimeoutExpired):
                gm.wait(0.01)
    watcher.poll()
    assert (gm.returncode, [one.sheet.hp for one in watcher.latest.game.combatants.values()]) == (0, [15, 15])


def test_importing_the_open_games_own_file_lets_no_second_gm_in(path, capsys):
    with closing(open_game(path.parent, "note a")) as session:
        with pytest.raises(Refusal, match="binary"):
            session.run(f"import {path}")
        assert main(["run", str(path.with_name(".last-game")), "--game", str(path)]) == 1
        assert "open in another tracker" in capsys.readouterr().err
        assert not session.run("note b").notice
        assert lines_in(path)[1:] == ["note a", "note b"]


def test_a_lock_has_one_holder_at_a_time(tmp_path):
    def add_to_the_count(_):
        for _ in range(100):
            lock = Lock(count, "taken", patience=60)
            lock.acquire()
            count.write_text(str(int(count.read_text()) + 1))
            lock.release()

    count = tmp_path / "count"
    count.write_text("0")
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(add_to_the_count, range(6)))
    assert count.read_text() == "600"


def test_releasing_a_lock_leaves_its_file_in_place_until_filelock_lets_go(tmp_path, monkeypatch):
    first, release = Lock(tmp_path / "game", "taken"), FileLock.release

    def release_after_a_rival_tries(lock, force=False):
        monkeypatch.undo()
        with pytest.raises(Refusal, match="taken"):
            Lock(tmp_path / "game", "taken").acquire()
        tried.append(True)
        release(lock, force)

    tried = []
    first.acquire()
    monkeypatch.setattr(FileLock, "release", release_after_a_rival_tries)
    first.release()
    assert tried


def test_a_lock_file_that_cannot_be_made_is_not_taken_for_another_tracker(tmp_path, monkeypatch):
    def time_out_as_on_windows(lock, timeout):
        raise Timeout(lock.lock_file)

    monkeypatch.setattr(FileLock, "acquire", time_out_as_on_windows)
    (tmp_path / ".game.lock").mkdir()
    with pytest.raises(OSError, match=r"\.game\.lock"):
        Lock(tmp_path / "game", "taken").acquire()


def test_a_windows_share_is_named_as_sqlite_takes_it():
    assert database.uri(PureWindowsPath(r"\\nas\games\a #1.tracker")) == "file:////nas/games/a%20%231.tracker"
    assert database.uri(PureWindowsPath(r"C:\a.tracker")) == "file:///C:/a.tracker"


def test_every_commit_is_synced_to_the_disk_itself(path):
    with closing(database.connect_to_write(path)) as connection:
        settings = [connection.execute(f"PRAGMA {name}").fetchone() for name in ("synchronous", "fullfsync")]
    assert settings == [(3,), (1,)]


def test_opening_another_game_says_where_an_overwritten_one_went(path):
    with closing(open_game(path.parent, "note a")) as session:
        path.write_bytes(b"")
        assert "Ford-2.tracker" in session.run("open Other").notice
