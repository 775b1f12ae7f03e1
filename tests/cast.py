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

# With the fifth edition at the same table, and monsters that have actions.
THREE_GAMES = (
    *CAST,
    "add Troll hp=30 init=4 regen=3 regen-unless=fire resist=cold vulnerable=fire morale=8",
    "action Troll claw hit=6 damage=1d4:slashing condition=bleeding:3 ongoing=1d4 ends=fortitude",
    "action Troll roar save=will damage=2d6:thunder half recharge=5",
    "routine Troll claw,claw",
    "add Ilse pc rules=5e hp=30 ac=16 level=5 wis=16 saves=wis:6 hit-dice=5d8 slots=4,3,2 uses=ward:2",
    "action Ilse mace hit=5 damage=1d6+2:bludgeoning",
    "action Ilse hold-person save=wis dc=14 condition=paralyzed:10 ends=wis concentration",
    "add Dragon rules=5e hp=90 ac=17 cr=8 immune=fire legendary=3 legendary-resistance=2",
    "action Dragon tail hit=7 damage=1d8+4:bludgeoning condition=prone save=str dc=15",
    "action Dragon breath save=dex dc=15 damage=4d6:fire half recharge=5",
    "set Dragon legendary-actions=tail",
)
