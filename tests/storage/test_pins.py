"""No stored default or house value changes unnoticed. `scripts/pins.py` says why."""

from scripts import pins


def test_no_pinned_default_has_changed_or_gone():
    now = {pins.subject(line): line for line in pins.today()}
    changed = [
        f"{line}  is now  {now.get(pins.subject(line), 'gone')}" for line in pins.pinned() - pins.today()
    ]
    assert not changed, (
        "Saved games rely on these. Put them back, or upgrade old saves in a new format. "
        "Only a line that no release has had may be deleted from tests/storage/pins.txt.\n"
        + "\n".join(sorted(changed))
    )


def test_every_field_and_option_is_pinned():
    assert not pins.unpinned(), (
        "Add these lines to tests/storage/pins.txt, or run `python -m scripts.pins`, which does:\n"
        + "\n".join(pins.unpinned())
    )
