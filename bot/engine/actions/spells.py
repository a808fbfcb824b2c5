"""Spells: their names, their order, and whether they are spoiled. The GM applies the effects."""

from bot.engine.actions.play import Play
from bot.engine.events import SpellDeclared, SpellResolved
from bot.engine.options import SharedOptions
from bot.engine.state import Combatant, Fight
from bot.errors import AgainstTheRules


def in_time(fight: Fight, caster: Combatant) -> bool:
    """Can a spell still be declared for this round?"""
    return not (fight.step_is_over(caster.side) or caster.struck or caster.hurt or caster.retreated)


def declare(play: Play, caster: Combatant, spell: str) -> None:
    if caster.spell == spell:
        raise AgainstTheRules(
            f"{caster.name} is already casting that. It goes off after the steps."
        )
    caster.spell = spell
    play.emit(SpellDeclared(caster.name, spell, caster.player is None))


def casters(fight: Fight) -> list[Combatant]:
    """In initiative order."""
    places = {place.side: number for number, place in enumerate(fight.order)}
    casting = [each for each in fight.combatants.values() if each.spell]
    return sorted(casting, key=lambda each: places.get(each.side, len(places)))


def is_spoiled(caster: Combatant, options: SharedOptions) -> bool:
    hurt = caster.hurt > 0 and options.spoil_spells == "on"
    return not caster.spell_cast and (hurt or caster.retreated or not caster.able)


def set_off_first(play: Play) -> None:
    """The first side's spells go off before any effect of the spell step can spoil them."""
    if play.fight.acting is None:
        ready = [each for each in casters(play.fight) if not is_spoiled(each, play.rules.options)]
        for each in ready:
            each.spell_cast |= each.side == ready[0].side


def resolve_spells(play: Play) -> None:
    for caster in casters(play.fight):
        spoiled = is_spoiled(caster, play.rules.options)
        play.emit(SpellResolved(caster.name, caster.spell, spoiled, caster.player is None))
