"""The things in a pack, as they are written: `6 torches`, `Arrows (20)`, `torch x3`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from bot import limits
from bot.errors import Unreadable, quoted
from bot.notation.reader.words import CARRIED, MAKE, is_carried, pattern, singular
from bot.notation.text import fold, one_line, plural, read_name, singulars

TORCH, LANTERN, OIL, HOLY_WATER = "torch", "lantern", "oil", "holy water"
ARROW, BOLT = "arrow", "bolt"


class Item(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    name: str
    count: int = 1
    detail: str = ""  # What its brackets say: an effect, or a weapon's dice.
    has_charges: bool = False  # It is one thing, and `count` is its charges.


Pack = tuple[Item, ...]


class _Usual(NamedTuple):
    one: str
    many: str
    spellings: str  # A pattern that matches each way of writing the singular.


# The rules refer to these things, so each has one name however it is written.
_USUAL = {
    TORCH: _Usual("torch", "torches", "torch"),
    LANTERN: _Usual("lantern", "lanterns", "lantern"),
    OIL: _Usual("flask of oil", "flasks of oil", "(?:flask of )?(?:lamp )?oil|oil,? flask"),
    HOLY_WATER: _Usual(
        "vial of holy water", "vials of holy water", "(?:(?:vial|flask) of )?holy water(?: vial)?"
    ),
    ARROW: _Usual("arrow", "arrows", "arrow"),
    BOLT: _Usual("bolt", "bolts", "(?:cross-? ?bow )?(?:bolt|quarrel)"),
    "ration": _Usual("ration", "rations", "(?:days?'? (?:of )?)?ration"),
}
_MAGIC = pattern(r"(potion|scroll)s? of (.+)")
_WEAPONS = pattern(MAKE + CARRIED)
_MAGIC_TURNED = pattern(r"(healing) (potion)s?")
_NUMBER = r"(?P<count>[0-9]{1,3}(?:,[0-9]{3}){1,3}|[0-9]{1,12})"
# A number before one of these is a size or an age, and no count.
_MEASURE = r"(?:foot|feet|ft|inch(?:es)?|yards?|miles?|lbs?|pounds?|kg|years?|handed)\b"
_COUNTED = (
    pattern(rf"{_NUMBER} ?[x×] (?P<name>.+)"),
    pattern(rf"{_NUMBER} (?!{_MEASURE})(?P<name>.+)"),
    pattern(rf"(?P<name>.+?) \(?[x×] ?{_NUMBER}\)?"),
    pattern(rf"(?P<name>.+?) ?\({_NUMBER}\)"),
    pattern(rf"(?P<name>.+?): ?{_NUMBER}"),
)
_BRACKETS = re.compile(r"([^(),;]+?)(?: ?\(([^()]+)\))?")
_CHARGES = pattern(r"([0-9]{1,12}) charges?")
_GOLD = (
    pattern(rf"(?:(?:starting )?gold:? |money:? |purse:? )?{_NUMBER} ?(?:gp|gold(?: pieces)?)\.?"),
    pattern(rf"(?:gold|gp):? {_NUMBER}"),
)
_ROOM_FOR_A_COUNT, _SHORTEN = 40, "Give the item a shorter name."
_ENTRY = re.compile(r"(?:[^,;:()\n]|\([^()\n]*\))+")


def read_item(text: str) -> Item:
    """Reads an item and its count. Any name is an item, and with no number the count is 1."""
    text, count = one_line(text), 1
    limits.TITLE.check(len(text) - _ROOM_FOR_A_COUNT, _SHORTEN)
    for form in _COUNTED:
        if found := form.fullmatch(text):
            text, count = found["name"], _number(found)
            break
    if not (parts := _BRACKETS.fullmatch(text)):
        raise Unreadable(
            f"I can't read {quoted(text)} as one item. Write it like: 6 torches, or: wand of "
            "frost (6d6, cold, save wands half, 7 charges)."
        )
    name = usual_name(read_name(parts[1], limits.TITLE))
    phrases = [each.strip() for each in (parts[2] or "").split(",") if each.strip()]
    charges = [int(found[1]) for found in map(_CHARGES.fullmatch, phrases) if found]
    detail = ", ".join(each for each in phrases if not _CHARGES.fullmatch(each))
    limits.TITLE.check(len(name + detail), _SHORTEN)
    return Item(name, count * sum(charges or [1]), detail, has_charges=bool(charges))


def read_gold(text: str) -> int | None:
    """Reads a sum of gold. Returns None unless the text is such a sum and nothing else."""
    for form in _GOLD:
        if found := form.fullmatch(text):
            return _number(found)
    return None


def is_familiar(item: Item) -> bool:
    """Is the item something that the rules refer to, a potion, a scroll or a wand?"""
    return item.name in _USUAL or item.has_charges or bool(magic_of(item))


def magic_of(item: Item) -> tuple[str, str] | None:
    """Returns `potion` or `scroll` and what it is of, or None if the item is neither."""
    found = _MAGIC.fullmatch(item.name)
    return (found[1], found[2]) if found else None


def is_same(name: str, other: str) -> bool:
    """Do both names mean one thing, in the singular or the plural?"""
    return not set(singulars(fold(name))).isdisjoint(singulars(fold(other)))


def find(pack: Pack, name: str) -> Item | None:
    return next((each for each in pack if is_same(each.name, name)), None)


def with_words(pack: Pack, words: str) -> list[Item]:
    """Returns the items whose names have these whole words, so `light` finds no `lightning`."""
    return [each for each in pack if f" {fold(words)} " in f" {fold(each.name)} "]


def count_of(pack: Pack, name: str) -> int:
    item = find(pack, name)
    return item.count if item else 0


def with_count(pack: Pack, item: Item, count: int) -> Pack:
    """Returns the pack with exactly `count` of an item, in its old place if it had one.

    Ammunition and a wand stay listed at 0, since having run out is worth knowing.
    """
    stays = count > 0 or item.has_charges or item.name in (ARROW, BOLT)
    if not stays:
        return without(pack, item.name)
    new = replace(item, count=count)
    if old := find(pack, item.name):
        return tuple(new if each is old else each for each in pack)
    return (*pack, new)


def without(pack: Pack, name: str) -> Pack:
    gone = find(pack, name)
    return tuple(each for each in pack if each is not gone)


def amount_text(name: str, count: int, has_charges: bool = False) -> str:
    """Returns an amount of an item in words, such as `6 torches`, `rope` or `3 × dagger`.

    The text reads back as the same name and count.
    """
    return item_text(Item(name, count, has_charges=has_charges))


def item_text(item: Item) -> str:
    phrases = [item.detail] if item.detail else []
    if item.has_charges:
        phrases.append(plural(item.count, "charge").replace(",", ""))
    name = _counted_name(item.name, 1 if item.has_charges else item.count)
    return f"{name} ({', '.join(phrases)})" if phrases else name


def set_aside(line: str) -> tuple[str, list[str]]:
    """Returns a stat line without its items that have an effect in brackets, and those items.

    Left in the line, they would be read as attacks.
    """
    items: list[str] = []

    def kept(found: re.Match[str]) -> str:
        entry = found[0].strip().rstrip(".")
        if not _has_effect(entry):
            return found[0]
        items.append(entry)
        return ""

    return _ENTRY.sub(kept, line), items


def entries(text: str) -> Iterable[str]:
    """Splits a list of items at its commas, except for those in brackets."""
    return (each.strip() for each in re.findall(r"(?:[^,(]|\([^()]*\))+", text))


def _has_effect(entry: str) -> bool:
    name, _, brackets = entry.partition("(")
    if not brackets or len(entry) > limits.TITLE.most:
        return False
    if _MAGIC.search(name):
        return True
    # `staff (1d6, 10 charges)` is a weapon, and `staff (heals 1d6, 10 charges)` is not.
    is_weapon = is_carried(name) and not re.search(r"\b(?:save|heals|power)\b", fold(brackets))
    return bool(_CHARGES.search(brackets)) and not is_weapon


def usual_name(name: str) -> str:
    forms = singulars(fold(name))
    for usual, (_, _, spellings) in _USUAL.items():
        if any(re.fullmatch(spellings, form) for form in forms):
            return usual
    if found := _MAGIC.fullmatch(name):
        return f"{found[1].lower()} of {found[2].lower()}"
    if _MAGIC_TURNED.fullmatch(name):
        return "potion of healing"
    return singular(name) if _WEAPONS.fullmatch(name) else name


def _counted_name(name: str, count: int) -> str:
    if usual := _USUAL.get(name):
        return usual.one if count == 1 else f"{count} {usual.many}"
    if count == 1:
        # A name that looks counted gets `1 ×`, or its own number would read back as a count.
        return f"1 × {name}" if any(form.fullmatch(name) for form in _COUNTED) else name
    if found := _MAGIC.fullmatch(name):
        return f"{count} {found[1]}s of {found[2]}"
    return f"{count} {name}" if name.endswith("s") and name[0].isalpha() else f"{count} × {name}"


def _number(found: re.Match[str]) -> int:
    return int(found["count"].replace(",", ""))
