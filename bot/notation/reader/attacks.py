"""A list of attacks or of damage, such as `2 × claw (1d4), bite or 1 weapon`, into entries."""

import re
from dataclasses import dataclass, field

from msgspec.structs import replace

from bot import limits
from bot.errors import SeveralValues
from bot.notation.reader.damage import DAMAGE, DICE, FLAT, LASTING, read_damage
from bot.notation.reader.fields import LAST
from bot.notation.reader.words import (
    AMMUNITION,
    BANE,
    BRACKET,
    CARRIED,
    COUNT,
    EPITHET,
    KNOWN_WEAPON,
    LINKING,
    MAKE,
    PLUS,
    POWER,
    PROSE,
    RESERVED,
    TIMES,
    TRAIT,
    WORD,
    is_carried,
    number,
    pattern,
    singular,
)
from bot.notation.stats import D6, DAMAGE_TYPES, Damage

_SIGNED = r"[+-] ?\d++(?!d\d|-\d)"
_NAME_WORD = rf"(?!{TIMES}|d\d|(?:or|and|plus|each)\b){WORD}"
_PLAIN_WORD = rf"(?!{LINKING}|{PROSE}|(?:damage|dmg|deals|type)\b){_NAME_WORD}"
_NAME = rf"{_NAME_WORD}(?: {_NAME_WORD}){{0,3}}"
# A `staff of healing` is no weapon, and neither is a `stone of luck`.
_TITLED = (
    rf"{MAKE}(?!staff|pick|stone|rock|weapon|arrow){CARRIED} of (?:the )?{_PLAIN_WORD}"
    rf"(?=(?: {PLUS})?(?:[,;.\n]|$| {DICE}| or ))"
)
# Each thing that can come next in an entry. A name holds `of` or `per` only before its brackets.
_PIECE = pattern(
    rf"[ \t]?(?:{TIMES} ?(?P<times>\d++)(?!d\d|-\d)|(?P<count>{COUNT}) ?{TIMES}"
    rf"|(?:, )?(?P<bane>{BANE})"
    rf"|(?P<remark>\d+[- ]?(?:ft\b\.?|foot\b|')(?:[- ]long)?|(?:at )?{_SIGNED} to hit"
    rf"|{WORD}:(?= ?\d+ ?[×x ]| [a-z]+ \())"
    rf"|(?P<dice>{DICE}(?!{LASTING})|{FLAT}|\d++ ?hp\b)|(?P<number>{COUNT})"
    rf"|(?P<plus>[+-]\d++(?!d\d|-\d)|\+ \d(?= ?[,(]|$| or\b))"
    rf"|(?P<bracket>{BRACKET})|(?P<each>each\b)"
    rf"|(?P<filler>[:=@\"]|-(?!\d)|(?:an?|for|doing|dealing|damage|dmg|all|usually|typically)\b"
    rf"|(?:does|deals)(?= {DICE})"
    rf"|(?:by|as|per)(?= {KNOWN_WEAPON})|type\b)"
    rf"|(?P<name>(?:2[- ]?handed |2h )?(?:{_NAME}(?=(?: \+\d)? ?\()"
    rf"|{_TITLED}|(?<=× ){_NAME}(?=,| or |$| \+\d)"
    rf"|{_PLAIN_WORD}(?: {_PLAIN_WORD}){{0,3}})))"
)
_EFFECT = (
    r"(?:power|hp(?=,)|poison|paralysis|petrify|charm|drain \d|gives|save \w+ (?:[-+]\d )?or)\b"
)
_COUNTED = rf"(?:{COUNT} ?{TIMES}? ?)?(?:{PLUS} ?)?"
# With dice or a plus after it, any word may describe a weapon: `poisoned dagger 1d4`.
_DESCRIBED = (
    rf"(?!{RESERVED}|{LINKING}|{PROSE}){WORD} (?={CARRIED} (?:{PLUS}|{DICE}))"
    rf"|{EPITHET}{MAKE}(?={CARRIED})"
)
# Outside a list of attacks, most words are no attack's name. One must open like one of these.
_OPENINGS = {
    "2 attacks": rf"(?:{COUNT}|{DICE}) ?{TIMES}? ?(?:attack|atk|att)s?{LAST}",
    "2 × lash": rf"\d+ ?× ?(?:2[- ]?handed |2h )?{WORD}(?: (?!or\b){WORD}){{0,3}}"
    rf"(?=(?: {PLUS})?(?: ?{BRACKET}|,| or |$))",
    "Sting (1d6)": rf"{_COUNTED}(?:(?!{RESERVED}){WORD} ?){{1,4}}"
    rf"(?=(?:{PLUS} ?)?(?={BRACKET})\((?:{DICE}|{TRAIT}|{_EFFECT}))",
    "icy breath (cone)": rf"(?:(?!{RESERVED}|{PROSE}){WORD} ){{0,3}}(?:breath|gaze|song)"
    rf"(?: weapon)?(?= ?{BRACKET})",
    "mace of ruin": rf"(?:{PLUS} )?(?:an? )?{_TITLED}",
    "a rusty sword": rf"(?:\d+ (?:to|or) |\d+-|an? (?=\+))?{_COUNTED}(?:an? )?"
    rf"(?:{MAKE}|{_DESCRIBED})(?={KNOWN_WEAPON})(?:{AMMUNITION}|{KNOWN_WEAPON})",
    "lash 1d6": rf"(?:{COUNT} |(?=\S+(?<!s) ))(?!{RESERVED}|{POWER}|{LINKING}|{PROSE}){WORD}"
    rf" (?:for )?{DICE}(?: (?:{'|'.join(DAMAGE_TYPES)}))?"
    r"(?=(?: each| damage)?(?: ?[,;.&(\n]|$| [a-z]+ ?\d| and ))",
    "1d8 sword": rf"(?:\d+ ?{TIMES} ?)?{DICE}(?!{LASTING})(?: {KNOWN_WEAPON}(?! ?\(| {DICE}))?",
}
OPENING = "|".join(_OPENINGS.values())
# No joiner ends such an attack, so it ends at the first piece that may not follow the last.
_DAMAGES = ("filler", "dice", "bracketed dice", "bracket", "times", "each")
_MAY_FOLLOW = {
    "name": ("plus", "bane", *_DAMAGES),
    "plus": ("bane", *_DAMAGES),
    "bane": _DAMAGES,
    "times": _DAMAGES,
    "filler": ("filler", "dice"),
    "dice": ("bracketed dice", "bracket", "times", "each"),
    "bracket": ("bracketed dice", "bracket", "times", "each"),
    "bracketed dice": ("times", "each"),
    "opening dice": ("times", "each"),
    "each": (),
}
_MORE_DAMAGE = pattern(rf"(?<=\d)(?: ?/ ?{DAMAGE}){{0,20}}(?: (?:dmg|damage)\b(?![.:= ]*\d))?")
_NAMED_DICE = pattern(rf" {WORD} \(?{DICE}")
_LOOSE_DICE = pattern(rf"(?! ?(?:\+|plus\b))[^\d]*({DICE})(?!{LASTING}| (?:round|turn)s)")
_WEAPON_BONUS = pattern(rf"(?P<by>(?:by|as|per) )?weapons?(?: type)? ?(?P<plus>{_SIGNED})")
_JOINER = pattern(
    rf"(?P<skipped>{BRACKET}|{LASTING}|{DICE})|[ \[\].]{{0,4}}+"
    r"(?:,? ?\b(?P<or>or)\b|,? ?\band\b|&|(?P<list>[,;/]|(?<=\) )(?=\d+ [a-z]+ \(\d))"
    r"|(?P<rider>\+|\bplus\b)|$)[ \[]*"
)
_STARTS_ATTACK = pattern(
    rf"(?P<hug>(?:1 )?hug\b(?! ?\())|(?P<dice>{DICE}(?!{LASTING}))|(?:{WORD} ){{1,3}}\(\d(?! level)"
    rf"|{COUNT} ?{TIMES}? ?(?!{LINKING}|rounds?\b|turns?\b|levels?\b|hp\b){WORD}"
    rf"|(?:by )?(?:{WORD} )?{KNOWN_WEAPON}"
)
_IN_BRACKETS = pattern(
    rf"(?P<trait>{TRAIT})$|{TIMES} ?(?P<times>\d+)$|(?P<plus>{_SIGNED})(?: to hit)?$"
    rf"|(?:(?P<count>\d+) ?{TIMES} ?(?={DICE}))?(?P<before>(?:(?!{POWER}|save){WORD} ){{0,3}})"
    rf"(?P<damage>(?:{DICE}|(?<![a-z] )(?>{DAMAGE})(?= ?[+/]|$| (?:or|plus|and|damage|dmg|each)\b))"
    rf"(?!{LASTING}|'| ?(?:ft|feet|rounds?|turns?)\b)(?: ?/ ?{DAMAGE})*)(?P<after>.*)"
)
_RANGES = pattern(r"\d+/\d*[05]/\d*[05]")  # Short, medium and long: `30/60/90`.
_VARYING = pattern(
    rf"(?:^|(?<=[,/\[] )|(?<=[,/\[])|(?<= or )(?={DICE} {WORD}))"
    rf"(?P<amount>up to \d+|\d+ (?:to|or) \d+(?!d)|(?P<dice>{DICE}))"
    rf"(?P<name>(?P<sure> ?{TIMES} ?{WORD}| attacks| {WORD}(?= \({DICE}))| {WORD}|(?= ?\(|$))"
)
_SAYS_NOTHING = pattern(
    rf"\bor (?=by|as|weapon)|\b(?:(?:by|as|per|or) weapons?(?: type)?(?: ?{_SIGNED})?"
    r"|each|damage|dmg)"
)
_MOST_PIECES = 8
_MOST_ENTRIES = 200  # More than a stat line can hold, and pairing them would be slow.
_KNOWN, _POWER = pattern(rf"\b{KNOWN_WEAPON}"), pattern(rf"\b{POWER}")


