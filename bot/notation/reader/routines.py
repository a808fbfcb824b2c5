"""A block's attacks and damage, into routines of weapons."""

import re
from dataclasses import dataclass, field
from itertools import chain, groupby, pairwise

from msgspec.structs import replace

from bot import limits
from bot.errors import Unreadable, quoted
from bot.notation.effects import is_power, read_power, read_riders
from bot.notation.items import implied_traits
from bot.notation.reader.attacks import Entry, parted, read_entries, refuse_varying
from bot.notation.reader.damage import DICE
from bot.notation.reader.guesses import OF_ATTACKS, OF_DAMAGE, reworded
from bot.notation.reader.pairing import Entries, by_position, paired
from bot.notation.reader.words import (
    BRACKET,
    CARRIED,
    KNOWN_WEAPON,
    MAKE,
    PLUS,
    is_carried,
    pattern,
    singular,
)
from bot.notation.stats import BLOW, D6, DAMAGE_TYPES, NO_DAMAGE, Damage, Power, Routine, Weapon

# Three attacks in two rounds, or another number with some weapon or in some mood.
_RATE = pattern(
    r"(?:(?P<many>\d) ?/ ?(?P<rounds>\d)(?: rounds?)?(?=$|[,;]| [a-z(])"
    r"|(?P<usual>\d) ?\((?:or )?\d\S* (?:with|w/|if|when|using|vs|against|in)[^()]*\))"
)
_TIMES_FIRST, _NUMBER_LAST = pattern(r"\d+ ?[×x]"), pattern(r"\((\d+)\)")
_TWO_SIZES = pattern(
    rf"(?<![\w/])(?<![×&+] )(?<!and )"
    rf"(?P<usual>(?P<name>{CARRIED})(?: {PLUS})?:?(?: dmg| damage)? ?\(?{DICE})"
    rf" ?/ ?(?P<other>{DICE})(?![\d/])"
)
_FOR_LARGE = pattern(rf"(?<=\d)/({DICE})")
_EITHER = pattern(r"\beither ")  # Nothing says which attacks go with both choices.
_SPENT = pattern("dart|javelin|arrow|stone|rock|knives|throw")
_TOTAL = pattern(r"(?:attack|atk|att)s?")
_OR_DIE = pattern(r"(?<=poison) \(save (?:vs\.? poison )?or die\)")  # As any poison is played.
_MAGIC = pattern(r"(?:magic(?:al)? )+")
_FAMILIAR = pattern(MAKE + KNOWN_WEAPON)
# These remarks qualify a blow or add to it. Any other is an effect in place of its damage.
_NO_EFFECT = pattern(r"^(?:\+|plus\b)|\d+'|\b(?:near|far|close|range|reach|ft)\b|to hit|:$")


