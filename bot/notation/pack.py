"""An item as a value, and a pack as stacks of them. `read_item` makes them from text."""

from msgspec import Struct
from msgspec.structs import replace

from bot.notation.coins import GP
from bot.notation.items import KINDS, Category, Kind, Material, kind_spelled
from bot.notation.stats import Effect, Weapon


class Item(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One thing that can be carried. Two stack only if they are equal."""

    name: str  # It is folded, in the singular, and without the plus.
    kind: str = ""  # The key of its row in the table, if it has one.
    plus: int = 0
    material: Material = ""
    detail: str = ""  # What its brackets say, to be printed. The fields below say what that means.
    charges: int | None = None
    weapon: Weapon | None = None  # What it is on a stat line, or what ammunition adds to a shot.
    spell: str = ""  # The name of a potion's or a scroll's spell.
    effect: Effect | None = None  # The one in its brackets, which comes before its spell's.
    unread: str = ""  # A phrase of that effect which was not understood.

    @property
    def row(self) -> Kind | None:
        return KINDS.get(self.kind)

    @property
    def category(self) -> Category | None:
        return KINDS[self.kind].category if self.kind else None

    @property
    def is_shield(self) -> bool:
        """Is it a shield, such as a `spare shield`? Packs store one with no `kind`."""
        row = kind_spelled(self.name.partition(" of ")[0].rpartition(" ")[2])
        return bool(row and row.category == "shield")

    @property
    def is_plain(self) -> bool:
        """Is it the usual thing of its kind, with no plus, name or effect of its own but dice?"""
        is_special = self.weapon and (self.weapon.types or self.weapon.riders)
        return self.name == self.kind and not (self.plus or is_special)


class Stack(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """So many of one item."""

    item: Item
    count: int = 1
    written: str = ""  # The item's name as it was first typed, if that differs.

    @property
    def name(self) -> str:
        """What cards, the log and the party file call it."""
        name = self.written or self.item.name
        return f"{name} {self.item.plus:+d}" if self.item.plus else name

    @property
    def uses(self) -> int:
        """Its count, or the charges of one if it has them."""
        return self.count if self.item.charges is None else self.item.charges


Pack = tuple[Stack, ...]


class Belongings(Struct, frozen=True):
    """What a sheet's notes come to."""

    pack: Pack
    gold: int
    notes: tuple[str, ...]  # The notes that are neither gear nor gold.
    copper: int = 0  # It is besides the gold, and less than a gold piece.

    @property
    def money(self) -> int:
        return self.gold * GP + self.copper


def find(pack: Pack, item: Item) -> Stack | None:
    return next((stack for stack in pack if stack.item == item), None)


def count_of(pack: Pack, item: Item) -> int:
    stack = find(pack, item)
    return stack.count if stack else 0


def with_count(pack: Pack, stack: Stack, count: int) -> Pack:
    """Returns the pack with exactly `count` of an item, in its old place if it had one."""
    if old := find(pack, stack.item):
        return tuple(replace(old, count=count) if each is old else each for each in pack)
    return (*pack, replace(stack, count=count))


def with_more(pack: Pack, stack: Stack) -> Pack:
    return with_count(pack, stack, count_of(pack, stack.item) + stack.count)


def with_fewer(pack: Pack, stack: Stack, count: int = 1) -> Pack:
    """Returns the pack with `count` taken from one of its stacks.

    Ammunition stays listed at 0, since having run out is worth knowing.
    """
    if stack.count > count or stack.item.category == "ammunition":
        return with_count(pack, stack, stack.count - count)
    return without(pack, stack.item)


def with_charges(pack: Pack, wands: Stack, charges: int) -> Pack:
    """Returns the pack with one wand of a stack at so many charges, apart from the others."""
    wand = replace(wands, item=replace(wands.item, charges=charges), count=1)
    if wands.count == 1 and not find(pack, wand.item):
        return tuple(wand if each == wands else each for each in pack)
    return with_more(with_fewer(pack, wands), wand)


def without(pack: Pack, item: Item) -> Pack:
    return tuple(stack for stack in pack if stack.item != item)
