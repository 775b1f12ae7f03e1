"""Games to look at."""

from tests.ui.support import PARTY

BIG = (
    *PARTY,
    "add Wynn pc hp=14 init=2",
    "add 12 Wolf hp=9 init=2 weapons=small:1d6:name=bite",
    "add 20 Skeleton hp=4 init=0 weapons=melee:1d6",
    "start",
    "condition Sefa blessed 3",
    "damage skeleton2,skeleton3,skeleton4 9 by=Sefa",
    "next",
    "damage Osric 13",
    "condition wolf2 prone 1",
)
SCENES = {"empty": (), "big": BIG}