@dataclass
class Routines:
    """Reads the lists of one stat block, and gathers what they say besides."""

    is_character: bool
    has_bonuses: bool  # In a block that gives a level for hit dice, `axe +2` is a bonus to hit.
    notes: list[tuple[str, str]] = field(default_factory=list)  # Each with the attack it is about.
    spares: list[tuple[str, str]] = field(default_factory=list)  # Notes of what is only carried.
    bonus: int | None = None
    powers: list[Power] = field(default_factory=list)

    def read(self, attacks: str, damage: str, labelled: bool) -> list[Routine]:
        """A list that is `labelled` is a book's, and may hold things that are no attacks."""
        attacks = self._without_rate(attacks, damage)
        if _EITHER.search(attacks):
            self.notes.append(("", attacks))
            attacks = _EITHER.sub("", attacks)
        attacks = reworded(attacks, OF_ATTACKS)
        if self.is_character and attacks == "1" and (large := _FOR_LARGE.search(damage)):
            self.spares.append(("", f"damage {large[1]} against the large"))
            damage = damage.replace(large[0], "", 1)
        listed = read_entries(reworded(damage, OF_DAMAGE), is_damage=True)
        has_choices = any(one.joiner == "or" and (one.damages or one.is_power) for one in listed)
        refuse_varying(attacks, bool(listed) and labelled, has_choices)
        if self.is_character:
            attacks = _TWO_SIZES.sub(self._usual_size, attacks)
        entries = read_entries(attacks)
        if is_gear := self.is_character and not labelled:
            for each in entries:
                self._take_stock(each)
        for each in entries + listed:
            limits.ATTACKS.check(each.count or 1, "Give it fewer.")
        rolls = sum(len(each.damages) for each in entries + listed)
        routines = parted(self._without_totals(_run_together(entries, labelled, rolls)))
        if listed:
            routines, unused = paired(routines, listed)
            self.notes += [("", words) for words in unused]
        routines = [kept for one in routines if (kept := [e for e in one if not self._is_power(e)])]
        for routine in routines:
            _share_trailing(routine)
        if labelled:
            _share_between_choices(routines)
            routines = self._blows(routines, has_dice=rolls > 0)
        armed = [
            [weapon for each in routine for weapon in self._weapons(each, labelled)]
            for routine in routines
        ]
        return [joined(_without_spares(each) if is_gear else each) for each in armed]

    def _without_rate(self, attacks: str, damage: str) -> str:
        """`3/2` is one attack, unless the damage lists five."""
        if not (rate := _RATE.match(attacks)):
            return attacks
        if rate["rounds"] == "1" and attacks[rate.end() :].startswith(" ("):
            return rate["many"] + attacks[rate.end() :]  # Hyperborea's `3/1 (claw/claw/bite)`
        if rate["many"] and int(rate["many"]) + int(rate["rounds"]) == damage.count("/") + 1:
            return attacks
        self.notes.append(("", f"{rate[0]} attacks"))
        return (rate["usual"] or "1") + attacks[rate.end() :]

    def _usual_size(self, weapon: re.Match[str]) -> str:
        """On a sheet, `sword 1d8/1d12` is one blow, with other dice for large foes or two hands."""
        self.spares.append((weapon["name"], f"or {weapon['other']}"))
        return weapon["usual"]

    def _take_stock(self, entry: Entry) -> None:
        """On a sheet, `3 daggers`, `dagger x3` and `dagger (3)` are what is carried."""
        is_attacks = _TIMES_FIRST.match(entry.text) and not (entry.is_plural and entry.count != 1)
        if is_attacks or not is_carried(entry.name):
            return
        if entry.count is None and (number := _NUMBER_LAST.search(entry.text)):
            entry.count, entry.damages = int(number[1]), [d for d in entry.damages if d.pools]
        if entry.count and entry.count > 1:
            # Nobody throws a sword away, so a second one may be meant as a second attack.
            is_spent = "thrown" in implied_traits(entry.name) or _SPENT.search(entry.name)
            stock = f"{entry.name} {entry.plus:+d}" if entry.plus else entry.name
            (self.spares if is_spent else self.notes).append((stock, str(entry.count)))
            entry.name, entry.count = singular(entry.name), None

    def _is_power(self, entry: Entry) -> bool:
        """A breath, gaze or song is taken for a power if it says what it does."""
        bracket = re.search(BRACKET, entry.text)
        phrases = (
            bracket[0][1:-1].split(",") if bracket else [*map(str, entry.damages), *entry.remarks]
        )
        if not (entry.name and is_power(entry.name, phrases)):
            return False
        limits.NAME.check(len(entry.name), f"Shorten {quoted(entry.name)}.")
        power, unread = read_power(entry.name.lower(), phrases)
        if power:
            self.powers.append(power)
            self.notes += [(power.name, each) for each in unread]
        return bool(power)

    def _without_totals(self, entries: Entries) -> Entries:
        """In `2 attacks, claw, bite`, the number counts the attacks beside it and adds none."""
        self._keep([each for each in entries if not (each.count or each.name or each.damages)])
        attacks = [each for each in entries if each.name or each.damages]
        if all(each.is_power for each in attacks):
            return [each for each in entries if each.count or each.name or each.damages]
        first = parted(attacks)[0]
        counted = [each for each in first if "missile" not in implied_traits(each.name)] or first
        blows = [each for each in counted if not each.is_power]
        uncounted = [
            each for each in blows if not each.count and (each.is_plural or [each] == blows)
        ]
        # Carried weapons may be alternatives, and then the number belongs to none of them.
        are_choices = len(blows) > 1 and all(is_carried(each.name) for each in blows)
        for total in (each for each in entries if each.count and not (each.name or each.damages)):
            listed = max(sum(each.count or 1 for each in counted), len(counted[-1].damages))
            short = (total.count or 0) - listed
            if short > 0 and len(uncounted) == 1:
                uncounted[0].count = 1 + short
            elif are_choices or total.joiner == "or" or short not in (0, len(blows) - len(counted)):
                self.notes.append(("", f"{total.count} attacks"))
            if total.plus:
                self.notes.append(("", total.text))
            self.notes += [("", remark) for remark in total.remarks]
        return attacks

    def _blows(self, routines: list[Entries], has_dice: bool) -> list[Entries]:
        """What strikes no blow becomes a note, bar a breath that is a choice of its own."""

        def is_blow(entry: Entry, is_first: bool) -> bool:
            if entry.damages or entry.is_power:
                return bool(entry.damages) and entry.name.lower() != "none"
            if entry.is_known or not entry.name:
                return True
            if has_dice:
                return bool(entry.count and entry.remarks)
            return bool(entry.count or is_first or not entry.is_plural)

        kept = [[each for each in one if is_blow(each, each is one[0])] for one in routines]
        choices = [one for one in routines if [each.text.lower() for each in one] == ["breath"]]
        kept = [*filter(None, kept), *choices] if any(kept) else []
        blows = set(chain(*kept))
        self._keep([each for each in chain(*routines) if each not in blows])
        return kept

    def _weapons(self, entry: Entry, labelled: bool) -> list[Weapon]:
        name, traits, plus, to_hit = entry.name, set(entry.traits), entry.plus, entry.to_hit
        if magic := _MAGIC.match(name):
            name, traits = name[magic.end() :], traits | {"magic"}
        # A character's `Sting` is a sword with a name, and keeps its capital.
        is_common = _FAMILIAR.fullmatch(name) and (is_carried(name) or not self.is_character)
        if labelled or is_common or name.isupper():
            name = name.lower()
        name = (singular(name) if (entry.count or 1) > 1 else name) or BLOW.name
        limits.NAME.check(len(name), f"Shorten {quoted(name)}.")
        is_bonus = to_hit is None and (self.has_bonuses or (labelled and not is_carried(name)))
        is_cursed = -10 < plus < 0 and (is_carried(name) or not labelled)
        if plus and (is_bonus or not (0 < plus < 10 or is_cursed)):
            to_hit, plus = plus, 0
        if labelled and self.bonus is None:
            self.bonus = to_hit
        if to_hit not in (None, self.bonus):
            self.notes.append((name, f"{to_hit:+d} to hit"))
        traits |= {each.lower() for each in entry.remarks if each.lower() in DAMAGE_TYPES}
        entry.remarks = [each for each in entry.remarks if each.lower() not in DAMAGE_TYPES]
        riders, unread = read_riders([_OR_DIE.sub("", each) for each in entry.remarks])
        self.notes += [(name, remark) for remark in unread]
        # Printed with riders and no dice, it would read back as doing no damage.
        usual = _unstated(entry) or (D6 if riders else None)
        damages: list[Damage | None] = [*entry.damages] or [usual]
        if len(damages) > 1 and entry.count not in (None, len(damages)):
            raise Unreadable(f"Give {quoted(name)} one damage roll, or one for each attack.")
        count = (entry.count or 1) if len(damages) == 1 else 1
        marks = tuple(sorted(traits.union(implied_traits(name))))
        return [Weapon(name, each, count, plus, marks, riders) for each in damages]

    def _keep(self, entries: Entries) -> None:
        self.notes += [("", each.text) for each in entries]


