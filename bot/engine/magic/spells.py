"""Spells: declared in a round, and going off in initiative order after its last step.

In a system with no spell step, one goes off in its caster's own step. Between fights it goes off
at once.
"""

from typing import Any

from msgspec.structs import replace

from bot.engine.casting import Casting, Stage
from bot.engine.commands import Aim, Cast, Ids
from bot.engine.defenses import is_person
from bot.engine.effects.afflict import damage_dice
from bot.engine.effects.lasting import come_into_sight
from bot.engine.effects.wounds import is_spoiled
from bot.engine.events import Lapsed, SpellDeclared, SpellResolved, SpellWaits, Withdrawn
from bot.engine.magic import slots
from bot.engine.magic.landing import land, leave_note, require_voice
from bot.engine.options import SharedOptions
from bot.engine.play import Play, require_able
from bot.engine.ruleset import RuleSet
from bot.engine.state import Combatant, Fight
from bot.errors import AgainstTheRules, OverLimit
from bot.notation.spells import Spell, read_spell, spell_key
from bot.notation.text import listed


def why_too_late(fight: Fight, caster: Combatant, options: SharedOptions) -> str:
    """Returns why a spell cannot be declared for this round, or an empty string if it can."""
    if fight.is_camp:
        return ""
    if not fight.step:
        return "the fight has not begun"
    if options.declare == "first" and not fight.declaring:
        return "spells are declared as a round opens"
    if not fight.has_step_left(caster):
        whose = "its side has" if options.initiative == "sides" else "it has"
        return f"{whose} no step left in this round"
    deeds = {
        "been hurt": caster.hurt,
        "struck": caster.struck,
        "retreated": caster.retreated,
        caster.busy_deed: caster.busy,
        "cast a spell": caster.casting and caster.casting.is_told,
    }
    return next((f"it has {deed} in this round" for deed, done in deeds.items() if done), "")


def is_aiming(fight: Fight, caster: Combatant, order: Cast) -> bool:
    """Does the order give targets to the caster's waiting spell, by naming that spell again?"""
    waiting = _open_to_aim(fight, caster)
    return bool(waiting and order.targets and spell_key(waiting.spell) == spell_key(order.spell))


def admit(fight: Fight, caster: Combatant, order: Cast) -> None:
    if caster.attacks_owed:
        raise AgainstTheRules(f"{caster.name} gave up this action to parry. Cast after that.")
    require_voice(caster)
    admit_targets(fight, order.spell, order.targets)
    if effect := read_spell(order.spell).effect:
        damage_dice(effect, caster)


def declare(play: Play, caster: Combatant, order: Cast) -> None:
    fight, old, secret = play.fight, caster.casting, caster.player is None
    require_able(caster)
    if is_aiming(fight, caster, order):
        aim(play, Aim((caster.id,), order.targets))
        return
    admit(fight, caster, order)
    effect = read_spell(order.spell).effect
    is_own = effect and (effect.on_caster or (effect.sheds_light and fight.is_camp))
    if is_own and not order.targets:
        order = replace(order, targets=(caster.id,))
    if fight.is_camp:
        _cast_at_once(play, caster, order)
        return
    if old and (old.spell, old.targets) == (order.spell, order.targets):
        raise AgainstTheRules(f"{caster.name} is already casting that. It goes off in its turn.")
    if old and spell_key(old.spell) != spell_key(order.spell):
        play.emit(Withdrawn(caster.name, f"cast {spell_of(caster).name}", secret, replaced=True))
    caster.casting = Casting(order.spell, order.targets)
    play.emit(SpellDeclared(caster.name, spell_of(caster).name, secret, _targets(fight, caster)))


def withdraw(play: Play, caster: Combatant) -> None:
    """Withdraws the caster's declared spell.

    A spoiled spell is lost all the same. One that waits between fights is given back.
    """
    casting = _casting(caster)
    if play.fight.is_camp and casting.waits:
        slots.refund(caster, casting.spent)
    elif casting.is_safe or casting.is_told:
        raise AgainstTheRules(f"{caster.name}'s spell has gone off. Only Undo takes it back.")
    if is_spoiled(caster, play.rules.options):
        _announce(play, caster, spoiled=True)
    else:
        play.emit(Withdrawn(caster.name, f"cast {spell_of(caster).name}", caster.player is None))
    caster.casting = None