@dataclass(eq=False)
class Entry:
    """An attack while it is being read. Several damages belong to several attacks."""

    joiner: str = ""  # What came before it: `or`, `/`, `+`, `and`, or nothing for a comma.
    text: str = ""
    name: str = ""
    count: int | None = None
    damages: list[Damage] = field(default_factory=list)
    by_weapon: Damage | None = None  # From `by weapon +1`, which counts if no dice are given.
    plus: int = 0
    to_hit: int | None = None
    traits: set[str] = field(default_factory=set)
    shared: bool = False  # Its damage is that of the attacks before it too.
    remarks: list[str] = field(default_factory=list)

    @property
    def is_bare(self) -> bool:
        return (self.count or 1) == 1 and not (self.damages or self.remarks)

    @property
    def is_known(self) -> bool:
        return bool(_KNOWN.search(self.name))

    @property
    def is_weapon(self) -> bool:
        return self.name.lower() in ("weapon", "weapons")

    @property
    def is_plural(self) -> bool:
        return singular(self.name) != self.name

    @property
    def is_power(self) -> bool:
        """A breath or a gaze is no blow, and so takes no damage or count from its neighbors."""
        noun = self.name.rpartition(" ")[2] if self.is_known else self.name
        return bool(_POWER.search(noun)) or "breath" in self.name.lower()


