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
SCENES["monsters"] = (
    *PARTY,
    "add Wyrm hp=60 hc=17 level=9 init=6 resist=cold immune=fire morale=10",
    'set Wyrm notes="Hoard: 4,000 in old coin. Weakness: vain, and stops to hear praise."',
    "action Wyrm claw hit=9 damage=1d6+2:slashing",
    "action Wyrm bite hit=9 damage=2d8",
    "action Wyrm fire-breath damage=2d6:fire save=reflexes half recharge=5",
    "routine Wyrm claw,claw,bite",
    "add Bogle hp=30 hc=15 init=2 regen=3 regen-unless=fire",
    "option rolls=auto",
    "start",
    "do Wyrm fire-breath Brenna,Sefa",
    "attack Wyrm Brenna",
    "condition Brenna burning 3 damage=1d6:fire ends=reflexes",
    "damage Bogle 9",
    "temp Osric 4",
)
SCENES["small"] = (*PARTY, "start", "condition Sefa blessed 5", "damage Brenna 8 by=goblin1", "next")
SCENES["delve"] = (
    *PARTY[:3],
    "light Sefa",
    "wander",
    "timer 5t The ritual ends",
    "pin The third stair is trapped",
    "damage Brenna 6",
    "condition Osric dazzled 40m",
    "dice 6",
    "explore 3",
)
