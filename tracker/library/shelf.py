"""The first release's names for `Catalog` and `build_catalog`, which `apply` takes."""

from tracker.library.catalog import Catalog as Shelf
from tracker.library.catalog import build_catalog as shelve

__all__ = ["Shelf", "shelve"]
