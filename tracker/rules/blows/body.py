"""What blows ask of a sheet, beyond what the core does."""

from abc import abstractmethod

from tracker.api import MINUTE, A, Actor, Affliction, Condition, Ruleset, conditions


class RulesetWithBody(Ruleset[A]):
    """For a game whose sheets have armour, fatigue and faints of their own."""

    @abstractmethod
    def in_metal(self, who: A, /) -> bool: ...

    @abstractmethod
    def tire(self, who: A, points: int, /) -> None:
        """Spends points of the buffer."""

    @abstractmethod
    def knock_out(self, who: A, seconds: int, woozy: bool, /) -> None: ...


def in_metal(who: Actor) -> bool:
    return isinstance(who.rules, RulesetWithBody) and who.rules.in_metal(who)


def tire(who: Actor, points: int) -> None:
    if isinstance(who.rules, RulesetWithBody):
        who.rules.tire(who, points)


def knock_out(who: Actor, seconds: int, woozy: bool) -> None:
    """For so many seconds, after which they may be woozy."""
    if isinstance(who.rules, RulesetWithBody):
        who.rules.knock_out(who, seconds, woozy)
    else:
        out = Condition("unconscious", then=("woozy", MINUTE) if woozy else None)
        conditions.afflict(who, Affliction(out, seconds))
