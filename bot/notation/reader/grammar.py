"""The grammar of our own stat line: a list of parts, each labelled or known by its shape."""

import re
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from bot import limits
from bot.errors import Refusal, SeveralValues, Unreadable, quoted
from bot.notation import items
from bot.notation.reader import fields
from bot.notation.reader.attacks import OPENING, attack_end
from bot.notation.reader.damage import DICE, LASTING
from bot.notation.reader.fields import ABILITY, HD, HP, LAST, Fields, Form, Found, form, nothing
from bot.notation.reader.specials import REAR, SPECIALS, SPELLS
from bot.notation.reader.words import (
    ADJECTIVE,
    ARMOR,
    CLASS,
    CLASSES,
    COUNT,
    NUMBER_WORDS,
    ORDINALS,
    PLUS,
    POWER,
    RACE,
    RESERVED,
    WORD,
    any_of,
    class_named,
    pattern,
)
from bot.notation.stats import Armor


class Part(NamedTuple):
    """A stretch of text, and what it was taken for: a label's name, `item`, `attack` or `note`."""

    kind: str
    text: str
    end: int
    fields: Mapping[str, Any] = MappingProxyType({})
    value: str = ""  # The free text of an open field.
    aside: bool = False  # It was read, but says more than its fields, and so is kept too.
    gap: str = ""  # What parts it from the one before.
    refusal: Refusal | None = None  # Raised only if the part is used, and not if it is prose.


_LABEL = pattern(
    "(?:"
    + "|".join(f"(?P<{name}>{label})" for name, label in fields.LABELS.items())
    + r")(?![a-z]|['-][a-z])(?: - (?=\d))?[.:=*\t ]*+(?:\n[\t ]*+)?"
)
_LEVEL = r"(?:level|lvl|lv|l)\.?:? ?"
HEADING_LENGTH = 300  # Looking for an item at every word of a longer one would be slow.
_GROUP = r"(?<!\\)\((?:\?P<\w+>|(?![?)\]]))"
_ORDINAL = r"(?:st|nd|rd|th)?"
_AS = rf"(?:,? ?(?:\(?as (?:an? )?|/|\((?=m)|(?<=elf) (?=m))(?P<as>{CLASS})\)?)"
_ONE = r"(?:1(?: ?[x×])? )?"
_BEFORE = rf"(?:an? )?(?:(?P<plus>{PLUS}) )?(?:(?:magic(?:al)?|{ADJECTIVE}) ){{0,2}}"
_AFTER = rf"(?! ?\({DICE})(?: ?\(?(?P<plus_after>{PLUS})(?:\)|(?<!\([-+]\d)))?"
_ARMOR = {name: pattern(items.spelled([each])) for name, each in items.ARMOR.items()}
_COIN = r"[pgesc]p\b"
_SCORE = r"(?:[siwd]|ch?) ?"
_SCORES = dict(zip(("s", "i", "w", "d", "c", "ch"), fields.ABILITIES, strict=True))


def _character(found: Found) -> Fields:
    parts = found.groupdict()
    word, level = found["class"], int(parts.get("level") or 1)
    name = class_named(word) or fields.INITIALS.get(word.lower(), word)
    other = class_named(parts.get("as") or parts.get("as_first") or "")
    calling = CLASSES[other or name][1]
    if (name, calling) == ("Elf", "Magic-User"):
        name = calling = "Elf as magic-user"
    limits.HIT_DICE.check(level, "Use a lower level.")
    limits.NAME.check(len(name), "Give the class a shorter name.")
    if not level:
        return {"calling": "Normal Human", "level": 0}
    return {"calling": calling, "level": level, "title": "" if name == calling else name}


def _several_classes(found: Found) -> Fields:
    level = max(map(int, re.findall(r"\d+", found[0])), default=1)
    words = re.findall(rf"(?i){CLASS}|\b[fct]\b", found[0])
    names = [class_named(each) or fields.INITIALS[each.lower()] for each in words]
    raise Unreadable(
        f"{quoted(found[0])} is several classes. Give one level, and say how it fights: "
        f"{'/'.join(names)} {level} as {names[-1].lower()}."
    )


def _several_first(found: Found) -> Fields:
    raise SeveralValues(found[0], [f"HD {each}" for each in re.findall(r"\d+", found[0])])


def _plus(found: Found) -> int:
    return int((found["plus"] or found["plus_after"] or "0").replace(" ", ""))


def _armor(found: Found) -> Fields:
    name = next(name for name, spelling in _ARMOR.items() if spelling.fullmatch(found["armor"]))
    kind: Any = items.ARMOR[name].traits[0]
    is_legendary = "legendary" in found[0].lower()
    return {"armor": Armor(kind, _plus(found), is_legendary, "" if name == kind else name)}


