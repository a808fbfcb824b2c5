"""Spells: declared in a round, and going off in initiative order after its last step."""

from msgspec.structs import replace

from bot.engine import slots
from bot.engine.actions.afflict import Source, afflict
from bot.engine.actions.play import Play, require_able
from bot.engine.actions.wounds import is_spoiled
from bot.engine.commands import Aim, Cast
from bot.engine.defenses import is_person
from bot.engine.events import Lapsed, SpellDeclared, SpellResolved, SpellWaits, Withdrawn
from bot.engine.state import Combatant, Fight
from bot.engine.table_options import SharedOptions
from bot.errors import AgainstTheRules
from bot.notation.spells import key_of, read_spell
from bot.notation.text import listed


def why_too_late(fight: Fight, caster: Combatant, options: SharedOptions) -> str:
    """Why a spell cannot be declared for this round. Empty if it can."""
    if not fight.step:
        return "the fight has not begun"
    if options.declare == "first" and not fight.declaring:
        return "spells are declared as a round opens"
    if fight.step_is_over(caster.side):
        return "its side has no step left in this round"
    deeds = {"been hurt": caster.hurt, "struck": caster.struck, "retreated": caster.retreated}
    deeds["used a power"] = caster.busy
    return next((f"it has {deed} in this round" for deed, done in deeds.items() if done), "")


def is_aiming(fight: Fight, caster: Combatant, order: Cast) -> bool:
    """Naming a spell again with targets, in the spell step, gives them to it."""
    is_same = key_of(caster.unaimed or caster.spell) == key_of(order.spell)
    is_waiting = caster.unaimed or (fight.is_spell_step and not caster.spell_told)
    return bool(is_same and is_waiting and order.targets)


def admit(fight: Fight, caster: Combatant, order: Cast) -> None:
    if caster.attacks_owed:
        raise AgainstTheRules(f"{caster.name} gave up this action to parry. Cast after that.")
    _admit_targets(fight, order.spell, order.targets)


def declare(play: Play, caster: Combatant, order: Cast) -> None:
    """Between fights it goes off at once."""
    fight, secret = play.fight, caster.player is None
    require_able(caster)
    if is_aiming(fight, caster, order):
        aim(play, Aim((caster.id,), order.targets))
        return
    admit(fight, caster, order)
    if (caster.spell, caster.spell_targets) == (order.spell, order.targets):
        raise AgainstTheRules(
            f"{caster.name} is already casting that. It goes off after the steps."
        )
    if caster.spell and key_of(caster.spell) != key_of(order.spell):
        play.emit(Withdrawn(caster.name, f"cast {name_of(caster)}", secret, replaced=True))
    caster.spell, caster.spell_targets = order.spell, order.targets
    if fight.is_camp:
        _go_off(play, caster)
    else:
        play.emit(SpellDeclared(caster.name, name_of(caster), secret, _targets(fight, caster)))


def withdraw(play: Play, caster: Combatant) -> None:
    """A spell that is spoiled is lost all the same."""
    if caster.spell_cast or caster.spell_told:
        raise AgainstTheRules(f"{caster.name}'s spell has gone off. Only Undo takes it back.")
    if is_spoiled(caster, play.rules.options):
        _announce(play, caster, spoiled=True)
    else:
        play.emit(Withdrawn(caster.name, f"cast {name_of(caster)}", caster.player is None))
    caster.spell, caster.spell_targets, caster.spell_told, caster.unaimed = "", (), False, ""


def as_the_fight_ends(play: Play) -> None:
    """A spell whose step never came is kept, unless it was spoiled."""
    fight = play.fight
    go_off(play, closing=True)
    uncast = []
    for each in casters(fight):
        if not each.spell_told and is_spoiled(each, play.rules.options):
            _announce(play, each, spoiled=True)
        elif not each.spell_told:
            uncast.append((each, each.spell))
    for order in fight.held:
        if isinstance(order, Cast):
            uncast += [(each, order.spell) for each in fight.these(order.who)]
    for each, spell in uncast:
        reason = f"The fight ended before {each.name} cast {read_spell(spell).name}."
        play.emit(Lapsed(f"{reason} The slot is kept.", each.player is None))


def aim(play: Play, command: Aim) -> None:
    fight, caster = play.fight, play.fight.combatants[command.who[0]]
    spell = caster.unaimed or (
        caster.spell if fight.is_spell_step and not caster.spell_told else ""
    )
    if not spell or (command.person is None and caster.spell_told and caster.spell_targets):
        raise AgainstTheRules(f"{caster.name} has no spell that waits for that.")
    _admit_targets(fight, spell, command.targets)
    caster.spell_targets = command.targets or caster.spell_targets
    for each in fight.these(caster.spell_targets):
        if command.person is not None and is_person(each) is None:
            each.stats = replace(each.stats, person=command.person)
    if caster.spell_told or fight.is_camp:
        _take_effect(play, caster, spell)


