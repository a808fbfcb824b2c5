"""A block's attacks, into routines of weapons and into powers."""

import re
from dataclasses import dataclass, field
from itertools import groupby

from msgspec.structs import replace

from bot import limits
from bot.errors import Unreadable, quoted
from bot.notation.effects import is_power, read_power, read_riders
from bot.notation.items import implied_traits, material_in, weapon_in
from bot.notation.reader import pairing
from bot.notation.reader.attacks import Entry, read_list
from bot.notation.reader.dialects import Dialect
from bot.notation.reader.hints import specials_in
from bot.notation.reader.remainder import Remainder
from bot.notation.reader.words import (
    CARRIED,
    KNOWN_WEAPON,
    MAKE,
    WORD,
    is_carried,
    pattern,
    singular,
)
from bot.notation.stats import BLOW, D6, NO_DAMAGE, Damage, Effect, Power, Routine, Weapon

_MAGIC = pattern(r"(?:magic(?:al)? )+(?=\w)")
_COMMON = pattern(MAKE + KNOWN_WEAPON)
_DESCRIBED = pattern(rf"{WORD} {CARRIED}")
_JOINING = pattern(r"^(?:\+|plus |and )\s*")
_CHOICE_IN_BRACKETS = pattern(r"\[[^][]*?\) or [^][]*+\]")
# From book to book, these words alone mean different things.
_VAGUE = pattern(r"poison|(?:energy|level) drain")


