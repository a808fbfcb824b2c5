"""Stored JSON. Each document carries its format, and an old one is upgraded as it is read."""

from collections.abc import Callable
from typing import Generic, Literal, TypeVar

import msgspec
from msgspec import Struct

from bot.engine import superseded
from bot.engine.events import AnyEvent
from bot.engine.state import Fight
from bot.errors import StorageFault
from bot.notation.sheet import Sheet
from bot.rules import Options

FORMAT = 3
Document = Literal["fight", "events", "options", "tracker", "sheet"]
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
    def __init__(
        self, document: Document, kind: type[T], upgrade: Callable[[T], T] = lambda old: old
    ) -> None:
        """Each format has only added fields. `upgrade` sets them in a value from an older one."""
        self.document, self.kind, self._upgrade = document, kind, upgrade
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
        return self._upgrade(self._decode(envelope.data))


FIGHT = Codec("fight", Fight, superseded.converted)
EVENTS = Codec("events", list[AnyEvent], lambda old: [*map(superseded.converted_event, old)])
OPTIONS = Codec("options", Options)
TRACKER = Codec("tracker", Posted)
SHEET = Codec("sheet", Sheet)
