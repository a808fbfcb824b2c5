"""Stored JSON. Each document carries its format, and an old one is upgraded as it is read."""

from collections.abc import Callable
from typing import Any, Generic, Literal, TypeVar

import msgspec
from msgspec import Struct

from bot.engine.events import AnyEvent
from bot.engine.state import Fight
from bot.errors import StorageFault
from bot.notation.sheet import Sheet
from bot.rules import Options

FORMAT = 2
Document = Literal["fight", "events", "options", "tracker", "sheet"]
T = TypeVar("T")

# For each format, what turns the plain JSON of the one before into its own.
_UPGRADES: dict[int, Callable[[Document, Any], Any]] = {2: lambda document, data: data}


class Posted(Struct, frozen=True, forbid_unknown_fields=True):
    """The messages of a tracker, and the step that it was posted for."""

    message_ids: tuple[int, ...] = ()
    fight: int = 0
    step: int = 0


class _Envelope(msgspec.Struct):
    format: int
    data: msgspec.Raw


_encode = msgspec.json.Encoder().encode
_open = msgspec.json.Decoder(_Envelope).decode


class Codec(Generic[T]):
    def __init__(self, document: Document, kind: type[T]) -> None:
        self.document, self.kind = document, kind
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
        data = msgspec.json.decode(envelope.data)
        for later in range(envelope.format + 1, FORMAT + 1):
            data = _UPGRADES[later](self.document, data)
        return self._decode(_encode(data))


FIGHT = Codec("fight", Fight)
EVENTS = Codec("events", list[AnyEvent])
OPTIONS = Codec("options", Options)
TRACKER = Codec("tracker", Posted)
SHEET = Codec("sheet", Sheet)
