"""Effects as they are written in brackets: `poison +2`, `2d4, acid, save spells half`.

Each phrase sets some fields of an `Effect`, and printing gives the phrases back.
"""

import re
from collections.abc import Callable
from typing import Any, get_args

from msgspec.structs import asdict, replace

from bot import limits
from bot.errors import Unreadable, quoted
from bot.notation.conditions import DEATH_WORDS
from bot.notation.durations import DURATION, duration_text, read_duration
from bot.notation.modifiers import modifier_text, quality_first, read_modifier
from bot.notation.reader.damage import DICE, read_damage
from bot.notation.reader.words import WORD
from bot.notation.stats import DAMAGE_TYPES, Effect, Hazard, Power
from bot.notation.text import fold

Fields = dict[str, Any]
Found = re.Match[str]
Read = Callable[[Found], Fields]

# These four effects have a word of their own.
_SHORT = {
    "poison": Effect("poison", kills=True),
    "paralysis": Effect("paralysis", condition="paralyzed"),
    "petrify": Effect("petrification", condition="petrified"),
    "charm": Effect("spells", condition="charmed"),
}
_SPELLINGS = {
    "poison": r"(?:deadly |lethal )?poison(?:ous)?",
    "paralysis": r"paraly(?:sis|[sz]es?|[sz]ation)",
    "petrify": r"petrif(?:y|ies|ication|action)|turns? to stone",
    "charm": "charm",
}
_HAZARD = "|".join(f"{each.rstrip('s')}s?" for each in get_args(Hazard))
_SAVE = rf"save (?:vs\.? |versus |against )?(?P<vs>{_HAZARD})(?: ?(?P<bonus>[-+]\d))?"
_DRAIN = r"(?:(?:energy|level) drain|drains?(?= \d))(?: \(?([1-9]))?(?: levels?)?\)?"
_AMOUNT = rf"(?:{DICE}|\d+)"
_CONDITION = rf"(?P<condition>{WORD}(?: (?!not\b|for\b){WORD})?)"
_AFTER = rf"(?: (?:for )?(?P<rounds>\d{{1,3}}) rounds?)?(?: not (?P<spares>{WORD}))?"


def _short(found: Found) -> Fields:
    effect = _SHORT[next(name for name in _SHORT if found[name])]
    fields = {key: value for key, value in asdict(effect).items() if value}
    if found["dice"]:
        fields = {"save": effect.save, "damage": read_damage(found["dice"])}
    return fields | _extras(found)


def _save(found: Found) -> Fields:
    vs = next(each for each in get_args(Hazard) if each.startswith(found["vs"].rstrip("s")))
    return {"save": vs} | _extras(found)


def _extras(found: Found) -> Fields:
    parts = found.groupdict()
    fields: Fields = {key: int(parts[key]) for key in ("bonus", "rounds") if parts.get(key)}
    fields |= {key: parts[key] for key in ("spares", "condition") if parts.get(key)}
    limits.NAME.check(len(fields.get("condition", "")), "Give the condition a shorter name.")
    if fields.get("condition") in DEATH_WORDS:
        fields |= {"condition": "", "kills": True}
    return fields


