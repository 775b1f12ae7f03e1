"""Whatever comes in, out comes a refusal that says why, or creatures that the tracker can use."""

import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tracker.core import limits
from tracker.core.dice import parse_dice
from tracker.core.refusal import Refusal
from tracker.core.text import fold, sanitize
from tracker.library.importing import Report, read_files, read_pasted

ALIASES = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}]\n" for n in range(30))
BAD_FILES = {
    "empty.csv": (b"", "empty"),
    "book.xlsx": (b"PK\x03\x04\0\0\x81\xff", "binary"),
    "headless.csv": (b"Orc,1,6\n", "no header"),
    "bare.csv": (b"Name,HD\n", "no creatures"),
    "quote.csv": (b'Name,HD\n"Orc,1\nElf,1\n', "line 2 has a quote"),
    "many.csv": (b"Name,HD\n" + b"Orc,1\n" * 20_001, "past 20,000 entries"),
    "broken.json": (b'[\n{"name": "Orc" "hd": 1}]', "line 2 is not valid JSON"),
    "other.json": (b'{"theme": "dark"}', "no creatures"),
    "deep.json": (b"[" * 60 + b"]" * 60, "nested"),
    "deeper.json": (b"[" * 100_000, "nested"),
    "broken.md": (b"\n```statblock\nname: Orc\nac: a: b\n```", "line 4 is not valid YAML"),
    "deep.yaml": (b"[" * 60 + b"]" * 60, "nested"),
    "deeper.yaml": (b"[" * 100_000, "nest"),
    "loop.yaml": (b"&a [*a]", "nested"),
    "aliases.yaml": (ALIASES.encode(), "aliases"),
    "prose.txt": (b"Once upon a time.", "no stat line"),
    "tall.txt": (b"HD 1" + b"\n" * 100_001, "100,000 lines"),
    "tall.csv": (b"Name,HD" + b"\n" * 1_100_001, "1,100,000 lines"),
    "long.txt": (b"Orc: HD 1 " + b"(" * limits.LINE, "line 1 is over"),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_is_refused_by_name_and_cause(tmp_path: Path, name: str) -> None:
    data, cause = BAD_FILES[name]
    (tmp_path / name).write_bytes(data)
    with pytest.raises(Refusal, match=f"{name}.*{cause}"):
        read_files([tmp_path / name])


def test_missing_huge_and_hollow_paths_are_refused(tmp_path: Path) -> None:
    with pytest.raises(Refusal, match="␛gone does not exist"):
        read_files([tmp_path / "\x1bgone"])
    with pytest.raises(Refusal, match=r"has no \.csv"):
        read_files([tmp_path])
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    with pytest.raises(Refusal, match="over 20 MB"):
        read_files([tmp_path])


def assert_usable(report: Report) -> None:
    assert len({fold(each.name) for each in report.creatures}) == len(report.creatures)
    for creature in report.creatures:
        name, keys = creature.name, creature.keys
        assert 0 < len(name) <= limits.NAME
        assert not set(name) & set(',*="')
        assert not name.split()[0].isdecimal()
        assert parse_dice(keys["hp"]).highest >= 1
        assert 0 <= int(keys.get("level", 0)) <= limits.LEVEL
        assert -20 <= int(keys.get("hc", 0)) <= 100
        assert 2 <= int(keys.get("morale", 2)) <= 12
        assert parse_dice(keys.get("weapons", "1").removeprefix("melee:")).highest >= 1
        assert all(text == sanitize(text) and 0 < len(text) <= limits.TEXT for text in [name, *keys.values()])
    assert all(str(remark) == sanitize(str(remark)) for remark in report.guesses + report.skipped)


WORDS = ["Orc", "AC ", "HD ", "hp ", "ML ", "Att ", "D ", "1", "12", "999", "0", "d", "Jan", "\n\n", "# "]
SCRAPS = st.lists(st.sampled_from([*WORDS, *' ,;:()[]*+-/.½"=|\n\t\x1b٣²']), max_size=20).map("".join)
LABELS = st.sampled_from(["name", "hd", "hp", "ac", "ml", "attacks", "damage", "stats", "value", "count"])
TREES = st.recursive(
    st.none() | st.integers() | st.floats() | SCRAPS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(LABELS, inner, max_size=5),
    max_leaves=10,
)
QUICK = settings(derandomize=True, max_examples=150, deadline=None, database=None)


@QUICK
@given(st.sampled_from(["", "Orc: HD 1, ", "Name,HD,AC\n", "```statblock\nname: Orc\nhd: "]), SCRAPS)
def test_any_text(start: str, rest: str) -> None:
    with suppress(Refusal):
        assert_usable(read_pasted(start + rest))


@QUICK
@given(st.dictionaries(LABELS, TREES, max_size=4))
def test_any_record(record: dict[str, object]) -> None:
    with suppress(Refusal):
        assert_usable(read_pasted(json.dumps([{"name": "Orc", "hd": 1} | record])))
