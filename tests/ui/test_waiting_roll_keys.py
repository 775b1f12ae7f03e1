"""A key that a waiting roll refuses must not roll the player's die by accident."""


def test_the_enter_after_a_refused_key_rolls_nothing_and_the_next_one_does(desk):
    desk = desk("add Ann pc hp=20", "save Ann will")
    assert "Enter again rolls it" in desk.press("r⏎")
    assert desk.last == "save Ann will"
    desk.press("⏎")
    assert not desk.state["pending"]
