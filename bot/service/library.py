"""Saved characters and the bestiary: each user's own sheets, over the built-in monsters."""

from dataclasses import replace
from heapq import nlargest
from typing import NamedTuple
from uuid import uuid4

from msgspec import structs

from bot import limits
from bot.engine.encounter.roster import with_hit_points
from bot.engine.ruleset import RuleSet
from bot.engine.state import Fight
from bot.errors import UnknownName, Unreadable, quoted
from bot.notation.bestiary import Bestiary, built_in, built_in_named, read_in_steps, text_of
from bot.notation.dice import Dice
from bot.notation.sheet import Sheet
from bot.notation.statline import Block, Reading
from bot.notation.stats import Stats
from bot.notation.text import fold, nearest, read_name, singulars, unaccented, visible
from bot.service.lanes import in_lane
from bot.storage.database import Database, Write
from bot.storage.sheets import Shelf as Shelf
from bot.storage.sheets import decoded, deleting, read_shelf, saving

Sheets = dict[str, Sheet]
FEW = 200  # Work on more sheets than this is kept off the event loop.
_ADVICE: dict[Shelf, str] = {
    "character": "Give its stats, or save it with /character save.",
    "monster": "Give its stats to /encounter add, or save it with /bestiary save.",
}


class Draft(NamedTuple):
    """A sheet that is ready to be saved."""

    sheet: Sheet
    old: Sheet | None
    hp_dice: tuple[int, ...]
    reading: Reading
    write: Write


class Imported(NamedTuple):
    added: int
    replaced: int
    bestiary: Bestiary


class Library:
    def __init__(self, database: Database, dice: Dice) -> None:
        self._database = database
        self._dice = dice

    async def own(self, user_id: int, shelf: Shelf) -> Sheets:
        stored = await read_shelf(self._database, user_id, shelf)
        return decoded(stored) if len(stored) <= FEW else await in_lane("sheets", decoded, stored)

    async def readable(self, user_id: int, shelf: Shelf) -> Sheets:
        own = await self.own(user_id, shelf)
        return built_in() | own if shelf == "monster" else own

    async def draft(
        self, user_id: int, shelf: Shelf, name: str, stats: str, rules: RuleSet
    ) -> Draft:
        """Reads a name and a stat line into a sheet that is ready to be saved.

        A character keeps the hit points that are rolled for it now.
        """
        name, reading = read_name(name), block(stats, rules).reading(name=name)
        is_character = shelf == "character"
        rolled, faces = (
            with_hit_points(reading.stats, rules, self._dice)
            if is_character
            else (reading.stats, ())
        )
        draft = await self.draft_of(user_id, shelf, Sheet(name, rolled, reading.notes, stats))
        return draft._replace(hp_dice=faces, reading=structs.replace(reading, stats=rolled))

    async def draft_of(self, user_id: int, shelf: Shelf, sheet: Sheet) -> Draft:
        name, own = sheet.name, await self.own(user_id, shelf)
        _require_distinct(name, {visible(key): key for key in own})
        limits.SHEETS.check(len({*own, fold(name)}), "Delete some first.")
        sheet = _identified(sheet, own)
        limits.STAT_LINE.check(len(sheet.line), "Give it fewer weapons.")
        write = saving(self._database, user_id, shelf, sheet)
        return Draft(sheet, own.get(fold(name)), (), Reading(sheet.stats), write)

    async def save(self, draft: Draft) -> None:
        await self._database.write(draft.write)

    async def delete(self, user_id: int, shelf: Shelf, name: str) -> Sheet:
        own = await self.own(user_id, shelf)
        if shelf == "monster" and fold(name) not in own and fold(name) in built_in():
            raise UnknownName(f"{quoted(name)} is built in. /bestiary save puts your own over it.")
        sheet = find_sheet(own, name, shelf)
        await self._database.write(deleting(user_id, shelf, sheet.name))
        return sheet

    async def read_file(self, data: bytes, encoding: str | None, rules: RuleSet) -> Bestiary:
        """Reads a file a few rows at a time, so that a long one holds up nobody else's."""
        text = await in_lane("files", text_of, data, encoding)
        steps, bestiary = read_in_steps(text, int(rules.options.ascending_from)), None
        while bestiary is None:
            bestiary = await in_lane("files", steps.__next__)
        return bestiary

    async def save_all(self, user_id: int, bestiary: Bestiary) -> Imported:
        own = await self.own(user_id, "monster")
        added, writes = await in_lane("files", self._savings, user_id, own, bestiary.sheets)
        await self._database.write(*writes)
        return Imported(added, len(bestiary.sheets) - added, bestiary)

    def _savings(self, user_id: int, own: Sheets, new: list[Sheet]) -> tuple[int, list[Write]]:
        """Returns how many of the monsters are new to the user, and the writes that save all."""
        keys = {visible(key): key for key in own}
        for sheet in new:
            _require_distinct(sheet.name, keys)
        added = len({fold(sheet.name) for sheet in new} - own.keys())
        limits.SHEETS.check(len(own) + added, "Nothing was saved; delete some, or import fewer.")
        sheets = (_identified(sheet, own) for sheet in new)
        return added, [saving(self._database, user_id, "monster", sheet) for sheet in sheets]


