"""What each released row loads as. `python -m tests.released.loaded` records it in loaded.json.

A row is kept as a digest of its fields that are not at their defaults. Fields that were unknown
when it was recorded are left out, so adding one changes no digest.
"""

import asyncio
import json
import tempfile
from dataclasses import fields, is_dataclass
from functools import cache
from hashlib import sha256

from msgspec import Struct, structs
from sqlalchemy import select

from bot.notation.stats import Power
from bot.storage.codec import EVENTS, FIGHT, OPTIONS, SHEET, TRACKER
from bot.storage.database import Database
from bot.storage.tables import changes, channels, sheets
from tests.released.restore import FOLDER, NAMES, lay

RECORD = FOLDER / "loaded.json"
# The rows that migrations had made by the time of the record are in it too.
REVISION = "0004"
# This field was added since, under a name that another type had already.
ADDED = {(Power, "kind")}
DOCUMENTS = [
    (changes.c.state, FIGHT),
    (changes.c.events, EVENTS),
    (channels.c.options, OPTIONS),
    (channels.c.tracker, TRACKER),
    (sheets.c.sheet, SHEET),
]


@cache
def defaults_of(kind):
    declared = fields(kind) if is_dataclass(kind) else structs.fields(kind)
    return {
        field.name: field.default_factory() if callable(field.default_factory) else field.default
        for field in declared
    }


def plain(value, is_known):
    """Returns a value as JSON data, with only the known fields that differ from their defaults."""
    if isinstance(value, Struct) or is_dataclass(value):
        tag = value.__struct_config__.tag if isinstance(value, Struct) else None
        return {"": tag} | {
            name: plain(getattr(value, name), is_known)
            for name, default in defaults_of(type(value)).items()
            if (type(value), name) not in ADDED
            and is_known(name)
            and getattr(value, name) != default
        }
    if isinstance(value, dict):  # Its order counts.
        return [[key, plain(inner, is_known)] for key, inner in value.items()]
    if isinstance(value, tuple | list):
        return [plain(inner, is_known) for inner in value]
    return value


async def digests(name, url, is_known):
    """Lays a released database, and returns a digest of each document in it, by where it is."""
    await lay(name, url, REVISION)
    database, found = Database(url), {}
    for column, codec in DOCUMENTS:
        query = select(*column.table.primary_key, column).where(column.is_not(None))
        for *key, stored in await database.read(query):
            data = plain(codec.load(stored), is_known)
            if codec is SHEET and name == "format-1":
                del data["id"]  # The migration makes one up.
            digest = sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:10]
            found[" ".join(map(str, [column.name, *key]))] = digest
    await database.close()
    return found


async def record():
    known, rows = set(), {}

    def learn(field):
        known.add(field)
        return True

    for name in NAMES:
        with tempfile.TemporaryDirectory() as folder:
            rows[name] = await digests(name, f"sqlite:///{folder}/boxcars.db", learn)
    RECORD.write_text(json.dumps({"fields": sorted(known)} | rows) + "\n")


if __name__ == "__main__":
    asyncio.run(record())
