"""The special abilities that the bot can play, as forms of the stat line."""

import re
from collections import Counter
from collections.abc import Iterator

from bot import limits
from bot.notation.effects import read_riders
from bot.notation.reader.fields import Fields, Found, form
from bot.notation.reader.words import (
    BRACKET,
    KNOWN_WEAPON,
    MAKE,
    ORDINALS,
    PROSE,
    TIMES,
    WORD,
    any_of,
    pattern,
)
from bot.notation.spells import classic_spells, read_spell
from bot.notation.stats import DAMAGE_TYPES, TRAITS, Effect, Regeneration

_TYPE = f"(?a:{'|'.join(DAMAGE_TYPES)})"
_IMMUNITY = rf"(?:{_TYPE}|(?a:sleep|charm|hold|paralysis|poison|petrification|disease|drain))"
_GEAR = (
    rf"(?:{MAKE}{KNOWN_WEAPON}|(?:leather|chain|plate)(?: ?mail| armou?r)?|shield|hireling|undead"
    r"|rear|person|none|see below|ring of protection|[pgesc]p|gold|torche?s?|rations?"
    r"|(?:potion|scroll|wand|flask|vial)s? of [^,;(\n]+|holy water|oil|lantern|arrows|bolts)"
    r"(?: ?[,;(+\n]|$)"
)
CLASSIC = "|".join(sorted((each.name for each in classic_spells()), key=len, reverse=True))
SPELL_LEVEL = (
    rf"\(?(?:(?:level |lvl |l)\d|(?<=\()\d(?=\) )"
    rf"|(?:\d(?:st|nd|rd|th)|{any_of(ORDINALS)})(?:[- ]level)?)"
    rf"(?: spells)?(?: \(\d\))?(?:[:)]| ?-| (?={CLASSIC}))\s?"
)
_SPELL = (
    rf"(?:(\d++) ?{TIMES}? ?)?"
    rf"((?:(?:{CLASSIC}) ?|(?!{_GEAR})(?:(?!{PROSE}){WORD} ?){{1,5}})"
    rf"(?:(?!\({TIMES}?\d+\)){BRACKET})?)"
    rf"(?: ?(?:\(?{TIMES} ?|\()(\d++)\)?)?(?= ?[,;.\n]|$| {SPELL_LEVEL})"
)
# On a line of its own, `Shield` or `Infravision` is no spell.
_NEXT_LINE = rf"\n(?:[-•*] ?)?(?!shield|infravision)(?=(?:{CLASSIC})(?: ?[x×(] ?\d\)?)?(?:[,\n]|$))"


def _list_of(word: str) -> str:
    return rf"{word}(?:(?:,? (?:and|or) |/|, (?={word}(?:[,;.]|$| (?:and|or) ))){word})*"


def _named(word: str, found: Found) -> tuple[str, ...]:
    return tuple(dict.fromkeys(re.findall(word, found["list"].lower())))


def _regeneration(found: Found) -> Fields | None:
    delay = re.search(r"\d+", found["list"])
    regeneration = Regeneration(int(found[1]), int(delay[0]) if delay else 0, _named(_TYPE, found))
    return {"regeneration": regeneration if regeneration.hp else None}


def _spells(found: Found) -> Fields:
    spells: list[str] = []
    for before, name, after in re.findall(f"(?i)(?:{SPELL_LEVEL})?{_SPELL}", found[0]):
        limits.SPELLS.check(len(spells) + int(before or after or 1), "List fewer.")
        limits.TITLE.check(len(name), "Use a shorter one.")
        read_spell(name := name.strip().lower())
        spells += [name] * int(before or after or 1)
    return {"spells": tuple(sorted(spells, key=spells.index))}


