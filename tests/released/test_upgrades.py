"""An old row loads as it did in the last release."""

import json

import pytest

from tests.released.loaded import RECORD, digests
from tests.released.restore import NAMES


@pytest.mark.parametrize("name", NAMES)
async def test_every_recorded_row_loads_as_it_did(name, database_url):
    recorded = json.loads(RECORD.read_text())
    known = set(recorded["fields"])
    assert await digests(name, database_url, known.__contains__) == recorded[name]
