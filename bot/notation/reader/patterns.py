"""The parts of a stat line: a table of named patterns, tried in order at each word."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from bot import limits
from bot.errors import Unreadable, quoted
from bot.notation.reader.damage import DAMAGE, DICE, FLAT, LASTING, SLASHED
from bot.notation.reader.weapon import COUNT, TIMES
from bot.notation.reader.words import (
    BRACKET,
    CALLING,
    CALLINGS,
    INITIALS,
    KNOWN_WEAPON,
    PLUS,
    RESERVED,
    TRAIT,
    WORD,
)
from bot.notation.stats import Armor, Calling, HitDice

Fields = dict[str, Any]
Found = re.Match[str]


class Part(NamedTuple):
    """A stretch of a stat line.

    `read` gives the fields of `Stats` that it sets, or None if its value makes no sense. A part
    with a `value` is a label, whose value runs on to the next part, or past those that match
    `value`. A `labelled` part is sure enough to end a list of attacks.
    """

    name: str
    pattern: re.Pattern[str]
    read: Callable[[Found], Fields | None] | None
    labelled: bool
    value: re.Pattern[str] | None


def _part(
    name: str, pattern: str, read: Callable[[Found], Fields | None], labelled: bool = True
) -> Part:
    return Part(name, re.compile(rf"(?:{pattern})(?![^\W_]{{2}})"), read, labelled, None)


def _label(name: str, pattern: str, owns: str = "(?!)") -> Part:
    return Part(name, re.compile(rf"(?:{pattern}){_IS}"), None, True, re.compile(owns))


def _calling(word: str) -> Calling:
    named = (calling for calling, pattern in CALLINGS.items() if re.fullmatch(pattern, word))
    return INITIALS.get(word) or next(named)


def _character(found: Found) -> Fields | None:
    parts = found.groupdict()
    calling, level = _calling(found["calling"]), int(parts.get("level") or 1)
    limits.HIT_DICE.check(level, "Use a lower level.")
    if calling == "Elf" and (parts.get("as") or parts.get("as_first")):
        calling = "Elf as magic-user"
    return {"calling": calling, "level": level} if level else _normal_human(found)


def _normal_human(found: Found) -> Fields:
    return {"calling": "Normal Human", "level": 0}


def _pick_one(found: Found) -> Fields:
    raise Unreadable(f"{quoted(found[0])} gives several values. Pick one and write only that.")


def _hit_dice(found: Found) -> Fields:
    whole, pips = int(found["whole"]), int((found["pips"] or "0").replace(" ", ""))
    if pips < -1:
        _pick_one(found)
    limits.HIT_DICE.check(whole, "Give it fewer.")
    limits.HIT_POINTS.check(pips, "Give it fewer.")
    return {"hit_dice": HitDice(whole, pips) if whole else HitDice(0)}


def _less_than_a_die(found: Found) -> Fields | None:
    faces = int(found["faces"] or 3)
    return {"hit_dice": HitDice(0, faces=faces)} if 1 <= faces <= 12 else None


def _points_for_dice(found: Found) -> Fields:
    if not 1 <= int(found["hp"]) <= 8:
        raise Unreadable(f"{quoted(found[0])} gives no hit dice. Write both, as in HD 8, hp 40.")
    return {"hit_dice": HitDice(0)} | _hit_points(found)


def _hit_points(found: Found) -> Fields:
    hp = int(found["hp"].replace(",", ""))
    most = int(found.groupdict().get("most") or hp)
    limits.HIT_POINTS.check(max(abs(hp), most), "Give it fewer.")
    if most < max(hp, 1):
        raise Unreadable(f"I can't use {quoted(found[0])}. Write hp 12, or hp 5/12 when wounded.")
    return {"hp": hp, "max_hp": most}


def _armor_class(found: Found) -> Fields | None:
    ac = int(found["ac"].replace(" ", ""))
    return {"ac": 19 - ac if ac > 9 else ac} if -20 <= ac <= 39 else None


def _plus(found: Found) -> int:
    return int((found["plus"] or found["plus_after"] or "0")[-1])


def _armor(found: Found) -> Fields:
    return {"armor": Armor(found["kind"], _plus(found), "legendary" in found[0])}  # type: ignore[arg-type]


def _number(field: str, lowest: int, highest: int) -> Callable[[Found], Fields | None]:
    return lambda found: {field: int(found[1])} if lowest <= int(found[1]) <= highest else None


def _ignored(found: Found) -> None:
    return None


def _nothing(found: Found) -> Fields:
    return {}


_IS = r"[.:=* ]*"  # The stars are those of a label in Markdown bold.
_HD = r"(?:hd|hit di(?:ce|e))"
_HP = r"(?:hps?|h\.p\.|hit ?points?|hits)"
_POINTS = r"(?:\d\d?,\d{3}\b(?! ?xp)|\d++)"
_ATTACK = r"(?:attack|atk|att)"
_AC = r"(?:a?ac|armou?r class)"
# After `4 HD`, a number may start the next part, but must not be this label's own value.
_LAST = (
    r"(?![a-z])(?:(?<=\d[a-z]{2})(?= )"
    r"|(?! ?[:=]| ?-?\d++(?! ?(?:hp|hd|ac)\b(?! ?\d)|d\d| ?[×x]| (?:attack|claw)s\b(?!:))))"
)
_ONE_HD = r"\d++(?: ?\+ ?\d++)?\**"
_UP_TO = r",? to \d+|\+(?! ?\d)| \(?or more|(?<=\*) ?- ?\d+|(?<=\*) \d+\*"
_ONE_OF = rf" ?/ ?\d+|(?:, ?{_ONE_HD})*,? or \d+|(?:, ?{_ONE_HD}){{2,}}(?= ?[;,(]|$| {RESERVED})"
_PIPS = r"(?P<pips> ?[+-] ?\d++(?!d\d|-\d))?"
_STARS = r"(?: ?\*+)?(?: ?\(\+\d+\))?"
_LEVEL = r"(?:level|lvl|lv|l)\.?:? ?"
_AS = r"(?:as (?:an? )?|/)?\(?(?:as )?(?:magic[- ]?user|m-?u)\)?"
_NOT_A_LEVEL = rf"(?!d\d| ?(?:{_HP}|{_HD}){_LAST})"
_NOT_A_WEAPON = rf"(?! ?\({DICE})"
_BEFORE, _AFTER = (
    rf"(?:(?P<plus>{PLUS}) )?(?:magic(?:al)? )?",
    rf"(?: ?\(?(?P<plus_after>{PLUS})\)?)?",
)
_UNRESERVED = rf"(?!{RESERVED}){WORD}"
_COUNTED = rf"(?:{COUNT} ?{TIMES}? ?)?(?:{PLUS} ?)?"
_REPEATED = rf"(?: ?{TIMES} ?\d+)?"
# In `D1-6` and `D2d4` the D is a label, and in `d6-1` a die.
_NO_DIE = r"1-\d|\d+-(?:[4-9]|\d\d)|\d+d\d"
_SAVES_AS = (
    rf"(?:{CALLING}|normal (?:hu)?man|n[mh]\b|as\b|level\b"
    r"|(?!ac|at|cp|hd|hp|ml|mv|xp)[a-z]{1,2} ?\d++(?!d\d))"
)

_LABELS = [
    _label(
        "attacks",
        r"(?:no\.?|number|#) ?(?:of )?(?:attacks?|atks?|att?)(?![a-z])|at(?=:)"
        r"|(?:attacks?|atks?|att|weapons)(?![a-z]| bonus)(?! ?\(\d)",
    ),
    _label(
        "damage",
        r"(?:damage|dmg|dam|dg)(?:/att(?:ack)?)?(?![a-z])(?= ?[.:=*]| ?d?\d| by | as | special)"
        r"|(?<=[,;] )(?:damage|dmg|dam) "
        rf"|d(?=:| {DICE}|{_NO_DIE}| by | \d+(?:[;,/]|$))",
    ),
    _label(
        "remarks",
        r"(?:special(?: attacks?| defen[cs]es?| abilities)?|sa|sd|sp|notes?|spells)(?= ?:)"
        r"|(?<=[;,] )(?:special|sa|sd)\b",
    ),
    _label("run-in remarks", rf"(?<=[\d)] )special(?= {_UNRESERVED})"),
    _label(
        "movement",
        r"(?:mv|move(?:ment)?(?: rate)?|speed)(?![a-z])|(?:fly|swim)(?=:| \d)",
        r"unarmou?red|(?:leather|metal) armou?r|\d+ ?(?:'|ft)",
    ),
    _label("saves", rf"(?:sv|st|saves?|saving throws?)(?= ?[:=]| ?\d| {_SAVES_AS})", _SAVES_AS),
    _label(
        "to hit",
        r"thac[0o]|(?:total hit|attack|to[- ]hit) bonus|to[- ]hit(?=:)|(?:ab|bhb|thb)(?![a-z])",
    ),
    _label(
        "experience",
        r"(?:(?:cl|hde|challenge level|hit dice equivalent) ?/ ?)?"
        r"(?:xp|exp|experience(?: points)?)(?: value)?(?![a-z])"
        r"|(?:cl|hde|challenge level)(?![a-z])",
    ),
    _label("alignment", r"(?:al|align(?:ment)?)(?![a-z])"),
    _label("treasure", r"(?:tt|treasure(?: type)?|hoard class|hc)(?![a-z])", DICE),
    _label(
        "number appearing",
        r"(?:na|(?:no\.?|number|#) ?(?:app(?:earing)?|enc(?:ountered)?)|% in lair)(?![a-z])",
        DICE,
    ),
]

_STATS = [
    _part(
        "half a hit die",
        rf"{_HD}{_IS}(?:1 ?/ ?[248](?! ?/|\d)|0?\.5|half|<1){_STARS}"
        rf"(?: ?\(1?[d-](?P<faces>\d+) ?{_HP}\))?",
        _less_than_a_die,
    ),
    _part("half first", rf"1/[248] ?{_HD}{_LAST}(?P<faces>)", _less_than_a_die),
    _part(
        "a small die",
        rf"{_HD}{_IS}(?:1?d|1 ?- ?)(?P<faces>\d++)"
        rf"(?:\** ?{_HP}{_LAST}|(?<=d[2-4])){_STARS}",
        _less_than_a_die,
    ),
    _part("points for dice", rf"{_HD}{_IS}(?P<hp>\d++) ?{_HP}{_LAST}{_STARS}", _points_for_dice),
    _part(
        "several hit dice",
        rf"{_HD}{_IS}{_ONE_HD}(?: ?\([^()]*+\))?(?:{_UP_TO}|{_ONE_OF})[\d/*]*",
        _pick_one,
    ),
    _part("hit dice", rf"{_HD}{_IS}(?P<whole>\d++)(?:d[68])?\**{_PIPS}{_STARS}", _hit_dice),
    _part("several first", rf"\d++(?: or | to |/)\d++ ?{_HD}{_LAST}", _pick_one, False),
    _part("hit dice first", rf"(?P<whole>\d++){_PIPS}\** ?{_HD}{_LAST}", _hit_dice, False),
    _part("several hit points", rf"{_HP}{_IS}\d+/\d+/\d+[\d/]*", _pick_one),
    _part("rolled hit points", rf"{_HP}{_IS}{DICE}|{DICE} ?{_HP}{_LAST}", _ignored, False),
    _part(
        "hit points",
        rf"{_HP}{_IS}(?P<hp>-?{_POINTS})(?: ?(?:/|of) ?(?P<most>\d+))?(?: each)?",
        _hit_points,
    ),
    _part(
        "hit points first",
        rf"(?P<hp>{_POINTS})(?:/(?P<most>\d+))? ?{_HP}{_LAST}(?! ?/| per)",
        _hit_points,
        False,
    ),
    _part(
        "armor class",
        rf"{_AC}{_IS}\[?(?P<ac>[-+]?\d++)\]?(?: ?[\[(] ?-?\d+ ?[\])])?"
        r"(?: ?[*†‡]| \([ms]\))*",
        _armor_class,
    ),
    _part(
        "another armor class",
        r"(?<![a-z])(?:or |\()-?\d++(?: ?\[\d+\])? (?:with|w/) ?shield\)?",
        _ignored,
        False,
    ),
    _part("armor class first", rf"(?P<ac>-?\d++) ?{_AC}{_LAST}", _armor_class, False),
    _part("morale", rf"(?:ml|morale|mor){_IS}(\d++)(?: ?\(\d[^()]*+\))?", _number("morale", 1, 12)),
    _part("no morale", rf"(?:ml|morale){_IS}(?:n/a|none|-)", _nothing),
    _part("prowess", rf"(?:cp|(?:combat )?prowess){_IS}([-+]?\d++)", _number("prowess", -99, 99)),
    _part("tier", rf"tier{_IS}(\d++)", _number("tier", 1, 9)),
    _part("heart", rf"heart{_IS}([-+]?\d++)", _number("heart", -9, 9)),
    *(
        _part(name, rf"{name[:3]}(?:{name[3:]})?{_IS}(\d++)(?: ?\([-+]\d\))?", _number(name, 1, 25))
        for name in ("strength", "intelligence", "wisdom", "dexterity", "constitution", "charisma")
    ),
    _part("THAC0", rf"thac[0o]{_IS}(-?\d++)(?: ?\[[-+]?\d+\])?", _number("thac0", -20, 30)),
    _part(
        "attack bonus",
        rf"(?:ab|attack bonus){_IS}([-+]?\d\d?)\b",
        lambda found: {"thac0": 19 - int(found[1])},
    ),
    _part("added dice", rf"\+ ?{DICE}", _ignored, False),
    _part("proviso", r"\([^()]*\bif\b[^()]*+\)", _ignored, False),
    _part("five saves", r"d ?\d+,? w ?\d+,? p ?\d+,? b ?\d+,? s ?\d+(?: ?\(\w+\))?", _nothing),
    _part("experience first", r"\d[\d,]*+ ?xp(?![.:= ]*\d)", _nothing, False),
]

_CLASSES = [
    _part("normal human", r"normal (?:hu)?man|n[mh]\b", _normal_human, False),
    _part(
        "level first",
        rf"(?:{_LEVEL}(?=\d)|(?=\d++(?:st|nd|rd|th)?[- ](?:level|lvl)))(?P<level>\d++)"
        r"(?:(?:st|nd|rd|th)?[- ](?:level|lvl))?,? (?:human )?"
        rf"(?P<calling>{CALLING})\b(?P<as> ?{_AS})?",
        _character,
        False,
    ),
    _part(
        "class and level",
        rf"(?P<calling>{CALLING})(?P<as_first> ?{_AS})?(?:,? \(?{_LEVEL}|:? ?)"
        rf"(?P<level>\d++){_NOT_A_LEVEL}(?:(?:st|nd|rd|th)(?: level)?)?(?P<as>,? {_AS})?",
        _character,
        False,
    ),
    _part("class alone", rf"(?P<calling>{CALLING})\b(?P<as> ?{_AS})?", _character, False),
    _part(
        "class initial",
        r"(?P<calling>[fcmteh])(?: (?=\d\d?[,;]))?(?P<level>\d++)\b",
        _character,
        False,
    ),
]

_GEAR = [
    _part(
        "unarmored", r"un-?armou?red|(?:no|without) armou?r", lambda found: {"armor": None}, False
    ),
    _part("no shield", r"(?:no|without(?: a)?) shield", lambda found: {"shield": None}, False),
    _part(
        "armor",
        rf"{_BEFORE}(?:legendary )?(?:full |studded )?(?P<kind>leather|chain|plate)(?:[- ]?mail)?"
        rf"(?: armou?r)?\b{_NOT_A_WEAPON}{_AFTER}(?: \(legendary\))?",
        _armor,
        False,
    ),
    _part(
        "shield",
        rf"{_BEFORE}shield\b(?! bash){_NOT_A_WEAPON}{_AFTER}",
        lambda found: {"shield": _plus(found)},
        False,
    ),
    _part(
        "ring",
        rf"{_BEFORE}ring of protection{_AFTER}",
        lambda found: {"ring": _plus(found) or 1},
        False,
    ),
    _part("empty label", rf"(?:{_AC}|armou?r|class|gear|equipment)(?: ?:| as)", _nothing),
]

# These only find where an attack ends; `routines` reads it.
_ATTACKS = [
    _part("attack", pattern, _nothing, False)
    for pattern in (
        rf"\d+ ?× ?{WORD}(?: (?!or\b){WORD}){{0,3}}(?: {PLUS})?(?: ?{BRACKET}|(?=,| or |$))",
        rf"{_COUNTED}(?:{_UNRESERVED} ?){{1,4}}(?:{PLUS} ?)?"
        rf"(?=\((?:{DICE}|{TRAIT})){BRACKET}{_REPEATED}",
        rf"{_COUNTED}(?:(?:magic(?:al)?|silver(?:ed)?|heavy|light) )*{KNOWN_WEAPON}(?: ?{PLUS})?"
        rf"{_REPEATED}(?: ?{BRACKET}|(?::? | ?= ?){SLASHED}| {FLAT})?{_REPEATED}(?: each)?",
        rf"{COUNT} {_UNRESERVED}(?<=s) {DICE}(?: each)?",
        rf"(?:\d+ ?{TIMES} ?)?{DICE}(?!{LASTING})"
        rf"(?:(?: ?/ ?{DAMAGE})+| {KNOWN_WEAPON}(?! ?\(| {DICE}))?{_REPEATED}",
    )
]
_NUMBER_OF_ATTACKS = [
    _part("several attack counts", rf"{DICE} {_ATTACK}s?{_LAST}", _pick_one, False),
    _part(
        "attack",
        rf"{COUNT} ?{TIMES}? ?{_ATTACK}s?{_LAST}"
        rf"(?: ?{BRACKET}|:? {SLASHED}(?: each\b)?)?",
        _nothing,
        False,
    ),
]

PARTS = [*_STATS, *_NUMBER_OF_ATTACKS, *_LABELS, *_CLASSES, *_GEAR, *_ATTACKS]