@dataclass
class Arms:
    """Reads the attacks of one block."""

    remainder: Remainder
    is_character: bool
    dialect: Dialect = field(default_factory=Dialect)
    strength: int = 0  # This is the modifier that the rules will add to melee damage.
    explained: set[str] = field(default_factory=set)  # The block has its own words for these.
    powers: list[Power] = field(default_factory=list)
    bonus: int | None = None  # To hit.

    def read(self, loose: list[Entry], attacks: str, damage: str) -> list[Routine]:
        """Reads the attacks among the line's items, and those of an attack and a damage field."""
        listed = read_list(attacks, bool(damage)) if attacks else []
        if self.is_character:
            loose = list(map(self._without_spares, loose))
        carried: list[Entry] = []
        if any(each.name and not pairing.is_no_blow(each) for each in listed):
            carried, loose = loose, []
        entries, unused = pairing.counted(pairing.with_shared_damage(listed + loose))
        if damage:
            rolls = pairing.read_rolls(damage)
            if not any(each.name or each.count is not None for each in entries):
                entries += [
                    Entry(damage, each.joiner, True, count=1) for each in rolls if each.damages
                ]
            entries, left = pairing.paired(entries, rolls)
            unused += left
        for words in unused:
            self.remainder.leave(words)
        entries = list(map(_without_effect_for_name, entries))
        has_dice = any(each.damages for each in entries)
        blows = [each for each in entries if self._is_blow(each, has_dice)]
        choices = pairing.routines_of(blows)
        if _is_choice_unclear(attacks, choices):
            self.remainder.doubt(attacks, "is played as all before the “or”, or all after it.")
        routines = [self._routine(each) for each in choices]
        return routines + self._others(carried, routines)

    def _others(self, entries: list[Entry], routines: list[Routine]) -> list[Routine]:
        """Beside an attack field, a weapon that is listed elsewhere is one more choice."""
        names = {_squeezed(weapon.name) for routine in routines for weapon in routine}
        kinds = {weapon.row for routine in routines for weapon in routine}
        others = []
        for entry in entries:
            is_repeat = _squeezed(entry.name) in names
            if is_repeat and not (entry.damages or entry.remarks):
                continue
            if self._is_power(entry):
                continue
            if self.is_character and is_carried(entry.name) and weapon_in(entry.name) not in kinds:
                others.append(self._routine([entry]))
            else:
                self.remainder.leave(entry.text)
        return others

    def _without_spares(self, entry: Entry) -> Entry:
        """On a sheet, `3 daggers` and `dagger x3` are what is carried, and not three attacks."""
        has_two_sizes = len(entry.damages) == 2 and entry.damages[1].pools
        if has_two_sizes and not entry.count and is_carried(entry.name):
            # The second of `sword 1d8/1d12` is for large foes, or for two hands.
            self.remainder.keep(f"{entry.name}: or {entry.damages.pop()}")
        if (entry.count or 1) == 1 or not entry.name:
            return entry
        if entry.times and not (entry.is_plural and is_carried(entry.name)):
            if entry.times != "×" or not (entry.is_known or entry.phrases):
                self.remainder.doubt(entry.text, f"is played as {entry.count} attacks a round.")
        elif is_carried(entry.name):
            plus = entry.plus or entry.magic
            stock = f"{entry.name} {plus:+d}" if plus else entry.name
            self.remainder.keep(f"{stock}: {entry.count}")
            if not {"thrown", "missile"} & {*implied_traits(entry.name)}:
                self.remainder.doubt(
                    entry.text, "is played as one attack, with the rest as spares."
                )
            entry.name, entry.count, entry.times = singular(entry.name), None, ""
        return entry

    def _is_blow(self, entry: Entry, has_dice: bool) -> bool:
        """Does it take an attack roll? What does not is taken as a power, or left unread."""
        is_none = entry.count == 0 or (entry.is_listed and entry.name.lower() in ("none", "nil"))
        if is_none or self._is_power(entry):
            return False
        is_hug = entry.is_listed and entry.name.lower().endswith("hug")
        is_told = entry.times != "×" and "breathes" in entry.name.lower().split()
        if is_hug or is_told or ((entry.remarks or entry.damages) and is_power(entry.name, [])):
            self.remainder.leave(entry.text)
            return False
        is_vague = entry.is_listed and entry.name and has_dice and not entry.is_known
        if not entry.damages and (pairing.is_no_blow(entry) or (is_vague and not entry.remarks)):
            self.remainder.leave(entry.text)
            return False
        is_bare = not (entry.damages or entry.remarks or is_carried(entry.name))
        if is_bare and has_dice and entry.is_listed:
            self.remainder.doubt(entry.text, "has no damage of its own, and does 1d6.")
        return True

    def _is_power(self, entry: Entry) -> bool:
        """Takes a breath, a gaze or a song for a power, if it says what it does."""
        phrases = entry.phrases or [*map(str, entry.damages), *entry.traits, *entry.remarks]
        if not (entry.name and is_power(entry.name, phrases)):
            return False
        limits.NAME.check(len(entry.name), f"Shorten {quoted(entry.name)}.")
        power, unread = read_power(entry.name.lower(), phrases)
        if power:
            self.powers.append(power)
            for words in unread + (
                entry.remarks[-1:] if entry.phrases and entry.text[-1] != ")" else []
            ):
                self.remainder.leave(words, power.name)
            if any(specials_in(each) & self.explained for each in phrases):
                self.remainder.doubt(
                    entry.text, "is played by the usual rule, not the block's own."
                )
        return bool(power)

    def _routine(self, entries: list[Entry]) -> Routine:
        weapons = [weapon for entry in entries for weapon in self._weapons(entry)]
        if self.is_character and len(entries) > 1 and entries[1].is_listed and entries[1].joiner:
            self.remainder.doubt(entries[1].text, "is a choice: a character uses one weapon.")
        if self.is_character and not entries[0].is_listed:
            weapons = list(dict.fromkeys(weapons))  # `dagger, dagger` is no second attack.
        return joined(weapons)

    def _weapons(self, entry: Entry) -> list[Weapon]:
        name, traits = self._name(entry), set(entry.traits)
        if _MAGIC.match(entry.name) or _MAGIC.match(entry.kind):
            traits.add("magic")
        if material_in(entry.kind):
            traits.add("silver")
        row = weapon_in(entry.kind) if entry.kind else None
        marks = tuple(sorted(traits.union(implied_traits(entry.kind or name))))
        plus, riders = self._plus(entry, name), self._riders(entry, name)
        damages = self._damages(entry, name, plus, bool(riders))
        if len(damages) > 1 and entry.count not in (None, len(damages)):
            raise Unreadable(f"Give {quoted(name)} one damage roll, or one for each attack.")
        if riders and len(set(damages)) > 1:
            self.remainder.doubt(entry.text, "is played with that special on every one of them.")
        count = (entry.count or 1) if len(damages) == 1 else 1
        limits.ATTACKS.check(count, "Give it fewer.")
        kind, material = (row.key, material_in(name)) if row else ("", material_in(""))
        weapons = [
            Weapon(name, each, count, plus, marks, riders, kind, material) for each in damages
        ]
        self._doubt(entry, weapons[0])
        return weapons

    def _doubt(self, entry: Entry, weapon: Weapon) -> None:
        """Doubts an attack that has two fair readings. A count with `×` leaves only one."""
        if entry.times == "×":
            return
        is_sure = entry.is_listed or entry.is_known or entry.kind or entry.name.lower() == "torch"
        # With dice of its own, a weapon may have one more word in its name: `bowie knife (1d4)`.
        is_sure = is_sure or bool(entry.damages and _DESCRIBED.fullmatch(entry.name))
        if not is_sure and (entry.name or re.fullmatch(r"D\d+", entry.text)):
            self.remainder.doubt(entry.text, "is played as an attack.")
        if not self.dialect.damage_holds_plus and (source := weapon.bonus_held(self.strength)):
            self.remainder.doubt(
                entry.text, f"gets {source} on top. Take it off if it is in the dice."
            )

    def _name(self, entry: Entry) -> str:
        name = _MAGIC.sub("", entry.name, 1) if _MAGIC.match(entry.name) else entry.name
        # A character's `Sting` is a sword with a name, and keeps its capital.
        is_common = _COMMON.fullmatch(name) and (is_carried(name) or not self.is_character)
        if entry.is_listed or is_common or name.isupper():
            name = name.lower()
        limits.NAME.check(len(name), f"Shorten {quoted(name)}.")
        return (singular(name) if (entry.count or 1) > 1 else name) or BLOW.name

    def _plus(self, entry: Entry, name: str) -> int:
        """Returns its magic plus. The first bonus to hit in an attack field becomes the block's."""
        plus, to_hit = entry.plus, entry.to_hit
        is_bonus = self.dialect.plus_is_to_hit or not is_carried(name)
        if plus and entry.is_listed and is_bonus and to_hit is None:
            plus, to_hit = 0, plus
        elif plus and entry.is_listed and not self.dialect.book:
            self.remainder.doubt(entry.text, "is played as a magic weapon, not a bonus to hit.")
        if entry.is_listed and self.bonus is None and to_hit is not None and -11 <= to_hit <= 39:
            self.bonus = to_hit
        if to_hit not in (None, self.bonus):
            self.remainder.leave(f"{to_hit:+d} to hit", name)
        return plus or entry.magic

    def _riders(self, entry: Entry, name: str) -> tuple[Effect, ...]:
        riders: list[Effect] = []
        for remark in dict.fromkeys(_JOINING.sub("", each) for each in entry.remarks):
            found, unread = read_riders([remark])
            is_bare = not re.search(r"\d|save|gives", remark)
            if is_bare and specials_in(remark) & self.explained:
                found, unread = (), [remark]
            riders += found
            if unread:
                self.remainder.leave(remark, name)
            elif self.dialect.book and _VAGUE.fullmatch(remark):
                usual = "a save or death" if found[0].kills else "one level"
                self.remainder.doubt(remark, f"is played as {usual}. The book may mean otherwise.")
        return tuple(dict.fromkeys(riders))

    def _damages(self, entry: Entry, name: str, plus: int, has_riders: bool) -> list[Damage | None]:
        """Returns a damage for each different attack. None is the usual die."""
        if self.dialect.damage_holds_plus and entry.is_listed and plus > 0:
            held = [
                replace(d, bonus=d.bonus - plus) if d.bonus >= plus and d.pools else d
                for d in entry.damages
            ]
            entry.damages = held
        if entry.damages:
            return [*entry.damages]
        # An effect in brackets takes the place of damage, unless the weapon is a carried one.
        is_effect = any(not _JOINING.match(each) for each in entry.remarks)
        if is_effect and not is_carried(entry.kind or name):
            return [NO_DAMAGE]
        return [D6 if has_riders else None]