def name_of(caster: Combatant) -> str:
    return read_spell(caster.spell).name


def casters(fight: Fight) -> list[Combatant]:
    """In initiative order."""
    places = {place.side: number for number, place in enumerate(fight.order)}
    casting = [each for each in fight.combatants.values() if each.spell]
    return sorted(casting, key=lambda each: places.get(each.side, len(places)))


def go_off(play: Play, closing: bool = False) -> None:
    """In the spell step, each side's spells go off together, as soon as the side before has done.

    One with no targets holds up later sides until it gets some, or the step closes. A spoiled
    one is lost only then, since a shield may yet save it.
    """
    fight, options = play.fight, play.rules.options
    if not fight.is_spell_step:
        return
    everyone = casters(fight)
    for each in everyone:
        if closing and each.spell_told and each.unaimed:
            _take_effect(play, each, each.unaimed, may_wait=False)
    for side in dict.fromkeys(each.side for each in everyone):
        waiting = [each for each in everyone if each.side == side and not each.spell_told]
        ready = [each for each in waiting if not is_spoiled(each, options)]
        for each in ready:
            each.spell_cast |= closing or any(map(_is_aimed, ready))
        for each in waiting:
            if each not in ready and closing:
                _announce(play, each, spoiled=True)
            elif each in ready and (closing or _is_aimed(each)):
                _go_off(play, each, may_wait=not closing)
            elif each in ready and read_spell(each.spell).effect and not each.unaimed:
                each.unaimed = each.spell
                play.emit(SpellWaits(each.name))
        if not closing and any(each.unaimed or not each.spell_told for each in ready):
            return


def before_an_effect(play: Play, victims: list[Combatant]) -> None:
    """What the GM applies by hand in the spell step is some caster's spell.

    It cannot spoil the first side's. After those, it spoils none that a later spell could catch.
    """
    if play.fight.is_spell_step:
        ready = [each for each in casters(play.fight) if not is_spoiled(each, play.rules.options)]
        is_later = bool(ready) and ready[0].spell_cast
        for each in ready:
            is_caught = is_later and each in victims and each is not ready[-1]
            each.spell_cast |= each.side == ready[0].side or is_caught


def _is_aimed(caster: Combatant) -> bool:
    return bool(caster.spell_targets and read_spell(caster.spell).effect)


def _go_off(play: Play, caster: Combatant, may_wait: bool = True) -> None:
    _announce(play, caster, spoiled=False)
    if _is_aimed(caster):
        _take_effect(play, caster, caster.spell, may_wait)
    elif play.fight.is_camp and read_spell(caster.spell).effect:
        caster.unaimed = caster.spell
        play.emit(SpellWaits(caster.name))
    elif read_spell(caster.spell).effect:
        reason = f"{caster.name} picked no target, so any effect is the GM's to apply."
        play.emit(Lapsed(reason, False))


def _announce(play: Play, caster: Combatant, spoiled: bool) -> None:
    """It is spent either way."""
    spell = read_spell(caster.spell)
    had_none = not slots.spend_spell(caster, spell)
    caster.spell_told, caster.spell_cast, caster.unaimed = True, not spoiled, ""
    targets = () if spoiled else _targets(play.fight, caster)
    left, secret = slots.spells_left(caster), caster.player is None
    play.emit(SpellResolved(caster.name, spell.name, spoiled, secret, targets, had_none, left))


def _take_effect(play: Play, caster: Combatant, spell: str, may_wait: bool = True) -> None:
    effect, targets = read_spell(spell).effect, play.fight.these(caster.spell_targets)
    assert effect
    name, living = read_spell(spell).name, [each for each in targets if each.out != "slain"]
    unknown = [each.name for each in living if effect.only == "persons" and is_person(each) is None]
    if unknown and may_wait:
        caster.unaimed = spell
        play.emit(SpellWaits(caster.name, tuple(unknown)))
        return
    caster.unaimed = ""
    if unknown:
        why = "the GM did not say who is a person"
        play.emit(Lapsed(f"{caster.name}'s {name} lapses on {listed(unknown)}: {why}.", False))
    elif not targets:
        play.emit(Lapsed(f"{caster.name}'s {name} has no effect: no target is left.", False))
    if len(targets) > len(unknown):
        afflict(play, effect, Source(caster, is_magic=True), targets)


def _admit_targets(fight: Fight, spell: str, targets: tuple[int, ...]) -> None:
    name, effect, _ = read_spell(spell)
    if effect and effect.takes_one and len(targets) > 1:
        raise AgainstTheRules(f"{name} takes one target. Name just that one.")
    named = fight.these(targets)
    if effect and named and all(each.out == "slain" for each in named):
        who = listed(each.name for each in named)
        raise AgainstTheRules(f"{who}: slain, so {name} would do nothing. Pick another target.")


def _targets(fight: Fight, caster: Combatant) -> tuple[str, ...]:
    return tuple(each.name for each in fight.these(caster.spell_targets))