def read_entries(text: str, is_damage: bool = False) -> list[Entry]:
    """In a list of damage, a bare number is damage and not a count."""
    entries: list[Entry] = []
    place, joiner = len(text) - len(text.lstrip("[ ")), ""
    while place < len(text):
        entry, start = Entry(joiner), place
        while (piece := _PIECE.match(text, place)) and _take(entry, piece, is_damage):
            place = piece.end()
        parting = _parting(text, place, is_damage)
        entry.text = text[start : parting.start()].strip()
        _finish(entry, text[place : parting.start()], is_damage)
        if entry.text:
            entries.append(entry)
        if len(entries) > _MOST_ENTRIES:
            limits.ATTACKS.check(len(entries), "Give it fewer.")
        place = parting.end()
        joiner = "or" if parting["or"] else parting[0].strip(" ,;[].").lower().replace("plus", "+")
    return entries


def attack_end(text: str, place: int) -> int:
    """Where an attack ends that stands among other items. Its opening ends at `place`."""
    last = "opening dice" if text[place - 1].isdigit() else "name"
    end = place = _past_damage(text, place)
    for _ in range(_MOST_PIECES):
        if not (piece := _PIECE.match(text, place)):
            break
        kind = _loose_kind(piece)
        if kind not in _MAY_FOLLOW[last]:
            break
        last, place = kind, _past_damage(text, piece.end()) if kind == "dice" else piece.end()
        if kind != "filler":
            end = place
    return end


def _past_damage(text: str, place: int) -> int:
    more = _MORE_DAMAGE.match(text, place)
    return more.end() if more else place


def _loose_kind(piece: re.Match[str]) -> str:
    kind = str(piece.lastgroup)
    word = piece[kind].lower()
    if word.endswith("hp") or (kind == "plus" and not re.fullmatch(PLUS, word)):
        return "item"  # `12 hp` and `+10% XP`
    if kind == "bracket" and re.match(DICE, word[1:]):
        return "bracketed dice"
    return "plus" if word.endswith("to hit") else kind


def parted(entries: list[Entry]) -> list[list[Entry]]:
    """`or` parts routines."""
    routines: list[list[Entry]] = []
    for entry in entries:
        if entry.joiner == "or" or not routines:
            routines.append([])
        routines[-1].append(entry)
    return routines