# Each of these is a whole rider on an attack.
_RIDER_FORMS: dict[str, Read] = {
    "(?:"
    + "|".join(f"(?P<{name}>{spelling})" for name, spelling in _SPELLINGS.items())
    + r")(?: ?\(?(?P<bonus>[-+]\d)(?: (?:to )?saves?)?\)?)?"
    + rf"(?:(?<=[n\d]) (?P<dice>{DICE}))?{_AFTER}": _short,
    _DRAIN: lambda found: {"drain": int(found[1] or 1)},
    rf"{_SAVE} or (?P<dice>{DICE})(?: damage)?{_AFTER}": lambda found: (
        _save(found) | {"damage": read_damage(found["dice"])}
    ),
    rf"{_SAVE} or (?:be )?{_CONDITION}{_AFTER}": _save,
    rf"gives {_CONDITION}{_AFTER}": _extras,
}
# These phrases can be combined in a power or a spell.
_PHRASE_FORMS = _RIDER_FORMS | {
    rf"{_SAVE}(?: (?:for )?(?P<success>half|none|negates))?": lambda found: (
        _save(found) | {"half": found["success"] == "half"}
    ),
    rf"({_AMOUNT})(?: damage)?(?P<level> (?:a|per) level)?(?P<missiles> a missile)?"
    rf"(?: (?P<type>{'|'.join(DAMAGE_TYPES)}))?": lambda found: {
        "damage": read_damage(found[1]),
        "scale": "level" if found["level"] else "missiles" if found["missiles"] else "",
        **({"type": found["type"]} if found["type"] else {}),
    },
    rf"damage \+({DICE})": lambda found: {"extra_damage": read_damage(found[1])},
    rf"resists? ({'|'.join(DAMAGE_TYPES)})": lambda found: {"resists": found[1]},
    rf"({_AMOUNT}) images?": lambda found: {"images": read_damage(found[1])},
    "ends spells": lambda found: {"dispels": True},
    "sheds light": lambda found: {"sheds_light": True},
    "raises the dead": lambda found: {"raises": True},
    "on a melee hit": lambda found: {"touch": True},
    "on the caster": lambda found: {"on_caster": True},
    "permanent": lambda found: {"lasting": True},
    "until ended": lambda found: {},
    "hp": lambda found: {"scale": "hp"},
    "|".join(DAMAGE_TYPES): lambda found: {"type": found[0]},
    rf"heals ({_AMOUNT})": lambda found: {"heals": read_damage(found[1])},
    rf"lifts ({WORD})": lambda found: {"lifts": found[1]},
    "(persons|living) only": lambda found: {"only": found[1]},
    rf"not ({WORD})": lambda found: {"spares": found[1]},
    rf"({_AMOUNT}) targets?(?: of up to hd (\d\d?))?": lambda found: {
        "targets": read_damage(found[1]),
        **({"most_hit_dice": int(found[2])} if found[2] else {}),
    },
    r"([-+]\d) alone": lambda found: {"alone": int(found[1])},
    rf"({_AMOUNT}) hd of up to hd (\d\d?)": lambda found: {
        "hit_dice": read_damage(found[1]),
        "most_hit_dice": int(found[2]),
    },
    r"hd \d\d? free in \d\d? rounds(?: and hd \d\d? in \d\d?)*": lambda found: {
        "escapes": tuple((int(a), int(b)) for a, b in re.findall(r"hd (\d+)\D+(\d+)", found[0]))
    },
    r"([1-9]\d?) ?(?:/|a |per |times a )day": lambda found: {"per_day": int(found[1])},
    "power": lambda found: {},
    "no save": lambda found: {"save": None},
}
_RIDERS = {re.compile(form): read for form, read in _RIDER_FORMS.items()}
_PHRASES = {re.compile(form): read for form, read in _PHRASE_FORMS.items()}
_TIMED = re.compile(rf"(?:(?P<rest>.+?) )??{DURATION}(?P<cleric> for a cleric)?")
_SPARING = re.compile(rf"(?P<rest>.+) not (?P<spares>{WORD})")
# These fields of an effect say how long it lasts.
HOW_LONG = {"rounds", "lasts", "lasts_for_clerics", "lasting"}
# These fields of an effect belong to the condition that it gives.
OF_A_CONDITION = {"modifiers", "resists", "extra_damage", "images", "rounds", "lasts", "lasting"}
_BREATH = re.compile(r"\bbreath")
_POWER_NAME = re.compile(r"\b(?:breath|gaze|song)\b")


def read_riders(remarks: list[str]) -> tuple[tuple[Effect, ...], list[str]]:
    """Returns the riders in the remarks on an attack, and the remarks that say more than those."""
    riders, unread = [], []
    for remark in remarks:
        phrases = re.split(r"(?<!all) (?:\+|plus|and) (?!\d)", remark)
        found = [_read(_RIDERS, each) for each in phrases]
        riders += [Effect(**each) for each in found if each]
        if not all(found):
            unread.append(remark)
    return tuple(dict.fromkeys(riders)), unread


