"""How a saved sheet and its member differ, and what one would lose by becoming the other."""

from collections import Counter

from msgspec.structs import replace

from bot.engine.figures import hit_dice_of
from bot.engine.state import Combatant
from bot.notation.sheet import Sheet
from bot.notation.spells import read_spell, spell_key
from bot.notation.stats import Stats
from bot.notation.tidy import class_text, counted


def differs_from(member: Combatant, sheet: Sheet) -> bool:
    """Does a saved sheet differ from its member, but for wounds and XP, which are the member's?"""
    stats = with_spells_of(member, sheet.stats)
    return replace(stats, hp=None, xp=None) != replace(member.sheet, hp=None, xp=None)


def losses(old: Stats, new: Stats) -> str:
    """Describes the progress that `old` has and `new` lacks. The text is empty if there is none."""
    lost = []
    if hit_dice_of(new).whole < hit_dice_of(old).whole:
        lost.append(f"{class_text(old)} becomes {class_text(new)}")
    if old.max_hp and new.max_hp and new.max_hp < old.max_hp:
        lost.append(f"{old.max_hp} hp becomes {new.max_hp}")
    if old.xp and new.xp is not None and new.xp < old.xp:
        lost.append(f"{old.xp:,} XP becomes {new.xp:,}")
    kept = _magic_items(new)
    for item, plus in _magic_items(old).items():
        if plus > kept.get(item, 0):
            lost.append(f"the {item} +{plus} is lost")
    return ", ".join(lost)


def costs(member: Combatant, new: Stats) -> str:
    """Describes what a member would lose by taking these stats: progress, and memorized spells."""
    kept, forgotten = Counter(map(spell_key, new.spells)), []
    for spell in member.stats.spells:
        kept[spell_key(spell)] -= 1
        if kept[spell_key(spell)] < 0:
            forgotten.append(read_spell(spell).name)
    spells = f"forgets {counted(forgotten)}" if forgotten else ""
    return "; ".join(
        filter(None, (losses(member.sheet, new), spells and f"{member.name} {spells}"))
    )


def with_spells_of(member: Combatant, stats: Stats) -> Stats:
    """Returns the stats with the member's memorized spells, if they have slots but no list."""
    has_slots = stats.calling == member.stats.calling and stats.level >= member.stats.level
    return replace(stats, spells=member.stats.spells) if has_slots and not stats.spells else stats


def with_wounds_of(combatant: Combatant, stats: Stats) -> Stats:
    """Returns the stats with the combatant's wounds, so a new maximum neither heals nor kills."""
    most, hp = stats.max_hp or combatant.max_hp, combatant.hp
    return replace(stats, hp=max(most - (combatant.max_hp - hp), 1) if hp > 0 else hp, max_hp=most)


def _magic_items(stats: Stats) -> dict[str, int]:
    """Returns each item that could have a plus, with the best plus that it has."""
    weapons = sorted((weapon.plus, weapon.name) for routine in stats.routines for weapon in routine)
    items = {name: plus for plus, name in weapons}
    items |= {"shield": stats.shield or 0, "ring of protection": stats.ring}
    if stats.armor:
        items[stats.armor.name] = stats.armor.plus
    return items
