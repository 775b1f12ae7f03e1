"""House values of blows."""

from tracker.api import YES_NO, Option, one_of, whole

UNTRAINED_DAMAGE = Option(
    "untrained-damage", whole(0, 100), "1", "The call with a weapon one is not trained in."
)
SUBDUE_AT = Option(
    "subdue-at",
    one_of("threshold", ("both", "health")),
    "both",
    "What a subduing call must reach: health and fatigue together, or health alone.",
)
SHATTER_RANGED = Option("shatter-ranged", YES_NO, "yes", "Whether bows, firearms and thrown weapons shatter.")

OPTIONS = (UNTRAINED_DAMAGE, SUBDUE_AT, SHATTER_RANGED)