def read_power(name: str, phrases: list[str]) -> tuple[Power | None, list[str]]:
    """Returns the power or spell that phrases describe, and the phrases that were not understood.

    If they do not say what it does, there is no power and every phrase comes back.
    """
    fields, unread = _read_all(phrases)
    per_day = fields.pop("per_day", None)
    effect = Effect(**fields)
    if "save" not in fields and _saves_for_half(name, effect):
        effect = replace(effect, save="breath", half=True)
    acts = effect.damage or effect.scale or effect.heals or effect.lifts or effect.condition
    if acts or any(
        (
            effect.drain,
            effect.kills,
            effect.dispels,
            effect.raises,
            effect.sheds_light,
            effect.has_modifiers,
        )
    ):
        return Power(name, effect, per_day), unread
    return None, phrases


def read_lasting(phrases: list[str]) -> Effect | None:
    """Reads an effect that says only how long it lasts, for a spell that the GM applies.

    Returns None if the phrases say anything else.
    """
    fields, unread = _read_all(phrases)
    if unread or not fields.keys() <= HOW_LONG:
        return None
    return Effect(**fields)


def read_modifiers(text: str) -> Effect:
    """Reads what a condition is to do, such as `attack -1, saves +2`, and refuses anything else."""
    phrases = [each for each in text.split(",") if each.strip()]
    for phrase in phrases:
        found = read_phrase(phrase)
        if not found or not found.keys() <= OF_A_CONDITION:
            raise Unreadable(
                f"I don't know the effect {quoted(phrase.strip())}. Write it like: attack -1, "
                "saves +2, attackers -1, AC 4, damage +1d6, double attacks, resists fire."
            )
    return Effect(**_read_all(phrases)[0])


def is_phrase(phrase: str) -> bool:
    return read_phrase(phrase) is not None


def is_power(name: str, phrases: list[str]) -> bool:
    return bool(_POWER_NAME.search(fold(name))) or "power" in map(fold, phrases)


def rider_text(effect: Effect) -> str:
    """Returns the words for an effect's save and for what a failure brings.

    They are empty if the effect has no save, drain or condition, and does not kill.
    """
    plain = replace(Effect(), save=effect.save, condition=effect.condition, kills=effect.kills)
    bonus, after = _bonus_text(effect), _rounds_text(effect)
    if effect.spares:
        after += f" not {effect.spares}"
    result = "death" if effect.kills else effect.condition
    if short := next((name for name, each in _SHORT.items() if each == plain), ""):
        return short + bonus + after
    if effect.drain:
        return f"drain {effect.drain}"
    if not effect.save:
        return f"gives {result}{after}" if result else ""
    if effect.save == "poison" and not result:
        return f"poison{bonus} {effect.damage}{after}"
    return f"save {effect.save}{bonus} or {result or effect.damage}{after}"


