"""What a stat line was typed for, and the keeping of one that waits to be accepted or mended."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

import msgspec
from msgspec import Struct

from bot.errors import Refusal
from bot.service.caller import Caller
from bot.service.library import Shelf
from bot.service.requests.combat import Attack
from bot.storage import previews
from bot.storage.database import Database


class Adding(Struct, frozen=True, tag="add"):
    name: str
    count: str | None = None
    side: str | None = None
    hidden: bool = False


class Joining(Struct, frozen=True, tag="join"):
    name: str  # If it is empty, the line or the user gives the name.
    side: str | None = None
    party: int = 0  # The one whose Join was pressed, or 0 for whatever is here.
    saves: bool = False  # The line becomes the user's sheet as well.


class Editing(Struct, frozen=True, tag="edit"):
    who: str
    side: str | None = None
    player: int | None = None


class Saving(Struct, frozen=True, tag="save"):
    name: str
    shelf: Shelf


class Rolling(Struct, frozen=True, tag="roll"):
    """A quick roll or its odds. The line is its attacker's, or else its target's."""

    attack: Attack
    is_odds: bool
    is_attacker: bool


# A purpose is a command with all its options but the stat line.
Purpose = Adding | Joining | Editing | Saving | Rolling


class Pending(Struct, frozen=True):
    """A preview that has not been accepted, or a form that was refused."""

    purpose: Purpose
    boxes: dict[str, str]  # What its form opens with.
    basis: str  # The digest of where it was for, and of what it would have replaced.
    line: str = ""  # What Accept types. A refused form has none.
    shown: str = ""  # The tidy line of the stats that the preview showed.


class RefusedTable(Struct, frozen=True, forbid_unknown_fields=True):
    """A random table that was not saved, and waits to be mended."""

    boxes: dict[str, str]  # What its form opens with.


Kept = TypeVar("Kept", Pending, RefusedTable)


class Gone(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "That has been accepted already, or has expired. Nothing more was changed."
        )


class Previews:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._claimed: set[tuple[int, int]] = set()

    async def keep(self, caller: Caller, pending: Pending | RefusedTable) -> int:
        """Stores what is pending, and returns the key by which its owner finds it."""
        key, encoded = caller.interaction_id, msgspec.json.encode(pending).decode()
        writes = previews.saving(self._database, caller.user_id, key, caller.at, encoded)
        await self._database.write(*writes)
        return key

    async def find(self, caller: Caller, key: int) -> Pending:
        return await self.find_as(Pending, caller, key)

    async def find_as(self, kind: type[Kept], caller: Caller, key: int) -> Kept:
        stored = await previews.read_preview(self._database, caller.user_id, key, caller.at)
        if not stored:
            raise Gone
        try:
            return msgspec.json.decode(stored, type=kind)
        except msgspec.ValidationError:  # Another release stored it.
            raise Gone from None

    async def take(self, caller: Caller, key: int) -> Pending:
        """Returns what is pending and deletes it, so that of two clicks only one gets it."""
        with self._claim(caller.user_id, key):
            pending = await self.find(caller, key)
            await self.drop(caller, key)
            return pending

    async def drop(self, caller: Caller, key: int) -> None:
        await self._database.write(previews.deleting(caller.user_id, key))

    @contextmanager
    def _claim(self, user_id: int, key: int) -> Iterator[None]:
        if (user_id, key) in self._claimed:
            raise Gone
        self._claimed.add((user_id, key))
        try:
            yield
        finally:
            self._claimed.remove((user_id, key))
