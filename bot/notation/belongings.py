"""A sheet's gear and gold, which it keeps among its notes until a party counts them."""

import re
from typing import NamedTuple

from bot import limits
from bot.errors import Refusal
from bot.notation import pack
from bot.notation.pack import Item, Pack
from bot.notation.reader.words import KNOWN_WEAPON, pattern

_GEAR = "Gear: "  # All that follows is an item, counted or not.
_PLAIN_NAME = re.compile(r"[^\W\d_]+(?:[ '-]+[^\W\d_]+){0,2}")
_TIMES = re.compile(r"[x×] ?[0-9]+\)?$|^[0-9]+ ?[x×] ")
_SUPPLIES = pattern(r"\b(?:ration|spike|candle|stone|bullet|arrow|bolt|stake|sack|gem)s?$")
_WEAPON = pattern(rf"(?:silver )?{KNOWN_WEAPON}")
# These things are counted on a sheet, but nobody carries them.
_NOT_THINGS = pattern(
    r"\b(?:attack|round|turn|hour|day|week|month|level|spell|slot|point|language|use|time|charge"
    r"|retainer|hireling|follower|brother|sister|kid|son|daughter|eye|arm|leg|head|finger)s\b"
)


class Belongings(NamedTuple):
    pack: Pack
    gold: int
    notes: tuple[str, ...]  # The notes that are neither gear nor gold.


def read_belongings(notes: tuple[str, ...]) -> Belongings:
    """Sorts a sheet's notes into a pack, gold and the notes that are left.

    A note is taken whole or not at all. One that would pass a limit stays a note.
    """
    packed: Pack = ()
    gold, others = 0, []
    for note in notes:
        coins = pack.read_gold(note)
        if coins is not None and gold + coins <= limits.GOLD.most:
            gold += coins
        elif coins is None and (fuller := _with_note(packed, note)):
            packed = fuller
        else:
            others.append(note)
    return Belongings(packed, gold, tuple(others))


def belongings_notes(packed: Pack, gold: int) -> tuple[str, ...]:
    """Returns notes that read back as this pack and this gold."""
    notes = []
    if packed:
        notes.append(gear_note([pack.item_text(each) for each in packed]))
    if gold:
        notes.append(f"{gold} gp")
    return tuple(notes)


def gear_note(items: list[str]) -> str:
    return _GEAR + ", ".join(items)


def _with_note(packed: Pack, note: str) -> Pack | None:
    """Returns the pack with a note's items added, or None if it has none or they do not fit."""
    try:
        items = _items_of(note)
    except Refusal:
        return None
    for item in items:
        old = pack.find(packed, item.name)
        count = item.count + (old.count if old else 0)
        is_another = old and (old.detail, old.has_charges) != (item.detail, item.has_charges)
        if is_another or count > limits.ITEM_COUNT.most:
            return None
        packed = pack.with_count(packed, old or item, count)
    return packed if items and len(packed) <= limits.ITEMS.most else None


def _items_of(note: str) -> list[Item]:
    if note.startswith(_GEAR):
        return [pack.read_item(each) for each in pack.entries(note.removeprefix(_GEAR))]
    item = pack.read_item(note)
    return [item] if _is_a_thing(note, item) else []


def _is_a_thing(note: str, item: Item) -> bool:
    """Does the note name something that is carried?

    `12 iron spikes` and `dagger: 3` do. `Age: 30` and `2 attacks` do not.
    """
    if pack.is_familiar(item):
        return ":" not in item.name
    is_counted = item.name != note
    if not is_counted or item.detail or not _PLAIN_NAME.fullmatch(item.name):
        return False
    if _SUPPLIES.search(item.name) or _WEAPON.fullmatch(item.name):
        return True
    is_plural = note[0].isdigit() and item.name.endswith("s")
    return (is_plural or bool(_TIMES.search(note))) and not _NOT_THINGS.search(item.name)
