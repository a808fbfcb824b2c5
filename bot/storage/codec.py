"""Stored JSON. Each document carries its format, and an old one is upgraded as it is read."""

from typing import Generic, Literal, TypeVar

import msgspec
from msgspec import Struct

from bot.engine.events import AnyEvent
from bot.engine.state import Fight
from bot.errors import StorageFault
from bot.notation.random_tables.table import SavedTable
from bot.notation.sheet import Sheet
from bot.rules import Options
from bot.storage import upgrades
from bot.storage.upgrades import Upgrades

FORMAT = 4
Document = Literal["fight", "events", "options", "tracker", "sheet", "table"]
T = TypeVar("T")


class Posted(Struct, frozen=True, forbid_unknown_fields=True):
    """The messages of a tracker, and the step that it was posted for."""

    message_ids: tuple[int, ...] = ()
    fight: int = 0
    step: int = 0
    heading: str = ""  # What is left of it once the next is posted.


class _Envelope(msgspec.Struct):
    format: int
    data: msgspec.Raw


_encode = msgspec.json.Encoder().encode
_open = msgspec.json.Decoder(_Envelope).decode


class Codec(Generic[T]):
    def __init__(self, document: Document, kind: type[T], upgrades: Upgrades | None = None) -> None:
        self.document, self.kind, self._upgrades = document, kind, upgrades or {}
        self._decode = msgspec.json.Decoder(kind).decode

    def dump(self, value: T) -> str:
        return _encode({"format": FORMAT, "data": value}).decode()

    def load(self, text: str) -> T:
        envelope = _open(text)
        if envelope.format == FORMAT:
            return self._decode(envelope.data)
        if envelope.format > FORMAT:
            raise StorageFault(
                "A newer release of Boxcars stored this. Ask whoever hosts the bot to upgrade it."
            )
        due = [upgrade for old, upgrade in self._upgrades.items() if old >= envelope.format]
        if not due:
            return self._decode(envelope.data)
        data = msgspec.json.decode(envelope.data)
        for upgrade in due:
            upgrade(data)
        return self._decode(_encode(data))


FIGHT = Codec("fight", Fight, upgrades.FIGHT)
EVENTS = Codec("events", list[AnyEvent], upgrades.EVENTS)
OPTIONS = Codec("options", Options)
TRACKER = Codec("tracker", Posted)
SHEET = Codec("sheet", Sheet, upgrades.SHEET)
TABLE = Codec("table", SavedTable)
