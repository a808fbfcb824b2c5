"""What a combatant has left for the day: its spells and its powers."""

from collections import Counter

from bot.engine import figures
from bot.engine.casting import Resource, Spent
from bot.engine.state import Combatant
from bot.notation.spells import Spell, classic_spells, known_spells, read_spell, spell_key
from bot.notation.stats import Power
from bot.notation.tidy import counted

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")


def cost_of(caster: Combatant, spell: Spell) -> Spent | None:
    """Returns what casting a spell would spend, or None if the caster has no such spell left.

    The cost records both the name and a slot, so that the spell stays spent if the caster gains or
    loses a list.
    """
    key, letter = spell_key(spell.name), figures.list_letter(caster.stats)
    own = [each for each in spell.levels if each.startswith(letter)]
    levels = [int(each[1:]) for each in own or spell.levels]
    # A spell of unknown level takes the lowest slot that is free.
    free = [each for each, left in _slots(caster).items() if left and each in (levels or [each])]
    is_left = key in map(spell_key, uncast(caster)) if caster.stats.spells else bool(free)
    return Spent(Resource.SPELL, key, min(free, default=0)) if is_left else None


def counts_spells(caster: Combatant) -> bool:
    """Are this caster's spells counted? A monster with no list casts what it likes."""
    return bool(caster.stats.spells or caster.stats.calling)


def refund(caster: Combatant, spent: Spent | None) -> None:
    used = list(caster.used_today)
    if spent in used:
        used.remove(spent)
    caster.used_today = tuple(used)


def has_spells(caster: Combatant) -> bool:
    return bool(uncast(caster)) if caster.stats.spells else any(_slots(caster).values())


def castable(caster: Combatant) -> list[str]:
    """Returns the spells left on a caster's list, or, with no list, those it has a slot for."""
    if caster.stats.spells:
        return list(dict.fromkeys(uncast(caster)))
    free = {
        f"{figures.list_letter(caster.stats)}{level}"
        for level, left in _slots(caster).items()
        if left
    }
    return [each.name for each in known_spells().values() if free.intersection(each.levels)]


def spells_left(caster: Combatant) -> str:
    """Returns a caster's remaining spells or slots in words, or nothing if it casts no spells."""
    if caster.stats.spells:
        return counted(read_spell(each).name for each in uncast(caster)) or "none"
    if not (slots := _slots(caster)):
        return ""
    counts = [f"{left} {_ORDINALS[level - 1]}" for level, left in slots.items() if left]
    return ", ".join([f"{counts[0]}-level", *counts[1:]]) if counts else "none"


def empty_slots(caster: Combatant) -> dict[int, int]:
    """Returns how many slots of each level are neither spent nor hold a spell."""
    empty = _slots(caster)
    for name in uncast(caster):
        lowest = min((level for level, left in empty.items() if left), default=0)
        level = figures.spell_level(caster.stats, read_spell(name)) or lowest
        if empty.get(level):
            empty[level] -= 1
    return empty


def spells_of_level(caster: Combatant, level: int) -> list[str]:
    return sorted(
        each.name for each in classic_spells() if figures.spell_level(caster.stats, each) == level
    )


def cast_unlisted(caster: Combatant, name: str) -> int:
    """Returns how often a caster has cast a spell today, beyond the copies on its list."""
    key = spell_key(name)
    cast = sum(each.name == key for each in _cast_today(caster))
    return max(cast - sum(spell_key(each) == key for each in caster.stats.spells), 0)


def uses_left(user: Combatant, power: Power) -> int | None:
    """Returns how many uses of a power are left today, or None if it has no limit."""
    if power.per_day is None:
        return None
    return power.per_day - user.used_today.count(Spent(Resource.POWER, power.name))


def daily_powers(user: Combatant) -> dict[str, int]:
    """Returns how many uses are left of each power that has a limit."""
    return {
        power.name: max(uses_left(user, power) or 0, 0)
        for power in user.stats.powers
        if power.per_day
    }


def spend_power(user: Combatant, power: Power) -> None:
    if power.per_day:
        user.used_today += (Spent(Resource.POWER, power.name),)


def ready_powers(user: Combatant) -> list[Power]:
    return [
        power for power in user.stats.powers if (left := uses_left(user, power)) is None or left > 0
    ]


def _cast_today(caster: Combatant) -> list[Spent]:
    return [each for each in caster.used_today if each.resource == Resource.SPELL]


def uncast(caster: Combatant) -> list[str]:
    """Returns the spells on a caster's list that it has not yet cast today."""
    cast, left = Counter(each.name for each in _cast_today(caster)), []
    for name in caster.stats.spells:
        if cast[spell_key(name)]:
            cast[spell_key(name)] -= 1
        else:
            left.append(name)
    return left


def _slots(caster: Combatant) -> dict[int, int]:
    """Returns how many of a caster's slots are left at each level."""
    cast = Counter(each.level for each in _cast_today(caster))
    slots = enumerate(figures.spell_slots(caster.stats), 1)
    return {level: max(count - cast[level], 0) for level, count in slots}
