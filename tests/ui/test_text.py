from hypothesis import given
from hypothesis import strategies as st

from tracker.core.display import Points
from tracker.ui.views.bars import points_bar
from tracker.ui.views.text import filled, width_of, wrapped

LINES = st.lists(st.tuples(st.text("ab 漢😀·", max_size=30), st.sampled_from(["plain", "dim"])), max_size=4)


def letters(lines):
    return "".join(text for line in lines for text, _ in line).replace(" ", "")


@given(LINES, st.integers(1, 40))
def test_a_filled_line_is_exactly_as_wide_as_asked(line, width):
    assert width_of(filled(line, width)) == width


@given(LINES, st.integers(6, 40), st.integers(0, 3))
def test_wrapping_fits_and_loses_nothing(line, width, indent):
    lines = wrapped(line, width, indent)
    assert max(map(width_of, lines)) <= width
    assert letters(lines) == letters([line])


@given(st.integers(1, 500), st.integers(0, 15), st.data())
def test_only_the_whole_fill_a_bar_and_anyone_standing_shows(maximum, maximum_buffer, data):
    points = Points(
        data.draw(st.integers(-8, maximum)),
        maximum,
        data.draw(st.integers(0, maximum_buffer)),
        maximum_buffer,
    )
    bar = letters([points_bar(points, 7)])
    assert len(bar) == 7
    assert ("·" not in bar) == (points.total == points.maximum_total)
    assert ("■" in bar) == (points.current > 0)
