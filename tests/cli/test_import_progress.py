"""A long import shows how far it has come, but only to a terminal."""

import re
import sys

import pytest

from tracker.cli import main, progress_line


@pytest.mark.parametrize("is_terminal", [True, False])
def test_an_import_shows_its_progress_and_wipes_it(tmp_path, capsys, monkeypatch, is_terminal):
    (tmp_path / "m.csv").write_text("Name,HD,AC\nOrc,1,13\n")
    monkeypatch.setattr(progress_line, "QUIET_SECONDS", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    assert main(["import", str(tmp_path / "m.csv"), "--saves", str(tmp_path)]) == 0
    out, err = capsys.readouterr()
    assert re.fullmatch(r"(\rImporting….*)+\r +\r" if is_terminal else "", err)
    assert "Took 1 creature" in out
