"""Whatever comes in, out comes a refusal that says why, or creatures that the tracker can use."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.library.importing.support import assert_can_fight
from tracker.core import limits, progress
from tracker.core.refusal import Refusal
from tracker.core.text import fold, sanitize
from tracker.library.importing import Report, read_files, read_pasted

ALIASES = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}]\n" for n in range(30))
BAD_FILES = {
    "empty.csv": (b"", "empty"),
    "book.xlsx": (b"PK\x03\x04\0\0\x81\xff", "damaged"),
    "book.xls": (b"\xd0\xcf\x11\xe0\0\0\x81\xff", "binary"),
    "russian.csv": ("Name,HD\nГоблин,1\n".encode("cp1251"), "encoding"),
    "greek.csv": ("Name,HD\nΎδρα,1\n".encode("cp1253"), "encoding"),
    "polish.csv": ("Name,HD\nMały smok,1\n".encode("cp1250"), "encoding"),
    "japanese.csv": ("Name,HD\nゴブリン,1\n".encode("shift_jis"), "encoding"),
    "many.txt": (b"Orc: AC 6, HD 1\n" * 80_000, "over 20,000 times"),
    "many-turned.txt": (b"Orc: 1 HD, Armor 6\n" * 80_000, "over 20,000 times"),
    "many.jsonl": (b'{"name": "Orc", "hd": 1}\n' * 20_001, "over 20,000 records"),
    "headless.csv": (b"Orc,1,6\n", "no header"),
    "bare.csv": (b"Name,HD\n", "no creatures"),
    "quote.csv": (b'Name,HD\n"Orc,1\nElf,1\n', "line 2 has a quote"),
    "many.csv": (b"Name,HD\n" + b"Orc,1\n" * 20_001, "past 20,000 entries"),
    "broken.json": (b'[\n{"name": "Orc" "hd": 1}]', "line 2 is not valid JSON"),
    "other.json": (b'{"theme": "dark"}', "no creatures"),
    "rows.json": (b'[{"model": "api_v2.creature", "fields": {"name": "Orc", "hit_points": 9}}]', "its API"),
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
        read_files([tmp_path / "huge.csv"])


def test_bad_files_in_a_folder_are_skipped_by_name(tmp_path: Path) -> None:
    bad = ["book.xlsx", "broken.json", "broken.md", "deep.yaml", "quote.csv", "russian.csv"]
    for name in bad:
        (tmp_path / name).write_bytes(BAD_FILES[name][0])
    (tmp_path / "good.csv").write_text("Name,HD\nImp,1\n")
    report = read_files([tmp_path])
    assert [each.name for each in report.creatures] == ["Imp"]
    assert [each.place for each in report.skipped] == bad
    assert all(
        BAD_FILES[each.place][1] in each.text.lower().replace("json", "JSON").replace("yaml", "YAML")
        for each in report.skipped
    )


def test_a_cancelled_import_of_a_folder_is_not_taken_for_a_bad_file(tmp_path: Path) -> None:
    def cancel_inside_a_file(share: float | None) -> None:
        if share is None and not cancelled:
            cancelled.append(True)
            raise progress.Cancelled("Cancelled.")

    cancelled: list[bool] = []
    (tmp_path / "orc.txt").write_text("Orc: AC 6, HD 1")
    with progress.listening(cancel_inside_a_file), pytest.raises(progress.Cancelled):
        read_files([tmp_path])


def assert_usable(report: Report) -> None:
    assert len({fold(each.name) for each in report.creatures}) == len(report.creatures)
    for creature in report.creatures:
        name, keys = creature.name, creature.keys
        assert 0 < len(name) <= limits.NAME
        assert not set(name) & set(',*="')
        assert not name.split()[0].isdecimal()
        assert all(text == sanitize(text) and 0 < len(text) <= limits.TEXT for text in [name, *keys.values()])
        assert_can_fight(creature)
    remarks = report.guesses + report.skipped + report.suspect + report.unplayed
    assert all(str(remark) == sanitize(str(remark)) for remark in remarks)


WORDS = [
    "Orc",
    "AC ",
    "HD ",
    "hp ",
    "ML ",
    "Att ",
    "D ",
    "1",
    "12",
    "999",
    "0",
    "d",
    "Jan",
    "d6",
    " damage",
    "DC ",
    " or ",
    "\n\n",
    "# ",
]
SCRAPS = st.lists(st.sampled_from([*WORDS, *' ,;:()[]*+-/.½"=|\n\t\x1b٣²']), max_size=20).map("".join)
LABELS = st.sampled_from(
    [
        "name",
        "hd",
        "hp",
        "ac",
        "ml",
        "attacks",
        "damage",
        "stats",
        "value",
        "count",
        "actions",
        "desc",
        "cr",
        "dex",
        "thac0",
        "immunities",
    ]
)
TREES = st.recursive(
    st.none() | st.integers() | st.floats() | SCRAPS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(LABELS, inner, max_size=5),
    max_leaves=10,
)
SOUND_STARTS = [
    "Imp: hp 7, AC 12\n\n# Orc\nHD 1, Att ",
    "Name,HP,AC,Attacks\nImp,7,12,bite\nOrc,",
    "```statblock\nname: Imp\nhp: 7\n```\n```statblock\nname: Orc\nhd: ",
    '{"name": "Imp", "hp": 7}\n{"name": "Orc", "hd": ',
    "Imp\nAC 12\nHP 7\nCR 1\nActions\nBite. Melee Attack Roll: +1. Hit: ",
]
QUICK = settings(derandomize=True, max_examples=150, deadline=None, database=None)


@QUICK
@given(st.sampled_from(SOUND_STARTS), SCRAPS)
def test_any_text(start: str, rest: str) -> None:
    """Whatever follows a sound creature, that one comes in, unless the text is no longer a table or YAML."""
    try:
        report = read_pasted(start + rest)
    except Refusal as refusal:
        assert start.startswith("Name,") and '"' in rest and "quote" in str(refusal)
        return
    assert (report.creatures[0].name, report.creatures[0].keys["hp"]) == ("Imp", "7")
    assert_usable(report)


@QUICK
@given(st.dictionaries(LABELS, TREES, max_size=4), st.sampled_from([None, "5e"]))
def test_any_record(record: dict[str, object], rules: str | None) -> None:
    """No record is refused: it comes in or is skipped, and spoils no other."""
    records = [{"name": "Imp", "hp": 7}, {"name": "Orc", "hd": 1} | record]
    report = read_pasted(json.dumps(records), rules=rules)
    assert (report.creatures[0].name, report.creatures[0].keys["hp"]) == ("Imp", "7")
    assert len(report.creatures) + len(report.skipped) >= 2
    assert len(report.creatures) >= 2 or record.keys() & {"name", "hd", "hp", "stats"}
    assert_usable(report)