def _without_spares(weapons: list[Weapon]) -> list[Weapon]:
    """In `dagger, 2 daggers` the second is no second attack."""
    return weapons[:1] + [
        each for last, each in pairwise(weapons) if not (is_carried(each.name) and each == last)
    ]


def _unstated(entry: Entry) -> Damage | None:
    """The damage of an attack that has no dice. None is the usual die."""
    is_effect = entry.name and not all(map(_NO_EFFECT.search, entry.remarks))
    return entry.by_weapon or (NO_DAMAGE if is_effect and not is_carried(entry.name) else None)


def joined(weapons: list[Weapon]) -> Routine:
    """`claw, claw` as `2 × claw`."""
    runs = groupby(weapons, lambda weapon: replace(weapon, name=singular(weapon.name), count=1))
    routine = []
    for one, (first, *more) in runs:
        count = first.count + sum(each.count for each in more)
        routine.append(replace(one, count=count) if more else first)
    return tuple(routine)


def _run_together(entries: Entries, labelled: bool, rolls: int) -> Entries:
    """Fold each entry that only goes on from the last into it, as in `bite, 1d8` or `1d4/1d4`."""
    attacks: Entries = []
    for entry in entries:
        last = attacks[-1] if attacks else Entry()
        entry.name = "" if _TOTAL.fullmatch(entry.name) else entry.name
        is_first = len(attacks) == 1 or last.joiner == "or"
        if _is_damage_of(entry, last):
            last.damages, last.shared = last.damages + entry.damages, entry.shared
            last.count, last.remarks = last.count or entry.count, last.remarks + entry.remarks
        elif labelled and is_first and _is_second_name(entry, last, rolls < len(entries)):
            entry.name = f"{last.name}-{entry.name}"
            entry.count, entry.joiner = last.count, last.joiner
            attacks[-1] = entry
        else:
            attacks.append(entry)
    return attacks


