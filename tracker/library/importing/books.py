"""What can only be told from a whole book: its style, its scale of armour, and who builds on whom."""

import re
from collections.abc import Sequence

from tracker.core import limits
from tracker.core.text import fold
from tracker.library.importing import bounds
from tracker.library.importing.entry import Entry
from tracker.library.importing.features import FULL_WORDING
from tracker.library.importing.labels import NAME_FIELDS, squeezed
from tracker.library.importing.report import Scale, cited
from tracker.library.importing.stats.armour import scale_of_book
from tracker.library.stat_block import ABILITIES, Style

_RATED_COLUMNS = {"passiveperception", "pp", "proficiency", "proficiencybonus", "spellsavedc"}


def style_shown(entry: Entry) -> Style | None:
    """The style that an entry's own values show, if they show one."""
    fields = entry.fields
    if entry.style:
        return entry.style
    if any(FULL_WORDING.search(each.text) for each in entry.features):
        return "challenge-rating"
    has_plain_dice = "hd" in fields and not re.search(r"d\d", fields["hd"])
    if fields.keys() & {"morale", "thac0", "dac", "aac"} or "[" in fields.get("ac", ""):
        return "hit-dice"
    if "challenge" in fields or any(squeezed(label) in _RATED_COLUMNS for label, _ in entry.others):
        return "challenge-rating"
    # Some old-school games list the six as modifiers.
    if has_plain_dice or re.match(r"str [+-]", fields.get("scores", "")):
        return "hit-dice"
    has_scores = all(re.match(r"[1-9]", fields.get(name, "")) for name in ABILITIES)
    return "challenge-rating" if has_scores or re.search(r"\b\d\d\b", fields.get("scores", "")) else None


def style_of_book(entries: Sequence[Entry]) -> Style | None:
    shown = [style for style in map(style_shown, entries) if style]
    if not shown:
        return None
    return "challenge-rating" if 2 * shown.count("challenge-rating") > len(shown) else "hit-dice"


def scale_of(entries: Sequence[Entry]) -> Scale | None:
    unrated = (each for each in entries if style_shown(each) != "challenge-rating")
    return scale_of_book(each.fields["ac"] for each in unrated if "ac" in each.fields)


def inherit(entries: Sequence[Entry]) -> None:
    """Fills in each entry that builds on another. One whose base is not among them keeps its `base`."""
    by_name: dict[str, list[Entry]] = {}
    for entry in entries:
        by_name.setdefault(fold(entry.name), []).append(entry)
    waiting = [entry for entry in entries if entry.base]
    for _ in range(limits.NESTING):
        waiting = [entry for entry in waiting if not _take_from_base(entry, by_name)]
    for entry in waiting:
        if entry.base:
            entry.features = entry.base.changed([])
            entry.guesses.append(
                f"It builds on {cited(entry.base.name)}, which is not here; took its own values."
            )


def _take_from_base(entry: Entry, by_name: dict[str, list[Entry]]) -> bool:
    namesakes = by_name.get(fold(entry.base.name), []) if entry.base else []
    base = next((each for each in namesakes[:10] if each.base is None), None)
    if base is None or entry.base is None:
        return False
    inherited = {field: value for field, value in base.fields.items() if field not in NAME_FIELDS}
    entry.fields = inherited | entry.fields
    entry.others = list((dict(base.others) | dict(entry.others)).items())
    entry.features = entry.base.changed(base.features)[: bounds.FEATURES + 1]
    entry.style, entry.base = entry.style or base.style, None
    return True
