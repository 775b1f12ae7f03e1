"""Everything that a game remembers. Nothing here is ever changed in place."""

from collections.abc import Mapping
from typing import Any, Generic, Literal

from msgspec import field
from typing_extensions import TypeVar

from tracker.core.dice import DiceState
from tracker.core.record import Moment, Record

# What the games in play may store: a sheet, a part kept beside it, and the cause of a save.
S = TypeVar("S", default=Any)
P = TypeVar("P", default=Any)
C = TypeVar("C", default=Any)

Side = Literal["pc", "ally", "foe"]
Edge = Literal["start", "end"]


class Condition(Record, frozen=True):
    """Lasts `goes` of its anchor's goes, or until `ends_at`, or until it is cleared."""

    name: str
    goes: int = 0
    anchor: int | None = None  # None is the bearer
    edge: Edge = "end"
    armed: bool = False  # the anchor's present go counts
    ends_at: Moment | None = None
    source: int | None = None
    note: str = ""
    then: tuple[str, int] | None = None  # what follows it, and for how many seconds
    hinders: tuple[
        int, ...
    ] = ()  # things of the bearer's that it puts out of use, as their rules number them


class Item(Record, frozen=True):
    """Something carried."""

    name: str
    since: Moment
    count: int = 1
    bulk: str = ""
    material: str = ""


class Task(Record, frozen=True):
    """Something that takes time, and is lost if the doer is interrupted."""

    name: str
    targets: tuple[int, ...]
    began: Moment
    seconds: int
    partner: int | None = None
    done: int = 0
    steps: int = 1
    amount: int = 0
    restful: bool = False


class Pin(Record, frozen=True):
    """A place in the order given by hand, next to `beside`."""

    beside: int
    after: bool
    init: int
    side: Side
    path: tuple[int, ...]


class Combatant(Record, Generic[S, P], frozen=True):
    """Anyone in the game. Their `sheet` is of their own game's type."""

    id: int
    name: str
    sheet: S
    tag: str | None = None
    side: Side = "foe"
    hidden: bool = False
    minion: bool = False
    present: bool = True
    morale: int | None = None
    attacks: str = ""
    notes: str = ""

    init: int | None = None  # None leaves it to the sheet
    init_roll: int = 0
    pin: Pin | None = None
    went: int = 0  # the last round in which their go began
    late: bool = False  # came in after their place had passed, and has yet to go
    holding: bool = False

    conditions: tuple[Condition, ...] = ()
    abilities: Mapping[str, int] = {}  # always at hand, by purchases
    uses: Mapping[str, int] = {}  # per battle, by purchases
    spent: Mapping[str, int] = {}
    parts: Mapping[str, P] = {}  # what shared rules keep for them, by its tag
    task: Task | None = None
    gear: tuple[Item, ...] = ()
    money: int = 0

    resting_since: Moment | None = None
    rested: int = 0  # seconds of all earlier rests


class Tally(Record, frozen=True):
    """One combatant's part in the present or last fight. It outlasts their removal."""

    name: str
    side: Side
    most: int | None = None
    trace: tuple[tuple[int, int], ...] = ()  # beat and points
    taken: int = 0
    dealt: int = 0
    fell: int = 0  # the round
    state: str = "ok"
    spent: Mapping[str, int] = {}


class Save(Record, Generic[C], frozen=True):
    """A roll to be made. Its `cause` says what follows from either result."""

    kind: str
    cause: C
    modifier: int = 0
    situation: str = ""
    dc: int | None = None
    flags: tuple[str, ...] = ()  # words of the roller's own game, such as one for advantage


class PendingRoll(Record, Generic[C], frozen=True):
    """A roll that waits for a player's die."""

    id: int
    who: int
    save: Save[C]


class Game(Record, Generic[S, P, C], frozen=True):
    """One saved game: everyone in it, its clock, its dice and its house rules."""

    combatants: Mapping[int, Combatant[S, P]] = {}
    tallies: Mapping[int, Tally] = {}
    campaign_data: Mapping[str, str] = field(
        name="lore", default_factory=dict
    )  # what the GM has named or priced for this campaign

    options: Mapping[str, str] = {}
    cup: DiceState = DiceState()
    serial: int = 0  # the last number handed out; none is used twice
    clock: int = 0
    unseen: tuple[int, ...] = ()  # removed while hidden

    round: int = 0
    turn: int | None = None
    interrupted: tuple[int, ...] = ()
    reached: tuple[int, ...] = ()  # the lowest place in the order that this round has come to
    beat: int = 0  # how many commands of this fight have moved anyone's points
    last_rounds: int = 0
    calm_since: int = 0
    rulesets: tuple[str, ...] = ()  # switched on, besides those that every game has
    pending: Mapping[int, PendingRoll[C]] = {}  # the oldest first
    starting: bool = False  # `start` has been given, and round 1 waits for someone's initiative
