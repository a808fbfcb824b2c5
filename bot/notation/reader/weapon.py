"""One entry in a list of attacks, such as `2 × claw (1d4)` or `+1 sword (1d8, legendary)`."""

import re
from dataclasses import dataclass, field

from bot import limits
from bot.errors import Unreadable, quoted
from bot.notation.reader.damage import DAMAGE, DICE, FLAT, SLASHED, read_damage
from bot.notation.reader.words import BRACKET, KNOWN_WEAPON, PLUS, TRAIT, WORD, implied_traits
from bot.notation.stats import BLOW, Damage, Weapon

_SPELLED = "one two three four five six seven eight nine ten eleven twelve"
NUMBER_WORDS = {word: number for number, word in enumerate(_SPELLED.split(), 1)}
COUNT = rf"(?:\d++(?!d\d| ?-|h )|(?:{'|'.join(NUMBER_WORDS)})\b)(?![- ]?hand(?:ed)\b)"
TIMES = r"(?:×|x(?![^\W\d]))"
_NAME = rf"(?:2[- ]?handed |2h )?(?!{TIMES}|d\d){WORD}(?: (?!{TIMES}|d\d|each\b){WORD}){{0,3}}"
_ENTRY = re.compile(
    rf"(?:(?P<count>{COUNT}) ?{TIMES}? ?)?(?:(?P<first>{SLASHED}) ?)?"
    rf"(?:(?P<plus>{PLUS}) ?)?(?P<name>{_NAME})? ?(?P<plus_after>{PLUS})?"
    rf"(?: ?{TIMES} ?(?P<times>\d+))?(?:[:=]? ?(?P<after>{SLASHED}|{FLAT}))?"
    rf"(?P<brackets>(?: ?{BRACKET})*)(?: ?{TIMES} ?(?P<times_after>\d+))?(?P<rest>.*)"
)
# The colon of `goat: gore (2d4)` and the quotes of `"bite"`.
_DECORATION = re.compile(r':(?= [^\W\d]{2})|"')
# `claws 2 × 1d6` and `claws (2 × 1d6)` mean `claws × 2 (1d6)`.
_COUNTED_DICE = re.compile(rf"(?<=[^\W\d] )(\(?)(\d++) ?{TIMES} ?(?={DICE})")
_IN_BRACKETS = re.compile(
    rf"(?P<trait>(?<=[(,;]) ?(?:{TRAIT})(?= ?[),;]))"
    rf"|\({TIMES} ?(?P<times>\d+)\)|\((?P<plus>{PLUS})\)"
    rf"|(?P<damage>(?<=\() ?(?>{DAMAGE})(?= ?[),;+/]| or\b)(?: ?/ ?{DAMAGE})*"
    rf"|(?<![\w+]){DICE}(?!'| ?(?:ft|feet|rounds?|turns?)\b)(?: ?/ ?{DAMAGE})*)"
)
FILLER = re.compile(
    r"(?:\bor )?\b(?:by|as|per) weapons?(?: type)?(?: ?[+-] ?\d+)?|\bor weapon\b"
    r"|\b(?:each|all|damage|dmg)\b"
)
_SINGULARS = (
    (r"hooves$", "hoof"),
    (r"knives$", "knife"),
    (r"(?<=ch|sh|ss)es$", ""),
    (r"(?<=[^\W\d_][^\Wsui])s$", ""),
)


@dataclass
class Entry:
    """An attack while it is being read. Several damages belong to several attacks."""

    name: str = ""
    count: int | None = None
    damages: list[Damage | None] = field(default_factory=list)
    plus: int = 0
    traits: set[str] = field(default_factory=set)
    shared: bool = False  # Its damage is that of the attacks before it too.
    unread: list[str] = field(default_factory=list)

    @property
    def sure(self) -> bool:
        """Is this plainly an attack, rather than a remark among the attacks?"""
        return bool(self.count or self.damages or re.search(rf"\b{KNOWN_WEAPON}", self.name))

    @property
    def is_blow(self) -> bool:
        """A breath or a gaze is no blow, and so takes no damage or count from its neighbors."""
        return not re.search(r"breath|gaze|spell|magic|special", self.name)

    def weapon(self, damage: Damage | None, count: int) -> Weapon:
        name = singular(self.name) if (self.count or 1) > 1 else self.name
        traits = self.traits.union(implied_traits(name))
        return Weapon(name or BLOW.name, damage, count, self.plus, tuple(sorted(traits)))


def read_entry(text: str, damage_elsewhere: bool) -> Entry:
    parts = _ENTRY.match(_COUNTED_DICE.sub(r"× \2 \1", _DECORATION.sub("", text)))
    assert parts, "every part is optional"
    entry = Entry(_name(parts["name"] or ""), shared=bool(re.search(r"\beach\b", text)))
    if parts["first"] and (parts["brackets"] or damage_elsewhere) and entry.name:
        raise varying_attacks(text)
    if count := parts["count"] or parts["times"] or parts["times_after"]:
        entry.count = NUMBER_WORDS.get(count) or int(count)
    if plus := parts["plus"] or parts["plus_after"]:
        entry.plus = int(plus[-1])
    if dice := parts["first"] or parts["after"]:
        entry.damages = [read_damage(part) for part in dice.split("/")]
    if magic := re.match(r"(?:magic(?:al)? )+", entry.name):
        entry.name = _name(entry.name[magic.end() :])
        entry.traits.add("magic")
    left = _IN_BRACKETS.sub(lambda found: _note(entry, found), parts["brackets"])
    entry.unread += re.split(r"[(),;]", FILLER.sub("", f"{left},{parts['rest']}"))
    if entry.count == 0:
        raise Unreadable(f"{quoted(text)} makes no attacks. Leave it out.")
    limits.ATTACKS.check(entry.count or 1, "Give it fewer.")
    limits.NAME.check(len(entry.name), f"Shorten {quoted(entry.name)}.")
    return entry


def varying_attacks(text: str) -> Unreadable:
    return Unreadable(f"The number of attacks varies in {quoted(text)}. Pick one, as in 3 × bite.")


def _note(entry: Entry, found: re.Match[str]) -> str:
    """Take one thing from the brackets, and return what is left of it."""
    if trait := found["trait"]:
        spelled = re.sub(r" (?:vs\.|versus|against) ", " vs ", trait.strip())
        entry.traits.add("magic" if spelled == "magical" else spelled)
    elif found["times"]:
        entry.count = int(found["times"])
    elif found["plus"]:
        entry.plus = int(found["plus"][-1])
    elif entry.damages:
        return found[0]
    elif found[0].isdigit() and not entry.count and singular(entry.name) != entry.name:
        entry.count = int(found[0])  # `claws (2)`
    else:
        entry.damages = [read_damage(part) for part in found[0].split("/")]
    return ","


def _name(words: str) -> str:
    words = re.sub(r"^(?:(?:by|an?) )+", "", words)
    return "" if re.fullmatch(r"(?:attack|atk|att)s?", words) else words


def singular(name: str) -> str:
    for plural, ending in _SINGULARS:
        if re.search(plural, name):
            return re.sub(plural, ending, name)
    return name
