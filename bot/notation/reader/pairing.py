"""Giving attacks the number and the damage that a block lists apart from them."""

import re
from dataclasses import replace

from bot.notation.reader.attacks import BY_WEAPON, Entry, parted, weapon_damage
from bot.notation.reader.damage import DAMAGE, DICE, LASTING, read_damage
from bot.notation.reader.words import BRACKET, pattern, singular

_JOINER = pattern(
    rf"(?P<skipped>{BRACKET}|{LASTING}|\d or (?:by|as|per) weapon)|(?P<or>,? or )|,? and |[,;/]"
)
_ROLL = pattern(
    rf"(?P<name>[a-z ]{{1,30}}:? \(?(?={DICE}))?(?P<damage>{DICE}|{DAMAGE}(?! levels?))(?!{LASTING})\)?|{BY_WEAPON}"
)
_NO_BLOW = pattern(
    r"\b(?:breath|gaze|spells?|magic|special|song|charm|hug|wail|shriek|roar|web|poison|none|nil"
    r"|below)$|^breath"
)


def read_rolls(text: str) -> list[Entry]:
    """Reads a damage field. The words of each roll, which may name an attack, are its `name`."""
    rolls = []
    for joiner, words in parted(text, _JOINER):
        roll = Entry(words, joiner, name=words)
        if found := _ROLL.match(words):
            roll.name = (found["name"] or "").rstrip("(: ") + words[found.end() :]
            if found["damage"] or found["by"]:
                damage = found["damage"]
                roll.damages = [read_damage(damage) if damage else weapon_damage(found["by"])]
        rolls.append(roll)
    return rolls


def paired(attacks: list[Entry], rolls: list[Entry]) -> tuple[list[Entry], list[str]]:
    """Gives each attack its roll, by name or else by position. Returns the unused rolls too."""
    bare, unnamed = [each for each in attacks if not each.damages], []
    for roll in rolls:
        words = re.findall(r"[^\W\d]+", roll.name.lower())
        owner = max(bare, key=lambda attack: len(_words_of(attack, words)), default=None)
        if owner and (shared := _words_of(owner, words)):
            bare.remove(owner)
            _give(owner, roll, re.sub(rf"(?i)\(?\b(?:per|{'|'.join(shared)})\b\)?", "", roll.name))
        else:
            unnamed.append(roll)
    blows = [each for each in bare if not is_no_blow(each)]
    dice = [each for each in unnamed if each.damages]
    if len(dice) == sum(each.count or 1 for each in blows) > len(blows):
        for attack in blows:
            own = [dice.pop(0) for _ in range(attack.count or 1)]
            unnamed = [each for each in unnamed if each not in own]
            copies = [_copy(attack, place) for place in range(len(own))]
            for copy, roll in zip(copies, own, strict=True):
                _give(copy, roll, roll.name)
            place = attacks.index(attack)
            attacks = [*attacks[:place], *copies, *attacks[place + 1 :]]
        return attacks, [each.text for each in unnamed]
    own = dice if len(dice) >= len(blows) else unnamed
    if len(own) == 1 and (
        len(blows) == 1 or re.search(r"\beach\b", own[0].name) or _are_choices(blows)
    ):
        own = own * len(blows)
    for attack, roll in zip(blows, own, strict=False):
        _give(attack, roll, roll.name)
    return attacks, [each.text for each in unnamed if each not in own[: len(blows)]]


def counted(entries: list[Entry]) -> tuple[list[Entry], list[str]]:
    """Settles each bare number. In `2 attacks, claw, bite` it counts the others and adds none."""
    totals = [each for each in entries if each.count and not (each.name or each.damages)]
    attacks = [each for each in entries if each not in totals]
    blows = [each for each in attacks if not is_no_blow(each)]
    if not (totals and blows):
        return entries, []
    first = routines_of(blows)[0]
    short = (totals[0].count or 0) - sum(max(each.count or 1, len(each.damages)) for each in first)
    uncounted = [each for each in first if not each.count and (each.is_plural or [each] == first)]
    if short > 0 and len(uncounted) == 1:
        uncounted[0].count, uncounted[0].is_listed, short = 1 + short, True, 0
    is_whole = short in (0, len(attacks) - len(blows)) and not totals[0].remarks
    return attacks, [each.text for each in (totals[1:] if is_whole else totals)]


def with_shared_damage(entries: list[Entry]) -> list[Entry]:
    """Settles `bite, 1d8`, `1 tusk/bite`, `fist or weapon (2d8)` and `claw/bite 1d4/1d8`."""
    attacks: list[Entry] = []
    for entry in entries:
        last = attacks[-1] if attacks else None
        is_open = bool(last and last.name and not (last.damages or last.remarks or entry.count))
        if last and is_open and not entry.name and entry.damages and entry.joiner != "or":
            last.damages, last.remarks = entry.damages, entry.remarks
            last.is_shared = entry.is_shared
        elif last and is_open and entry.joiner == "/" and last.count == 1 and entry.is_known:
            entry.name, entry.count, entry.joiner = f"{last.name}-{entry.name}", 1, last.joiner
            attacks[-1] = entry
        else:
            if (
                last
                and is_open
                and entry.joiner == "or"
                and entry.is_listed
                and not is_no_blow(last)
            ):
                last.damages = entry.damages
            attacks.append(entry)
    for *earlier, final in routines_of(attacks):
        if not earlier or any(each.damages for each in earlier):
            continue
        rolls = final.damages * (len(earlier) + 1) if final.is_shared else final.damages
        counts = [1 if final.is_shared else each.count or 1 for each in (*earlier, final)]
        if len(rolls) not in (sum(counts), len(counts)):
            continue
        for attack, count in zip((*earlier, final), counts, strict=True):
            taken = count if len(rolls) > len(counts) else 1
            attack.damages, rolls, counts = rolls[:taken], rolls[taken:], counts[1:]
    return attacks


def routines_of(entries: list[Entry]) -> list[list[Entry]]:
    """Parts a list at each `or`."""
    routines: list[list[Entry]] = []
    for entry in entries:
        if entry.joiner == "or" or not routines:
            routines.append([])
        routines[-1].append(entry)
    return routines


def is_no_blow(entry: Entry) -> bool:
    """Is it something that books list among the attacks, though it takes no attack roll?"""
    is_unread = not (entry.name or entry.count or entry.damages)
    return is_unread or (entry.is_listed and bool(_NO_BLOW.search(entry.name)))


def _are_choices(attacks: list[Entry]) -> bool:
    return all(each.joiner == "or" for each in attacks[1:])


def _words_of(attack: Entry, words: list[str]) -> list[str]:
    """Returns those of a roll's words that are in an attack's name."""
    own = {singular(word) for word in re.split("[ -]", attack.name.lower())}
    return [word for word in words if singular(word) in own]


def _copy(attack: Entry, place: int) -> Entry:
    name = singular(attack.name) if (attack.count or 1) > 1 else attack.name
    return replace(
        attack,
        name=name,
        count=1,
        joiner="" if place else attack.joiner,
        traits=set(attack.traits),
        remarks=list(attack.remarks),
    )


def _give(attack: Entry, roll: Entry, words: str) -> None:
    attack.damages = roll.damages
    attack.add_remark(words)