def _is_choice_unclear(attacks: str, choices: list[list[Entry]]) -> bool:
    """In `bite or gore, tail`, the choice may be of one attack and not of a whole routine."""
    if "[" in attacks:
        return len(choices) > 1 and "," in attacks and bool(_CHOICE_IN_BRACKETS.search(attacks))
    return any(
        entry.is_listed and not entry.joiner and entry.text != routine[0].text
        for routine in choices[1:]
        for entry in routine[1:]
    )


def _without_effect_for_name(entry: Entry) -> Entry:
    """In `8×paralysis`, the word is what each attack does. A tidy line means it as a name."""
    is_tidy = " × " in entry.text and not entry.is_listed
    if entry.count and entry.is_bare and not (is_tidy or pairing.is_no_blow(entry)):
        riders, unread = read_riders([entry.name])
        if riders and not unread:
            entry.name, entry.remarks = "", [entry.name]
    return entry


def _squeezed(name: str) -> str:
    return re.sub("[- ]", "", singular(name.lower()))


def joined(weapons: list[Weapon]) -> Routine:
    """Returns the weapons as a routine, with `claw, claw` as `2 × claw`."""
    runs = groupby(weapons, lambda weapon: replace(weapon, name=singular(weapon.name), count=1))
    routine = []
    for one, (first, *more) in runs:
        count = first.count + sum(each.count for each in more)
        routine.append(replace(one, count=count) if more else first)
    return tuple(routine)
