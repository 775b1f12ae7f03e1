"""The sentence that says what a whole attack is made of."""

import re
from collections.abc import Sequence

from tracker.library.importing.stats.vocabulary import NUMBER_WORDS, action_name, singular
from tracker.library.stat_block import StatAction

_COUNTS = NUMBER_WORDS | {"a": 1, "an": 1, "once": 1, "twice": 2, "thrice": 3}
_COUNT = re.compile(rf"(\bor (?:\w+ )??)?\b({'|'.join(_COUNTS)}|\d\d?)\b")
_OTHER_CHOICE = re.compile(
    r",? or (?:it |the \w+ )?(?:can )?(?:makes?|uses?|casts?)\b|[,;] (?:only|each|alternatively|but)\b| if "
)
_NOT_AN_ATTACK = re.compile(r"\b(?:can )?uses? (?:(?!\bmakes?\b).)*")


def read_multiattack(text: str, actions: Sequence[StatAction]) -> tuple[tuple[str, ...], bool]:
    """The names of the attacks, and whether that is all that it says. Of several choices, the first."""
    attacks = [action for action in actions if action.hit is not None]
    sentences = " ".join(text.lower().split()).rstrip(".").split(". ")
    sentence = next((each for each in sentences if re.search(r"\bmakes?\b|\battacks\b", each)), "")
    clause = _OTHER_CHOICE.split(sentence)[0]
    whole = len(sentences) == 1 and clause == sentence and not re.search(r"\b(?:or|uses?)\b", sentence)
    clause = _NOT_AN_ATTACK.sub("", re.split(r"\bmakes?\b", clause, maxsplit=1)[-1])
    total, *listed = re.split(r"[:—–]| - |(?<=attacks), (?=(?:one|two|three) with)", clause, maxsplit=1)
    routine = _counted("".join(listed), attacks) or _counted(total, attacks)
    if re.search(r"different weapon|only one of which", sentence):
        melee = [each.name for each in attacks if not each.ranged]
        routine = [melee[min(at, len(melee) - 1)] for at in range(len(routine))] if melee else routine
    return tuple(routine), whole


def _counted(clause: str, attacks: Sequence[StatAction]) -> list[str]:
    routine: list[str] = []
    counts = list(_COUNT.finditer(clause))
    for count, end in zip(counts, [*(each.start() for each in counts[1:]), len(clause)], strict=False):
        attack = _named_in(clause[count.end() : end], attacks, count[2] in ("twice", "thrice"))
        if attack and not (count[1] and routine):
            routine += [attack.name] * (_COUNTS.get(count[2]) or int(count[2]))
    return routine


def _named_in(words: str, attacks: Sequence[StatAction], is_attack: bool) -> StatAction | None:
    """The attack that is named first, by its whole name if any is. `melee attacks` are the first such."""
    said = _stems(re.sub("[()]", " ", words))
    for spelled in (_stems, lambda name: _stems(name.rpartition("-")[2])):
        places = [(said.find(spelled(each.name)), -len(each.name), at) for at, each in enumerate(attacks)]
        if found := [place for place in places if place[0] >= 0]:
            return attacks[min(found)[2]]
    if not (is_attack or re.match(r" ?(?:(?:melee|ranged|weapon|other|or) )*attacks?(?! with)", words)):
        return None
    wanted = [each for each in attacks if each.ranged == words.strip().startswith("ranged")]
    return next(iter(wanted or attacks), None)


def _stems(words: str) -> str:
    parts = (action_name(word) for word in words.replace("-", " ").split())
    return f" {' '.join(map(singular, parts))} "
