import pytest

from tracker.cli import arguments, main


@pytest.mark.parametrize(
    ("words", "game", "share"),
    [
        ("Ford", "Ford", None),
        ("Ford --share", "Ford", ""),
        ("--share 127.0.0.1:0 Ford", "Ford", "127.0.0.1:0"),
    ],
)
def test_the_flag(words, game, share):
    given = arguments.parse(words.split())
    assert (given.program, given.game, given.share) == ("play", game, share)


@pytest.mark.parametrize("words", ["--s here", "Ford --s=here", "demo --s here", "Ford --sa here"])
def test_short_forms_of_saves_keep_their_meaning(words):
    assert arguments.parse(words.split()).saves == "here"


def test_a_script_cannot_share(tmp_path, capsys):
    script = tmp_path / "script.txt"
    script.write_text("share 127.0.0.1:0\n")
    assert main(["run", str(script), "--saves", str(tmp_path)]) == 1
    assert "Sharing needs the screen" in capsys.readouterr().err
