"""Limits that only an import needs. Each is well above any real bestiary."""

ENTRIES = 20_000
FILES = 20_000
COLUMNS = 1_000
# Prose is searched word by word, so it gets less room than a table does.
STAT_TEXT = 2_000_000
YAML_VALUES = 500_000
