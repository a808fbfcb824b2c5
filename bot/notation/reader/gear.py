"""Gear and coins on a sheet. Each becomes a note that `belongings` puts in the pack or purse."""

from bot.notation import items
from bot.notation.reader.fields import Fields, Found, fixed, form
from bot.notation.reader.words import ADJECTIVE, BRACKET, COUNT, PLUS, TIMES, WORD, number

_KINDS = [
    kind
    for kind in items.KINDS.values()
    if kind.category not in ("weapon", "natural", "armor", "shield")
]
# Any word of a name may be in the plural, as in `flasks of oil` and `days' rations`.
_THING = rf"(?:{items.spelled(_KINDS)})(?:e?s)?".replace("'", "").replace("[- ]?", "s?'?[- ]?")
# The rules do nothing with these, so they have no row in the table of items.
_SUNDRY = (
    "spell ?book|crow ?bar|grappling hook|helmet|bed ?roll|blanket|cloak|tent|shovel|chalk|garlic"
    "|wolfsbane|wine ?skin|flint (?:and|&) steel|whetstone|large sack|sack|belt pouch|mallet"
)
_QUALITY = rf"(?:{ADJECTIVE}|hooded|bullseye|standard|hempen|hemp|silk|hand)"
_LENGTH = r"\d+(?:'|[- ]?(?:ft\b\.?|feet|foot))"
_NAME = rf"{WORD}(?: (?!and\b){WORD}){{0,3}}"
_COUNT_FIRST = rf"(?:(?P<before>{COUNT}) ?(?:{TIMES} ?)?|an? )?"
_COUNT_LAST = (
    rf"(?:(?: {TIMES} ?|: ?)(?P<after>\d++)"
    rf"| ?\({TIMES}?(?P<inside>\d++)(?: (?:flask|vial|day|pint)s?)?\))?"
)
_PLACE = r"(?: \((?:in|on) (?:the )?(?:pack|backpack|sack|belt|quiver|pouch|case)\))?"


def _as_typed(found: Found) -> Fields:
    return {"gear": (found[0],)}


def _counted(found: Found) -> Fields | None:
    """Gives the count first and in digits, and leaves out words that make no other thing of it."""
    counts = list(filter(None, found.group("before", "after", "inside")))
    name, kind = found["name"], items.kind_spelled(found["name"])
    if found["quality"] and not (kind and kind.category in ("light", "supply")):
        name = found["quality"] + name
    if len(counts) > 1:
        return None
    return {"gear": (f"{number(counts[0])} {name}" if counts else name,)}


GEAR = [
    form(r"(?:\d{1,3}(?:,\d{3}){1,3}|\d++) ?(?:gp|gold(?: pieces)?)(?! ?:)", _as_typed),
    fixed(r"(?P<aside>(?:\d++d)?\d++ ?[pgesc]p(?! ?:))"),
    # What holds ammunition is not counted.
    fixed(r"(?:an? )?(?:quiver|case|pouch) (?:with|of|and)(?= \d)"),
    form(
        rf"(?:an? )?(?:quiver|case|pouch) \((?P<count>\d++) (?P<name>{_THING})\)",
        lambda found: {"gear": (f"{found['count']} {found['name']}",)},
    ),
    form(
        rf"({COUNT}) (?:flask|vial)s? (oil|holy water)",
        lambda found: {"gear": (f"{number(found[1])} {found[2]}",)},
    ),
    form(
        rf"(?:\d++ (?:× )?)?(?:(?:potion|scroll)s? of {_NAME}(?: ?{BRACKET})?"
        rf"|{_NAME} ?(?=\([^()\n]*?\b\d+ charges?\)){BRACKET})(?: {TIMES} ?\d++)?",
        _as_typed,
    ),
    form(
        rf"{_LENGTH} (?:of )?(?:{_QUALITY} )?(?:rope|pole)|(?:rope|pole) \(?{_LENGTH}\)?", _as_typed
    ),
    form(
        rf"{_COUNT_FIRST}(?P<quality>(?!{_THING}\b){_QUALITY} )?(?P<name>(?:{PLUS} )?"
        rf"(?:(?:silver|magic) )?{_THING}(?: {PLUS})?){_COUNT_LAST}{_PLACE}",
        _counted,
    ),
    form(
        rf"{_COUNT_FIRST}(?P<quality>{_QUALITY} )?(?P<name>(?:{_SUNDRY})s?){_COUNT_LAST}{_PLACE}",
        _counted,
    ),
]
