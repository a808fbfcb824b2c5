"""The labelled fields of a stat block: each label, and the forms that its value can take."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from bot import limits
from bot.errors import SeveralValues, Unreadable, quoted
from bot.notation.reader.damage import DICE, read_damage
from bot.notation.reader.saves import SAVES, read_saves
from bot.notation.reader.words import BRACKET, CLASS, CLASSES, class_named, pattern
from bot.notation.stats import HitDice

Fields = dict[str, Any]
Found = re.Match[str]
Read = Callable[[Found], Fields | None]


class Form(NamedTuple):
    """`read` gives the fields of `Stats` that a match sets, or None if it makes no sense.

    If a group named `aside` matches, the text says more than those fields, and is kept as well.
    """

    pattern: re.Pattern[str]
    read: Read


def form(text: str, read: Read) -> Form:
    return Form(pattern(rf"(?:{text})(?![^\W_]{{2}})"), read)


ABILITIES = ("strength", "intelligence", "wisdom", "dexterity", "constitution", "charisma")
_SPELLED = {name: f"{name}|{name[:3]}" for name in ABILITIES} | {"charisma": "charisma|cha|chr"}
ABILITY = "|".join(_SPELLED.values())
HD = r"(?:hd|hit di(?:ce|e))"
HP = r"(?:hps?|h\.p\.|hit ?(?:points?|pts)|hits)"
POINTS = r"(?:\d\d?,\d{3}\b(?! ?xp)|\d++)"
_XP = r"(?:x\.?p\.?|exp|experience(?: points)?)(?: value)?"
_ATTACK = r"(?:attacks?|atks?|att?s?)"
# In `D1-6` and `D2d4` the D is a label, and in `d6-1` a die.
_D = rf"d(?=:| {DICE}|1-\d|\d+-(?:[4-9]|\d\d)|\d+d\d| by | \d+(?:[;,/]|$))"

LABELS = {
    "rated_xp": rf"(?:cl|hde|level|challenge level|hit dice equivalent) ?/ ?{_XP}",
    "xp": _XP,
    "hit_dice": HD,
    "hp": rf"(?:(?:max(?:imum)?|cur(?:rent)?)\.? )?{HP}",
    "level": r"level|lvl?",
    "aac": r"aac|ascending ac",
    "ac": r"ac|a\.c\.|armou?r class|armou?r(?=:? ?-?\d)",
    "morale": r"ml|mrl|morale|mor",
    "prowess": r"cp|(?:combat )?prowess",
    "tier": "tier",
    "loyalty": r"loyalty(?=[:= ]*\d)",
    "heart": "heart",
    **_SPELLED,
    "thac0": r"thac[0o]",
    "bonus": r"ab|bhb|thb|(?:total hit|attack|to[- ]hit) bonus|to[- ]hit(?=:)"
    r"|(?:atk|attack)(?=:? [-+]\d\d?(?:[,;\n]|$| (?:speed|move|mv|hp|ac)\b))",
    "saves": r"sv|st|saves?(?: as)?|saving throws?",
    "movement": r"mv|move(?:ment)?(?: rate)?|speed",
    "appearing": r"na|enc(?:ounters)?|(?:no\.?|number|#) ?(?:app(?:earing)?|enc(?:ountered)?)",
    "damage": rf"(?:damage|dmg|dam|dg)(?: ?/ ?att(?:ack)?)?"
    rf"(?= ?[.:=*\t\n]| ?d?\d| (?:by|as|special|see|none|nil|weapon)\b)|{_D}",
    "attacks": rf"(?:no(?! attacks?(?![: ]*\d))\.?|number|#) ?(?:of )?{_ATTACK}|at(?=:)"
    r"|# ?a|attack rate"
    r"|(?:(?:melee|missile|ranged) )?(?:attacks?|atks?|att)(?! ?\(\d)|weapons(?! ?\(\d)",
    "special": r"special(?: attacks?| defen[cs]es?| abilities)?|sa|sd|(?:sp|notes?)(?= ?:)",
    "spells": r"(?:spells?(?: ?(?:known|prepared|memori[sz]ed))?|memori[sz]ed)"
    r"(?: ?-|(?= ?:|\s(?:1st|level 1):))",
    "aside": r"al|(?<!any )align(?:ment)?|next level|unarmou?red ac(?=:)"
    r"|tt|treasure(?: type)?|hoard(?: class)?|hc|cl|hde|% in lair"
    r"|challenge level|frequency|size|lair probability|magic resistance|possessions"
    r"|sz(?=:? [a-z]\b)|mr(?=:? \d)",
}
# These hold free text, which runs on to the next label.
OPEN = ("attacks", "damage", "special", "aside")
# A number that is left over in one of these may be one that should be played.
FIGHTING = ("hit_dice", "hp", "ac", "aac", "thac0", "bonus", "saves", "attacks", "damage")

# After `4 HD`, a number may start the next part, but must not be this label's own value.
LAST = (
    r"(?![a-z])(?:(?<=\d[a-z]{2})(?= )"
    r"|(?! ?[:=]|[ \t]?-?\d++(?! ?(?:hp|hd|ac)\b(?! ?\d)|d\d| ?[×x]| (?:attack|claw)s\b(?!:))))"
)
PIPS = r"(?P<pips> ?[+-] ?\d++(?!d\d|-\d))?"
_STARS = r" ?(?P<stars>\*+)|"
_HD_VALUE = r"1/[24](?![/\d])|\d++(?: ?\+ ?\d++|-1(?= or |, ))?"
_ONE_HD = rf"(?>{_HD_VALUE})\**"
_SEVERAL_HD = (
    rf"(?!\d+ ?\+ ?1-\d){_ONE_HD}(?: ?\([^()]*+\))?(?:(?P<range>,? to | ?- ?(?!1\b|0)){_ONE_HD}"
    rf"|(?P<open>\+(?! ?\d)| \(?or more\)?)|(?: ?/ ?{_ONE_HD})+"
    rf"|(?:, ?{_ONE_HD}){{0,20}},? or {_ONE_HD}"
    rf"|(?:[,\t ] ?{_ONE_HD}(?: \(\+\d+\))?){{1,20}}(?= ?[;(\n]|$|,? [a-z]{{2}}[a-z. ]*:|, [a-z]))"
)
_AMOUNT = rf"(?:{DICE}|\d++)"
_SPEED = r"""(?:\d++(?!d\d)(?: ?(?:'|"|ft\b\.?|feet\b))?|(?:double )?near\b|close\b|far\b|none\b)"""
_GAIT = r"(?:fly|swim|climb|burrow|web|glid|leap)\w*|unarmou?red|(?:leather|metal) armou?r(?= \d)"
INITIALS = {name[0].lower(): name for name in list(CLASSES)[:7]}


def hit_dice(found: Found) -> Fields:
    parts = found.groupdict()
    whole, pips = int(found["whole"]), int((found["pips"] or "0").replace(" ", ""))
    if pips < -1:
        raise Unreadable(f"I can't use the hit dice {quoted(found[0])}. Write 3, 3+1 or 3-1.")
    limits.HIT_DICE.check(whole, "Give it fewer.")
    limits.HIT_POINTS.check(pips, "Give it fewer.")
    stars = len((parts.get("early") or "") + (parts.get("stars") or ""))
    dice = HitDice(whole, pips, own_die=int(parts.get("die") or 0))
    return {"hit_dice": dice if whole else HitDice(0), "asterisks": stars}


def less_than_a_die(found: Found) -> Fields | None:
    parts = found.groupdict()
    faces, stars = int(parts.get("faces") or 3), len(parts.get("stars") or "")
    return {"hit_dice": HitDice(0, faces=faces), "asterisks": stars} if 1 <= faces <= 12 else None


def several_hit_dice(found: Found) -> Fields:
    """The asterisks of `3 to 7*` belong to every value."""
    text, stars = re.sub(BRACKET, "", found[0]), max(re.findall(r"\**", found[0]))
    values = [each.replace(" ", "") for each in re.findall(_HD_VALUE, text)]
    if found["range"] or found["open"]:
        low, high = (int(re.split("[-+/]", each)[0]) for each in (values[0], values[-1]))
        high = low + 8 if found["open"] else min(high, low + 24)
        values = [str(each) for each in range(low, high + 1)]
    raise SeveralValues(found[0], [each + stars for each in values or [text]])


def _points_for_dice(found: Found) -> Fields:
    if not 1 <= int(found["hp"]) <= 8:
        raise Unreadable(f"{quoted(found[0])} gives no hit dice. Write both, as in HD 8, hp 40.")
    return {"hit_dice": HitDice(0), "asterisks": len(found["stars"] or "")} | hit_points(found)


def hit_points(found: Found) -> Fields:
    hp = int(found["hp"].replace(",", ""))
    most = int(found.groupdict().get("most") or hp)
    limits.HIT_POINTS.check(max(abs(hp), most), "Give it fewer.")
    if most < max(hp, 1):
        raise Unreadable(f"I can't use {quoted(found[0])}. Write hp 12, or hp 5/12 when wounded.")
    return {"hp": hp, "max_hp": most}


def _hit_points_each(found: Found) -> Fields:
    values = tuple(int(each) for each in re.findall(r"\d+", found[0]))
    limits.HIT_POINTS.check(max(values), "Give it fewer.")
    limits.COMBATANTS.check(len(values), "List fewer hit points.")
    if not all(values):
        raise Unreadable(f"{quoted(found[0])} gives one of them no hit points.")
    return {"hp_each": values}


def _five_saves(found: Found) -> Fields | None:
    targets = read_saves(found["five"])
    return {"saves": targets} if targets else None


def _saves_as(found: Found) -> Fields:
    name = class_named(found["as"]) or INITIALS[found["as"].lower()]
    level = int(found["level"] or 1)
    limits.HIT_DICE.check(level, "Use a lower level.")
    return {"saves_as": (CLASSES[name][1], level) if level else ("Normal Human", 0)}


def _appearing(found: Found) -> Fields:
    amounts = re.findall(rf"(?i){_AMOUNT}", found[0])
    return {"appearing": tuple(str(read_damage(each)) for each in amounts[:1] + amounts[1:][-1:])}


def experience(found: Found) -> Fields | None:
    xp = int(found["xp"].replace(",", ""))
    return {"xp": xp} if xp <= limits.XP.most else None


def number_form(field: str, lowest: int, highest: int, text: str = r"(\d++)(?!d\d|%)") -> Form:
    return form(
        text, lambda found: {field: int(found[1])} if lowest <= int(found[1]) <= highest else None
    )


def nothing(found: Found) -> Fields:
    return {}


# Its modifier may follow, though in `STR 16 +1 sword` the plus is the sword's.
_SCORE = (
    r"(\d++)(?!d\d)(?P<aside>(?<=18)/\d\d)?(?: ?\((?:[-+]\d|0)\)|(?: / |[ /\t])(?:[-+][0-4]|0)"
    rf"(?=[,;\n]|$| (?:{CLASS}|hp|ac|{ABILITY})))?"
)
_SIGNED = r"([-+]?\d++)(?!d\d)"
XP = r"(?P<xp>\d{1,3}(?:,\d{3})+|\d++)"
_OTHER_AC = (
    r"(?: ?\[ ?-?\d+ ?\]|(?P<aside>/\d++(?!/)| ?\( ?-?\d+ ?\)| \([a-z]+\), -?\d+ \([a-z]+\)))?"
)
_BODY_PART = r"(?:(?:head|body|shell|front|top|back):? )"
_ARMOR_CLASS = rf"{_BODY_PART}?\[?{_SIGNED}\]?{_OTHER_AC}(?: ?[*†‡]| \([ms]\))*"
FIVE_SAVES = form(rf"(?P<five>{SAVES})(?P<aside> ?\(\w+\))?", _five_saves)

VALUES: dict[str, list[Form]] = {
    "hit_dice": [
        form(
            rf"(?P<hp>\d++) ?{HP} ?\((?:[a-z]+ ){{0,3}}?(?:{HD} |(?=[\d+*]+ ?{HD}))"
            rf"(?P<whole>\d++){PIPS}(?P<stars>\**)(?: ?{HD})?\)",
            lambda found: hit_dice(found) | hit_points(found),
        ),
        form(rf"(?=1/[24]\**(?:,| or | to )){_SEVERAL_HD}", several_hit_dice),
        form(
            rf"(?:1 ?/ ?[2-8](?! ?/|\d)|0?\.5|half|< ?1|less than (?:1|one))(?:{_STARS})"
            rf"(?: ?\(1?[d-](?P<faces>\d+) ?{HP}\))?",
            less_than_a_die,
        ),
        form(
            rf"(?:1?d|1 ?- ?)(?P<faces>\d++)(?:\** ?{HP}{LAST}|(?<=d[2-4]))(?:{_STARS})",
            less_than_a_die,
        ),
        form(rf"(?P<hp>\d++) ?{HP}{LAST}(?:{_STARS})", _points_for_dice),
        form(_SEVERAL_HD, several_hit_dice),
        form(
            rf"(?P<whole>\d++)(?:d[68]| \(d8\)|d(?P<die>4|1[02]))?(?P<early>\**){PIPS}(?:{_STARS})"
            rf"(?P<aside> ?\(\+\d+\)| ?\+ ?{DICE}(?: ?{HP}{LAST})?|(?<=\d) ?{HP}{LAST})?",
            hit_dice,
        ),
    ],
    "hp": [
        form(rf"{DICE} ?\((?P<hp>\d++)\)", hit_points),
        form(rf"(?P<hp>\d++) \((?=\d*d){DICE}\)", hit_points),
        form(rf"(?P<aside>{DICE})", nothing),
        form(r"(?P<most>\d++) ?\((?:currently|current|now):? (?P<hp>-?\d++)\)", hit_points),
        form(r"max:? (?P<most>\d++),? (?:current|now):? (?P<hp>-?\d++)", hit_points),
        form(r"(?P<hp>-?\d++) ?\(max(?:imum)?[.:]? (?P<most>\d++)\)", hit_points),
        form(
            r"\d++(?:/\d++){2,}|\d++(?:(?:, |,(?!\d{3})|,? and )\d++"
            r"(?=[,;.)\n]|$| and | [a-z]+ ?[:\d]))+",
            _hit_points_each,
        ),
        form(rf"(?P<hp>-?{POINTS})(?: ?(?:/|(?:out )?of) ?(?P<most>\d+))?(?: each)?", hit_points),
    ],
    "level": [number_form("level", 0, limits.HIT_DICE.most)],
    "ac": [number_form("ac", -20, 39, _ARMOR_CLASS)],
    "aac": [number_form("aac", -20, 39, _ARMOR_CLASS)],
    "morale": [
        number_form("morale", 1, 12, rf"(\d++)(?!d\d|%)(?P<aside> ?(?=\(\d){BRACKET})?"),
        form(r"n/a|none|-", nothing),
    ],
    "prowess": [number_form("prowess", -99, 99, _SIGNED)],
    "tier": [number_form("tier", 1, 9)],
    "loyalty": [number_form("loyalty", 1, 12)],
    "heart": [
        form(r"[-+]?0+(?!\d)", lambda found: {"heart": 0, "no_heart": True}),
        number_form("heart", -9, 9, _SIGNED),
    ],
    **{name: [number_form(name, 1, 25, _SCORE)] for name in ABILITIES},
    "thac0": [number_form("thac0", -20, 30, r"(-?\d++)(?: ?\[[-+]?\d+\])?")],
    "bonus": [number_form("bonus", -11, 39, _SIGNED)],
    "saves": [
        FIVE_SAVES,
        form(r"(?P<five>\d\d?(?:,? \d\d?){4})(?=[,;.\n]|$)", _five_saves),
        form(
            r"(?:as )?(?:normal (?:hu)?man|n[mh]\b|0(?:[- ]level)? human|f ?0\b|l0\b)",
            lambda found: {"saves_as": ("Normal Human", 0)},
        ),
        form(
            rf"(?:as )?(?P<as>{CLASS}|(?a:[fcmtehd])(?=:? ?\d))"
            r"(?::? ?(?:level )?(?P<level>\d++)(?!d\d))?",
            _saves_as,
        ),
        form(r"(20|1\d|[2-9])(?![\d/]|d\d)", lambda found: {"saves": (int(found[1]),)}),
    ],
    "xp": [
        form(r"([-+]\d\d?) ?%", lambda found: {"xp_bonus": int(found[1])}),
        # After a stroke comes what the next level needs.
        form(rf"{XP}(?: ?/ ?\d+(?:,\d{{3}})*)?(?![/%]|d\d|,\d{{3}})", experience),
    ],
    "rated_xp": [form(rf"(?:(?P<aside><?\d\d?|[a-z]+) ?/ ?(?!\d+/))?{XP}(?![/%]|d\d)", experience)],
    "appearing": [
        form(
            rf"(?:(?:wild|lair) )?{_AMOUNT}"
            rf"(?: ?\({_AMOUNT}\)|(?P<aside>(?:,? (?:wild|lair|or) {_AMOUNT}){{1,2}}))?",
            _appearing,
        )
    ],
    "movement": [
        form(
            rf"(?:(?:{_GAIT}):? )?{_SPEED}"
            rf"(?: ?\([^()\n]{{1,30}}\)| ?/ ?{_SPEED}|,? (?:{_GAIT})(?::? {_SPEED})?){{0,6}}",
            lambda found: {"movement": found[0].rstrip(".")},
        )
    ],
}