def power_text(power: Power) -> str:
    effect = power.effect
    scale = {"level": " a level", "missiles": " a missile"}.get(effect.scale, "")
    has_result = effect.condition or effect.kills
    is_usual = (effect.save, effect.half, effect.bonus) == ("breath", True, 0)
    save = f"save {effect.save}{_bonus_text(effect)}"
    modifiers = ", ".join(_modifier_phrases(effect))
    most = f" of up to HD {effect.most_hit_dice}"
    escapes = " and ".join(f"HD {dice} in {rounds}" for dice, rounds in effect.escapes)
    phrases = [
        not _POWER_NAME.search(fold(power.name)) and "power",
        "hp" if effect.scale == "hp" else effect.damage and f"{effect.damage}{scale}",
        effect.type,
        effect.heals and f"heals {effect.heals}",
        effect.lifts and f"lifts {effect.lifts}",
        effect.dispels and "ends spells",
        effect.sheds_light and "sheds light",
        effect.raises and "raises the dead",
        effect.drain and f"drain {effect.drain}",
        rider_text(replace(effect, drain=0))
        if has_result
        else effect.spares and f"not {effect.spares}",
        modifiers and (modifiers if has_result else modifiers + _rounds_text(effect)),
        effect.save
        and (effect.half or not has_result)
        and not (is_usual and not has_result and _saves_for_half(power.name, effect))
        and f"{save} {'half' if effect.half else 'none'}",
        not effect.save and _saves_for_half(power.name, effect) and "no save",
        re.sub(r"in (\d+)", r"free in \1 rounds", escapes, count=1),
        effect.only and f"{effect.only} only",
        effect.targets
        and f"{effect.targets} targets"
        + (most if effect.most_hit_dice and not effect.hit_dice else ""),
        effect.alone and f"{effect.alone:+d} alone",
        effect.hit_dice and f"{effect.hit_dice} HD{most}",
        effect.touch and "on a melee hit",
        effect.on_caster and "on the caster",
        effect.lasts and f"for {duration_text(effect.lasts)}",
        effect.lasts_for_clerics and f"{duration_text(effect.lasts_for_clerics)} for a cleric",
        effect.lasting and "permanent",
        power.per_day and f"{power.per_day}/day",
    ]
    return f"{power.name} ({', '.join(str(each) for each in phrases if each)})"


def _modifier_phrases(effect: Effect) -> list[str]:
    phrases = [modifier_text(*each) for each in effect.modifiers]
    if effect.extra_damage:
        phrases.append(f"damage +{effect.extra_damage}")
    if effect.resists:
        phrases.append(f"resists {effect.resists}")
    if effect.images:
        phrases.append(f"{effect.images} images")
    return phrases


def _bonus_text(effect: Effect) -> str:
    return f" {effect.bonus:+d}" if effect.bonus else ""


def _rounds_text(effect: Effect) -> str:
    return "" if effect.rounds is None else f" {effect.rounds} rounds"


def _saves_for_half(name: str, effect: Effect) -> bool:
    """Is it a breath that does damage? Such a breath allows a save for half without saying so."""
    return bool(_BREATH.search(fold(name)) and (effect.damage or effect.scale))


def _read_all(phrases: list[str]) -> tuple[Fields, list[str]]:
    """Returns the fields that the phrases set, and the phrases that were not understood."""
    fields: Fields = {}
    unread = []
    for phrase in phrases:
        if (found := read_phrase(phrase)) is None:
            unread.append(phrase)
            continue
        modifiers = dict(fields.get("modifiers", ())) | dict(found.get("modifiers", ()))
        fields |= found
        if modifiers:
            fields["modifiers"] = tuple(modifiers.items())
    return fields, unread


def read_phrase(phrase: str) -> Fields | None:
    """Returns the fields that one phrase of a power or a spell sets, or None if it is unknown.

    The phrase may end in how long it lasts, and whom it spares.
    """
    text = quality_first(fold(phrase))
    if modifier := read_modifier(text.removeprefix("and ")):
        return {"modifiers": (modifier,)}
    if (fields := _read(_PHRASES, text)) is not None:
        return fields
    # Each ending takes one more level of recursion, so a long phrase is not read.
    if len(text) > limits.TITLE.most:
        return None
    if found := _SPARING.fullmatch(text):
        ending: Fields | None = {"spares": found["spares"]}
    elif found := _TIMED.fullmatch(text):
        ending = _duration(found)
    else:
        return None
    rest = read_phrase(found["rest"]) if found["rest"] else {}
    return None if rest is None or ending is None else rest | ending


def _duration(found: Found) -> Fields | None:
    if not (duration := read_duration(found)):
        return None
    if found["cleric"]:
        return {"lasts_for_clerics": duration}
    if duration.unit == "round" and not (duration.amount.pools or duration.per_level):
        return {"rounds": duration.amount.bonus}
    return {"lasts": duration}


def _read(phrases: dict[re.Pattern[str], Read], phrase: str) -> Fields | None:
    text = re.sub(r"^(?:all )?(?:\+|plus |and ) ?", "", fold(phrase))
    for form, read in phrases.items():
        if found := form.fullmatch(text):
            return read(found)
    return None
