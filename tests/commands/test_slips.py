"""Words that are easily misread."""

import pytest

from tests.support import Play
from tracker.core.clock import DAY


def test_a_name_that_is_also_someone_elses_tag_is_warned_of():
    play = Play("add b hp=9", "add Orc hp=9")
    print(play.run("damage B 3"), play.state)
    print(play.run("damage b 3"))
    assert 0


@pytest.mark.parametrize("time", ["10 years", "10y", "10 yr", "120 months"])
def test_years_are_a_unit(time):
    assert Play(f"wait {time}").game.clock == 3650 * DAY


@pytest.mark.parametrize("space", ["\xa0", "\u202f", "\u3000", "\t"])
def test_any_space_parts_words(space):
    assert Play("add Ann hp=9", f"damage{space}Ann{space}3")["Ann"]["hp"] == 6
