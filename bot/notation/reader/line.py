"""The stats that have no label in front: a class, armor, `12 hp`, `open locks 45%`."""

import re
from functools import partial
from typing import Any

from bot import limits
from bot.errors import SeveralValues, Unreadable, quoted
from bot.notation import checks, items
from bot.notation.reader import fields
from bot.notation.reader.fields import HD, HP, LAST, Fields, Found, fixed, form
from bot.notation.reader.words import (
    ADJECTIVE,
    ALIGNMENT,
    ARMOR,
    CLASS,
    CLASSES,
    NUMBER_WORDS,
    ORDINALS,
    PLUS,
    RACE,
    WORD,
    any_of,
    class_named,
    number,
    race_named,
)
from bot.notation.stats import ABILITIES, PIVOT, Armor, Skill

_LEVEL = r"(?:level|lvl|lv|l)\.?:? ?"
_NTH = rf"(?a:\d++|{'|'.join(ORDINALS)})"
_WHO = rf"(?:{ALIGNMENT} ){{0,2}}(?:(?P<race>{RACE}) )?(?P<class>{CLASS})"
_AS = rf"(?:,? \(?as (?:an? )?|/(?<=elf/)(?=m))(?P<as>{CLASS})\)?"
_ONE = r"(?:an? |1(?: ?x)? |1 × (?=\w+(?:[,;\n]|$)))?"
_BEFORE = rf"{_ONE}(?:(?P<plus>{PLUS}) )?(?:(?:magic(?:al)?|{ADJECTIVE}) ){{0,2}}"
_AFTER = rf"(?: ?(?P<after>{PLUS}|\({PLUS}\)))?"
_ABILITY = any_of([*ABILITIES, *ABILITIES.values()])
_LETTER = r"(?:st?|in?|wi?|de?|dx|ch|co?|cn)"
_LETTERS = {"s": "STR", "i": "INT", "w": "WIS", "d": "DEX", "c": "CON", "ch": "CHA"}
_SKILLS: dict[str, tuple[str, ...]] = {
    spelling: (name,) for spelling, name in checks.SPELLINGS.items() if name in checks.SKILLS
}
_SKILLS |= {"hear": ("listen",), "silent": ("move silently",), "locks": ("open locks",)}
_SKILLS |= dict.fromkeys(
    ("find/remove traps", "find and remove traps", "find or remove traps", "tasks/traps"),
    ("find traps", "remove traps"),
)
# Only a name of several words is a skill with no `%`, since `climb 60` is a speed.
_LONG_SKILL = any_of(name for name in _SKILLS if " " in name)
_ALONE = r"(?=[,;\n]|$)"
_WORN = {"heavily": Armor("plate"), "moderately": Armor("chain"), "lightly": Armor("leather")}


def _character(found: Found) -> Fields:
    parts = found.groupdict()
    name = class_named(found["class"]) or found["class"]
    calling = CLASSES[class_named(parts.get("as") or "") or name][1]
    race = race_named(parts.get("race") or "")
    if calling == "Magic-User" and "Elf" in (name, name == calling and race):
        name = calling = "Elf as magic-user"
    limits.NAME.check(len(name), "Give the class a shorter name.")
    given: Fields = {"calling": calling, "title": "" if name == calling else name}
    if race:
        given["race"] = race
    if parts.get("level"):
        given["level"] = number(found["level"])
        limits.HIT_DICE.check(given["level"], "Use a lower level.")
    return given


def _several_classes(found: Found) -> Fields:
    level = max(map(int, re.findall(r"\d+", found[0])), default=1)
    if re.fullmatch(r"(?:[^\d/]+\d+/?)+", found[0]):
        raise SeveralValues(found[0], found[0].split("/"))
    names = [str(class_named(each)) for each in re.findall(rf"(?i){CLASS}|\b[fct]\b", found[0])]
    raise Unreadable(
        f"{quoted(found[0])} is several classes. Give one level, and say how it fights: "
        f"{'/'.join(names)} {level} as {names[-1].lower()}."
    )


def _several_hit_dice(found: Found) -> Fields:
    raise SeveralValues(found[0], [f"HD {each}" for each in re.findall(r"\d+", found[0])])


def _plus(found: Found) -> int:
    return int(re.sub("[ ()]", "", found["plus"] or found["after"] or "0"))


def _armor(found: Found) -> Fields | None:
    row = items.kind_spelled(found["armor"])
    assert row
    kind: Any = row.traits[0]
    make = "" if row.key == kind else row.key
    armor = Armor(kind, _plus(found), "legendary" in found[0].lower(), make)
    is_usual = not found["worth"] or int(found["worth"]) in (armor.ac, PIVOT - armor.ac)
    return {"armor": armor} if is_usual else None


def _lettered_scores(found: Found) -> Fields | None:
    pairs = re.findall(r"([a-z]+):? ?(\d+)", found[0].lower())
    scores = {ABILITIES[_LETTERS.get(word) or _LETTERS[word[0]]]: int(n) for word, n in pairs}
    are_scores = len(scores) == len(pairs) and all(3 <= each <= 18 for each in scores.values())
    return scores if are_scores else None


def _score_first(found: Found) -> Fields | None:
    score = int(found[1])
    return {ABILITIES[found[2][:3].upper()]: score} if 3 <= score <= 18 else None


def _skill(found: Found, faces: int = 100) -> Fields | None:
    target, faces = int(found[2]), int(found.groupdict().get("faces") or faces)
    skills = tuple(Skill(name, target, faces) for name in _SKILLS[found[1].lower()])
    return {"skills": skills} if 1 <= target <= faces and 2 <= faces <= 100 else None