def _score_first(found: Found) -> Fields | None:
    label = label_at(found[2], 0)
    return {str(label.lastgroup): int(found[1])} if label and 3 <= int(found[1]) <= 18 else None


def _scores(found: Found) -> Fields | None:
    pairs = re.findall(r"([a-z]+) ?(\d+)", found[0].lower())
    scores = {_SCORES[letter]: int(score) for letter, score in pairs}
    are_scores = len(scores) == len(pairs) and all(3 <= each <= 18 for each in scores.values())
    return scores if are_scores else None


_WORN = {"heavily": Armor("plate"), "moderately": Armor("chain"), "lightly": Armor("leather")}

# The parts that have no label in front. A class with no level may be only a word in a name.
_ITEMS: dict[str, list[Form]] = {
    "item": [
        fields.FIVE_SAVES,
        *SPECIALS,
        REAR,
        form(rf"1/[2-8] ?{HD}{LAST}", fields.less_than_a_die),
        form(rf"\d++(?: or | to |/|-(?!1\b))\d++ ?{HD}{LAST}", _several_first),
        form(rf"(?P<whole>\d++){fields.PIPS}(?P<stars>\**) ?{HD}{LAST}", fields.hit_dice),
        form(rf"(?P<aside>{DICE} ?{HP}{LAST}|\d+(?:/\d+){{2,20}} ?{HP}{LAST})", nothing),
        form(
            rf"(?P<hp>{fields.POINTS})(?:(?:/| (?:out )?of )(?P<most>\d+))? ?{HP}{LAST}"
            rf"(?!/|{LASTING}| per)(?: each)?",
            fields.hit_points,
        ),
        fields.number_form("ac", -20, 39, rf"(-?\d++) ?ac{LAST}"),
        form(rf"{fields.XP} ?xp(?![.:= ]*\d)(?: each)?", fields.experience),
        form(rf"(?P<aside>{_SCORE}[-+]\d(?:,? {_SCORE}[-+]?\d){{2,5}})", nothing),
        form(rf"(?a:(?=[siw]|d ?\d+,? s){_SCORE}\d\d?(?:,? {_SCORE}\d\d?){{0,5}})\b", _scores),
        form(
            rf"(?P<class>(?!{RESERVED}){WORD}(?:[ /]{WORD}){{0,2}}|{CLASS}(?:/{WORD}){{1,2}})"
            rf" (?P<level>\d++),? \(?as (?:an? )?(?P<as>{CLASS})\)?",
            _character,
        ),
        form(
            rf"(?!elf/m)(?:{CLASS}|[fct])(?: ?\d+)?(?:/{CLASS}(?: ?\d+)?){{1,3}}(?:/\d+){{0,3}}",
            _several_classes,
        ),
        form(
            rf"(?:{_LEVEL}(?=\d)|(?=\d++{_ORDINAL}[- ](?:level|lvl)))(?P<level>\d++)"
            rf"(?:{_ORDINAL}[- ](?:level|lvl))?,? (?:(?!elf m){RACE} )?(?P<class>{CLASS}){_AS}?",
            _character,
        ),
        form(
            rf"(?:(?!elf m){RACE} )?(?P<class>{CLASS}){_AS.replace('<as>', '<as_first>')}?"
            rf"(?:(?:,| -)? \(?{_LEVEL}|/| [-/] (?=\d\d?(?:[,\n]|$))|:? ?)"
            rf"(?P<level>\d++)(?!d\d| ?(?:{HP}|{HD}){LAST})"
            rf"{_ORDINAL}(?: (?:level|lvl)\b(?! ?\d))?{_AS}?",
            _character,
        ),
        form(r"([-+]\d\d?) ?% ?xp", lambda found: {"xp_bonus": int(found[1])}),
        form(r"hireling|retainer|hench(?:wo)?man", lambda found: {"hireling": True}),
        form(r"not? (?:a )?hireling", lambda found: {"hireling": False}),
        form(r"un-?armou?red|(?:no|without) armou?r", lambda found: {"armor": None}),
        form(r"(?:no|without(?: a)?) shield|shield: (?:no|none)", lambda found: {"shield": None}),
        form(r"no attacks?(?! ?[:\d])", lambda found: {"harmless": True}),
        form(
            rf"(?a:({'|'.join(_WORN)})) armou?red", lambda found: {"armor": _WORN[found[1].lower()]}
        ),
        form(
            rf"{_ONE}{_BEFORE}(?:legendary )?(?:suit of )?(?P<armor>{ARMOR})"
            rf"(?:[- ]?mail)?(?: armou?r| shirt| hauberk| jerkin)?\b{_AFTER}(?: \(legendary\))?",
            _armor,
        ),
        form(
            rf"{_ONE}{_BEFORE}(?:(?:big|light|heavy|med|sm|lg) )?"
            r"(?:shield|buckler|(?:(?<=& )|(?<=and ))board)\b(?! bash)"
            rf"(?:: yes)?{_AFTER}",
            lambda found: {"shield": _plus(found)},
        ),
        form(rf"{_BEFORE}ring of protection{_AFTER}", lambda found: {"ring": _plus(found) or 1}),
        form(
            rf"(\d\d?)(?:(?<=18)/\d\d)? ({ABILITY})\b(?! ?[:=]| ?\d++(?! (?:{ABILITY})\b))"
            r"(?: \(?[-+][0-3]\)?(?=[,\n]|$))?",
            _score_first,
        ),
        form(r"(?:[-+]\d )?dex(?: bonus)?(?= ?[,+)\n]|$)", nothing),  # In the sum of an AC.
        form(rf"(?P<aside>{_COIN}:? ?\d++(?:,? {_COIN}:? ?\d++){{1,4}})", nothing),
    ],
    "level": [
        fields.number_form("level", 1, 36, r"(\d++)(?:st|nd|rd|th)[- ](?:level|lvl)(?=[,;.)\n]|$)"),
        form(
            rf"(?a:({'|'.join(ORDINALS)})[- ]level|level ({any_of(NUMBER_WORDS)}))"
            rf"(?=[,;.\n]|$| (?:{RACE} )?{CLASS})",
            lambda found: {"level": (ORDINALS | NUMBER_WORDS)[(found[1] or found[2]).lower()]},
        ),
    ],
    "bare class": [
        form(r"normal (?:hu)?man|n[mh]\b", lambda found: {"calling": "Normal Human", "level": 0}),
        form(rf"(?:(?!elf m){RACE} )?(?P<class>{CLASS}){_AS}?", _character),
        form(r"(?P<class>(?a:[fcmteh]))(?: (?=\d\d?[,;]))?(?P<level>\d++)\b", _character),
    ],
    "attack": [form(OPENING, nothing)],
    # `3 lashes` is an attack if the monster has no other.
    "maybe attack": [
        form(
            rf"{COUNT} (?!{RESERVED}|{POWER}|(?:leg|head|eye|arm|level|round|turn)s){WORD}(?<=s)",
            nothing,
        )
    ],
}

