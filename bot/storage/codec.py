"""Stored JSON. Each document carries the version of its format."""

from typing import Generic, TypeVar

import msgspec

from bot.engine.events import AnyEvent
from bot.engine.options import Options
from bot.engine.state import Fight
from bot.errors import StorageFault

FORMAT = 1
T = TypeVar("T")


class _Document(msgspec.Struct):
    format: int
    data: msgspec.Raw


_encode = msgspec.json.Encoder().encode
_document = msgspec.json.Decoder(_Document).decode


class Codec(Generic[T]):
    def __init__(self, kind: type[T]) -> None:
        self._decode = msgspec.json.Decoder(kind).decode

    def dump(self, value: T) -> str:
        return _encode({"format": FORMAT, "data": value}).decode()

    def load(self, text: str) -> T:
        document = _document(text)
        if document.format > FORMAT:
            raise StorageFault(
                "A newer release of Boxcars stored this. Ask whoever hosts the bot to upgrade it."
            )
        return self._decode(document.data)


FIGHT = Codec(Fight)
EVENTS = Codec(list[AnyEvent])
OPTIONS = Codec(Options)
