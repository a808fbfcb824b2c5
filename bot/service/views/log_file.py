"""A log as a file, made in short steps and in bounded memory."""

import gzip
from collections.abc import Callable
from contextlib import aclosing
from typing import Any, NamedTuple

import msgspec

from bot import limits
from bot.notation.tidy import stat_line
from bot.service.lanes import in_lane
from bot.service.views.logs import Entry, Log

LOG_FORMAT = 1
# User ids are nobody's business in a file that gets passed around.
_PRIVATE_KEYS = {"gm", "player", "secret"}
_BATCH = 128 * 1024


class Layout(NamedTuple):
    """One format of the log."""

    head: Callable[[bool], bytes]  # It is told whether the earliest commands are left out.
    entry: Callable[[Entry], bytes]
    between: bytes = b""
    tail: bytes = b""


class LogFile(NamedTuple):
    data: bytes
    is_gzip: bool
    is_cut: bool


async def log_file(log: Log, layout: Layout, size_limit: int) -> LogFile:
    """Writes the log as a file, which is compressed if it is over `size_limit`.

    Of a log that is past the limit on logs, the latest part is kept.
    """
    text = _Backwards(layout)
    async with aclosing(log.entries()) as pages:
        async for page in pages:
            while page and not text.is_cut:
                await in_lane("logs", text.take, page)
            if text.is_cut:
                break
    return await in_lane("logs", text.file, size_limit)


class _Backwards:
    """Text that grows at its front. It is kept as gzip members, which join into one gzip file."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._members: list[bytes] = []
        self._loose = [layout.tail]
        self._size = self._packed = 0
        self.is_cut = False

    def take(self, entries: list[Entry]) -> None:
        """Moves entries into the text, the latest first, until none is left or a batch is full."""
        while entries and self._size - self._packed < _BATCH:
            piece = self._layout.entry(entries.pop(0))
            if self._size:
                piece += self._layout.between
            if self._size + len(piece) > limits.LOG_BYTES.most:
                self.is_cut = True
                return
            self._loose.append(piece)
            self._size += len(piece)
        if self._size - self._packed >= _BATCH:
            self._pack()

    def file(self, size_limit: int) -> LogFile:
        head = self._layout.head(self.is_cut)
        self._loose.append(head)
        self._pack()
        members = self._members[::-1]
        is_gzip = len(head) + self._size + len(self._layout.tail) > size_limit
        data = b"".join(members if is_gzip else map(gzip.decompress, members))
        return LogFile(data, is_gzip, self.is_cut)

    def _pack(self) -> None:
        self._members.append(gzip.compress(b"".join(reversed(self._loose)), 6, mtime=0))
        self._loose, self._packed = [], self._size


def json_layout(log: Log) -> Layout:
    def head(is_cut: bool) -> bytes:
        view = log.view
        combatants = [
            {"name": combatant.name, "side": combatant.side, "health": combatant.health.word}
            | {"hp": combatant.health.hp, "max_hp": combatant.health.max_hp}
            | {"stats": combatant.stats and stat_line(combatant.stats)}
            | {"conditions": [condition.name for condition in combatant.conditions]}
            for combatant in view.combatants
        ]
        top = {"format": LOG_FORMAT, "system": view.rules.name, "title": view.title}
        document = top | {"truncated": is_cut or None, "combatants": combatants}
        return _indented(document).removesuffix(b"\n}") + b',\n  "events": [\n'

    return Layout(head, _json_entry, b",\n", b"\n  ]\n}")


def _json_entry(entry: Entry) -> bytes:
    events = [
        msgspec.to_builtins(event)
        | {"undone": entry.undone or None, "hidden": event.hidden or None}
        for event in entry.events
    ]
    # The events are put two lists deep, so that they are indented as they stand in the document.
    return _indented([events]).removeprefix(b"[\n  [\n").removesuffix(b"\n  ]\n]")


def _indented(value: Any) -> bytes:
    return msgspec.json.format(msgspec.json.encode(_pruned(value)))


def _pruned(value: Any) -> Any:
    """Returns the value without what is secret or does not apply, which is left out, not null."""
    kind = type(value)
    if kind is dict:
        return {
            key: _pruned(inner)
            for key, inner in value.items()
            if inner is not None and key not in _PRIVATE_KEYS
        }
    return [_pruned(inner) for inner in value] if kind is list or kind is tuple else value
