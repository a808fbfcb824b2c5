"""What the table applies by hand: hit points, saving throws and conditions."""

from msgspec.structs import replace

from bot import limits
from bot.engine.commands import AddCondition, ChangeHp, RemoveCondition, Save, Situation
from bot.engine.conditions import DOWN, usual_condition
from bot.engine.effects import wounds
from bot.engine.effects.afflict import Harm, Source, afflict
from bot.engine.effects.lasting import (
    give_condition,
    lift,
    other_conditions,
    timed,
    with_effect,
    with_images,
)
from bot.engine.events import ConditionEnded, Health, HpChanged, HpRolled
from bot.engine.play import Play
from bot.engine.state import Combatant
from bot.errors import AgainstTheRules, quoted
from bot.notation.conditions import condition_key
from bot.notation.expression import roll_amount
from bot.notation.text import listed

_MOST_ROUNDS = 1_000
_MOST_SAVE_BONUS = 20


def change_hp(play: Play, command: ChangeHp) -> None:
    fight, setting = play.fight, command.change == "="
    everyone = fight.by_ids(command.who)
    if strays := [each.name for each in fight.by_ids(command.half) if each not in everyone]:
        raise AgainstTheRules(
            f"{listed(strays)} would take half, but is not in who. Add them there."
        )
    result = roll_amount(command.amount, play.dice)
    limits.HIT_POINTS.check(abs(result.total), "Use a smaller number.")
    if result.faces:
        secret = setting and any(each.player is None for each in everyone)
        play.emit(HpRolled(str(command.amount), result.faces, result.total, secret))
    for target in everyone:
        half, amount = target.id in command.half, max(result.total, 0)
        if setting:
            _set_hp(play, target, result.total // 2 if half else result.total)
        elif command.change == "-":
            wounds.harm(
                play, target, amount, {command.damage_type} - {""}, half, faces=result.faces
            )
        else:
            wounds.cure(play, target, amount // 2 if half else amount, half)


def save(play: Play, command: Save) -> None:
    everyone, effect, damage = play.fight.by_ids(command.who), command.effect, None
    if all(each.is_slain for each in everyone):
        raise AgainstTheRules("The slain make no saving throws. Name someone else.")
    if abs(effect.bonus) > _MOST_SAVE_BONUS:
        raise AgainstTheRules(f"The bonus goes from −{_MOST_SAVE_BONUS} to +{_MOST_SAVE_BONUS}.")
    _admit_rounds(effect.rounds)
    if command.damage:
        result = roll_amount(command.damage, play.dice)
        damage = Harm(max(result.total, 0), result.faces)
        limits.HIT_POINTS.check(damage.total, "Use a smaller number.")
        if result.faces:
            play.emit(HpRolled(str(command.damage), result.faces, result.total, False))
    is_magic = bool(effect.type) and effect.save in ("wands", "breath", "spells")
    afflict(play, effect, Source(is_magic=is_magic), everyone, damage)


def _set_hp(play: Play, target: Combatant, hp: int) -> None:
    target.max_hp, was_slain = max(target.max_hp, hp), target.is_slain
    lost = target.hp - hp
    if lost > 0:
        wounds.injure(play, target, lost, set())
    else:
        wounds.heal(target, -lost)
    if lost > 0 and hp <= 0 and not was_slain:
        wounds.fall(play, target)
    play.emit(HpChanged(target.name, None, False, Health.of(target)))


def _admit_rounds(rounds: int | None) -> None:
    if not 0 <= (rounds or 0) <= _MOST_ROUNDS:
        raise AgainstTheRules(f"Rounds go from 0 to {_MOST_ROUNDS:,}. Leave it out for no end.")


def add_condition(play: Play, command: AddCondition) -> None:
    fight = play.fight
    play.rules.admit_situation(Situation(prowess=command.prowess))
    if abs(command.defense or 0) > 2:
        raise AgainstTheRules("Defense goes from −2 to +2.")
    _admit_rounds(command.rounds)
    effect = timed(play, replace(command.effect, rounds=_rounds_of(command)), None)
    usual = with_effect(usual_condition(command.name), effect)
    condition = replace(
        usual,
        prowess=usual.prowess if command.prowess is None else command.prowess,
        defense=usual.defense if command.defense is None else command.defense,
        rounds_left=effect.rounds,
    )
    by_nature = usual.lasting or (fight.is_camp and effect.rounds is None)
    lasting = by_nature if command.lasting is None else command.lasting
    everyone = fight.by_ids(command.who)
    for target in everyone:
        limits.CONDITIONS.check(len(other_conditions(target, usual.name)) + 1, "Remove one first.")
        give_condition(play, target, with_images(play, replace(condition, lasting=lasting), effect))


def _rounds_of(command: AddCondition) -> int | None:
    return command.effect.rounds if command.rounds is None else command.rounds


def remove_condition(play: Play, command: RemoveCondition) -> None:
    everyone = play.fight.by_ids(command.who)
    present = {
        condition_key(old.name): old.name for target in everyone for old in target.conditions
    }
    wanted = condition_key(command.name)
    near = [wanted] if wanted in present else [key for key in present if key.startswith(wanted)]
    if len(near) != 1:
        raise AgainstTheRules(
            f"I can't find {quoted(command.name)} on {listed(each.name for each in everyone)}. "
            f"Conditions there: {', '.join(present.values()) or 'none'}."
        )
    if near[0] == DOWN.name and (down := [each.name for each in everyone if each.downed]):
        raise AgainstTheRules(f"{listed(down)} stays unconscious until healed above 0.")
    freed = [each.name for each in everyone if lift(each, near[0])]
    play.emit(ConditionEnded(tuple(freed), present[near[0]]))
