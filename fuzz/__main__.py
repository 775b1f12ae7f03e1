"""`python -m fuzz TARGET [libFuzzer's flags]`. Any exception but a refusal is a find."""

import sys
from pathlib import Path
from random import Random

import atheris

from fuzz.mutating import Mutator

with atheris.instrument_imports(include=["tracker"]):
    from fuzz.targets import TARGETS


def main() -> None:
    name, *flags = sys.argv[1:]
    target, seeds = TARGETS[name]
    corpus = Path(".fuzz", name)
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds):
        (corpus / f"seed-{number}").write_text(seed, encoding="utf-8")
    arguments = [
        sys.argv[0],
        str(corpus),
        f"-max_len={max(300, *(len(seed.encode()) + 100 for seed in seeds))}",
        "-timeout=20",
        # One change at a time: of several, one is nearly always refused.
        "-mutate_depth=1",
        f"-artifact_prefix=.fuzz/{name}-",
        *flags,
    ]
    mutator = Mutator(seeds)

    def mutate(data: bytes, most: int, seed: int) -> bytes:
        random = Random(seed)
        if random.random() < 0.2:
            return atheris.Mutate(data, most)
        return mutator.changed(data.decode(errors="replace"), random).encode()[:most]

    atheris.Setup(arguments, lambda data: target(data.decode(errors="replace")), custom_mutator=mutate)
    atheris.Fuzz()


main()
