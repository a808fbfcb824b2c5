"""How a spell reaches its targets once it has gone off, from a caster's mind or from a scroll."""

from msgspec.structs import replace

from bot.engine.combat.blows import resolve_blows
from bot.engine.conditions import CONTINUAL_LIGHT, LIGHT, MUTE
from bot.engine.effects.afflict import Source, afflict
from bot.engine.play import Play
from bot.engine.state import Combatant
from bot.engine.weapons import SPELL_TOUCH
from bot.errors import AgainstTheRules
from bot.notation.effects import HOW_LONG
from bot.notation.stats import NO_DAMAGE, Effect, Weapon


def require_voice(caster: Combatant) -> None:
    if mute := caster.condition_among(MUTE):
        raise AgainstTheRules(
            f"{caster.name} is {mute} and can't cast. /condition remove lifts that."
        )


def land(
    play: Play,
    caster: Combatant,
    name: str,
    effect: Effect,
    targets: list[Combatant],
    level: int = 0,
) -> None:
    """Applies a spell's effect to its targets.

    A spell that takes a melee hit rides on a blow, except between fights, when nobody dodges it.
    """
    if effect.sheds_light and (friends := [each for each in targets if each.side == caster.side]):
        _shine(play, Source(caster, name, level=level, is_spell=True), effect, friends)
        if not (targets := [each for each in targets if each.side != caster.side]):
            return
    living = [each for each in targets if not each.is_slain]
    if effect.touch and living and not play.fight.is_camp:
        hand = Weapon(name, NO_DAMAGE, traits=(SPELL_TOUCH,), riders=(effect,))
        touches = [play.rules.touch(play.fight, "melee", caster, each, hand) for each in living]
        resolve_blows(play, touches)
    else:
        source = Source(caster, name, is_magic=True, level=level, is_spell=True)
        afflict(play, effect, source, targets)


def _shine(play: Play, source: Source, effect: Effect, bearers: list[Combatant]) -> None:
    """Makes lights of the bearers, for as long as the effect lasts."""
    light = CONTINUAL_LIGHT if effect.lasting else LIGHT
    how_long = {field: getattr(effect, field) for field in HOW_LONG}
    afflict(play, Effect(condition=light.name, **how_long), source, bearers)


def leave_note(
    play: Play, caster: Combatant, name: str, note: Effect, targets: list[Combatant], level: int = 0
) -> None:
    """Leaves the name of a spell that the GM applies on its targets, or with none on its caster."""
    living = [each for each in targets if not each.is_slain]
    if targets and not living:
        return
    # With no target it is cast on a place or a thing, which the caster does not carry for good.
    effect = replace(note, condition=name, lasting=note.lasting and bool(living))
    afflict(play, effect, Source(caster, name, level=level, is_spell=True), living or [caster])
