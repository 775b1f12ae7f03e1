"""The games that ship, each a package that imports only `tracker.api` and the rules that it requires."""

from tracker.registry import REGISTRY as RULEBOOK

# The first release's name for what a `Transaction` is given.
__all__ = ["RULEBOOK"]