def as_the_fight_ends(play: Play) -> None:
    """Settles the spells that are still declared or held, as the fight ends.

    A spell whose step never came is kept, unless it was spoiled.
    """
    fight = play.fight
    go_off(play, closing=True)
    uncast = []
    for caster in _untold(casters(fight)):
        if is_spoiled(caster, play.rules.options):
            _announce(play, caster, spoiled=True)
        else:
            uncast.append((caster, spell_of(caster)))
    for order in fight.held:
        if isinstance(order, Cast):
            uncast += [(each, read_spell(order.spell)) for each in fight.by_ids(order.who)]
    for caster, spell in uncast:
        reason = f"The fight ended before {caster.name} cast {spell.name}."
        play.emit(Lapsed(f"{reason} The slot is kept.", caster.player is None))


def aim(play: Play, command: Aim) -> None:
    fight, caster = play.fight, play.fight.combatants[command.who[0]]
    casting = _open_to_aim(fight, caster)
    if not casting or (casting.stage == Stage.DOUBTED and command.person is None):
        raise AgainstTheRules(f"{caster.name} has no spell that waits for that.")
    admit_targets(fight, casting.spell, command.targets)
    targets = command.targets or casting.targets
    _change(caster, targets=targets)
    for target in fight.by_ids(targets):
        if command.person is not None and is_person(target) is None:
            target.stats = replace(target.stats, person=command.person)
    if casting.is_told:
        _take_effect(play, caster)


def spell_of(caster: Combatant) -> Spell:
    return read_spell(_casting(caster).spell)


def casters(fight: Fight) -> list[Combatant]:
    """Returns those who are casting, in initiative order."""
    return sorted((each for each in fight.combatants.values() if each.casting), key=fight.place_of)


def due(fight: Fight, rules: RuleSet) -> list[Combatant]:
    """Returns the casters whose spells go off in the step that is open."""
    if fight.is_spell_step:
        return casters(fight)
    return [] if rules.has_spell_step else list(filter(fight.acts, casters(fight)))


def as_the_round_closes(play: Play) -> None:
    """Announces as lost the spell of each caster who had no step, being helpless or slain."""
    for caster in _untold(casters(play.fight)):
        _announce(play, caster, spoiled=True)


def go_off(play: Play, closing: bool = False) -> None:
    """Sets off the spells that are due.

    The spells of each place in the round go off together, once the place before has done. One with
    no targets holds up later places until it gets some, or the step closes. A spoiled one is lost
    only then, since a shield may yet save it.
    """
    everyone, place_of = due(play.fight, play.rules), play.fight.place_of
    for caster in everyone:
        if closing and _casting(caster).stage == Stage.DOUBTED:
            _take_effect(play, caster, may_wait=False)
    for place in dict.fromkeys(map(place_of, everyone)):
        waiting = _untold([each for each in everyone if place_of(each) == place])
        ready = [each for each in waiting if not is_spoiled(each, play.rules.options)]
        if closing or any(_needs_nothing(play, each) for each in ready):
            for caster in ready:
                _change(caster, is_safe=True)
        for caster in waiting:
            if caster in ready:
                _take_turn(play, caster, closing)
            elif closing:
                _announce(play, caster, spoiled=True)
        if not closing and any(_casting(each).stage != Stage.DONE for each in ready):
            return


def before_an_effect(play: Play, victims: Ids) -> None:
    """Makes safe the spells that an effect applied by hand must not spoil.

    In the spell step such an effect is some caster's spell. It cannot spoil the first side's.
    After those, it spoils none that a later spell could catch.
    """
    place_of = play.fight.place_of
    ready = [
        each for each in due(play.fight, play.rules) if not is_spoiled(each, play.rules.options)
    ]
    is_later = bool(ready) and _casting(ready[0]).is_safe
    for caster in ready:
        is_caught = is_later and caster.id in victims and caster is not ready[-1]
        if place_of(caster) == place_of(ready[0]) or is_caught:
            _change(caster, is_safe=True)


def _cast_at_once(play: Play, caster: Combatant, order: Cast) -> None:
    if caster.casting and caster.casting.waits:
        raise AgainstTheRules(
            f"{caster.name}'s {spell_of(caster).name} still waits for its target. Answer its "
            "menu, or /cast it again with a target. /cancel gives the spell back."
        )
    caster.casting = Casting(order.spell, order.targets)
    _announce(play, caster, spoiled=False)
    if _is_aimed(caster) or order.untargeted or not spell_of(caster).effect:
        _take_effect(play, caster)
    else:
        _change(caster, stage=Stage.UNAIMED)
        play.emit(SpellWaits(caster.name))


