"""What a combatant has left for the day: its spells and its powers."""

from collections import Counter

from bot.engine import figures
from bot.engine.state import Combatant
from bot.notation.spells import Spell, key_of, known_spells, read_spell
from bot.notation.stats import Power
from bot.notation.tidy import counted


def spend_spell(caster: Combatant, spell: Spell) -> bool:
    """False if it had none left. A monster with no list is not counted."""
    stats = caster.stats
    if stats.spells:
        ready = (each for each in _listed(caster) if key_of(each) == key_of(spell.name))
        mark = next((f"spell {key_of(each)}" for each in ready), "")
    elif not stats.calling:
        return True
    else:
        # A spell of unknown level takes the lowest slot that is free.
        own = [each for each in spell.levels if each[0] == "MC"[stats.calling == "Cleric"]]
        levels = [int(each[1:]) for each in own or spell.levels]
        free = [
            level for level, left in _slots(caster).items() if left and level in (levels or [level])
        ]
        mark = f"slot {free[0]}" if free else ""
    caster.spent_today += (mark,) * bool(mark)
    return bool(mark)


def has_spells(caster: Combatant) -> bool:
    return bool(_listed(caster)) if caster.stats.spells else any(_slots(caster).values())


def castable(caster: Combatant) -> list[str]:
    """Those on its list, or else the known spells that it has a slot for."""
    if caster.stats.spells:
        return list(dict.fromkeys(_listed(caster)))
    letter = "MC"[caster.stats.calling == "Cleric"]
    free = {f"{letter}{level}" for level, left in _slots(caster).items() if left}
    return [each.name for each in known_spells().values() if free.intersection(each.levels)]


def spells_left(caster: Combatant) -> str:
    """Empty for one that casts none."""
    if caster.stats.spells:
        return counted(read_spell(each).name for each in _listed(caster)) or "none"
    return "/".join(map(str, _slots(caster).values()))


def uses_left(user: Combatant, power: Power) -> int | None:
    """None if there is no limit."""
    return power.per_day and power.per_day - user.spent_today.count(f"use of {power.name}")


def spend_power(user: Combatant, power: Power) -> None:
    user.spent_today += (f"use of {power.name}",) * bool(power.per_day)


def ready_powers(user: Combatant) -> list[Power]:
    return [
        each for each in user.stats.powers if (left := uses_left(user, each)) is None or left > 0
    ]


def _listed(caster: Combatant) -> list[str]:
    spent, left = Counter(caster.spent_today), []
    for name in caster.stats.spells:
        spent[f"spell {key_of(name)}"] -= 1
        left += [name] * (spent[f"spell {key_of(name)}"] < 0)
    return left


def _slots(caster: Combatant) -> dict[int, int]:
    slots = enumerate(figures.spell_slots(caster.stats), 1)
    return {
        level: max(count - caster.spent_today.count(f"slot {level}"), 0) for level, count in slots
    }