def refuse_varying(text: str, has_damage: bool, has_choices: bool) -> None:
    """`1d4 bites` is a number of attacks only if their damage is given elsewhere.

    `3 or 1` is two routines if that damage has choices too.
    """
    for found in _VARYING.finditer(text):
        amount, name = found["amount"], found["name"]
        low, *higher = map(int, re.findall(r"\d+", amount))
        if has_choices and " or " in amount:
            continue
        if found["dice"]:
            if not (has_damage or found["sure"]):
                continue
            dice = read_damage(amount)
            low = sum(count for count, _ in dice.pools) + dice.bonus
            higher = [dice.highest_roll + dice.bonus]
        low, high = (low, higher[-1]) if higher else (1, low)
        span = range(max(low, 1), min(high, limits.ATTACKS.most) + 1)
        counts = (low, high) if " or " in amount or not span else span
        raise SeveralValues(amount + name, [f"{each}{name}" for each in counts])


def _take(entry: Entry, piece: re.Match[str], is_damage: bool) -> bool:
    """Add a piece to an entry, unless it has no room for it."""
    kind, is_empty = str(piece.lastgroup), not (entry.name or entry.damages)
    word = piece[kind]
    if kind == "number" and is_damage and word.isdigit():
        kind = kind if _NAMED_DICE.match(piece.string, piece.end()) else "dice"
    if entry.count is None and (kind in ("count", "times") or (kind == "number" and is_empty)):
        entry.count = number(word)
    elif kind == "dice" and not entry.damages:
        entry.damages = [read_damage(word)]
    elif kind == "name" and not entry.name:
        entry.name = word
    elif kind == "plus" and (entry.plus or not _signed(word)):
        entry.to_hit = _signed(word)
    elif kind == "plus":
        entry.plus, entry.to_hit = _signed(word), None
    elif kind == "bracket":
        for part in re.split(r"[,;](?![^(]*\))", word[1:-1]):
            _take_bracketed(entry, part.strip(), is_alone=part == word[1:-1])
    elif kind == "bane":
        _take_bracketed(entry, word, is_alone=False)
    elif kind == "each":
        entry.shared = True
    elif kind == "remark":
        entry.remarks.append(word)
    else:
        return kind == "filler"
    return True


def _take_bracketed(entry: Entry, part: str, is_alone: bool) -> None:
    found = _IN_BRACKETS.match(part)
    if is_alone and part.isdigit() and entry.count is None and (entry.damages or entry.is_plural):
        entry.count = int(part)  # `claws (2)`
    elif (
        not found
        or (_RANGES.fullmatch(part) and is_carried(entry.name))
        or (entry.damages and (found["before"] or found["after"]))
    ):
        entry.remarks.append(part)
    elif trait := found["trait"]:
        spelled = re.sub(r" (?:vs\.|versus|against) ", " vs ", trait.lower())
        entry.traits.add("magic" if spelled == "magical" else spelled)
    elif found["times"]:
        entry.count = int(found["times"])
    elif found["plus"] == part and is_alone:
        entry.plus = _signed(part)
    elif found["plus"]:
        entry.to_hit = _signed(found["plus"])
    else:
        entry.count = int(found["count"]) if found["count"] else entry.count
        entry.damages += [read_damage(each) for each in found["damage"].split("/")]
        entry.shared |= "each" in found["after"]
        entry.remarks += [found["before"], found["after"]]


def _parting(text: str, place: int, is_damage: bool) -> re.Match[str]:
    """Words that follow an attack are a remark on it, up to the next thing that is an attack."""
    for found in _JOINER.finditer(text, place):
        if found["skipped"]:
            continue
        follows = _STARTS_ATTACK.match(text, found.end())
        if found["rider"]:
            is_next = bool(follows and not follows["hug"] and (is_damage or not follows["dice"]))
        else:
            is_next = bool(follows or found["list"]) or found.start() == place
        if is_next or found.end() == len(text):
            return found
    raise AssertionError("the end of the text is a joiner")


def _finish(entry: Entry, words: str, is_damage: bool) -> None:
    """Dice among the last words are the attack's own if it has none, unless they are a rider's."""
    dice = _LOOSE_DICE.match(words)
    if dice and entry.name and not (entry.damages or entry.is_power):
        entry.damages = [read_damage(dice[1])]
    if (bonus := _WEAPON_BONUS.search(entry.text)) and (bonus["by"] or is_damage):
        entry.by_weapon, entry.plus = replace(D6, bonus=_signed(bonus["plus"])), 0
        limits.HIT_POINTS.check(abs(entry.by_weapon.bonus), "Use less damage.")
    said = (each.strip() for each in (*entry.remarks, words))
    entry.remarks = [each for each in said if re.search(r"\w", _SAYS_NOTHING.sub("", each))]
    if entry.count == 0:
        entry.name, entry.count = "none", None


def _signed(text: str) -> int:
    return int(text.replace(" ", ""))