def library_owners(camp: Fight, user_id: int) -> tuple[int, ...]:
    """Returns those whose monsters and rooms a user may bring into a party's game.

    A co-GM has the GM's too. Where both have saved a name, the later owner's counts.
    """
    is_co_gm = camp.is_run_by(user_id) and not camp.belongs_to(user_id)
    return (user_id, camp.gm) if is_co_gm and camp.gm else (user_id,)


def block(text: str, rules: RuleSet) -> Block:
    """Returns the text as a stat block, to be read with this table's way of counting AC."""
    return Block(text, int(rules.options.ascending_from), rules.is_ascending)


def with_nature(name: str, stats: Stats) -> Stats:
    """Fills in what a monster is, from the built-in one of its name.

    Books seldom print that a skeleton is undead. Whatever the stats do say is kept.
    """
    if stats.calling or not (usual := built_in_named(name)):
        return stats
    stats = structs.replace(stats, traits=stats.traits or usual.stats.traits)
    if stats.undead or stats.person is not None:
        return stats
    return structs.replace(stats, undead=usual.stats.undead, person=usual.stats.person)


def _require_distinct(name: str, keys: dict[str, str]) -> None:
    """Refuses a name that differs from a saved one only by characters that cannot be seen.

    `keys` are those of the saved sheets, each under what can be seen of it.
    """
    if keys.get(visible(name), fold(name)) != fold(name):
        raise Unreadable(
            f"{quoted(name)} differs from a saved name only by characters that can't be seen. "
            "Type it afresh, or delete the other."
        )


def _identified(sheet: Sheet, own: Sheets) -> Sheet:
    """Returns the sheet with its nature and an id. One saved over another keeps that one's id."""
    old = own.get(fold(sheet.name))
    return replace(
        sheet, stats=with_nature(sheet.name, sheet.stats), id=old.id if old else uuid4().hex
    )


def named_sheet(sheets: Sheets, name: str) -> Sheet | None:
    """Finds a sheet by its whole name, singular or plural.

    `cave bear` and `Bear, Cave`, as a book's index has it, find each other.
    """
    forms = singulars(fold(name[:100]))
    turned = [f"{last}, {rest}" for rest, _, last in (form.rpartition(" ") for form in forms)]
    turned += [f"{rest} {first}" for first, _, rest in (form.partition(", ") for form in forms)]
    if found := next((sheets[form] for form in (*forms, *turned) if form in sheets), None):
        return found
    usual = sheets and built_in_named(name)
    return sheets.get(fold(usual.name)) if usual else None


def find_sheet(sheets: Sheets, name: str, shelf: Shelf) -> Sheet:
    """Finds a sheet by its name or the start of it, or else refuses and suggests near names."""
    if sheet := named_sheet(sheets, name):
        return sheet
    key = unaccented(name[:100])
    forms = singulars(key)
    sheets = {each if each.isascii() else unaccented(each): sheet for each, sheet in sheets.items()}
    for saved_name, sheet in sheets.items():
        if (
            saved_name in forms or saved_name.replace(" ", "") in forms
        ):  # `lizardmen` finds `Lizard Man`.
            return sheet
    starting = [sheet for each, sheet in sheets.items() if each.startswith(key)]
    if key and len(starting) == 1:
        return starting[0]
    holding = [sheet for each, sheet in sheets.items() if forms[-1] in each]
    near = [sheet.name for sheet in starting or holding][:6]
    near = near or nearest(name, _likeliest(key, sheets), cutoff=0.6)
    hint = f"Did you mean {' or '.join(near)}? " if near else ""
    raise UnknownName(f"I can't tell which {shelf} {quoted(name)} is. {hint}{_ADVICE[shelf]}")


def _likeliest(key: str, sheets: Sheets) -> list[str]:
    """Returns the names that have the most pairs of letters in common with `key`.

    This narrows the search, since a close comparison of thousands is slow.
    """
    pairs = {key[place : place + 2] for place in range(len(key[:40]) - 1)}
    keys = nlargest(FEW, sheets, lambda name: sum([pair in name for pair in pairs]))
    return [sheets[each].name for each in keys]
