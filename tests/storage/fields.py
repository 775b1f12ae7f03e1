"""Which stored fields some values put to use."""

from collections.abc import Mapping

from scripts import pins


def _records_within(value, found):
    """Games share most of their parts, so each is visited once."""
    if id(value) in found or isinstance(value, str | int | bytes | None):
        return
    found[id(value)] = value
    if isinstance(value, Mapping):
        parts = value.values()
    elif isinstance(value, tuple | list):
        parts = value
    else:
        parts = [getattr(value, name) for name in getattr(value, "__struct_fields__", ())]
    for part in parts:
        _records_within(part, found)


def unused(records, values):
    """The fields of `records` that have their default wherever they are found in `values`."""
    found, by_class, missing = {}, {}, set()
    _records_within(values, found)
    for value in found.values():
        by_class.setdefault(type(value), []).append(value)
    for record in records:
        kind = pins.class_of(record)
        examples = by_class.get(kind, [])
        if not examples:
            missing.add(kind.__name__)
        for field in record.fields:
            default = pins.default_of(field)
            if all(getattr(one, field.name) == default for one in examples):
                missing.add(f"{kind.__name__}.{field.name}")
    return sorted(missing)
