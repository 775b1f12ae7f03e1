"""The manual's examples work as written."""

import re
import textwrap
from contextlib import closing
from pathlib import Path

import pytest

from tracker.testing import StoredPlay

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    """The text of each fenced block in that language, by the number of its first line."""
    text = page.read_text(encoding="utf-8")
    found = re.finditer(rf"^ *```{language} *\n(.*?)^ *```", text, flags=re.MULTILINE | re.DOTALL)
    return {text.count("\n", 0, block.start()) + 1: textwrap.dedent(block[1]) for block in found}


@pytest.mark.parametrize(
    "commands",
    [
        pytest.param(text, id=f"{page.name}:{at}")
        for page in PAGES
        for at, text in blocks(page, "tracker").items()
    ],
)
def test_an_example_plays_from_an_empty_game(commands, tmp_path):
    with closing(StoredPlay(tmp_path)) as play:
        play.session.catalog = play.session.library.catalog
        for line in commands.splitlines():
            if line.strip() and not line.lstrip().startswith("#"):
                assert play.attempt(line), f"`{line}` was refused: {play.said}"


def test_the_python_example_prints_what_the_page_says(capsys):
    page = ROOT / "docs" / "python-api.md"
    (program,), (output,) = blocks(page, "python").values(), blocks(page, "text").values()
    exec(program, {})
    assert capsys.readouterr().out == output


def test_the_walk_through_quotes_the_example_game_as_it_is():
    def flat(text):
        return "\n".join(line.strip() for line in text.splitlines())

    page, example = ROOT / "docs" / "writing-a-game.md", ROOT / "examples" / "ember"
    source = flat(
        "".join(file.read_text("utf-8") for file in [*example.rglob("*.py"), example / "pyproject.toml"])
    )
    quotes = [*blocks(page, "python").values(), *blocks(page, "toml").values()]
    assert quotes
    assert [quote for quote in quotes if flat(quote) not in source] == []
