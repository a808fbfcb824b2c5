"""Giving each attack its entry from a separate list of damage: by name, or else by position."""

import re
from itertools import product

from bot.errors import Unreadable
from bot.notation.effects import read_riders
from bot.notation.reader.attacks import Entry, parted
from bot.notation.reader.words import CARRIED, MAKE, is_carried, pattern
from bot.notation.stats import D6, NO_DAMAGE
from bot.notation.text import singulars

Entries = list[Entry]
_WEAPON = pattern(rf"(?P<name>{MAKE}{CARRIED})(?: (?P<plus>[-+]\d))?")


def paired(routines: list[Entries], listed: Entries) -> tuple[list[Entries], list[str]]:
    """The routines with their damage, and the entries of the list that say more than that."""
    attacks = [each for routine in routines for each in routine]
    if not (used := _by_name(attacks, listed)):
        columns = parted(listed)
        if len(columns) > max(len(routines), 1):
            columns = [column for column in columns if not column[0].is_weapon] or columns[:1]
        if len(routines) < len(columns) and not any(each.name for each in attacks):
            rolled = [column for column in columns[len(routines) :] if _rolled(column)]
            routines = [*routines, *([Entry()] for _ in rolled)]
            columns = columns[: len(routines) - len(rolled)] + rolled
        pairs = list(zip(routines, columns, strict=False))
        if len(columns) == 1 < len(routines) and len(_rolled(listed)) == 1:
            pairs = [(routine, columns[0]) for routine in routines]
        elif len(columns) == 1 < len(routines) and _fit(attacks, columns[0]):
            pairs = [(attacks, columns[0])]
        used = [each for routine, column in pairs for each in by_position(routine, column)]

    for each in listed:
        # `all plus paralysis` is said of every attack, and `1d6, poison` of the only one.
        is_everyones = each.text.lower().startswith("all ") or len(attacks) == 1
        if is_everyones and not each.damages and read_riders([each.text])[0]:
            for attack in attacks:
                if each.text not in attack.remarks:
                    attack.remarks.append(each.text)
            used.append(each)
    # In `bite + gaze` with `1d10 + petrification`, nothing says whose the effect is.
    if is_unclear := any(each.is_power and each.joiner == "+" for each in attacks):
        for attack in attacks:
            attack.remarks = [each for each in attack.remarks if each in attack.text]
    names = _forms(" ".join(each.name for each in attacks))

    def says_more(entry: Entry) -> bool:
        is_named = entry.is_weapon or all(_forms(word) & names for word in entry.name.split())
        is_lost = entry.damages and entry not in used
        is_played = entry in used and not (is_unclear or read_riders(_said(entry))[1])
        if is_played and entry.joiner != "+":
            return bool(entry.damages) and not is_named
        return bool(entry.remarks or is_lost or entry.joiner == "+" or not is_named)

    return routines, [each.text for each in listed if says_more(each)]


def by_position(attacks: Entries, column: Entries) -> Entries:
    """The entries of the column that were used. One with no dice, such as `poison`, does none."""
    weapon = next((each for each in column if each.is_weapon), None)
    if not _rolled(column):
        for each in attacks:
            if weapon:
                each.by_weapon = weapon.by_weapon
            elif not (each.damages or each.is_power or is_carried(each.name)):
                each.damages = [NO_DAMAGE]
        return []
    if not (pairs := _fit(attacks, column)):
        raise Unreadable(
            f"I can't match {len(_rolled(column))} damage rolls to "
            f"{sum(each.count or 1 for each in attacks)} attacks. "
            "Put each beside its attack, as in 2 × claw (1d4), bite (1d8)."
        )
    used = []
    for attack, shares in pairs:
        if not attack.damages and (shares[0].damages or not attack.is_power):
            usual = [(each.by_weapon or D6) if each.is_weapon else NO_DAMAGE for each in shares]
            attack.damages = [
                (*each.damages, other)[0] for each, other in zip(shares, usual, strict=True)
            ]
            attack.count = len(shares) if len(shares) > 1 else attack.count
            attack.remarks += [text for each in shares for text in _riders_of(each)]
            if not attack.name and len(shares) == 1:
                _name_after(attack, shares[0])
            used += shares
    return used


