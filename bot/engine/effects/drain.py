"""Energy drain: losing levels, with the hit points, XP and spells that came with them."""

from collections import Counter
from itertools import zip_longest

from msgspec.structs import replace

from bot.engine import figures
from bot.engine.events import Drained, Health
from bot.engine.play import Play
from bot.engine.state import Combatant, Suffered
from bot.notation.spells import read_spell, spell_key
from bot.notation.stats import Stats


def drain(play: Play, victim: Combatant, levels: int) -> Suffered:
    """Drains levels, each with its share of the hit points. Losing the last one kills."""
    before, had = victim.stats, figures.hit_dice_of(victim.stats).whole
    if had <= levels:
        play.emit(Drained(victim.name, levels, Health.of(victim), is_last=True))
        return Suffered(kills=True)
    victim.stats = figures.with_levels(before, -levels)
    spells = _forget_spells(victim, before)
    _shake(victim, spells, True)
    max_hp, xp = victim.max_hp * levels // had, 0
    hp = min(max_hp, max(victim.hp - 1, 0))
    victim.max_hp -= max_hp
    victim.hp -= hp
    if victim.xp is not None and victim.stats.calling:
        xp = max(victim.xp - figures.xp_at(victim.stats), 0)
        victim.xp -= xp
    # The spells of the GM's own are a secret until they are cast.
    told = tuple(read_spell(spell).name for spell in spells if victim.player)
    play.emit(Drained(victim.name, levels, Health.of(victim), spells=told))
    return Suffered(hp=hp, max_hp=max_hp, levels=levels, xp=xp, spells=spells)


def give_back(victim: Combatant, suffered: Suffered) -> None:
    """Restores what a drain took, but for the hit points that were lost with it."""
    if suffered.levels:
        stats = figures.with_levels(victim.stats, suffered.levels)
        victim.stats = replace(stats, spells=stats.spells + suffered.spells)
        _shake(victim, suffered.spells, False)
    victim.max_hp += suffered.max_hp
    victim.xp = victim.xp + suffered.xp if victim.xp is not None else None


def _shake(caster: Combatant, spells: tuple[str, ...], is_shaken: bool) -> None:
    """Spoils the spell that is being cast, or mends it again, if it is one of `spells`."""
    if caster.casting and spell_key(caster.casting.spell) in map(spell_key, spells):
        caster.casting = replace(caster.casting, is_shaken=is_shaken)


def _forget_spells(caster: Combatant, before: Stats) -> tuple[str, ...]:
    """Takes off the caster's list the spells whose slots it has lost, and returns them.

    The last on the list go first. One that has been cast today goes only if no other is left.
    """
    stats, cast = caster.stats, {spent.name for spent in caster.used_today}
    kept, lost = list(stats.spells), list[str]()
    levels = {spell: figures.spell_level(stats, read_spell(spell)) or 1 for spell in kept}
    listed = Counter(levels[spell] for spell in kept)
    slots = zip_longest(figures.spell_slots(before), figures.spell_slots(stats), fillvalue=0)
    for level, (had, has) in enumerate(slots, 1):
        of_level = [spell for spell in reversed(stats.spells) if levels[spell] == level]
        of_level.sort(key=lambda spell: spell_key(spell) in cast)
        lost += of_level[: max(min(had, listed[level]) - has, 0)]
    for spell in lost:
        kept.remove(spell)
    caster.stats = replace(stats, spells=tuple(kept))
    return tuple(lost)
