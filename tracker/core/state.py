"""Everything that a game remembers. Nothing here is ever changed in place."""

from collections.abc import Mapping
from typing import Any, Generic, Literal

from msgspec import field
from typing_extensions import TypeVar

from tracker.core.dice import DiceState
from tracker.core.record import Moment, Record

S = TypeVar("S", default=Any)

Side = Literal["pc", "ally", "foe"]
Edge = Literal["start", "end"]
Shield = Literal["no", "yes", "unshatterable"]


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
    weapons: tuple[int, ...] = ()  # those of the bearer's that it puts out of use


class Weapon(Record, frozen=True):
    kind: str
    damage: str
    material: str = ""
    name: str = ""
    traits: Mapping[str, int] = {}


class Item(Record, frozen=True):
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


class Combatant(Record, Generic[S], frozen=True):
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
    defenses: int = 0
    calls: Mapping[int, int] = {}  # limited calls made this battle, by opponent

    weapons: tuple[Weapon, ...] = ()
    shield: Shield = "no"
    trained: bool = True  # with everything carried, whatever the abilities say
    streak: tuple[int, int, int] | None = (
        None  # an opponent, the hits on them in a row, and when the last was
    )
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


class Game(Record, Generic[S], frozen=True):
    combatants: Mapping[int, Combatant[S]] = {}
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
