"""Reading an item, once, into all that the engine will ask of it: `6 torches`, `arrow +1 (5)`."""

import re
from functools import lru_cache

from msgspec.structs import replace

from bot import limits
from bot.errors import Refusal, Unreadable, quoted
from bot.notation.coins import CP, GP, SP
from bot.notation.effects import read_power
from bot.notation.item_text import COUNTED, MAGIC, NUMBER, is_usual, own_name, stack_of
from bot.notation.items import KINDS, Kind, kind_spelled, material_in
from bot.notation.pack import Item, Stack
from bot.notation.reader.weapon import read_weapon
from bot.notation.reader.words import CARRIED, MAKE, is_carried, pattern, singular
from bot.notation.spells import classic_by_key, read_spell, spell_key
from bot.notation.stats import Weapon
from bot.notation.text import one_line, read_name

_BRACKETS = re.compile(r"([^(),;]+?)(?: ?\(([^()]+)\))?")
_PLUS = re.compile(r"(?:(?P<before>[-+][1-9]) )?(?P<name>.+?)(?:(?: |(?=\+))(?P<after>[-+][1-9]))?")
_CHARGES = pattern(r"([0-9]{1,12}) charges?")
_WEAPONS = pattern(MAKE + CARRIED)
_PURSE = r"(?:(?:starting )?gold|money|purse):?"
_MONEY = (
    (GP, pattern(rf"(?:{_PURSE} )?{NUMBER} ?(?:gp|gold(?: pieces)?)\.?")),
    (GP, pattern(rf"(?:gold|gp):? {NUMBER}")),
    (SP, pattern(rf"{NUMBER} ?(?:sp|silver pieces)\.?")),
    (CP, pattern(rf"{NUMBER} ?(?:cp|copper pieces)\.?")),
)
# A comma in a number does not part two items, and nothing in brackets does.
_BETWEEN_ITEMS = pattern(r"(?:[;\n]|(?<!\d),|,(?!\d{3})|\band (?=an? |\d))(?![^()]*\))")
_FILLER = pattern(r"^(?:and )?(?:an? )?|\.$")
_ROOM_FOR_A_COUNT, _SHORTEN = 40, "Give the item a shorter name."


def read_items(text: str) -> list[Stack]:
    """Reads one item or a list of them, such as `6 torches, rope and a potion of healing`."""
    limits.BLOCK.check(len(text), "Give fewer things at once.")
    entries = [_FILLER.sub("", one_line(entry)) for entry in _BETWEEN_ITEMS.split(text)]
    entries = list(filter(None, entries)) or [text]
    limits.ITEMS.check(len(entries), "Give fewer things at once.")
    stacks = list(map(read_item, entries))
    for entry, stack in zip(entries, stacks, strict=True):
        if money_in(entry) is not None or stack.item.name in ("gp", "sp", "cp", "gold"):
            raise Unreadable("Gold goes in the purse. Use /party gold, or a treasure's coins.")
    return stacks


def read_item(text: str) -> Stack:
    """Reads an item and its count. Any name is an item, and with no number the count is 1."""
    text = one_line(text)
    limits.TITLE.check(len(text) - _ROOM_FOR_A_COUNT, _SHORTEN)
    text, count = split_count(text)
    if not (parts := _BRACKETS.fullmatch(text)):
        raise Unreadable(
            f"I can't read {quoted(text)} as one item. Write it like: 6 torches, or: wand of "
            "frost (6d6, cold, save wands half, 7 charges)."
        )
    name = read_name(parts[1], limits.TITLE)
    phrases = [each.strip() for each in (parts[2] or "").split(",") if each.strip()]
    charges = [int(found[1]) for found in map(_CHARGES.fullmatch, phrases) if found]
    detail = ", ".join(each for each in phrases if not _CHARGES.fullmatch(each))
    limits.TITLE.check(len(name + detail), _SHORTEN)
    limits.ITEM_COUNT.check(sum(charges), "Give it fewer charges.")
    one = item_called(name, detail, sum(charges) if charges else None)
    return replace(one, count=1 if count is None else count)