def _name_after(attack: Entry, listed: Entry) -> None:
    """`#AT 1, Dmg 1d3 (dart)` is a dart."""
    if len(listed.remarks) == 1 and (weapon := _WEAPON.fullmatch(listed.remarks[0])):
        attack.name, attack.plus = weapon["name"], int(weapon["plus"] or 0)
        listed.remarks = []


def _fit(attacks: Entries, column: Entries) -> list[tuple[Entry, Entries]]:
    """Each attack with its share: one for each blow, one for each kind, or one for them all."""
    whole = [each for each in column for _ in range(each.count or 1)]
    own = [each for each in whole if each.joiner != "+"]
    blows = [each for each in attacks if not each.is_power] or attacks
    tries = (blows, _rolled(own)), (attacks, own), (attacks, whole), (attacks, _rolled(whole))
    for way, (takers, shares) in product(range(3), tries):
        counts = [
            (each.count or 1, 1, each.count or (2 if each.is_plural else 1))[way] for each in takers
        ]
        if len(takers) == 1 and takers[0].count is None:
            counts = [len(shares)]  # `claws` with `1d4/1d4`
        if shares and sum(counts) == len(shares):
            left = iter(shares)
            return [
                (each, [next(left) for _ in range(n)])
                for each, n in zip(takers, counts, strict=True)
            ]
    if len(rolled := _rolled(own)) != 1:
        return []
    # In `bite + spray` with `2d4 + special`, the dice are only the bite's.
    has_rider = any(each.startswith("+") for each in rolled[0].remarks)
    return [(each, [Entry()] if has_rider and each.joiner == "+" else rolled) for each in blows]


def _by_name(attacks: Entries, listed: Entries) -> Entries:
    """`2 claws, 1 bite` with `1d6 bite, 1d4 claw`, if every blow is named so."""
    taken: list[int] = []
    pairs = []
    for attack in attacks:
        places = [place for place, each in enumerate(listed) if _names(each, attack)]
        if places:
            place = next((each for each in places if each not in taken), places[0])
            source, before = listed[place], listed[place - 1]
            # In `1d2 talon or beak` and `1d6 + poison sting`, the dice come with the entry before.
            is_anothers = attack.is_weapon and any(_names(before, each) for each in attacks)
            is_run_on = source.joiner == "or" or (source.joiner == "+" and not before.name)
            is_bare = is_run_on and not (source.damages or attack.is_power)
            pairs.append((attack, before if is_bare and not is_anothers else source))
            taken.append(place)
        elif not attack.is_power:
            return []
    if not _rolled([source for _, source in pairs]):
        return []
    for attack, source in pairs:
        attack.damages, attack.by_weapon = attack.damages or source.damages[:1], source.by_weapon
        attack.count = attack.count or source.count
        attack.remarks += _riders_of(source)
    return [source for _, source in pairs]


def _names(listed: Entry, attack: Entry) -> bool:
    """Does an entry of the list name this attack, as `1d4 claw` or `1d4 (claws)` does?"""
    words = [listed.name, *(each for each in listed.remarks if each.isalpha())]
    return bool(_forms(" ".join(words)) & _forms(attack.name))


def _forms(words: str) -> set[str]:
    return {form for word in re.findall(r"[^\W\d]+", words.lower()) for form in singulars(word)}


def _said(listed: Entry) -> list[str]:
    return listed.remarks if listed.damages else [listed.text]


def _riders_of(listed: Entry) -> list[str]:
    return [each for each in _said(listed) if not read_riders([each])[1]]


def _rolled(entries: Entries) -> Entries:
    return [each for each in entries if each.damages]
