"""What a note may speak of though the stats lack it, and so raise a doubt."""

import re
from collections.abc import Callable
from typing import NamedTuple

from bot.notation.reader.fields import ABILITIES, HP, LABELS
from bot.notation.reader.words import (
    AMMUNITION,
    ARMOR,
    CARRIED,
    KNOWN_WEAPON,
    pattern,
)
from bot.notation.stats import Effect, Stats, Weapon


class Topic(NamedTuple):
    """Something that a note may speak of, though the stats lack it."""

    words: re.Pattern[str]
    is_lacking: Callable[[Stats], object]
    played: str
    remedy: str = ""  # How to write it, where nobody would guess.


def _effects(stats: Stats) -> list[Effect]:
    riders = [rider for weapon in weapons_of(stats) for rider in weapon.riders]
    return riders + [each.effect for each in stats.powers]


def weapons_of(stats: Stats) -> list[Weapon]:
    return [weapon for routine in stats.routines for weapon in routine]


def _lacks(is_it: Callable[[Effect], object]) -> Callable[[Stats], bool]:
    return lambda stats: not any(map(is_it, _effects(stats)))


def _score(ability: str) -> Topic:
    name = rf"\b(?:{LABELS[ability]})\b"
    return Topic(
        pattern(rf"{name}\W{{0,3}}\d|(?<![-+])\d {name}|^{name}$"),
        lambda stats: not getattr(stats, ability),
        f"It has no {ability[:3].upper()}",
    )