def _take_turn(play: Play, caster: Combatant, closing: bool) -> None:
    """Sets a spell off if it needs nothing or the step is closing, or else asks for targets."""
    if closing or _needs_nothing(play, caster):
        _announce(play, caster, spoiled=False)
        _take_effect(play, caster, may_wait=not closing)
    elif spell_of(caster).effect and _casting(caster).stage == Stage.DECLARED:
        _change(caster, stage=Stage.AIMING)
        play.emit(SpellWaits(caster.name))


def _announce(play: Play, caster: Combatant, spoiled: bool) -> None:
    """Tells that a spell is cast or lost. It is spent either way."""
    spell = spell_of(caster)
    if spent := slots.cost_of(caster, spell):
        caster.used_today += (spent,)
    _change(caster, stage=Stage.LOST if spoiled else Stage.DONE, is_safe=not spoiled, spent=spent)
    had_none = slots.counts_spells(caster) and not spent
    targets = () if spoiled else _targets(play.fight, caster)
    left, secret = slots.spells_left(caster), caster.player is None
    play.emit(SpellResolved(caster.name, spell.name, spoiled, secret, targets, had_none, left))
    if not spoiled:
        come_into_sight(play, caster)


def _take_effect(play: Play, caster: Combatant, may_wait: bool = True) -> None:
    (name, effect, _, note), named = spell_of(caster), _casting(caster).targets
    _change(caster, stage=Stage.DONE)
    if note:
        leave_note(play, caster, name, note, play.fight.by_ids(named))
    if not effect:
        return
    if not named:
        reason = f"{caster.name} picked no target, so any effect is the GM's to apply."
        play.emit(Lapsed(reason, False))
        return
    targets, whose = play.fight.by_ids(named), f"{caster.name}'s {name}"
    living = [each for each in targets if not each.is_slain]
    unknown = [each.name for each in living if effect.only == "persons" and is_person(each) is None]
    if unknown and may_wait:
        _change(caster, stage=Stage.DOUBTED)
        play.emit(SpellWaits(caster.name, tuple(unknown)))
        return
    if unknown:
        why = "the GM did not say who is a person"
        if len(unknown) == len(targets):
            slots.refund(caster, _casting(caster).spent)
            why += ". The slot is kept" if _casting(caster).spent else ""
        play.emit(Lapsed(f"{whose} lapses on {listed(unknown)}: {why}.", False))
    elif not targets:
        play.emit(Lapsed(f"{whose} has no effect: no target is left.", False))
    if len(targets) > len(unknown):
        try:
            land(play, caster, name, effect, targets)
        except OverLimit as limit:  # The caster has gained levels since declaring it.
            play.emit(Lapsed(f"{whose} is the GM's to apply. {limit}", False))


def admit_targets(fight: Fight, spell: str, targets: tuple[int, ...]) -> None:
    name, effect, *_ = read_spell(spell)
    if effect and effect.takes_one and len(targets) > 1:
        raise AgainstTheRules(f"{name} takes one target. Name just that one.")
    named = fight.by_ids(targets)
    if effect and effect.raises:
        if alive := [each.name for each in named if not each.is_slain]:
            raise AgainstTheRules(f"{listed(alive)}: not dead, so {name} would do nothing.")
    elif effect and named and all(each.is_slain for each in named):
        who = listed(each.name for each in named)
        raise AgainstTheRules(f"{who}: slain, so {name} would do nothing. Pick another target.")


def _open_to_aim(fight: Fight, caster: Combatant) -> Casting | None:
    casting = caster.casting
    if casting and (casting.waits or (fight.is_spell_step and not casting.is_told)):
        return casting
    return None


def _untold(everyone: list[Combatant]) -> list[Combatant]:
    return [each for each in everyone if not _casting(each).is_told]


def _is_aimed(caster: Combatant) -> bool:
    return bool(_casting(caster).targets and spell_of(caster).effect)


def _needs_nothing(play: Play, caster: Combatant) -> bool:
    """Can the caster's spell go off without waiting for targets or for the GM?

    A spell step waits for the GM to apply an unplayed spell. A caster's own step does not.
    """
    return _is_aimed(caster) or not (play.rules.has_spell_step or spell_of(caster).effect)


def _targets(fight: Fight, caster: Combatant) -> tuple[str, ...]:
    return tuple(each.name for each in fight.by_ids(_casting(caster).targets))


def _casting(caster: Combatant) -> Casting:
    assert caster.casting
    return caster.casting


def _change(caster: Combatant, **fields: Any) -> None:
    caster.casting = replace(_casting(caster), **fields)
