"""The words for what a condition changes: `attack +1`, `AC 2 against missiles`, `double attacks`.

Each quality is a field of the engine's `Condition`. Numbers are on the d20 scale.
"""

import re

from bot.notation.reader.damage import DICE
from bot.notation.stats import PIVOT

_SMALL, _SIGNED, _AC = "[-+][12]", "[-+][1-9]", r"-?\d"
# Each quality has its wording and the amounts that it takes. One that takes no amount is 1 or
# absent.
_WORDS = {
    "prowess": ("prowess {:+d}", _SMALL),
    "defense": ("defense {:+d}", _SMALL),
    "heart": ("heart {:+d}", _SMALL),
    "advantage": ("advantage {:+d}", r"\+[12]"),
    "attack": ("attack {:+d}", _SIGNED),
    "damage": ("damage {:+d}", _SIGNED),
    "morale": ("morale {:+d}", _SIGNED),
    "saves": ("saves {:+d}", _SIGNED),
    "attackers": ("attackers {:+d}", _SIGNED),
    "ac": ("AC {:d}", _AC),
    "missile_ac": ("AC {:d} against missiles", _AC),
    "double_attacks": ("double attacks", ""),
    "magic_weapon": ("magic weapon", ""),
    "stops_missiles": ("immune to normal missiles", ""),
}
_FORMS = {
    quality: re.sub(r"\{.*\}", "{}", words.lower()).format(f"({amounts})")
    for quality, (words, amounts) in _WORDS.items()
}
_ASCENDING = re.compile(r"^aac (\d\d)\b")
_NUMBER_FIRST = re.compile(
    rf"([-+](?:{DICE}|\d))(?: (?:to )?(attack|hit|damage|saves|morale|prowess|defense))?"
)


def read_modifier(phrase: str) -> tuple[str, int] | None:
    """Returns the quality and the amount that a phrase in lower case gives, if it is a modifier."""
    phrase = _ASCENDING.sub(lambda found: f"ac {PIVOT - int(found[1])}", phrase)
    for quality, form in _FORMS.items():
        if found := re.fullmatch(form, phrase):
            return quality, int(found[1]) if found.groups() else 1
    return None


def modifier_text(quality: str, amount: int, is_ascending: bool = False) -> str:
    if is_ascending and quality in ("ac", "missile_ac"):
        return "A" + _WORDS[quality][0].format(PIVOT - amount)
    return _WORDS[quality][0].format(amount)


def quality_first(phrase: str) -> str:
    """Rewrites `+1d6 damage` as `damage +1d6`, so that a bonus is never taken for a wound."""
    if not (found := _NUMBER_FIRST.fullmatch(phrase)):
        return phrase
    quality = "attack" if found[2] == "hit" else found[2] or "damage"
    return f"{quality} {found[1]}"
