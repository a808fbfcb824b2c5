"""The forms that the value of each labelled field can take."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from bot import limits
from bot.errors import SeveralValues, Unreadable, quoted
from bot.notation.reader.damage import DICE, read_damage
from bot.notation.reader.words import (
    ALIGNMENT,
    BRACKET,
    CLASS,
    CLASSES,
    RACE,
    class_named,
    pattern,
    race_named,
)
from bot.notation.stats import ABILITIES, PIVOT, HitDice, ability_modifier

# Most keys are fields of `Stats`. `Draft` settles the others.
Fields = dict[str, Any]
Found = re.Match[str]
Read = Callable[[Found], Fields | None]


class Form(NamedTuple):
    """A way to write a value. `read` gives its fields, or None if the match makes no sense.

    If a group named `aside` matches, the text says more than its fields, and is a note as well.
    """

    pattern: re.Pattern[str]
    read: Read


def form(text: str, read: Read) -> Form:
    return Form(pattern(rf"(?:{text})(?!(?<=\w)\w|\.\d)"), read)


def fixed(text: str, **fields: object) -> Form:
    return form(text, lambda found: fields)


def number_form(field: str, lowest: int, highest: int, text: str = r"(\d++)(?!%)") -> Form:
    return form(
        text, lambda found: {field: int(found[1])} if lowest <= int(found[1]) <= highest else None
    )


SAVES = ("death", "wands", "paralysis", "breath", "spell_save")
HD = r"(?:hd|hit di(?:ce|e))"
HP = r"(?:hps?|h\.p\.|hit ?(?:points?|pts)|hits)"
# In `12 hp`, the label comes last. In `Fighter 4 hp 12`, it has a value of its own.
LAST = r"(?![a-z]| ?[:=]| ?-?\d++(?! ?(?:hp|hd|ac)\b(?! ?\d)|d\d| ?[×x]| (?:attack|claw)s\b))"
POINTS = r"(?:\d\d?,\d{3}\b(?! ?xp)|\d++)"
XP = r"(?P<xp>\d{1,3}(?:,\d{3}){1,3}|\d++)"
PIPS = r"(?P<pips> ?[+-] ?\d++(?!d\d|-\d))?"
_STARS = r"(?: ?(?P<stars>\*++))?"
_HD_VALUE = r"1/[24](?![/\d])|\d++(?: ?\+ ?\d++|-1(?= or |, ))?"
_ONE_HD = rf"(?>{_HD_VALUE})\**+"
_SEVERAL_HD = (
    rf"(?!\d++ ?\+ ?1-\d){_ONE_HD}(?: ?\([^()]*+\))?(?:(?P<range>,? to | ?- ?(?!1\b|0)){_ONE_HD}"
    rf"|(?P<open>\+(?! ?\d)| \(?or more\)?)|(?: ?/ ?{_ONE_HD}){{1,20}}"
    rf"|(?:, ?{_ONE_HD}){{0,20}},? or {_ONE_HD}|(?:[,\t ] ?{_ONE_HD}){{1,20}}(?= ?[;(\n]|$))"
)
_HP_RUN = r"\d++(?:(?-i:x)[1-9]\d?)?"  # `6x2` is two of them with 6 each.
_AMOUNT = rf"(?:{DICE}|\d++)"
_SPEED = r"""(?:\d++(?!d\d)(?: ?(?:'|"|ft\b\.?|feet\b))?|(?:double )?near\b|close\b|far\b|none\b)"""
_GAIT = (
    r"(?:(?:fly|swim|climb|burrow|web|glid|leap|hop)\w*+(?! \d+(?:%|-in))|unarmou?red"
    r"|(?:leather|metal) armou?r(?= \d))"
)
_SIGNED = r"([-+]?\d++)"
_NONE = r"n/a|none|nil|-(?!\d)"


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


def _several_hit_dice(found: Found) -> Fields:
    """Asks which value is meant. The asterisks of `3 to 7*` belong to every one."""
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
    hp, most = int(found["hp"].replace(",", "")), found.groupdict().get("most")
    return {"hp": hp} | ({"most_hp": int(most)} if most else {})


def _hit_points_each(found: Found) -> Fields:
    runs = [(int(hp), int(times or 1)) for hp, times in re.findall(r"(\d+)(?:x(\d+))?", found[0])]
    limits.COMBATANTS.check(sum(times for _, times in runs), "List fewer hit points.")
    values = tuple(hp for hp, times in runs for _ in range(times))
    limits.HIT_POINTS.check(max(values), "Give it fewer.")
    if not all(values):
        raise Unreadable(f"{quoted(found[0])} gives one of them no hit points.")
    return {"hp_each": values}


def _both_armor_classes(found: Found) -> Fields | None:
    """Reads `5 [14]` either way round. The two add up to 19, or to 20 in OSRIC."""
    low, high = sorted((int(found[1]), int(found[2])))
    ac = low if high > 10 else int(found[1])
    if not -20 <= ac <= 10:
        return None
    agree = low + high in (PIVOT, PIVOT + 1)
    return {"aac": PIVOT - ac} | ({} if agree else {"doubt": f"has two values. It is AC {ac}."})


def _both_ways_to_hit(found: Found) -> Fields | None:
    thac0, bonus = int(found[1]), int(found[2])
    return {"thac0": thac0} if thac0 + bonus in (PIVOT, PIVOT + 1) and -20 <= thac0 <= 30 else None


def _five_saves(found: Found) -> Fields | None:
    targets = tuple(map(int, re.findall(r"\d+", found["five"])))
    return {"saves": targets} if all(1 <= each <= 20 for each in targets) else None


def _saves_as(found: Found) -> Fields:
    level = int(found["level"] or 1)
    limits.HIT_DICE.check(level, "Use a lower level.")
    calling = CLASSES[str(class_named(found["as"]))][1]
    return {"saves_as": (calling, level) if level else ("Normal Human", 0)}


def _score(ability: str, found: Found) -> Fields | None:
    score, stated = int(found[1]), found["bracketed"] or found["bare"]
    modifier = ability_modifier(score)
    doubt = (
        {"doubt": f"gives {modifier:+d} in these rules."}
        if stated and int(stated) != modifier
        else {}
    )
    return {ability: score} | doubt if 1 <= score <= 25 else None


def _six_scores(found: Found) -> Fields | None:
    numbers = re.findall(r"\d+", found["first"] + found["others"])
    scores = dict(zip(ABILITIES, map(int, numbers), strict=True))
    if not all(3 <= each <= 18 for each in scores.values()):
        return None
    order = ", ".join(f"{name} {score}" for name, score in scores.items())
    fields: Fields = {ABILITIES[name]: score for name, score in scores.items()}
    return fields | {"doubt": f"is taken as {order}."}


def _appearing(found: Found) -> Fields:
    amounts = re.findall(rf"(?i){_AMOUNT}", found[0])
    return {"appearing": tuple(str(read_damage(each)) for each in amounts[:1] + amounts[1:][-1:])}


def experience(found: Found) -> Fields | None:
    xp = int(found["xp"].replace(",", ""))
    return {"xp": xp} if xp <= limits.XP.most else None


LETTERED_SAVES = form(
    r"(?P<five>d ?\d\d?,? [wr] ?\d\d?,? [ph] ?\d\d?,? b ?\d\d?,? s ?\d\d?)"
    r"(?P<aside> ?\([\w -]{1,20}\))?",
    _five_saves,
)
# A modifier may follow a score, though in `STR 16 +1 sword` the plus is the sword's.
_SCORE = (
    r"(\d++)(?P<aside>(?<=18)/\d\d)?"
    r"(?: ?\((?P<bracketed>[-+]?[0-4])\)|[ /\t](?P<bare>[-+][0-4]|0)"
    r"(?=[,;\n]|$| (?:hp|ac|str|int|wis|dex|con|cha)))?"
)
_PER_POINT = r"(?P<aside> ?\+ ?\d+(?:/| per )hp)?"

VALUES: dict[str, list[Form]] = {
    "hit_dice": [
        form(
            rf"(?P<hp>\d++) ?{HP} ?\((?:[a-z]+ ){{0,3}}?(?:{HD} |(?=[\d+*]+ ?{HD}))"
            rf"(?P<whole>\d++){PIPS}{_STARS}(?: ?{HD})?\)",
            lambda found: hit_dice(found) | hit_points(found),
        ),
        form(rf"(?=1/[24]\**(?:, \d| or | to )){_SEVERAL_HD}", _several_hit_dice),
        form(
            rf"(?:1 ?/ ?[2-8](?! ?/)|0?\.5|half|< ?1|less than (?:1|one)){_STARS}"
            rf"(?: ?\(1?[d-](?P<faces>\d+) ?{HP}\))?",
            less_than_a_die,
        ),
        form(
            rf"(?:1?d|1 ?- ?)(?P<faces>\d++)(?:\** ?{HP}{LAST}|(?<=d[2-4])){_STARS}",
            less_than_a_die,
        ),
        form(rf"(?P<hp>\d++) ?{HP}{LAST}{_STARS}", _points_for_dice),
        form(_SEVERAL_HD, _several_hit_dice),
        form(
            rf"(?P<whole>\d++)(?:d[68]| \(d8\)|d(?P<die>4|1[02]))?(?P<early>\**+){PIPS}{_STARS}"
            rf"(?P<aside> ?\(\+\d+\)|(?<=\d) ?{HP}{LAST})?",
            hit_dice,
        ),
    ],
    "hp": [
        form(rf"{DICE} ?\((?P<hp>\d++)\)", hit_points),
        form(rf"(?P<hp>\d++) \((?=\d*d){DICE}\)", hit_points),
        form(r"(?P<most>\d++) ?\((?:currently|current|now):? (?P<hp>-?\d++)\)", hit_points),
        form(r"(?P<hp>-?\d++) ?\(max(?:imum)?[.:]? (?P<most>\d++)\)", hit_points),
        form(
            rf"\d++(?:/\d++){{2,}}|{_HP_RUN}(?:(?:, |,(?!\d{{3}})|,? and ){_HP_RUN}"
            r"(?=[,;.)\n]|$| and | [a-z]+ ?[:\d](?!d)))+",
            _hit_points_each,
        ),
        form(
            rf"(?P<hp>-?{POINTS})(?!-\d)(?: ?(?:/|(?:out )?of) ?(?P<most>\d+))?"
            rf"(?: ?{HP}(?=[,;\n]|$))?(?: each)?",
            hit_points,
        ),
    ],
    "current_hp": [form(r"(?P<hp>-?\d++)", lambda found: {"current_hp": int(found["hp"])})],
    "most_hp": [number_form("most_hp", 1, limits.HIT_POINTS.most)],
    "level": [number_form("level", 0, limits.HIT_DICE.most, r"(\d++)(?:st|nd|rd|th)?")],
    "race": [
        form(RACE, lambda found: {"race": race} if (race := race_named(found[0])) else None),
        fixed(rf"(?P<aside>{RACE})"),
    ],
    "ac": [
        form(r"(-?\d++) ?\[ ?(-?\d++) ?\]", _both_armor_classes),
        number_form("ac", 10, 39, r"(\d\d)(?P<aside> ?\(\d\d?\))"),
        number_form("ac", -20, 9, r"(-?\d)(?P<aside> ?\([12]\d\))"),
        number_form("ac", -20, 39, r"\[?([-+]?\d++)\]?"),
    ],
    "aac": [number_form("aac", -20, 39, _SIGNED)],
    "morale": [
        number_form("morale", 1, 12, r"(\d++)(?!%|-\d)"),
        fixed(_NONE),
    ],
    "prowess": [number_form("prowess", -99, 99, _SIGNED)],
    "tier": [number_form("tier", 1, 9)],
    "loyalty": [number_form("loyalty", 1, 12)],
    "heart": [fixed(r"[-+]?0", heart=0, no_heart=True), number_form("heart", -9, 9, _SIGNED)],
    **{name: [form(_SCORE, partial(_score, name))] for name in ABILITIES.values()},
    "scores": [
        form(
            r"(?P<first>\d\d?)(?P<aside>(?<=18)/\d\d(?!/))?(?P<others>(?:(?:, ?|[ /\t])\d\d?){5})",
            _six_scores,
        )
    ],
    "thac0": [
        form(r"(-?\d++) ?\[([-+]?\d++)\]", _both_ways_to_hit),
        number_form("thac0", -20, 30, r"(-?\d++)"),
    ],
    "bonus": [
        number_form(
            "bonus", -11, 39, r"([-+]\d++|(?<=ab )\d++|0(?=,))(?! (?-i:[a-z])(?![a-z]* ?\d+\b))"
        )
    ],
    "saves": [
        LETTERED_SAVES,
        form(r"(?P<five>\d\d?(?:(?:,? |/)\d\d?){4})", _five_saves),
        fixed(
            r"(?:as )?(?:normal (?:hu)?man|n[mh]|0(?:[- ]level)? human|l0)",
            saves_as=("Normal Human", 0),
        ),
        form(
            rf"(?:as )?(?P<as>{CLASS}|(?a:[fcmtehd])(?=:? ?\d))(?::? ?(?:level )?(?P<level>\d++))?"
            r"(?: \(as hit dice\))?",
            _saves_as,
        ),
        form(r"(20|1\d|[1-9])(?!/)", lambda found: {"saves": (int(found[1]),)}),
    ],
    **{
        name: [number_form(name, 2, 20, r"(\d++)(?![%/]| ?[×x]| (?-i:[a-z])+\b(?! ?\d))")]
        for name in SAVES
    },
    "xp": [
        form(r"([-+]\d\d?) ?%", lambda found: {"xp_bonus": int(found[1])}),
        form(rf"\d\d?/{XP}(?= ?\+){_PER_POINT}", experience),
        # After a stroke comes what the next level needs.
        form(rf"{XP}(?: ?/ ?\d+(?:,\d{{3}})*)?(?![/%]|,\d{{3}}){_PER_POINT}", experience),
    ],
    "rated_xp": [
        form(rf"(?:(?:(?:< ?)?\d\d?|[a-z]+) ?/ ?(?!\d+/))?{XP}(?![/%]){_PER_POINT}", experience)
    ],
    "appearing": [
        form(
            rf"(?:(?:wild|lair) )?{_AMOUNT}"
            rf"(?: ?\({_AMOUNT}\)|(?P<aside>(?:,? (?:wild|lair|or) {_AMOUNT}){{1,2}}))?",
            _appearing,
        )
    ],
    "movement": [
        form(
            rf"(?:{_GAIT}:? )?{_SPEED}"
            rf"(?: ?\([^()\n]{{1,30}}\)| ?/ ?{_SPEED}|,? {_GAIT}(?::? {_SPEED})?){{0,6}}",
            lambda found: {"movement": found[0].rstrip(".")},
        )
    ],
    "alignment": [
        fixed(
            rf"(?P<aside>(?:{ALIGNMENT}|any|law|chaos|neutrality|true|varies|[lnc][gne]?\b)"
            rf"(?:(?: or |[ /-])(?:{ALIGNMENT}|(?:(?<= or )|(?<!\w ))[lnc]\b)){{0,3}})"
        )
    ],
    "gold": [
        form(
            r"(\d{1,3}(?:,\d{3}){1,3}|\d++)(?: ?(?:gp|gold(?: pieces)?)(?! ?[:\d]))?"
            r"(?! ?[pesc]p\b(?! ?[:\d]))",
            lambda found: {"gear": (f"{found[1]} gp",)},
        )
    ],
}
