"""Dominion's house values."""

from tracker.api import YES_NO, Kind, Option, Refusal, fixed_time, items, whole


def _read_steps(text: str) -> tuple[int, ...]:
    steps = tuple(whole(0, 100).read(part) for part in items(text))
    if len(steps) != 4 or list(steps) != sorted(steps):
        raise Refusal("Give four rising percentages, as in 20,40,60,80.")
    return steps


DEATH_COUNT = Option("death-count", fixed_time(), "5m", "How long someone at -1 health has to live.")
WAKE_AFTER = Option("wake-after", fixed_time(), "10m", "How long someone at 0 health stays unconscious.")
WOUND_STEPS = Option(
    "wound-steps",
    Kind("N,N,N,N", _read_steps),
    "20,40,60,80",
    "The most health lost, in percent, that is a scratch, and a light, moderate and heavy wound.",
)
HEALTH_PER_DAY = Option("health-per-day", whole(0, 100), "0", "The health that a day of rest gives back.")
LIMB_SESSIONS = Option(
    "limb-sessions", whole(1, 100), "1", "The sessions of chirurgery that mend a broken limb."
)
POISON_BLOCKS = Option("poison-blocks-fatigue", YES_NO, "yes", "Whether poison keeps fatigue from returning.")
QUICK_POISON = Option(
    "quick-poison", fixed_time(), "5m", "How long the timer of a quick poison runs, unless told."
)

OPTIONS = (DEATH_COUNT, WAKE_AFTER, WOUND_STEPS, HEALTH_PER_DAY, LIMB_SESSIONS, POISON_BLOCKS, QUICK_POISON)