_HARMED = "(?:harmed|hit|hurt|damaged)"
_PROVISO = rf"(?:after \d\d? rounds?|not {_list_of(_TYPE)})"
SPELLS = form(
    rf"(?:{SPELL_LEVEL})?{_SPELL}(?:(?:[,;.]?\s?{SPELL_LEVEL}|, ?|{_NEXT_LINE}){_SPELL})*",
    _spells,
)
SPECIALS = [
    form(
        r"(?:regenerat(?:es?|ion)|regains(?= \d+ ?h[^,;.]+round)):? "
        r"(\d{1,3})(?!d|-)(?: ?(?:hp|hit points?))?"
        r"(?: ?(?:/|per |a )(?:round|rd))?"
        rf"(?P<list>(?: \({_PROVISO}(?:, {_PROVISO})*\))?)",
        _regeneration,
    ),
    form(
        rf"(?:can )?(?:(?:be )?{_HARMED} only|only (?:be )?{_HARMED}) by "
        rf"(?P<list>{_list_of(_TYPE)})(?:(?:al)? (?:weapons|attacks|sources))?",
        lambda found: {"harmed_only_by": _named(_TYPE, found)},
    ),
    form(
        r"(?:(?P<list>silver or )?(?:\+1(?: or better)?(?: magic)?|magic(?:al)?))"
        r" weapons? (?:needed |required )?to hit"
        r"|immune to (?:non-? ?magic(?:al)?|mundane) (?:weapons|attacks)",
        lambda found: {"harmed_only_by": ("silver", "magic") if found["list"] else ("magic",)},
    ),
    form(
        rf"(?:immune(?: to|:)?|un(?:harmed|affected) by) (?P<list>(?>{_list_of(_IMMUNITY)}))"
        r"(?!,? (?:or|and) )",
        lambda found: {"immune": _named(_IMMUNITY, found)},
    ),
    form(
        rf"half damage(?P<list>(?: from {_list_of(_TYPE)})?)",
        lambda found: {"half_damage": _named(_TYPE, found) or ("all",)},
    ),
    form("undead", lambda found: {"undead": True}),
    form(
        rf"traits?:? (?P<list>(?:{'|'.join(TRAITS)})(?:/(?:{'|'.join(TRAITS)}))*)",
        lambda found: {"traits": tuple(sorted(set(found["list"].lower().split("/"))))},
    ),
    form("(not? )?(?:a )?person", lambda found: {"person": not found[1]}),
    form("always hit", lambda found: {"always_hit": True}),
]
# No book lists it as a special. It must end its clause, since a `rear claw` is an attack.
REAR = form(r"(not )?rear(?: rank)?(?= ?[,;.\n]|$)", lambda found: {"rear": not found[1]})

_SUBJECT = pattern(r"(?:(?:it|they|this (?:creature|monster)) )?(?:is |are |takes? )?")
_ON_A_HIT = pattern(r" (?:with|on|per) (?:a |each )?hit$")
_INFLICTS = pattern(r"sa\b|special(?! def)")
_OF_A_BLOW = pattern(r"poison|paraly|drain")  # A charm or a gaze needs no hit.


def specials_stated(sentence: str) -> list[Fields]:
    """Those of a sentence or bullet that says nothing else: `It is immune to fire.`"""
    subject = _SUBJECT.match(sentence)
    found, is_all = specials_in(sentence[subject.end() if subject else 0 :].strip())
    return found if is_all else []


def riders_stated(fields: list[tuple[str, str]], notes: str) -> Iterator[Effect]:
    """Those that head a list of special attacks, unless another note may qualify them.

    Each field is its whole text and its value.
    """
    mentions = Counter(_OF_A_BLOW.findall(notes.lower()))
    for text, value in fields:
        for phrase in re.split(r"[,;] ?", value.lower()) if _INFLICTS.match(text) else ():
            riders, unread = read_riders([_ON_A_HIT.sub("", phrase)])
            if (word := _OF_A_BLOW.search(phrase)) and not unread:
                yield from riders if mentions[word[0]] == 1 else ()
            elif not specials_in(phrase)[1]:
                break  # In `resists cold, poison`, the rest goes on from this.


def specials_in(text: str) -> tuple[list[Fields], bool]:
    """Those that stand whole in a book's list of specials, and whether that is all of it."""
    found, place, is_all = [], 0, True
    while place < len(text):
        matches = ((each, each.pattern.match(text, place)) for each in SPECIALS)
        whole = [(each, m) for each, m in matches if m and text[m.end() : m.end() + 1] in ",;."]
        found += [each.read(match) or {} for each, match in whole[:1]]
        is_all &= bool(whole)
        end = re.compile("[,;] ?|$").search(text, whole[0][1].end() if whole else place)
        place = end.end() if end else len(text)
    return found, is_all and bool(found)
