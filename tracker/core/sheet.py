"""The first release's name for `Ruleset`."""

from tracker.core.ruleset import Ruleset as SheetRules

__all__ = ["SheetRules"]