def _is_damage_of(entry: Entry, last: Entry) -> bool:
    if entry.name or entry.joiner == "or" or (entry.count and last.count) or not entry.damages:
        return False
    return entry.joiner == "/" if last.damages else bool(last.name)


def _is_second_name(entry: Entry, last: Entry, lacks_dice: bool) -> bool:
    """In a book, `1 tusk/bite` and `touch and constrict (2d8)` are one attack with two names."""
    if not (last.name and last.is_bare) or last.is_plural:
        return False
    if entry.count or entry.is_power or entry.name.lower() in ("", last.name.lower()):
        return False
    if not entry.damages:
        return entry.joiner == "/" and bool(last.count) and lacks_dice
    has_one_roll = len(entry.damages) == 1 and "(" in entry.text and not entry.shared
    return has_one_roll and entry.joiner in ("/", "and")


def _share_trailing(routine: Entries) -> None:
    """`claw/claw/bite 1d4/1d4/1d8`, or `claw/bite 1d6 each`."""
    *earlier, last = routine
    is_shared = last.count != len(last.damages) if len(last.damages) > 1 else last.shared
    if earlier and is_shared and last.damages and not any(each.damages for each in earlier):
        column, last.damages = [Entry(damages=[each]) for each in last.damages], []
        by_position(routine, column)


def _share_between_choices(routines: list[Entries]) -> None:
    """In a book's `fist or weapon (2d8)`, the damage is that of either."""
    for (first, *more), (second, *others) in reversed(list(pairwise(routines))):
        is_alone = first.is_bare and not (more or first.plus or first.is_power)
        if is_alone and not second.count and (first.count or not others):
            first.damages = second.damages
