"""What follows from a stunt, as a referee writes it: `1d6 fire, prone for 1 round`, `disarmed`.

It is the phrases of an effect, with two freedoms: a condition needs only its name, and there may be
several.
"""

import re
from typing import NamedTuple

from bot import limits
from bot.errors import Unreadable, quoted
from bot.notation.conditions import DEATH_WORDS, condition_key, known_conditions
from bot.notation.durations import DURATION
from bot.notation.effects import OF_A_CONDITION, Fields, read_phrase
from bot.notation.stats import Effect
from bot.notation.text import fold

_AT_ONCE = {"damage", "scale", "type", "heals", "lifts", "drain", "kills", "save", "bonus", "half"}
_NOTHING = ("", "-", "nothing", "none", "no effect")
_COUNTS = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "ten": 10}
_COUNT_IN_WORDS = re.compile(rf"\b({'|'.join(_COUNTS)})(?= (?:round|turn|day)s?$)")
# These are a referee's ways to say what an effect says in other words.
_REWORDINGS = {
    r"\buntil (?:the )?end of (?:the )?next round\b": "for 1 round",
    r"([-+]\d) to (?:hit|attack) (?:him|her|it|them)\b": r"attackers \1",
    r"([-+]\d) (?:to|on) (?:hit|attacks?) and (saves|damage)\b": r"attack \1, \2 \1",
    r"([-+]\d) (?:to|on) attack(?:s| rolls)\b": r"attack \1",
}
# These are a referee's names for known conditions.
_OTHER_NAMES = {
    **dict.fromkeys(
        ("knocked down", "knocked over", "falls down", "falls over", "tripped"), "prone"
    ),
    **dict.fromkeys(("flees", "runs away"), "fled"),
    "surrenders": "surrendered",
}
# An end that the bot cannot count to, as in `held until he breaks free`, is left to the GM.
_OPEN_END = re.compile(r" until (?!.*\b(?:next|rounds?|turns?)\b).+")
_LINK = re.compile(r"^(?:(?:and|then|is|are|gets?) )+")
_LEAD_IN = re.compile(
    r"^(?:(?:and|then|is|are|takes?|suffers?|loses?(?= \d*d?\d)|gets?|falls?|goes|knocked) )+"
)
_DAMAGE = re.compile(
    r"(?P<amount>\d*d?\d[\dd+ -]*?)(?: hp| points?)?(?: of)?(?P<type> [a-z]+)??(?: damage| dmg)?"
)
_PLAIN_DAMAGE = (" falling", " crushing", " bludgeoning", " piercing", " slashing")
_HALF = re.compile(r"(?:saves? (?:for )?)?half(?: damage)?(?: on a save)?")
_SIGNED_AC = re.compile(r"\bac ?[-+]|[-+]\d (?:to )?ac\b")
_TIMED = re.compile(rf"(?P<name>.+?) \(?(?P<length>{DURATION})\)?")
# A name with one of these in it was meant to do something, and must not pass for a mere note.
_MEANT_AS_A_RULE = re.compile(r"^\W*\d|\b\d*d\d|(?<!\w)[-+] ?\d|\d$|\b(?:rounds?|damage|saves?)\b")


class Consequences(NamedTuple):
    at_once: Effect = Effect()  # Damage, healing and the like. Its save stops the conditions too.
    conditions: tuple[Effect, ...] = ()  # One that was written only as modifiers has no name.

    @property
    def acts_at_once(self) -> bool:
        effect = self.at_once
        return bool(effect.damage or effect.heals or effect.lifts or effect.drain or effect.kills)