# These hold a number, and so are certain whatever follows them.
NUMBERED = [
    fields.LETTERED_SAVES,
    form(rf"1/[2-8] ?{HD}{LAST}", fields.less_than_a_die),
    form(rf"\d++(?: or | to |/|-(?!1\b))\d++ ?{HD}{LAST}", _several_hit_dice),
    form(rf"(?P<whole>\d++){fields.PIPS}(?P<stars>\**+) ?{HD}{LAST}", fields.hit_dice),
    form(
        rf"(?P<hp>{fields.POINTS})(?:(?:/| (?:out )?of )(?P<most>\d+))? ?{HP}{LAST}"
        r"(?!/| per)(?: each)?",
        fields.hit_points,
    ),
    fields.number_form("ac", -20, 39, rf"(\d++) ?ac{LAST}"),
    form(rf"{fields.XP} ?xp{LAST}(?: each)?", fields.experience),
    form(r"([-+]\d\d?) ?% ?xp", lambda found: {"xp_bonus": int(found[1])}),
    form(rf"(\d\d?) ({_ABILITY})(?! ?[:=]| ?\d++(?! {_ABILITY}))(?: \([-+]\d\))?", _score_first),
    form(rf"(?a:(?=s){_LETTER}:? ?\d\d?(?:,? {_LETTER}:? ?\d\d?){{1,5}})", _lettered_scores),
    fixed(rf"(?P<aside>s [-+]\d(?:,? {_LETTER} [-+]?\d){{5}})"),  # Only modifiers.
    form(
        rf"((?a:{'|'.join(_SKILLS)}))[:\t]? ?(\d{{1,3}})(?: ?%|[- ]in[- ](?P<faces>\d{{1,3}}))",
        _skill,
    ),
    form(
        rf"({_LONG_SKILL})[:\t]? ?1-([1-5])(?: on (?:a )?1?d6)?{_ALONE}", partial(_skill, faces=6)
    ),
    form(rf"({_LONG_SKILL})[:\t]? ?([1-9]\d){_ALONE}", _skill),
    form(
        rf"(?P<class>{WORD}(?:[ /]{WORD}){{0,2}}) (?P<level>\d++),? \(?as (?:an? )?"
        rf"(?P<as>{CLASS})\)?",
        _character,
    ),
    form(
        rf"(?!elf/m)(?:{CLASS}|(?a:[fct]))(?: ?\d+)?(?:/{CLASS}(?: ?\d+)?){{1,3}}(?:/\d+){{0,3}}",
        _several_classes,
    ),
    form(rf"{_LEVEL}(?P<level>\d++|{any_of(NUMBER_WORDS)}),? {_WHO}(?:{_AS})?", _character),
    form(
        rf"(?P<level>{_NTH})(?:st|nd|rd|th)?[- ](?:level|lvl),? {_WHO}(?:{_AS})?",
        _character,
    ),
    form(
        rf"{_WHO}(?:{_AS})?(?:(?:,| -)? {_LEVEL}| - |:? ?|, (?=\d\d?(?:st|nd|rd|th) l))"
        rf"(?P<level>\d++)(?! ?(?:{HP}|{HD}){LAST})(?:(?:st|nd|rd|th)(?: level)?)?",
        _character,
    ),
    form(r"(?P<class>(?a:[fcmteh]|(?-i:D)(?=\d+ m[vl])))(?P<level>\d\d?)", _character),
]
# This is what a box that asks for class and level may hold besides.
CLASS_AND_LEVEL = [
    form(rf"(?P<level>\d\d?) {_WHO}", _character),
    form(rf"{_WHO}(?:, |/| - | \()(?P<level>\d\d?)(?:\)|(?=\n|$))", _character),
]
WORDED = [
    fixed(r"normal (?:hu)?man|n[mh]", calling="Normal Human", level=0),
    form(rf"{_WHO}(?:{_AS})?", _character),
    form(
        rf"({_NTH})(?:st|nd|rd|th)?[- ]level(?=[,;.)\n]|$)",
        lambda found: (
            {"level": number(found[1])} if len(found[1]) < 3 or found[1].isalpha() else None
        ),
    ),
    fixed(rf"(?P<aside>{ALIGNMENT}(?: {ALIGNMENT})?|human)"),
    fixed("hireling|retainer|hench(?:wo)?man", hireling=True),
    fixed("not? (?:a )?hireling", hireling=False),
    form(r"(not )?rear(?: rank)?(?=[,;.\n]|$)", lambda found: {"rear": not found[1]}),
    fixed(r"no attacks?(?! ?[:\d])", harmless=True),
    fixed("un-?armou?red|(?:no|without) armou?r|armou?r: none", armor=None),
    fixed("(?:no|without(?: a)?) shield|shield: (?:no|none)", shield=None),
    form(rf"({any_of(_WORN)}) armou?red", lambda found: {"armor": _WORN[found[1].lower()]}),
    form(
        rf"{_BEFORE}(?:legendary )?(?:suit of )?(?P<armor>{ARMOR})(?:[- ]?mail)?"
        rf"(?: armou?r(?! ?[:\d]| class)| shirt| hauberk| jerkin)?\b{_AFTER}(?: \(legendary\))?"
        r"(?: \(ac (?P<worth>\d\d?)(?: ?\[\d+\])?\))?",
        _armor,
    ),
    form(
        rf"{_BEFORE}(?:light |heavy )?(?:shield|buckler)\b(?:: yes)?{_AFTER}"
        r"(?: \((?:[-+]1 (?:to )?ac|ac [-+]1)\))?",
        lambda found: {"shield": _plus(found)},
    ),
    form(rf"{_BEFORE}ring of protection{_AFTER}", lambda found: {"ring": _plus(found) or 1}),
]