_ROLL = r"(?<![a-z\d])\d*+d\d+"
_HARM = "(?:hit|harm|hurt|damag|affect|wound|struck|injur)"
# Gear that the table lacks, or that is run together or mistyped, as in `xbow` and `lngsword`.
_OTHER_ARMOR = r"breastplate|brigandine|gambeson|cuirass|hauberk|lamellar|jerkin|\w+mail"
_OTHER_WEAPON = (
    r"(?:\w{1,12}(?:sword|axe|club|hammer|mace|spear|staff|blade|knife|fork|(?<!el)(?<!rain)bow)"
    r"|blade|blackjack|cosh|shiv|cleaver|machete|mattock|harpoon|bolas|gladius|tulwar)s?\b"
)
DEFAULTS = (
    Topic(
        pattern(
            rf"\b(?:a?ac(?![a-z])|armou?r\b|defen[cs]e:? \d"
            rf"|(?!hide|scale){ARMOR} ?(?:mail)?\b|mail\b|{_OTHER_ARMOR})"
        ),
        lambda stats: stats.ac is None and not stats.armor,
        "It has no armor",
    ),
    Topic(
        pattern(rf"(?<![a-z])(?:{HP}|health)\W{{0,3}}\d|\d ?{HP}(?![a-z]| ?/| per| a )"),
        lambda stats: not (stats.max_hp or stats.hp_each),
        "Its hit points are rolled",
    ),
    Topic(
        pattern(
            rf"{_ROLL}|\b(?:attacks?|atk|dmg|damage)\b|\b(?!pick|staff of|rock|stone){KNOWN_WEAPON}"
            rf"|\b{_OTHER_WEAPON}"
        ),
        lambda stats: not (stats.routines or stats.harmless),
        "It has one attack, for 1d6",
    ),
    Topic(
        pattern(r"^(?:[-+]\d+ (?:to[- ]hit|attack)|(?:to[- ]hit|melee|missile):? [-+]\d+)$"),
        lambda stats: stats.thac0 is None,
        "It has the usual bonus to hit",
        "AB +1",
    ),
)
OF_CHARACTERS = (
    Topic(
        pattern(rf"\b(?:(?<!ft )(?<!of )(?!hide|scale){ARMOR}|mail)\b"),
        lambda stats: not stats.armor,
        "It wears no armor",
    ),
    Topic(pattern(r"\d ?(?:att|atk)"), lambda stats: True, "It adds no attacks"),
    Topic(pattern(r"\bshield\b"), lambda stats: stats.shield is None, "It has no shield"),
    Topic(
        pattern(r"^(?:wounds|damage taken):? [1-9]"),
        lambda stats: stats.hp == stats.max_hp,
        "It is unhurt",
        "hp 5/12",
    ),
    Topic(pattern(r"\bof prot"), lambda stats: not stats.ring, "It adds nothing to AC"),
    Topic(
        pattern(
            rf"\b(?!{AMMUNITION}|picks|rock|stone|weapon){CARRIED}(?! of| pocket| lock)"
            rf"|\b(?!{CARRIED}){_OTHER_WEAPON}"
            rf"|(?<!die: )(?<!dice: ){_ROLL}(?! ?(?:hp|gp|turns|rounds))"
        ),
        lambda stats: True,
        "It is not among the weapons",
    ),
    Topic(
        pattern(
            r"(?<!next )(?<!from )(?<!at )\b(?:(?:level|lvl|lv)\W{0,3}[2-9]|[2-9](?:nd|rd|th)\b)"
            r"|^[1-9]\d?$"
        ),
        lambda stats: stats.level == 1,
        "Its level is 1",
    ),
    Topic(pattern(r"\b(?:xp|exp|experience):? [1-9]"), lambda stats: not stats.xp, "It has no XP"),
    *map(_score, ABILITIES),
)
REGENERATION = Topic(
    pattern(r"regenerat|(?:regains?|heals?|recovers?) \S+ ?(?:hp|hit points?)\W+(?:\w+ )?round"),
    lambda stats: not stats.regeneration,
    "It does not regenerate",
    "regenerates 3",
)
IMMUNITY = Topic(
    pattern(
        r"(?:immun|unaffected|unharmed|not affected)[^.]{0,60}"
        r"\b(?:fire|cold|acid|lightning|gas|sleep|charm|hold|paraly|poison|petrif|disease)"
    ),
    lambda stats: not (stats.immune or stats.undead or stats.harmed_only_by),
    "It is immune to nothing",
    "immune fire/sleep",
)
OF_MONSTERS = (
    Topic(
        pattern(r"(?<!turn )(?<!vs )\bundead\b"), lambda stats: not stats.undead, "It is not undead"
    ),
    Topic(
        pattern(
            rf"only[^.]{{0,20}}{_HARM}[^.]{{0,30}}(?:magic|silver|\+\d)|{_HARM}\w* only"
            rf"|only[^.]{{0,20}}(?:magic|silver)[^.]{{0,30}}{_HARM}"
            r"|or better|weapons? (?:\w+ )?to hit|mundane damage"
            r"|(?:immun|impervious|unharmed)[^.]{0,30}(?:normal|non-? ?magical|mundane)"
        ),
        lambda stats: not stats.harmed_only_by,
        "Any weapon harms it",
        "harmed only by silver or magic",
    ),
    Topic(
        pattern(r"half damage from|takes? (?:only )?half"),
        lambda stats: not stats.half_damage,
        "It takes full damage",
        "half damage from fire",
    ),
)
# What its attacks may do. In a list of what it is immune to, the same words mean something else.
INFLICTED = (
    Topic(
        pattern(r"poison|venom"),
        _lacks(lambda each: each.save == "poison"),
        "It has no poison",
        "bite (1d6, poison)",
    ),
    Topic(
        pattern(r"paraly"),
        _lacks(lambda each: each.condition),
        "It does not paralyze",
        "claw (1d4, paralysis)",
    ),
    Topic(
        pattern(r"petrif|\bto stone"),
        _lacks(lambda each: each.condition == "petrified"),
        "It does not petrify",
        "gaze (petrify)",
    ),
    Topic(
        pattern(r"(?:energy|level|life)[- ]drain|drains? [^.]{0,20}levels?"),
        _lacks(lambda each: each.drain),
        "It drains no levels",
        "touch (1d6, drain 1)",
    ),
    Topic(
        pattern(r"\bcharm"),
        _lacks(lambda each: each.condition == "charmed"),
        "It charms nobody",
        "song (charm)",
    ),
    Topic(
        pattern(r"(?<!holds )\bbreath(?!e|ing)|breathes? (?:fire|a )|\bgaze"),
        lambda stats: not stats.powers,
        "It has no such power",
        "breath (3d6, fire)",
    ),
)
