"""Fitting the words of a line to a verb's parameters."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from tracker.commands import registry as verbs
from tracker.commands.targets import TargetResolver
from tracker.commands.tokens import Word, split, unquoted, with_paths_grouped
from tracker.commands.verb import ONE, RAW, REST, WHO, WORDS, Param, Verb
from tracker.core import limits
from tracker.core.refusal import Refusal, unknown
from tracker.core.text import sanitize
from tracker.core.transaction import Transaction
from tracker.core.values import Values

_NUMERIC = re.compile(r"[+-]?[0-9][0-9d+.-]*")


class Command(NamedTuple):
    verb: Verb
    values: Values


class Unfinished(Refusal):
    """Nothing is wrong so far, but more is needed."""


def parse(tx: Transaction, line: str) -> Command:
    if len(line) > limits.LINE:
        raise Refusal(f"A command has at most {limits.LINE:,} characters.")
    name, _, rest = sanitize(line).strip().partition(" ")
    if not name:
        raise Unfinished("Type a command; `help` lists them.")
    verb = verbs.find(name)
    if verb.params and verb.params[0].kind is REST:
        if not rest:
            raise Unfinished(f"`{verb.name}` needs its text: {verb.usage}")
        return Command(verb, {verb.params[0].name: rest.strip()})
    if any(param.kind.hint == "PATH" for param in verb.params):
        rest = with_paths_grouped(rest)
    if rest.count('"') % 2:
        raise Unfinished("A quote is not closed.")
    return Command(verb, ArgParser(tx, verb).whole(split(rest)))


class ArgParser:
    def __init__(self, tx: Transaction, verb: Verb) -> None:
        self._verb = verb
        self._targets = TargetResolver(tx, verb.absent)
        self._params = [param for param in verb.params if param.style == "word"]
        self._words: Sequence[Word] = ()
        self._trouble: tuple[int, Refusal] | None = None

    def whole(self, words: Sequence[Word]) -> dict[str, Any]:
        words = self._with_numbers_joined(words)
        values = {param.name: param.default for param in self._verb.params}
        values |= self._take_flags([word for word in words if not word.key])
        fitted = self._fit(0, 0, partly=False)
        if fitted is None:
            assert self._trouble is not None
            raise self._trouble[1]
        return values | fitted[0] | self._read_keys([word for word in words if word.key])

    def so_far(self, words: Sequence[Word]) -> tuple[dict[str, Any], Sequence[Param]]:
        """What an unfinished line has given, and the parameters that its next word may be for."""
        self._take_flags([word for word in words if not word.key])
        values, index = self._fit(0, 0, partly=True) or ({}, len(self._params))
        coming = self._params[index:]
        required = next((place for place, param in enumerate(coming) if param.required), len(coming))
        return values, coming[: required + 1]

    def _with_numbers_joined(self, words: Sequence[Word]) -> list[Word]:
        naming = {param.label for param in self._verb.params if param.kind.hint.endswith("WHO")}
        joined: list[Word] = []
        for word in words:
            last = joined[-1] if joined and not word.key else None
            if last and last.key in naming and self._targets.completes(last.raw, word.raw.partition(",")[0]):
                joined[-1] = last._replace(raw=f"{last.raw} {word.raw}")
            else:
                joined.append(word)
        return joined

    def _take_flags(self, words: list[Word]) -> dict[str, Any]:
        """Flags come last, so that someone may be called Silver or Minion."""
        flags = {
            choice: param
            for param in self._verb.params
            if param.style == "flag"
            for choice in param.kind.choices
        }
        values: dict[str, Any] = {}
        while len(words) > sum(param.required for param in self._params) and words[-1].raw.lower() in flags:
            choice = words.pop().raw.lower()
            param = flags[choice]
            if values.setdefault(param.name, param.kind.read(choice)) != param.kind.read(choice):
                raise Refusal(f"Give only one of {', '.join(param.kind.choices)}.")
        self._words = words
        return values

    def _fit(self, index: int, at: int, partly: bool) -> tuple[dict[str, Any], int] | None:
        words, params = self._words, self._params
        if at == len(words):
            missing = next((param for param in params[index:] if param.required), None)
            if partly or missing is None:
                return {}, index
            self._note(at, Unfinished(f"`{self._verb.name}` needs {missing.usage}: {self._verb.usage}"))
            return None
        if index == len(params):
            self._note(at, self._unexpected(words[at].raw))
            return None
        param, numeric = params[index], bool(_NUMERIC.fullmatch(words[at].raw))
        for end in range(min(len(words), at + param.kind.words), at, -1):
            try:
                value = self._read(param, " ".join(word.raw for word in words[at:end]))
            except Refusal as refusal:
                if end == at + 1 or "," in words[end - 1].raw:
                    self._note(end - 1, refusal, overrule=numeric)
                continue
            if rest := self._fit(index + 1, end, partly):
                return {param.name: value} | rest[0], rest[1]
        # A bad count must not slide into the name that follows it.
        slides = numeric and any(later.kind is WORDS for later in params[index + 1 : index + 2])
        return None if param.required or slides else self._fit(index + 1, at, partly)

    def _note(self, at: int, refusal: Refusal, overrule: bool = False) -> None:
        """The reading that got furthest says what was wrong."""
        if self._trouble is None or at + overrule > self._trouble[0]:
            self._trouble = at, refusal

    def _unexpected(self, raw: str) -> Refusal:
        return Refusal(f"`{raw[:40]}` does not belong there: {self._verb.usage}")

    def _read(self, param: Param, raw: str) -> Any:
        if param.kind is WHO:
            return self._targets.many(raw, param.rules)
        if param.kind is ONE:
            return self._targets.one(raw, param.rules)
        return raw if param.kind.read is RAW.read else param.kind.read(unquoted(raw))

    def _read_keys(self, words: Sequence[Word]) -> dict[str, Any]:
        verb, known = self._verb, {param.label: param for param in self._verb.params if param.style == "key"}
        values: dict[str, Any] = {"keys": {}} if verb.keys else {}
        given: set[str] = set()
        for word in words:
            if word.key in given:
                raise Refusal(f"{word.key}= is given twice; keep one.")
            given.add(word.key)
            if word.key in known:
                if not word.raw:
                    raise Unfinished(f"{word.key}= needs {known[word.key].kind.hint}.")
                values[known[word.key].name] = self._read(known[word.key], word.raw)
            elif verb.keys:
                values["keys"][word.key] = unquoted(word.raw)
            elif known:
                raise unknown("key", word.key, known)
            else:
                raise self._unexpected(f"{word.key}=")
        for name, param in known.items():
            if param.required and name not in given:
                raise Unfinished(f"`{verb.name}` needs {param.usage}: {verb.usage}")
        return values
