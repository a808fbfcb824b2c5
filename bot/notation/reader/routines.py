"""Lists of attacks, and their separate lists of damage, into routines."""

import re
from itertools import groupby, pairwise
from typing import NamedTuple

from msgspec.structs import replace

from bot import limits
from bot.errors import Unreadable, quoted
from bot.notation.reader.damage import DAMAGE, DICE, LASTING, read_damage
from bot.notation.reader.weapon import (
    COUNT,
    FILLER,
    TIMES,
    Entry,
    read_entry,
    singular,
    varying_attacks,
)
from bot.notation.reader.words import (
    BRACKET,
    CARRIED_WEAPON,
    KNOWN_WEAPON,
    PLUS,
    WORD,
    implied_traits,
    is_carried,
)
from bot.notation.stats import Damage, Routine, Weapon
from bot.notation.text import singulars

_OR = r",? ?\bor\b"
_SLASH = rf"(?!{LASTING})/"
_AND = (
    rf"[,;&]|{_SLASH}(?! ?{DAMAGE}(?: ?[/,;+]|$| each))|\band\b"
    rf"|(?:\+|\bplus\b)(?= ?{COUNT} ?{TIMES}? ?{WORD}| ?{WORD} ?\(\d)(?<=\) \+)"
)
_COUNTED_PLUS = rf"(?<=[a-z] )\+(?= {COUNT} {WORD})"
_NEXT_DAMAGE = rf"[,;&]|{_SLASH}|\band\b"
# A hug follows only if both claws hit, and what is usually carried is still one weapon.
_ASIDES = re.compile(
    r" ?\+ ?(?:1 )?hug\b(?! ?\()|(?:by )?weapon, (?:usually|typically) |(?: at)? [+-] ?\d+ to hit"
)
# In a book, `tusk/bite (2d6)` and `touch and constrict (2d8)` are one attack with two names.
_TWO_NAMES = re.compile(rf"^((?:1 (?:{TIMES} )?)?{WORD})(?:/| and )(?={WORD} \(\d[^/)]*+\))")
_VARYING = re.compile(rf"(?:^|[,/\[] ?)\d+ (?:to|or) \d+ ?(?:{TIMES}|[^\W\d]|$)|up to \d")
# Basic Fantasy's dragons: in `bite or breath/tail`, the tail goes with the bite.
_BREATH_FOR_BITE = re.compile(r"( or (?:1 )?breath)((?:[/,] ?[^/,]+)+)$")
# In `3 attacks (2 claws 1d4, bite 1d6)`, the brackets hold the attacks and not their one damage.
_ITEM = rf"(?>(?:(?:{COUNT} ?{TIMES}? ?)?{KNOWN_WEAPON} )?{DICE})"
_ITEMIZED = re.compile(rf"^( ?{COUNT}(?: attacks)?) ?\( ?({_ITEM}(?: ?[,;] ?{_ITEM})+) ?\)")
_NOTHING = ("", "none", "nil", "special", "see below", "0", "-")
_LISTED_DAMAGE = re.compile(
    rf"(?:(?P<count>\d+) ?{TIMES} ?(?=\d+[d-]))?(?P<before>(?:{WORD}:? )?)(?P<damage>{DAMAGE})"
    rf"(?: ?\(?{TIMES} ?(?P<times>\d+)\)?)?(?P<rest>.*)"
)
_AMMUNITION = re.compile(rf"\b{COUNT} (?:{PLUS} )?(?:{WORD} )?(?:arrow|stone)s\b[^,]*")
_SPARES = re.compile(rf"\b({COUNT}) ((?:{PLUS} )?(?:{WORD} )?(?:(?:{CARRIED_WEAPON})s|knives))\b")


class _Listed(NamedTuple):
    """One entry under `Damage:`, with the words beside it that may name its attack."""

    damage: Damage | None
    words: str


