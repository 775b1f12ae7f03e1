"""The name of one creature, from that of several."""

import re

_ENDINGS = [
    (r"(ss|us|is|ops|shamen|chaos)", r"\1"),
    (r"(wol|el|dwar)ves", r"\1f"),
    (r"(thie)ves", r"\1f"),
    (r"(zombie|pixie|nixie|brownie|faerie|genie|valkyrie|kelpie|selkie)s", r"\1"),
    (r"(\w\w)ies", r"\1y"),
    (r"(ch|sh|x|ss|ero|pus)es", r"\1"),
    (r"(m)en(-at-arms)?", r"\1an\2"),
    (r"(\w\w)s", r"\1"),
]


def singular(plural: str) -> str:
    noun, of, rest = plural.partition(" of " if " of " in plural else " [")
    for ending, replacement in _ENDINGS:
        changed, is_found = re.subn(f"{ending}$", replacement, noun, flags=re.IGNORECASE)
        if is_found:
            return (changed.upper() if noun.isupper() else changed) + of + rest
    return plural
