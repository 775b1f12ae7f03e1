"""The scenario runner, under the name that the tests know it by."""

from tracker.testing import Play, StoredPlay

__all__ = ["Play", "StoredPlay"]