def read_routines(
    attacks: str, damage: str, ignored: list[str], labelled: bool = False
) -> list[Routine]:
    """`or` parts routines. What cannot be placed is added to `ignored`."""
    if _VARYING.search(attacks):
        raise varying_attacks(attacks)
    attacks = _ITEMIZED.sub(r"\1, \2", attacks)
    ignored += _ASIDES.findall(attacks)
    attacks = _ASIDES.sub("", _TWO_NAMES.sub(r"\1-", attacks) if labelled else attacks)
    # Under `Damage:`, spaced dice after a plus are those of a rider.
    damage = re.sub(r" \+ (?=\d*d\d)", " plus ", damage)
    routines = [
        entries
        for text in _split(_BREATH_FOR_BITE.sub(r"\2\1", attacks), _OR)
        if (entries := _entries(text, bool(damage), ignored))
    ]
    columns = [
        listed
        for text in _split(_BREATH_FOR_BITE.sub(r"\2\1", damage), _OR)
        if (listed := [each for part in _split(text, _NEXT_DAMAGE) for each in _listed(part)])
    ]
    if columns and not routines:
        columns = [column for column in columns if any(each.damage for each in column)]
        routines = [[Entry(count=len(column))] for column in columns]
    _share_out(routines, columns, ignored)
    if labelled:
        _share_between_choices(routines)
    return [_routine(entries) for entries in routines]


def without_spares(gear: str, is_character: bool, ignored: list[str]) -> str:
    """In a list of gear, `20 arrows` and `3 daggers` are what is carried, not attacks a round."""
    if is_character or re.search("bow|sling", gear):
        ignored += _AMMUNITION.findall(gear)
        gear = _AMMUNITION.sub("", gear)
    if is_character:
        ignored += [count for count, _ in _SPARES.findall(gear)]
        gear = _SPARES.sub(lambda found: singular(found[2]), gear)
    return gear


def _split(text: str, separator: str) -> list[str]:
    """Split, but not inside round brackets."""
    cuts = [found for found in re.finditer(rf"{BRACKET}|({separator})", text) if found[1]]
    starts = [0, *(cut.end() for cut in cuts)]
    ends = [*(cut.start() for cut in cuts), len(text)]
    return [text[start:end].strip(" .:[]") for start, end in zip(starts, ends, strict=True)]


def _entries(text: str, damage_elsewhere: bool, ignored: list[str]) -> list[Entry]:
    entries: list[Entry] = []
    for place, part in enumerate(_split(text, f"{_AND}|{_COUNTED_PLUS}")):
        if part in _NOTHING:
            continue
        entry = read_entry(part, damage_elsewhere)
        if not (entry.sure or (entry.name and (place == 0 or damage_elsewhere))):
            ignored.append(part)
            continue
        ignored += entry.unread
        if entries and _completes(entry, last := entries[-1]):
            last.damages, last.shared = entry.damages, entry.shared
            last.count = last.count or entry.count
        else:
            entries.append(entry)
    return _without_totals(entries, ignored)


def _completes(entry: Entry, last: Entry) -> bool:
    """In `bite, 1d8` and `claws, 2 × 1d6`, the numbers belong to the name before them."""
    is_bare_name = last.name and not last.damages
    is_bare_damage = entry.damages and not entry.name
    return bool(is_bare_name and is_bare_damage) and not (entry.count and last.count)


def _without_totals(entries: list[Entry], ignored: list[str]) -> list[Entry]:
    """In `2 attacks, claw, bite`, the number counts the attacks beside it and adds none."""
    attacks = [entry for entry in entries if entry.name or entry.damages]
    if not any(each.is_blow for each in attacks):
        return entries
    counted = [each for each in attacks if "missile" not in implied_traits(each.name)] or attacks
    sizes = sum(each.count or 1 for each in counted), sum(len(each.damages) for each in counted)
    # Carried weapons may be alternatives, and then the number belongs to none of them.
    are_choices = len(counted) > 1 and all(is_carried(each.name) for each in counted)
    for total in (entry.count for entry in entries if entry not in attacks):
        if len(counted) == 1 and counted[0].count is None:
            counted[0].count = total
        elif total not in sizes or are_choices:
            ignored.append(f"{total} attacks")
    return attacks


def _listed(text: str) -> list[_Listed]:
    parts = _LISTED_DAMAGE.match(text)
    if not parts or "weapon" in parts["before"]:
        return [_Listed(None, text)] if text else []
    count = int(parts["count"] or parts["times"] or 1)
    limits.ATTACKS.check(count, "Give it fewer.")
    words = FILLER.sub("", parts["before"] + parts["rest"])
    return [_Listed(read_damage(parts["damage"]), words)] * count


