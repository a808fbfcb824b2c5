import json

import msgspec
import pytest

from bot.storage.codec import FIGHT, FORMAT
from tests.released.schema import recorded, schema


def test_stored_json_does_not_change_without_a_new_format():
    """If this fails, see "A stored field" in docs/architecture.md."""
    assert json.loads(json.dumps(schema())) == recorded()


def test_every_stored_struct_refuses_fields_that_it_does_not_know():
    objects = {name: shape for name, shape in schema().items() if shape.get("type") == "object"}
    lax = {name for name, shape in objects.items() if shape.get("additionalProperties", True)}
    assert lax == {"Options", "Sheet"}  # Dataclasses, which only the snapshot guards.


def test_a_renamed_field_fails_to_load_and_does_not_take_its_default():
    data = {"title": "", "gm": 1, "system": "d6", "turn": 3}
    with pytest.raises(msgspec.ValidationError, match="turn"):
        FIGHT.load(json.dumps({"format": FORMAT, "data": data}))
