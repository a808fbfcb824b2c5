"""A sheet's gear and gold, which it keeps among its notes until a party counts them."""

import re

from msgspec.structs import replace

from bot import limits
from bot.errors import Refusal
from bot.notation import pack
from bot.notation.coins import GP, fewest_coins
from bot.notation.item_text import is_usual, item_text
from bot.notation.pack import Belongings, Item, Pack, Stack
from bot.notation.read_item import money_in, read_item, split_count
from bot.notation.reader.words import KNOWN_WEAPON, pattern
from bot.notation.text import fold

_GEAR = "Gear: "  # All that follows is an item, counted or not.
_PLAIN_NAME = re.compile(r"[^\W\d_]+(?:[ '-]+[^\W\d_]+){0,2}")
_ENTRY = re.compile(r"(?:[^,(]|\([^()]*\))+")  # A comma in brackets does not end one.
_TIMES = re.compile(r"[x×] ?[0-9]+\)?$|^[0-9]+ ?[x×] ")
_SUPPLIES = pattern(r"\b(?:ration|spike|candle|stone|bullet|arrow|bolt|stake|sack|gem)s?$")
_WEAPON = pattern(rf"(?:silver )?{KNOWN_WEAPON}")
# These things are counted on a sheet, but nobody carries them.
_NOT_THINGS = pattern(
    r"\b(?:attack|round|turn|hour|day|week|month|level|spell|slot|point|language|use|time|charge"
    r"|retainer|hireling|follower|brother|sister|kid|son|daughter|eye|arm|leg|head|finger)s\b"
)


def read_belongings(notes: tuple[str, ...]) -> Belongings:
    """Sorts a sheet's notes into a pack, gold and the notes that are left.

    A note is taken whole or not at all. One that would pass a limit stays a note.
    """
    packed: Pack = ()
    money, others = 0, []
    for note in notes:
        coins = money_in(note)
        if coins is not None and (money + coins) // GP <= limits.GOLD.most:
            money += coins
        elif coins is None and (fuller := _with_note(packed, note)):
            packed = fuller
        else:
            others.append(note)
    return Belongings(packed, money // GP, tuple(others), money % GP)


def belongings_notes(packed: Pack, money: int) -> tuple[str, ...]:
    """Returns notes that read back as this pack and this money."""
    notes = []
    if packed:
        notes.append(gear_note([item_text(each) for each in packed]))
    notes += [f"{count} {coin}" for coin, count in fewest_coins(money).items()]
    return tuple(notes)


def gear_note(items: list[str]) -> str:
    return _GEAR + ", ".join(items)


def is_gear(note: str) -> bool:
    """Would this note go into the pack or the purse?"""
    return not read_belongings((note,)).notes


def is_familiar(item: Item) -> bool:
    """Is the item something that the rules spend, a potion, a scroll or a wand?"""
    if item.category == "ammunition":  # Not every `lucky stone` is for a sling.
        return item.name == item.kind or bool(item.material or item.plus)
    return is_usual(item.row) or item.charges is not None or item.category in ("potion", "scroll")


def listed_stack(entry: str) -> Stack:
    """Reads an entry of a sheet. Plain ammunition in the plural, with no count, is a full lot."""
    stack = read_item(entry)
    item, row = stack.item, stack.item.row
    is_uncounted = split_count(entry)[1] is None and fold(entry).endswith("s")
    if is_uncounted and item.is_plain and row and row.category == "ammunition":
        return replace(stack, count=split_count(row.sold_as)[1] or 1)
    return stack


def _with_note(packed: Pack, note: str) -> Pack | None:
    """Returns the pack with a note's items added, or None if it has none or they do not fit."""
    try:
        stacks = _stacks_of(note)
    except Refusal:
        return None
    for stack in stacks:
        packed = pack.with_more(packed, stack)
        if pack.count_of(packed, stack.item) > limits.ITEM_COUNT.most:
            return None
    return packed if stacks and len(packed) <= limits.ITEMS.most else None


def _stacks_of(note: str) -> list[Stack]:
    if note.startswith(_GEAR):
        return [listed_stack(each.strip()) for each in _ENTRY.findall(note.removeprefix(_GEAR))]
    stack = listed_stack(note)
    return [stack] if _is_a_thing(note, stack) else []


def _is_a_thing(note: str, stack: Stack) -> bool:
    """Does the note name something that is carried?

    `12 iron spikes` and `dagger: 3` do. `Age: 30` and `2 attacks` do not.
    """
    item, name = stack.item, stack.written or stack.item.name
    if is_familiar(item):
        return ":" not in name
    if item.category == "gear":
        return True
    is_counted = split_count(note)[1] is not None
    if not is_counted or not _PLAIN_NAME.fullmatch(name):
        return False
    if item.weapon or item.detail:
        return bool(item.weapon)
    if _SUPPLIES.search(name) or _WEAPON.fullmatch(name):
        return True
    is_plural = note[0].isdigit() and name.endswith("s")
    return (is_plural or bool(_TIMES.search(note))) and not _NOT_THINGS.search(name)