def _share_out(
    routines: list[list[Entry]], columns: list[list[_Listed]], ignored: list[str]
) -> None:
    """Give each attack its entry from the list of damage: by name, or else by position."""
    entries = [entry for routine in routines for entry in routine]
    listed = [each for column in columns for each in column]
    names = {form for entry in entries for word in entry.name.split() for form in singulars(word)}
    for each in listed:
        words = FILLER.sub("", each.words).split()
        ignored.append(" ".join(word for word in words if not _names(word.strip("():"), names)))
    if _share_by_name(entries, listed, ignored):
        return
    if len(columns) == 1 < len(routines):
        if len(listed) == 1:
            columns = columns * len(routines)
        elif len(listed) == len(entries):
            routines = [entries]
    for routine, column in zip(routines, columns, strict=False):
        _share_by_position(routine, [each.damage for each in column])
    ignored += [
        f"or {each.damage}" for extra in columns[len(routines) :] for each in extra if each.damage
    ]


def _share_between_choices(routines: list[list[Entry]]) -> None:
    """In a book's `fist or weapon (2d8)`, the damage is that of either."""
    for (first, *more), (second, *others) in pairwise(routines):
        is_bare = not ((first.count or 1) > 1 or first.damages or first.plus or second.count)
        is_paired = not more and (first.count or not others)
        if is_bare and is_paired and first.is_blow:
            first.damages = second.damages


def _names(words: str, names: set[str]) -> bool:
    return any(form in names for word in re.findall(WORD, words) for form in singulars(word))


def _share_by_name(entries: list[Entry], listed: list[_Listed], ignored: list[str]) -> bool:
    """`2 claws, 1 bite` with `1d6 bite, 1d4 claw`, if every attack is named so."""
    rolled = [each for each in listed if each.damage]
    found = []
    for entry in entries:
        names = {form for word in entry.name.split() for form in singulars(word)}
        match = next((each for each in rolled if _names(each.words.split("+")[0], names)), None)
        if match is None:
            return False
        found.append(match)
    for entry, match in zip(entries, found, strict=True):
        entry.damages = entry.damages or [match.damage]
    ignored += [str(each.damage) for each in rolled if each not in found]
    return True


def _share_by_position(entries: list[Entry], damages: list[Damage | None]) -> None:
    if not any(damages):
        return
    counts = [entry.count or 1 for entry in entries]
    if len(entries) == 1 and entries[0].count is None:
        counts = [len(damages)]  # `claws (1d4/1d4)`
    while len(damages) > sum(counts) and damages[-1] is None:
        damages = damages[:-1]  # `1d4/1d4/1d4, all plus paralysis`
    if len(damages) == 1:  # It is for them all, but not for the gaze in `1 bite + 1 gaze`.
        damages += [damages[0] if each.is_blow else None for each in entries[1:]]
    if len(damages) == len(entries):
        damages = [each for each, count in zip(damages, counts, strict=True) for _ in range(count)]
    elif len(damages) != sum(counts):
        raise Unreadable(
            f"I can't match {len(damages)} damage rolls to {sum(counts)} attacks. "
            "Put each beside its attack, as in 2 × claw (1d4), bite (1d8)."
        )
    shares = iter(damages)
    for entry, count in zip(entries, counts, strict=True):
        share = [next(shares) for _ in range(count)]
        if not entry.damages:
            entry.count, entry.damages = count, share


def _routine(entries: list[Entry]) -> Routine:
    *earlier, last = entries
    if (len(last.damages) > 1 or last.shared) and not any(entry.damages for entry in earlier):
        shared, last.damages = last.damages, []  # `claw/claw/bite (1d4/1d4/1d8)`
        _share_by_position([last] if 1 < len(shared) == last.count else entries, shared)
    weapons: list[Weapon] = []
    for entry in entries:
        if len(entry.damages) <= 1:
            weapons.append(entry.weapon(next(iter(entry.damages), None), entry.count or 1))
        elif entry.count in (None, len(entry.damages)):
            weapons += [entry.weapon(damage, 1) for damage in entry.damages]
        else:
            raise Unreadable(f"Give {quoted(entry.name)} one damage roll, or one for each attack.")
    return joined(weapons)


def joined(weapons: list[Weapon]) -> Routine:
    """`claw, claw` as `2 × claw`."""
    runs = groupby(weapons, lambda weapon: replace(weapon, name=singular(weapon.name), count=1))
    routine = []
    for one, (first, *more) in runs:
        count = first.count + sum(each.count for each in more)
        routine.append(replace(one, count=count) if more else first)
    return tuple(routine)
