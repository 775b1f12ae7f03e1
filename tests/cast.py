"""A mixed game with everyone that the verbs' examples name."""

CAST = (
    "add Ann pc hp=20 warrior=2 mage=1 init=5 xp=10 weapons=melee:1d8 abilities=dodge:2,strong-blow money=50",
    "add Bo pc hp=9 specialist=2 init=3 perks=lucky",
    "add 2 Goblin hp=5 init=2 weapons=small:1d6",
    "add Orc hp=12 level=2 init=2 weapons=melee:1d8 abilities=dodge,disarm",
    "add Jake pc rules=dominion init=4 armor=1 points=20 weapons=melee:2:steel,net shield=yes abilities="
    "strength,strong-blow:2,dodge:3,parry:2,disarm:2,shatter:2,tangle-arm,waylay,berserker,trail,overbear:2",
    "add Mira pc rules=dominion init=1 weapons=small:1 abilities="
    "first-aid,chirurgeon,healing-2,escape,fleshshaping,magery,affected-by-iron,sixth-sense,dodge",
)