def split_count(text: str) -> tuple[str, int | None]:
    """Returns the text without its count, and the count if it has one."""
    for form in COUNTED:
        if found := form.fullmatch(text):
            return found["name"], _number(found)
    return text, None


def money_in(text: str) -> int | None:
    """Returns the worth of a note such as `60 gp`, or None unless it is that and nothing else."""
    for worth, form in _MONEY:
        if found := form.fullmatch(text):
            return _number(found) * worth
    return None


@lru_cache(maxsize=512)
def item_called(written: str, detail: str, charges: int | None) -> Stack:
    """Returns one of the item that has this name and these brackets. It refuses nothing."""
    parts = _PLUS.fullmatch(written)
    assert parts
    if parts["before"] and parts["after"]:
        bare, plus = written, 0
    else:
        bare, plus = parts["name"], int(parts["before"] or parts["after"] or 0)
    kind, name = kind_spelled(bare), own_name(bare)
    item = Item(name, "", plus, material_in(bare), detail, charges)
    if found := MAGIC.fullmatch(kind.key if kind else bare):
        return Stack(_magic(item, found[1].lower(), found[2].lower()))
    if charges is not None or "power" in detail.split(", "):
        item = _with_effect(item)
    elif kind and is_usual(kind):
        return Stack(_usual(replace(item, name=kind.key), kind))
    elif (
        last := kind_spelled(name.partition(" of ")[0].rpartition(" ")[2])
    ) and last.category == "ammunition":
        item, bare = _usual(item, last), bare if " of " in bare else singular(bare)
    elif is_carried(bare) and (
        weapon := _weapon(singular(bare) if _WEAPONS.fullmatch(bare) else bare, plus, detail)
    ):
        return stack_of(weapon)
    elif kind and kind.category == "gear":
        item = replace(item, kind=kind.key)
    return Stack(item, written="" if bare == name else bare)


def _usual(item: Item, kind: Kind) -> Item:
    """Returns a thing that the rules spend, with what its brackets say of a flask or a shot."""
    item = replace(item, kind=kind.key)
    if kind.category == "flask" and item.detail:
        return _with_effect(item)
    if kind.category != "ammunition":
        return item
    if re.fullmatch("[-+][1-9]", item.detail):
        item = replace(item, plus=int(item.detail), detail="")
    # Its brackets are those of any missile, and a dart has no other trait.
    make = "magic dart" if re.match(r"magic(?:al)? ", item.name) else "dart"
    shot = _weapon(make, item.plus, item.detail) or Weapon(
        make, plus=item.plus, traits=("missile",)
    )
    return replace(
        item, weapon=replace(shot, name=item.name, kind=kind.key, material=item.material)
    )


def _magic(item: Item, form: str, of: str) -> Item:
    """Returns a potion or a scroll, with its spell and any effect of its own."""
    name = f"{form} of {of}"
    kind = KINDS.get(name, KINDS[form])
    item, spell = replace(item, name=name, kind=kind.key), kind.spell or of
    classic = classic_by_key().get(spell_key(spell))
    try:
        effect = read_spell(f"{spell} ({item.detail})").effect if item.detail else None
    except Refusal:
        return item
    if not classic:
        return replace(item, spell=spell if effect else "", effect=effect)
    return replace(
        item, spell=classic.name.lower(), effect=None if effect == classic.effect else effect
    )


def _with_effect(item: Item) -> Item:
    try:
        power, unread = read_power(item.name, item.detail.split(", "))
    except Refusal:
        return item
    return replace(item, effect=power.effect, unread=unread[0] if unread else "") if power else item


def _weapon(name: str, plus: int, detail: str) -> Weapon | None:
    """Returns the weapon that a stat line would take the words for, if that is all they are."""
    words = name + (f" {plus:+d}" if plus else "") + (f" ({detail})" if detail else "")
    weapon = read_weapon(words)
    return weapon and replace(weapon, count=1)


def _number(found: re.Match[str]) -> int:
    return int(found["count"].replace(",", ""))
