"""Items in words. What is printed reads back as the same item and count."""

import re

from bot.notation.items import KINDS, Kind, kind_spelled
from bot.notation.pack import Item, Pack, Stack
from bot.notation.reader.words import pattern
from bot.notation.stats import Weapon
from bot.notation.text import fold, plural
from bot.notation.tidy import weapon_remarks

MAGIC = pattern(r"(potion|scroll)s? of (.+)")
NUMBER = r"(?P<count>[0-9]{1,3}(?:,[0-9]{3}){1,3}|[0-9]{1,12})"
# A number before one of these is a size or an age, and no count.
_MEASURE = r"(?:foot|feet|ft|inch(?:es)?|yards?|miles?|lbs?|pounds?|kg|years?|handed)\b"
COUNTED = (
    pattern(rf"{NUMBER} ?[x×] (?P<name>.+)"),
    pattern(rf"{NUMBER} (?!{_MEASURE})(?P<name>.+)"),
    pattern(rf"(?P<name>.+?) \(?[x×] ?{NUMBER}\)?"),
    pattern(rf"(?P<name>.+?) ?\({NUMBER}\)"),
    pattern(rf"(?P<name>.+?): ?{NUMBER}"),
)
_PLUS_LAST = re.compile(r"(.+?)( [-+][1-9])?")
# The first ending that fits gives the singular. Only one does, so `capes` is never `cap`.
_SINGULARS = (
    ("knives", "knife"),
    ("staves", "staff"),
    ("teeth", "tooth"),
    ("(?<=oa|ea|ar|.l)ves", "f"),
    (r"(?<=\w\w)ies", "y"),
    ("(?<=ch|sh|ss|ox)es", ""),
    (r"(?<=\w[^\Wsu])s", ""),
)


def is_usual(kind: Kind | None) -> bool:
    """Do the rules spend this kind of thing? Then it has one name, however it is written."""
    return bool(kind and kind.category in ("ammunition", "light", "flask", "supply"))


def own_name(written: str) -> str:
    """Returns a name folded and in the singular: `bag of marbles` for `Bags of marbles`."""
    head, of, rest = fold(written).partition(" of ")
    for ending, singular in _SINGULARS:
        if re.search(f"{ending}$", head):
            return re.sub(f"{ending}$", singular, head) + of + rest
    return head + of + rest


def stack_of(weapon: Weapon) -> Stack:
    """Returns one of a stat line's weapons as an item."""
    name = own_name(weapon.name)
    item = Item(
        name, weapon.kind, weapon.plus, weapon.material, weapon_remarks(weapon), weapon=weapon
    )
    return Stack(item, written="" if name == weapon.name else weapon.name)


def item_text(stack: Stack) -> str:
    return _counted_name(stack.name, stack.count) + _brackets(stack.item.detail, stack.item.charges)


def amount_text(name: str, count: int, has_charges: bool = False) -> str:
    """Returns an amount in words, such as `6 torches`, `rope` or `3 × dagger`."""
    return (
        _counted_name(name, 1) + _brackets("", count) if has_charges else _counted_name(name, count)
    )


def distinct_name(stack: Stack, among: Pack) -> str:
    """Returns a stack's name, with its brackets if another stack has that name too."""
    has_namesake = sum(fold(other.name) == fold(stack.name) for other in among) > 1
    return stack.name + (_brackets(stack.item.detail, stack.item.charges) if has_namesake else "")


def missiles_text(name: str, count: int | None = None) -> str:
    """Returns a number of missiles, such as `2 arrows +1`, or with no count just their plural."""
    parts = _PLUS_LAST.fullmatch(name)
    assert parts
    head, of, rest = parts[1].partition(" of ")
    if count != 1 and not head.endswith("s"):
        head = re.sub("knife$", "knive", head) + "s"
    words = head + of + rest + (parts[2] or "")
    return words if count is None else f"{count:,} {words}"


def _brackets(detail: str, charges: int | None) -> str:
    phrases = [detail] if detail else []
    if charges is not None:
        phrases.append(plural(charges, "charge").replace(",", ""))
    return f" ({', '.join(phrases)})" if phrases else ""


def _counted_name(name: str, count: int) -> str:
    if is_usual(kind := KINDS.get(name)):
        one, many = (kind and kind.printed) or (name, f"{name}s")
        return one if count == 1 else f"{count} {many}"
    if count == 1:
        # A name that looks counted gets `1 ×`, or its own number would read back as a count.
        return f"1 × {name}" if any(form.fullmatch(name) for form in COUNTED) else name
    if found := MAGIC.fullmatch(name):
        return f"{count} {found[1]}s of {found[2]}"
    last = kind_spelled(re.sub(r" [-+][1-9]$", "", name).rpartition(" ")[2])
    if last and last.category == "ammunition" and name[0].isalpha() and " of " not in name:
        return f"{count} {missiles_text(name)}"
    return f"{count} {name}" if name.endswith("s") and name[0].isalpha() else f"{count} × {name}"
