"""The special abilities that the bot can play, and lists of spells."""

import re

from bot import limits
from bot.notation.reader.fields import Fields, Found, fixed, form
from bot.notation.reader.words import BRACKET, ORDINALS, TIMES, WORD, any_of
from bot.notation.spells import classic_spells, read_spell
from bot.notation.stats import DAMAGE_TYPES, TRAITS, Regeneration

_TYPE = any_of(DAMAGE_TYPES)
_IMMUNITY = any_of(
    [
        *DAMAGE_TYPES,
        "sleep",
        "charm",
        "hold",
        "paralysis",
        "poison",
        "petrification",
        "disease",
        "drain",
    ]
)
_HARMED = "(?:harmed|hit|hurt|damaged)"
_CLASSIC = "|".join(sorted((each.name for each in classic_spells()), key=len, reverse=True))
_SPELL_LEVEL = rf"(?:(?:level |lvl |l)\d|(?:\d(?:st|nd|rd|th)|{any_of(ORDINALS)})(?:[- ]level)?)"


def _list_of(word: str) -> str:
    return rf"{word}(?:(?:,? (?:and|or) |/|, (?={word}(?:[,;.\n]|$| (?:and|or) ))){word}){{0,20}}"


def _named(word: str, found: Found) -> tuple[str, ...]:
    return tuple(dict.fromkeys(re.findall(word, found["list"].lower())))


def _regeneration(found: Found) -> Fields:
    delay = re.search(r"\d+", found["list"])
    regeneration = Regeneration(int(found[1]), int(delay[0]) if delay else 0, _named(_TYPE, found))
    return {"regeneration": regeneration if regeneration.hp else None}


def _spell(found: Found) -> Fields:
    count, name = int(found["before"] or found["after"] or 1), found["name"].lower()
    limits.SPELLS.check(count, "List fewer.")
    limits.TITLE.check(len(name), "Use a shorter one.")
    read_spell(name)
    return {"spells": (name,) * count}


def _spell_named(name: str) -> str:
    return (
        rf"(?:{_SPELL_LEVEL}(?: spells)?(?::| ?-) ?)?(?:(?P<before>\d++) ?{TIMES}? ?)?"
        rf"(?P<name>(?:{name})(?: ?(?!\({TIMES}?\d+\)){BRACKET})?)"
        rf"(?: ?(?:\(?{TIMES} ?|\()(?P<after>\d++)\)?)?"
    )


_PROVISO = rf"(?:after \d\d? rounds?|not {_list_of(_TYPE)})"
CLASSIC_SPELL = form(_spell_named(_CLASSIC), _spell)
ANY_SPELL = form(_spell_named(rf"{_CLASSIC}|{WORD}(?: {WORD}){{0,4}}"), _spell)
SPECIALS = [
    form(
        r"regenerat(?:es?|ion):? \(?(\d{1,3})(?!d|-)(?: ?(?:hp|hit points?))?"
        r"(?: ?(?:/|per |a )(?:round|rd)\)?)?"
        rf"(?P<list>(?: \({_PROVISO}(?:, {_PROVISO}){{0,9}}\))?)",
        _regeneration,
    ),
    form(
        rf"(?:can )?(?:(?:be )?{_HARMED} only|only (?:be )?{_HARMED}) by "
        rf"(?P<list>{_list_of(f'(?:{_TYPE}|magical)(?: weapons| attacks)?')})",
        lambda found: {"harmed_only_by": _named("|".join(DAMAGE_TYPES), found)},
    ),
    form(
        r"(?P<silver>silver (?:or )?)?(?:\+1 (?:or better )?(?:magic )?|magic(?:al)? |(?<=silver ))"
        r"weapons? "
        r"(?:needed |required )?to hit|immune to (?:non-?magic(?:al)?|mundane) (?:weapons|attacks)",
        lambda found: {"harmed_only_by": ("silver", "magic") if found["silver"] else ("magic",)},
    ),
    form(
        rf"(?:immune(?: to|:)?|un(?:harmed|affected) by) (?P<list>{_list_of(_IMMUNITY)})",
        lambda found: {"immune": _named(_IMMUNITY, found)},
    ),
    form(
        rf"half damage(?P<list>(?: from {_list_of(_TYPE)})?)",
        lambda found: {"half_damage": _named(_TYPE, found) or ("all",)},
    ),
    form(
        rf"traits?:? (?P<list>{_list_of(any_of(TRAITS))})",
        lambda found: {"traits": tuple(sorted(_named(any_of(TRAITS), found)))},
    ),
    form("(not? )?(?:a )?person", lambda found: {"person": not found[1]}),
    fixed("undead", undead=True),
    fixed("always hit", always_hit=True),
]
