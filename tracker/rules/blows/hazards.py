"""Falls and traps."""

from msgspec.structs import replace

from tracker.core import abilities, harm
from tracker.core.sheet import Harm
from tracker.core.table import Seat
from tracker.core.text import counted
from tracker.rules.blows import defences, hands, words
from tracker.rules.blows.defences import Answer

SOFTENED_PER_DODGE = 4


def fall(who: Seat, impact: Harm, dodges: int) -> None:
    if dodges:
        hands.require_awake(who)
        abilities.spend(who, "dodge", dodges)
        softened = SOFTENED_PER_DODGE * dodges
        impact = replace(
            impact, amount=max(0, impact.amount - softened), working=f"{impact.amount} - {softened} breakfall"
        )
    who.tell(words.FALLS, breakfall=f", breaking it with {counted(dodges, 'dodge')}" if dodges else "")
    harm.hurt(who, impact)


def trap(who: Seat, sting: Harm, dodged: bool) -> None:
    defence = defences.check("trap", None, who, Answer("dodge" if dodged else None, surprise=True))
    who.tell(words.TRAPPED)
    if defence:
        defences.make(defence, who)
    else:
        harm.hurt(who, sting)