_VALUES = fields.VALUES | {"spells": [SPELLS]}
_FORMS = [(kind, each) for kind, forms in _ITEMS.items() for each in forms]
_ITEM_START = re.compile(r"\w|[-+] ?\d")
# All the forms at once, with a group for each, since trying them in turn is much slower.
_ANY_ITEM = pattern(
    "|".join(f"({re.sub(_GROUP, '(?:', each.pattern.pattern)})" for _, each in _FORMS)
)


def is_marked(label: Found) -> bool:
    """A colon or a tab shows that it is a label, and no ordinary word."""
    return any(mark in label[0] for mark in ":=\t")


def label_at(text: str, place: int) -> Found | None:
    """Its `lastgroup` is the field's name, and it ends where the value starts."""
    return _LABEL.match(text, place)


def labels_in(text: str) -> list[Found]:
    """Every word that could be a label, which is far quicker to find than the parts."""
    starts = re.finditer(r"[^\W\d_]+|[#%]", text)
    return [label for word in starts if (label := label_at(text, word.start()))]


def classes_in(heading: str) -> list[Part]:
    """The classes and levels that a name or a sentence holds."""
    parts: list[Part] = []
    for word in re.finditer(r"\w+", heading[:HEADING_LENGTH]):
        if parts and word.start() < parts[-1].end:
            continue
        label = label_at(heading, word.start())
        part = item_at(heading, word.start()) or (label and field_at(heading, label))
        if part and "level" in part.fields:
            parts.append(part)
    return parts


def field_at(text: str, label: Found) -> Part | None:
    """A label that is followed by one of its values."""
    kind = str(label.lastgroup)
    return _first(_VALUES.get(kind, []), kind, text, label.start(), label.end())


def item_at(text: str, place: int) -> Part | None:
    if not (found := _ITEM_START.match(text, place) and _ANY_ITEM.match(text, place)):
        return None
    kind, first = _FORMS[(found.lastindex or 1) - 1]
    if kind == "attack":
        end = attack_end(text, found.end())
        return Part(kind, text[place:end], end)
    return _first([first], kind, text, place, place)


def _first(forms: list[Form], kind: str, text: str, start: int, place: int) -> Part | None:
    for each in forms:
        if found := each.pattern.match(text, place):
            part, label = Part(kind, text[start : found.end()], found.end()), text[start:place]
            try:
                values = each.read(found)
            except SeveralValues as several:
                choices = [label + choice for choice in several.choices]
                return part._replace(refusal=SeveralValues(part.text, choices))
            except Refusal as refusal:
                return part._replace(refusal=refusal)
            if values is None:
                return part._replace(kind="note")
            return part._replace(fields=values, aside=bool(found.groupdict().get("aside")))
    return None