def read_consequences(text: str) -> Consequences:
    """Reads what follows from a stunt, and refuses a phrase that is neither effect nor name."""
    limits.STUNT.check(len(text), "Say it in fewer words.")
    at_once: Fields = {}
    conditions: list[Fields] = []
    for phrase in _phrases(text):
        if _SIGNED_AC.search(phrase):
            raise Unreadable(
                f"{quoted(phrase)} could be better or worse. Write attackers +2 for an easier "
                "target, attackers -2 for a harder one, or AC 4 to set it."
            )
        fields = _read_known(phrase) or _read_note(phrase)
        if not fields.keys() <= _AT_ONCE | OF_A_CONDITION | {"condition"}:
            raise _unreadable(phrase)
        if any(key in at_once for key in fields.keys() & {"damage", "heals", "lifts", "save"}):
            raise Unreadable(f"{quoted(phrase)} is the second of its kind. Give just one.")
        at_once |= {key: value for key, value in fields.items() if key in _AT_ONCE and value}
        if rest := {key: value for key, value in fields.items() if key not in _AT_ONCE}:
            _add(conditions, rest)
    read = Consequences(Effect(**at_once), tuple(Effect(**each) for each in conditions))
    if any(not (each.condition or each.has_modifiers) for each in read.conditions):
        raise Unreadable("Only a condition can last. Name one, as in: prone for 1 round.")
    if not read.at_once.damage and at_once.keys() & {"type", "scale", "half"}:
        raise Unreadable("Say how much damage it does, as in: 1d6 fire.")
    return read


def _phrases(text: str) -> list[str]:
    """Cuts the text at commas, and at `and` unless that is inside a name: `drops bow and arrow`."""
    phrases = []
    for piece in re.split(r"[,;]|\.(?!\d)", _reworded(fold(text))):
        parts = [part.strip(" !") for part in re.split(r" (?:and|then|plus|&|\+(?! \d)) ", piece)]
        is_a_list = any(_read_known(part) for part in parts)
        phrases += parts if is_a_list else [piece.strip(" !")]
    return [phrase for phrase in phrases if phrase not in _NOTHING]


def _reworded(text: str) -> str:
    for wording, plain in _REWORDINGS.items():
        text = re.sub(wording, plain, text)
    return text


def _add(conditions: list[Fields], fields: Fields) -> None:
    """Adds a phrase to the latest condition, or begins another if both have a name."""
    if not conditions or (fields.get("condition") and conditions[-1].get("condition")):
        conditions.append({})
    latest = conditions[-1]
    modifiers = dict(latest.get("modifiers", ())) | dict(fields.get("modifiers", ()))
    latest |= fields | {"modifiers": tuple(modifiers.items())}


def _read_known(phrase: str) -> Fields | None:
    """Returns the fields of a known condition or of an effect's phrase, or else None."""
    name, length = _name_and_length(_OPEN_END.sub("", phrase))
    for form in (name, _LINK.sub("", name), _LEAD_IN.sub("", name)):
        if form in DEATH_WORDS:
            return {"kills": True}
        # This comes first, so that `poison` is the condition and not a save against death.
        if (key := _OTHER_NAMES.get(form) or condition_key(form)) in known_conditions():
            return {"condition": key} | length
    phrase = _LEAD_IN.sub("", _in_figures(phrase))
    if _HALF.fullmatch(phrase):
        return {"half": True}
    fields = read_phrase(phrase)
    if not fields and (found := _DAMAGE.fullmatch(phrase)):
        kind = "" if found["type"] in (None, *_PLAIN_DAMAGE) else found["type"]
        fields = read_phrase(found["amount"] + kind)
    return fields and {key: value for key, value in fields.items() if value != ""}


def _read_note(phrase: str) -> Fields:
    """Returns the fields of a condition that the rules do not know, which is only its name."""
    name, length = _name_and_length(phrase)
    name = _LINK.sub("", name)
    if _MEANT_AS_A_RULE.search(name) or not any(map(str.isalpha, name)):
        raise _unreadable(phrase)
    limits.NAME.check(len(name), f"Give the condition {quoted(name)} a shorter one.")
    return {"condition": name} | length


def _name_and_length(phrase: str) -> tuple[str, Fields]:
    found = _TIMED.fullmatch(_in_figures(phrase))
    if found and (length := read_phrase(found["length"])):
        return found["name"], length
    return phrase, {}


def _in_figures(phrase: str) -> str:
    return _COUNT_IN_WORDS.sub(lambda found: str(_COUNTS[found[1]]), phrase)


def _unreadable(phrase: str) -> Unreadable:
    return Unreadable(
        f"I can't read {quoted(phrase)}. Write it like: 1d6 fire, prone for 1 round, "
        "attack -2 for 2 rounds, or a name such as disarmed."
    )
