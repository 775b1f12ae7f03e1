"""Why a saving throw is being rolled. A roll that waits for a player is stored with one of these."""

from collections.abc import Mapping

from tracker.api import Record


class Death(Record, frozen=True, tag="death"):
    for_acting: bool = False  # owed by someone relentless, even once they stand down


class FightOn(Record, frozen=True, tag="fight-on"):
    pass


class Tiring(Record, frozen=True, tag="tiring"):
    points: int
    each: bool = False


class Poisoning(Record, frozen=True, tag="poisoning"):
    name: str
    doses: Mapping[str, str]
    onset: str
    period: str
    effect: str = ""
    drug: bool = False


class Exposure(Record, frozen=True, tag="exposure"):
    """With neither time, the illness lasts until it is cured."""

    name: str
    doses: Mapping[str, str]
    period: str = ""
    every: str = ""
    modifier: int = 0


class Bout(Record, frozen=True, tag="bout"):
    name: str


class Stress(Record, frozen=True, tag="stress"):
    horror: bool = False
    desire: bool = False
    period: str = ""


class Relapse(Record, frozen=True, tag="relapse"):
    name: str


class Wounding(Record, frozen=True, tag="wounding"):
    """The injury, or its severity, for each way that the save can go."""

    failed: str
    passed: str = ""
    fumbled: str = ""


class Voice(Record, frozen=True, tag="voice"):
    pass


class Maneuver(Record, frozen=True, tag="maneuver"):
    name: str
    at: int | None = None  # the weapon that a disarm strikes
