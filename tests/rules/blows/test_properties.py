"""What holds after any run of blows, legal or not."""

import copy
from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from tracker.core.refusal import Refusal
from tracker.reports.state import public
from tracker.session.session import Session, fresh_history
from tracker.storage.folder import Folder

KIT = (
    "weapons=melee:1d2,bow:1,leather:1 shield=yes abilities=dodge:4,parry:3,disarm:2,shatter,tangle-arm,"
    "strong-blow:3,melee-doubled-attack,melee-vitals-hit,master-defense,sixth-sense,waylay,strength"
)
CAST = (f"add Jake rules=dominion health=60 {KIT}", f"add Ann hp=60 {KIT}", f"add Orc hp=60 {KIT}")
STRIKES = ("", "", "with=bow", "strong-blow", "vitals", "strong-blow double=1", "double=2", "surprise")
ATTACKS = [
    *(f"strike {{0}} {{1}} {words}" for words in STRIKES),
    *(f"{verb} {{0}} {{1}}" for verb in ("disarm", "shatter", "tangle", "subdue", "break-limb")),
    "waylay {0} {1} spend=1",
]
ANSWERS = ("", "defend=dodge", "defend=dodge", "defend=parry", "defend=grip", "intercept={2}")
BLOWS = st.lists(
    st.builds(
        lambda attack, answer, names: f"{attack} {answer}".format(*names),
        st.sampled_from(ATTACKS),
        st.sampled_from(ANSWERS),
        st.sampled_from([("Orc", "Jake", "Ann"), ("Ann", "Jake", "Orc"), ("Jake", "Ann", "Orc")]),
    ),
    min_size=15,
    max_size=30,
)


@given(BLOWS)
def test_uses_stay_in_bounds_and_a_refused_blow_spends_nothing(tmp_path, blows):
    session = Session(Folder(str(tmp_path)), fresh_history(), use_library=False, seed=1)
    for line in CAST:
        session.run(line)
    for line in blows:
        before = copy.deepcopy(session.game)
        try:
            session.run(line)
        except Refusal as refusal:
            assert refusal.__cause__ is None, "an error of the tracker's own"
            assert session.game == before
        for one in public(session.tx)["combatants"]:
            uses = Counter(one["uses"])
            assert min(uses.values()) >= 0
            assert 7 - uses["dodge"] - uses["parry"] == one["defenses"] <= 5
    session.close()
