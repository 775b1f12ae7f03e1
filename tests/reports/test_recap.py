import pytest
from markdown_it import MarkdownIt

from tests.support import Play
from tracker.core.text import quoted
from tracker.reports import markdown, recap


def test_the_recap_counts_the_fight():
    play = Play(
        "add Ann pc hp=14 level=2 init=1 abilities=dodge:2",
        "add Orc hp=7 weapons=melee:6",
        "damage Ann 1",
        "start",
    )
    play.run(
        "strike Orc Ann defend=dodge",
        "strike Orc Ann",
        "next",
        "next",
        "damage Orc 8 by=Ann",
        "remove Orc",
        "end",
    )
    headline, (ann, orc) = recap.recap(play.tx)
    assert headline == "2 rounds. Orc fell."
    assert ann == ("Ann", "pc", "▇▇▇▄▄▄▄▄▄▄▄▄", "6", "8", "", "dodge", "4 hours")
    assert orc[2:6] == ("▇▇▇▇▇▇▇▇▇···", "8", "6", "fell in round 2, incapacitated")


@pytest.mark.parametrize(
    "name",
    [
        "*a* _b_ `c`",
        "[x](y) ![z](w)",
        "<b>x</b> &amp;",
        "a|b",
        "# x",
        "- x",
        "1. x",
        "1234) x",
        "~~x~~ \\",
        "> x",
        "===",
    ],
)
def test_a_name_stays_text_in_markdown(name):
    play = Play(f"add {quoted(name)} pc hp=5", "start", "damage A 1", "end")
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    page = parser.parse(markdown.game(name, play.tx, play.log, for_players=False))
    inline = [token.children for token in page if token.type == "inline"]
    assert {child.type for children in inline for child in children} == {"text"}
    texts = ["".join(child.content for child in children) for children in inline]
    assert texts.count(name) == 2
    assert [line.text for line in play.log if line.text not in texts] == []
