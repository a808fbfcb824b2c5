"""One attack as it is written, such as `2 × claw (1d4 + poison)`, and a field's list of them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from bot import limits
from bot.errors import SeveralValues
from bot.notation.reader.damage import DAMAGE, DICE, LASTING, SLASHED, read_damage
from bot.notation.reader.words import (
    ARMOR,
    ATTACK_NAME,
    BRACKET,
    CARRIED,
    COUNT,
    KNOWN_WEAPON,
    MAKE,
    PLUS,
    TIMES,
    WORD,
    is_attack_name,
    number,
    pattern,
    singular,
)
from bot.notation.stats import D6, DAMAGE_TYPES, Damage

_SIGNED = r"[+-] ?\d++(?!d\d|-\d|%)"
_NAME_WORD = rf"(?!{TIMES}|d\d|(?:or|and|plus|each|for|does|deals)\b){WORD}"
_NAME = rf"(?:2[- ]?handed |2h )?{_NAME_WORD}(?: {_NAME_WORD}){{0,3}}"
_TRAIT = (
    rf"(?:advantage|suited|\+\d) (?:vs\.?|versus|against) {WORD}(?: {WORD}){{0,3}}|tier [1-4]"
    rf"|heavy|blunt|light|missile|thrown|unskilled|legendary|magical|{'|'.join(DAMAGE_TYPES)}"
)
_EFFECT = r"power|hp,|poison|paralysis|petrify|charm|drain \d|gives|save \w+ (?:[-+]\d )?or"
BY_WEAPON = rf"(?:by|as|per) weapons?(?: type)?(?: ?(?P<by>{_SIGNED}))?"
# These may follow an attack's name, in any order.
_MARKS = {
    "dice": rf"(?: (?:for|does|deals|dmg)|[:=])? ?(?!d\d+ m[vl]\b){SLASHED}(?!{LASTING})"
    r"(?: damage(?![:= ]*\d))?",
    "count": rf" ?{TIMES} ?\d++(?!d\d|-\d)|: ?\d++(?=[,;\n]|$)",
    "plus": r" ?(?:[+-]\d++(?!d\d|-\d|%)|\+ \d(?= \(|,|$))(?: to hit)?",
    "bracket": rf" ?{BRACKET}",
    "named": rf" \[{_NAME}\]?",
    "each": r" each\b",
    "ranged": r" ranged\b",
}
_MARK = pattern("|".join(f"(?P<{kind}>{text})" for kind, text in _MARKS.items()))
_RIDER = (
    rf"(?<=[\d)]) ?(?:\+|plus) ?(?!{KNOWN_WEAPON}(?<!hug)|{ARMOR}|shield){WORD}"
    r"(?: drain)?(?: \d levels?)?"
)


def _attack(name: str, opening: str = "") -> re.Pattern[str]:
    return pattern(
        rf"{opening}(?:(?P<count>{COUNT})(?:/1\b)? ?(?:(?P<times>{TIMES}) ?)?|an? )?"
        rf"(?:(?P<plus>{PLUS}) ?)?(?P<name>{name})(?P<marks>(?:{'|'.join(_MARKS.values())}){{0,6}})"
        rf"(?P<rider>{_RIDER})?(?!(?<=\w)\w)"
    )


# The tidy line uses these two openings, which leave no doubt, whatever the name.
CERTAIN = _attack(_NAME, rf"(?=\d++ ?{TIMES} ?(?:\w|\+\d ))(?!\d++ ?. ?{DICE})")
POWER = _attack(_NAME, rf"(?=(?-i:(?![A-Z])){_NAME} \(power,)")
# Among the items of a line, any other attack must be one of these.
LOOSE = [
    _attack(
        rf"(?:{DICE}|\d+ (?:to|or) \d+) (?:attacks|{KNOWN_WEAPON}(?<=s)(?= \(\d))"
    ),  # It varies.
    _attack(
        _NAME,
        rf"(?=(?:{COUNT} )?(?:{PLUS} )?{_NAME}(?: {PLUS})? ?\((?:{DICE}|(?:{_TRAIT}|{_EFFECT})\b"
        rf"|(?:{PLUS} )?{MAKE}{CARRIED}(?: {PLUS})?[,)])"
        rf"|(?:{WORD} ){{0,3}}(?:breath|gaze|song)(?: {WORD}){{0,3}} ?\()",
    ),
    _attack(ATTACK_NAME),
    _attack("attacks?|atks?", rf"(?={COUNT})"),
    _attack("", rf"(?=(?:\d++ ?{TIMES} ?)?{DICE})"),
    _attack(_NAME, rf"(?=(?:{COUNT} )?{WORD}(?: {KNOWN_WEAPON}(?: {PLUS})?)? (?:for )?{DICE})"),
]
_LISTED = _attack(rf"(?:{_NAME})?")
_JOINER = pattern(
    rf"(?P<skipped>{BRACKET}|{LASTING}|\b\d/\d\b(?![d-])|(?<!\d){SLASHED}(?: or {BY_WEAPON})?)"
    r"|(?P<or>,? (?:and/)?or )|(?P<and>,? and | & | \+ (?=\d+ (?!level)[a-z]))|[,;/]"
)
_VARYING = pattern(
    rf"(?P<amount>up to \d+|\d+ (?:to|or) \d+|{DICE})"
    rf"(?P<name> ?{TIMES} ?{WORD}| attacks\b|(?P<unsure> {WORD}|$))"
)
_OWN_DICE = pattern(rf"(?: \([a-z/ ]++\))?(?: {_SIGNED})? \(\d")
_HEAD = pattern(rf"(?<=[a-z]):(?= {KNOWN_WEAPON})")  # A chimera has `goat: gore`.
_PHRASE = re.compile(r"(?:[^,;()]++|\([^()]*+\))++")
_IN_BRACKETS = pattern(
    rf"(?P<trait>{_TRAIT})$|{TIMES} ?(?P<count>\d+)$|(?P<plus>{_SIGNED}(?: to hit)?)$"
    r"|(?P<hands>(?:two|2)[- ]?handed|2h)$"
    r"|(?P<range>attack|(?:close|near|far)(?:/ ?(?:near|far))?|\d+/\d*[05]/\d*[05])$"
    rf"|(?P<kind>(?:{PLUS} )?{MAKE}{CARRIED}(?: {PLUS})?)$|{BY_WEAPON}$"
    rf"|(?:(?P<many>\d+) ?{TIMES} ?(?={DICE}))?"
    rf"(?P<damage>(?:{DICE}|(?>{DAMAGE})(?= ?[+/]|$| (?:or|plus|and|damage|each)\b))"
    rf"(?!{LASTING}|'| ?(?:ft|feet|rounds?|turns?)\b)(?: ?/ ?{DAMAGE}){{0,20}})(?P<rest>.*)"
)
_SAYS_NOTHING = pattern(
    rf"\b(?:or {BY_WEAPON}|or weapon|each|damage|dmg|piercing|slashing|bludgeoning|crushing$)"
)
_MOST_ENTRIES = 60  # This is more than a stat line can hold.


@dataclass(eq=False)
class Entry:
    """An attack while it is being read. Several damages belong to several attacks."""

    text: str
    joiner: str = (
        ""  # This is what came before it: `or`, `and`, `/`, a space, or nothing for a comma.
    )
    is_listed: bool = False  # It is under a label, which says that it is an attack.
    name: str = ""
    count: int | None = None
    times: str = ""  # This is the `×` or `x` after a count that comes first.
    damages: list[Damage] = field(default_factory=list)
    is_shared: bool = False  # Its damage is that of the attacks before it too.
    magic: int = 0
    plus: int = 0  # It follows the name, where some books put a bonus to hit.
    to_hit: int | None = None
    kind: str = ""  # This is the `sword` of `Moonfang (sword +1)`.
    traits: set[str] = field(default_factory=set)
    phrases: list[str] = field(default_factory=list)  # These are all that its brackets hold.
    remarks: list[str] = field(default_factory=list)  # These are riders, or else unread.

    @property
    def is_plural(self) -> bool:
        return singular(self.name) != self.name

    @property
    def is_bare(self) -> bool:
        return bool(self.name) and not (self.damages or self.remarks)

    @property
    def is_known(self) -> bool:
        return is_attack_name(self.name)

    def add_remark(self, words: str) -> None:
        words = " ".join(_SAYS_NOTHING.sub("", words).split())
        if words.lower() in DAMAGE_TYPES:
            self.traits.add(words.lower())
        elif re.search(r"\w", words):
            self.remarks.append(words)


def read_entries(found: re.Match[str], joiner: str = "", is_listed: bool = False) -> list[Entry]:
    """Reads a match of an attack. `3 attacks (2 claws, bite)` gives the number, then each one."""
    name = re.sub(r"(?i)^(?:attacks?|atks?)$|^(?:by|as|per) (?=weapon)", "", found["name"])
    entry = Entry(found[0], joiner, is_listed, name, times=found["times"] or "")
    entry.count = number(found["count"]) if found["count"] else None
    entry.magic = signed(found["plus"] or "0")
    inner: list[Entry] = []
    for mark in _MARK.finditer(found["marks"]):
        words = mark[0].strip()
        if (
            mark["bracket"]
            and not name
            and re.match(rf"(?i)\( ?(?:\d+ )?{MAKE}{KNOWN_WEAPON}", words)
        ):
            inner = read_list(words[1:-1])
        elif mark["bracket"]:
            _take_bracket(entry, [each.strip() for each in _PHRASE.findall(words[1:-1])])
        elif mark["dice"] and not entry.damages:
            entry.damages = _damages(re.sub(r"(?i)^(?:for|does|deals|dmg|[:=])", "", words))
        elif mark["count"] and entry.count is None:
            entry.count = int(words[1:])
        elif mark["plus"]:
            _take_plus(entry, words)
        elif mark["named"] and not entry.name:
            entry.name = words.strip("[]")
        elif mark["each"]:
            entry.is_shared = True
        elif mark["ranged"]:
            entry.traits.add("missile")
        else:
            entry.remarks.append(words)
    entry.add_remark(found["rider"] or "")
    if found["name"].lower().startswith(("by ", "as ")) and entry.plus:
        entry.damages, entry.plus = entry.damages or [weapon_damage(str(entry.plus))], 0
    if entry.times and len(entry.damages) > 1 and not (found["name"] or entry.phrases):
        # In `8×1d4/1d10`, the count is of the first roll alone.
        last = replace(entry, joiner="", count=None, times="", damages=entry.damages[1:])
        return [replace(entry, damages=entry.damages[:1], remarks=[]), last]
    return [entry, *inner]


def read_list(text: str, has_damage: bool = False) -> list[Entry]:
    """Reads the value of an attack field. What follows an attack in it is a remark."""
    entries: list[Entry] = []
    refuse_varying(text, has_damage)
    for joiner, words in parted(text, _JOINER):
        refuse_varying(words, has_damage)
        words = _HEAD.sub("", words)
        found = _LISTED.match(words)
        if not (found and found[0]) or re.match(r"\d/[2-9]\b", words):
            entries.append(Entry(words, joiner, True, remarks=[words]))
            continue
        first, *inner = read_entries(found, joiner, is_listed=True)
        first.text = words
        if rest := words[found.end() :]:
            rider = first.remarks.pop() if found["rider"] and first.remarks else ""
            first.add_remark(rider + rest)
        entries += [first, *inner]
    return entries


def parted(text: str, joiners: re.Pattern[str]) -> Iterator[tuple[str, str]]:
    """Yields each entry of a list, after the word that joins it to the one before."""
    cuts = [found for found in joiners.finditer(text) if not found["skipped"]]
    if len(cuts) > _MOST_ENTRIES:
        limits.ATTACKS.check(len(cuts), "Give it fewer.")
    start, joiner = 0, ""
    for cut in [*cuts, None]:
        if words := text[start : cut.start() if cut else None].strip(" []."):
            yield joiner, words
        if cut:
            start, joiner = cut.end(), cut.lastgroup or cut[0].strip(",;")


def refuse_varying(text: str, has_damage: bool) -> None:
    """Asks how many attacks are meant. `1d4 bites` is a number only if damage is given apart."""
    if not (found := _VARYING.match(text)):
        return
    amount, name = found["amount"], found["name"]
    numbers = [int(each) for each in re.findall(r"\d+", amount)]
    if re.fullmatch(DICE, amount.lower()):
        if found["unsure"] is not None and not (has_damage or _OWN_DICE.match(text, found.end())):
            return
        dice = read_damage(amount)
        numbers = [
            sum(count for count, _ in dice.pools) + dice.bonus,
            dice.highest_roll + dice.bonus,
        ]
    elif " or " in amount and has_damage:
        return  # `3 or 1` is two routines.
    low, high = numbers if len(numbers) > 1 else (1, numbers[0])
    span = range(max(low, 1), min(high, limits.ATTACKS.most) + 1)
    counts = (low, high) if " or " in amount or not span else span
    raise SeveralValues(amount + name, [f"{each}{name}" for each in counts])


def weapon_damage(bonus: str | None) -> Damage:
    """Returns the damage of `by weapon +1`."""
    return read_damage(f"{D6}{signed(bonus or '0'):+d}")


def signed(text: str) -> int:
    return int(text.replace(" ", ""))


def _damages(text: str) -> list[Damage]:
    return [read_damage(each) for each in text.split("/")]


def _take_plus(entry: Entry, words: str, is_to_hit: bool = False) -> None:
    amount = signed(words.lower().removesuffix("to hit"))
    if is_to_hit or words[-1].isalpha() or entry.plus or entry.magic or not 0 < abs(amount) < 10:
        entry.to_hit = amount
    else:
        entry.plus = amount


def _take_bracket(entry: Entry, phrases: list[str]) -> None:
    limits.ATTACKS.check(len(phrases) // 2, "Give it fewer.")
    entry.phrases += phrases
    for phrase in phrases:
        found = _IN_BRACKETS.match(phrase)
        if phrases == [phrase] and phrase.isdecimal() and _is_a_count(entry):
            entry.count = int(phrase)
        elif not found or (found["damage"] and entry.damages and found["rest"]):
            entry.add_remark(phrase)
        elif found["trait"]:
            trait = re.sub(r" (?:vs\.|versus|against) ", " vs ", phrase.lower())
            entry.traits.add("magic" if trait == "magical" else trait)
        elif found["count"]:
            entry.count = int(found["count"])
        elif found["plus"]:
            _take_plus(entry, phrase, is_to_hit=len(phrases) > 1)
        elif found["hands"]:
            entry.name = f"two-handed {entry.name}".strip()
        elif found["kind"]:
            plus = re.search(PLUS, phrase)
            entry.kind, entry.magic = phrase.lower(), signed(plus[0]) if plus else entry.magic
        elif found["by"]:
            entry.damages = entry.damages or [weapon_damage(found["by"])]
        elif found["damage"] and entry.damages and entry.name:
            entry.remarks.append(phrase)
        elif found["damage"]:
            entry.count = int(found["many"]) if found["many"] else entry.count
            entry.damages += _damages(found["damage"])
            entry.is_shared |= "each" in found["rest"]
            entry.add_remark(found["rest"])


def _is_a_count(entry: Entry) -> bool:
    """Would a lone number in its brackets be how many there are, as in `claws (2)`?"""
    is_carried = re.fullmatch(rf"(?i){MAKE}{CARRIED}", entry.name) and not entry.is_listed
    return entry.count is None and bool(entry.damages or entry.is_plural or is_carried)
