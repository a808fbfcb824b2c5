"""Changing a caster's list of spells, one slot at a time."""

from msgspec.structs import replace

from bot import limits
from bot.engine import figures
from bot.engine.commands import Memorize
from bot.engine.events import Edited
from bot.engine.magic import slots
from bot.engine.play import Play
from bot.engine.state import Combatant
from bot.errors import AgainstTheRules
from bot.notation.spells import read_spell, spell_key
from bot.notation.tidy import counted


def memorize(play: Play, command: Memorize) -> None:
    for caster in play.fight.by_ids(command.who):
        if caster.lifeless:
            raise AgainstTheRules(f"{caster.name} is {caster.lifeless}, and memorizes nothing.")
        for name in command.forget:
            _forget(caster, name)
        for name in command.add:
            _add(caster, name)
        line = f"spells: {counted(caster.stats.spells) or 'none'}"
        play.emit(Edited(caster.name, line, None, None, caster.player is None))


def _forget(caster: Combatant, name: str) -> None:
    """Takes an uncast spell off the caster's list. A cast one holds its slot until a rest."""
    key, spells = spell_key(name), list(caster.stats.spells)
    if key not in map(spell_key, slots.uncast(caster)):
        raise AgainstTheRules(f"{caster.name} has no {name} left to forget.")
    spells.remove(next(each for each in spells if spell_key(each) == key))
    caster.stats = replace(caster.stats, spells=tuple(spells))


def _add(caster: Combatant, name: str) -> None:
    level = figures.spell_level(caster.stats, read_spell(name))
    if not level or not slots.empty_slots(caster).get(level):
        raise AgainstTheRules(
            f"{caster.name} has no empty slot for {name}. Forget a spell of its level, or rest."
        )
    # Each casting from before the spell was listed gets a copy, or it would use up the new one.
    copies = 1 + slots.cast_unlisted(caster, name)
    spells = list(caster.stats.spells) + [name.lower()] * copies
    limits.SPELLS.check(len(spells), "Forget one first.")
    copies_together = sorted(spells, key=spells.index)
    caster.stats = replace(caster.stats, spells=tuple(copies_together))
