"""Losing and regaining hit points, and what happens at 0."""

from msgspec.structs import replace

from bot.engine.conditions import BANDAGED, DOWN, MUTE, PETRIFIED
from bot.engine.defenses import felt
from bot.engine.effects.saves import roll_save
from bot.engine.events import Felled, Health, HpChanged
from bot.engine.modifiers import resistance
from bot.engine.options import SharedOptions
from bot.engine.play import Play
from bot.engine.rolls import Modifier, Modifiers, Resisted
from bot.engine.state import Combatant, Fall, Fight

_DEAD_AT = -10


def is_spoiled(caster: Combatant, options: SharedOptions) -> bool:
    if not caster.casting or caster.casting.is_safe:
        return False
    hurt = (caster.hurt > 0 or caster.casting.is_shaken) and options.spoil_spells == "on"
    return hurt or caster.retreated or not caster.able or bool(caster.condition_among(MUTE))


def injure(play: Play, victim: Combatant, damage: int, types: set[str]) -> bool:
    """Takes damage off the victim's hit points, and returns whether that spoils its spell.

    The caller sees to `fall`.
    """
    was_casting = victim.casting and not is_spoiled(victim, play.rules.options)
    victim.hp -= damage
    victim.hurt += damage
    if damage and victim.player and not play.fight.is_camp:
        victim.is_newly_hurt = True
    if damage and (regeneration := victim.stats.regeneration):
        victim.burned += 0 if types.isdisjoint(regeneration.stopped_by) else damage
        victim.wounded_in = play.fight.round if victim.wounded_in is None else victim.wounded_in
    return bool(was_casting) and is_spoiled(victim, play.rules.options)


def harm(
    play: Play,
    victim: Combatant,
    damage: int,
    types: set[str],
    half: bool,
    may_fall: bool = True,
    faces: tuple[int, ...] = (),
) -> int:
    """Deals damage that is no blow, and returns how much of it was felt.

    With no type it is the GM's word, and nothing is proof against it.
    `faces` are those of its dice, for a victim who resists each.
    """
    resisted: Resisted = ""
    eased: Modifiers = ()
    full = damage
    resisting = resistance(victim, types)
    if resisting and (less := min(sum(face > 1 for face in faces), damage - 1)) > 0:
        damage, eased = damage - less, (Modifier(resisting.name, -less),)
    damage, was_slain = damage // 2 if half else damage, victim.is_slain
    if types:
        damage, resisted = felt(victim.stats, damage, types, play.rules.options)
    spoils = injure(play, victim, damage, types)
    event = HpChanged(victim.name, -damage, half, Health.of(victim), resisted, spoils=spoils)
    event.modifiers = eased
    event.full = None if damage == full or resisted == "no harm" else full
    play.emit(event)
    if may_fall and damage and victim.hp <= 0 and not was_slain:
        fall(play, victim)
        event.health = Health.of(victim)
    return damage


def cure(play: Play, patient: Combatant, amount: int, half: bool = False) -> None:
    """Heals the patient, and tells the table of it. The petrified do not mend."""
    healed = 0 if patient.lifeless == PETRIFIED.name else heal(patient, amount)
    play.emit(HpChanged(patient.name, healed, half, Health.of(patient)))


def heal(patient: Combatant, amount: int) -> int:
    """Restores up to `amount` hit points, and returns how many of them were needed."""
    amount = min(amount, patient.max_hp - patient.hp)
    patient.hp += amount
    patient.burned = min(patient.burned, patient.max_hp - patient.hp)
    if patient.hp > 0:
        _get_up(patient)
    if patient.hp == patient.max_hp:
        patient.wounded_in = None
    return amount


def fall(play: Play, victim: Combatant) -> None:
    """Fells a victim who is at 0 hit points or fewer.

    A monster is slain, and a character fares as the option `death` has it.
    """
    rule = play.rules.options.death
    take_out(play.fight, victim)
    victim.is_subdued = False
    if rule == "zero" or not victim.is_character:
        _get_up(victim)
        return
    lives = would_bleed(victim, victim.hp, play.rules.options)
    if rule == "save":
        play.emit(save := roll_save(play.rules, victim, "death", 0, play.dice))
        lives, victim.hp = save.saved, 0 if save.saved else victim.hp
    if lives:
        _go_down(victim)
    else:
        _get_up(victim)
    if rule == "save":
        play.emit(Felled(victim.name, Health.of(victim)))


def knock_out(fight: Fight, victim: Combatant, hp_before: int) -> None:
    """Leaves a victim of blows to subdue unconscious at 0, whatever the option `death` says.

    One who was down already is left as it was, with `hp_before`.
    """
    take_out(fight, victim)
    heal(victim, (hp_before if victim.downed else 0) - victim.hp)
    if not victim.downed:
        _go_down(victim)
        victim.is_subdued = True


def would_bleed(victim: Combatant, hp: int, options: SharedOptions) -> bool:
    """Would a victim who fell with these hit points be bleeding, and not dead?"""
    return options.death == "-10" and victim.is_character and hp > _DEAD_AT


def slay(play: Play, victim: Combatant) -> None:
    """Slays the victim outright, whatever the option `death` says."""
    victim.hp = min(victim.hp, 0)
    _get_up(victim)
    take_out(play.fight, victim)
    play.emit(Felled(victim.name, Health.of(victim)))


def take_out(fight: Fight, combatant: Combatant) -> None:
    """Parts a fallen or removed combatant from its foes, and closes the hits on it."""
    fight.part(combatant)
    if fight.hits:
        fight.hits = tuple(hit for hit in fight.hits if hit.victim != combatant.id)


def as_a_round_opens(play: Play) -> None:
    """Has the dying bleed, and trolls and their like regenerate, as a round opens."""
    options = play.rules.options
    for combatant in play.fight.combatants.values():
        if (
            combatant.downed
            and not combatant.is_subdued
            and options.death == "-10"
            and not combatant.condition_among((BANDAGED.name,))
        ):
            _bleed(play, combatant)
            play.emit(HpChanged(combatant.name, -1, False, Health.of(combatant), cause="bleeds"))
        elif (
            (rate := combatant.stats.regeneration)
            and not combatant.out
            and options.specials == "on"
        ):
            is_due = (
                combatant.wounded_in is None
                or play.fight.round >= combatant.wounded_in + rate.delay
            )
            is_due = is_due and not combatant.lifeless
            if (
                is_due
                and (amount := min(rate.hp, combatant.max_hp - combatant.burned - combatant.hp)) > 0
            ):
                heal(combatant, amount)
                play.emit(
                    HpChanged(
                        combatant.name, amount, False, Health.of(combatant), cause="regenerates"
                    )
                )


def _bleed(play: Play, victim: Combatant) -> None:
    """Takes a hit point from the dying. A hit that a shield could still take back stays open."""
    hits = tuple(
        replace(hit, fall=hit.fall + Fall(hp=1)) if hit.fall and hit.victim == victim.id else hit
        for hit in play.fight.hits
    )
    victim.hp -= 1
    fall(play, victim)
    play.fight.hits = hits


def _go_down(victim: Combatant) -> None:
    others = (each for each in victim.conditions if each.name not in (DOWN.name, BANDAGED.name))
    victim.downed, victim.conditions = True, (*others, DOWN)


def _get_up(combatant: Combatant) -> None:
    """Marks a combatant as down no longer, because it is healed or dead."""
    if combatant.downed:
        names = (DOWN.name, BANDAGED.name)
        kept = tuple(each for each in combatant.conditions if each.name not in names)
        combatant.downed, combatant.is_subdued, combatant.conditions = False, False, kept
