"""Reads the `wanderers` of an expedition, and sorts its rows into fights and omens."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from bot import limits
from bot.engine.commands import Recruit, Wanderers
from bot.engine.state import MONSTERS
from bot.errors import Refusal, UnknownName, Unreadable, quoted
from bot.notation.meeting import monsters_first_in, read_groups
from bot.notation.random_tables.reading import read_table
from bot.notation.random_tables.table import RandomTable, SavedTable
from bot.notation.text import fold, nearest, one_line, singulars
from bot.service.access import Access
from bot.service.library import Sheets, named_sheet
from bot.service.requests.encounter import Start, monsters
from bot.service.requests.rehearsal import rehearse_opening
from bot.service.rooms import Room

_ONLY_ITS_START = "Where a row goes on after its monsters, the rest is only a note for you."
_LONGEST_NAME = 3  # A row of more words than this is not taken for a misspelled name.


def monsters_of(row: str, bestiary: Sheets) -> str:
    """Returns the whole row, unless only its start is monsters. The row is no room's name."""
    with suppress(Refusal):
        monsters(row, bestiary, MONSTERS)
        return row
    return monsters_first_in(row, partial(_is_known, bestiary)) or row


def _is_known(bestiary: Sheets, name: str) -> bool:
    """Is it the whole name of a monster?"""
    return bool(named_sheet(bestiary, fold(name).removeprefix("some ")))


class WandererReader:
    """Reads wanderers by the monsters and rooms of whoever lists them."""

    def __init__(self, bestiary: Sheets, rooms: Mapping[str, Room], access: Access) -> None:
        self._bestiary, self._rooms, self._access = bestiary, rooms, access
        self.remarks: list[str] = []  # They say where a row may not be what the GM meant.

    def read(self, typed: str, saved: SavedTable | None) -> Wanderers:
        """Reads a typed list, or else the table that it names.

        Each fight is tried now, so that it does not fail in play.
        """
        if fold(typed).strip("; ") == "none":
            self.remarks.append("Wanderers: none.")
            return Wanderers(RandomTable(()))
        table = replace(saved.table, title=saved.name) if saved else self._typed_table(typed)
        limits.WANDERERS.check(len(table.rows), "List fewer.")
        omens = {row for row in dict.fromkeys(table.rows) if not self._is_a_fight(row)}
        if not saved and len(table.rows) == 1 and omens:
            raise UnknownName(
                f"{quoted(typed)} is no table, monster or room of yours. {' '.join(self.remarks)}"
            )
        return Wanderers(table, tuple(n for n, row in enumerate(table.rows) if row in omens))

    def _typed_table(self, typed: str) -> RandomTable:
        """Reads a typed list. In one of only monsters and rooms, a number is a count.

        The exception is a list whose ranges fill a die, such as `1-4 goblins; 5-6 orcs`.
        """
        entries = tuple(filter(None, map(one_line, typed.split(";"))))
        limits.WANDERERS.check(len(entries), "List fewer.")
        if not (entries and all(map(self._names_a_fight, entries))):
            return read_table(typed)
        with suppress(Unreadable):
            table = read_table(typed)
            if len(table.rows) == len(entries) and any(low != high for low, high in table.spans):
                return table
            if not table.numbering:
                return RandomTable(entries)
        self.remarks.append(
            "The numbers that you typed are read as counts. To number the rows, write “1. ogre”."
        )
        return RandomTable(entries)

    def _names_a_fight(self, row: str) -> bool:
        try:
            self._recruits(row)
        except Refusal:
            return False
        return True

    def _recruits(self, row: str) -> list[Recruit]:
        listed = self._monsters_of(row)
        return monsters(listed, self._bestiary, MONSTERS) if listed else []

    def _monsters_of(self, row: str) -> str:
        room = self._rooms.get(fold(row))
        return room.monsters if room else monsters_of(row, self._bestiary)

    def _is_a_fight(self, row: str) -> bool:
        """Is the row monsters or a room? It refuses one that is, and could fail to open."""
        listed = self._monsters_of(row)
        try:
            start = Start(self._bestiary, monsters=listed)
            rehearse_opening(start.resolve(self._access).command, self._access.rules)
        except Refusal as refusal:
            # A row such as `500 orcs marching far below` is not meant to be fought.
            is_omen = isinstance(refusal, UnknownName) or listed != row
            if is_omen and fold(row) not in self._rooms:
                self._remark_on_omen(row)
                return False
            raise Refusal(f"The wanderer {quoted(row)} is no use. {refusal}") from refusal
        if fold(row) in self._rooms:
            return True
        if listed != row:
            if _ONLY_ITS_START not in self.remarks:
                self.remarks.append(_ONLY_ITS_START)
        elif self._unknown_names(row):
            names = ", ".join(recruit.name for recruit in self._recruits(row))
            self.remarks.append(f"{quoted(row)} is read as {names}.")
        return True

    def _remark_on_omen(self, row: str) -> None:
        """Notes the monster or the room that an omen may be a slip for."""
        name = next(iter(self._unknown_names(row)), row)
        if len(name.split()) > _LONGEST_NAME:
            return
        key = singulars(fold(name))[-1]
        known = [sheet.name for sheet in self._bestiary.values()]
        known += [room.name for room in self._rooms.values()]
        alike = (each for each in known if each[:1].casefold() == key[:1])
        if near := nearest(key, alike, cutoff=0.8):
            self.remarks.append(f"{quoted(row)} is no monster or room. Did you mean {near[0]}?")

    def _unknown_names(self, row: str) -> list[str]:
        """Returns the names in a row that are not the whole name of a monster."""
        is_known = partial(_is_known, self._bestiary)
        return [name for name, _ in read_groups(row, is_known) if not is_known(name)]
