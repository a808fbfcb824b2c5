"""Carrying out an effect. Riders, powers, spells and /save all come here."""

from itertools import cycle, islice
from typing import NamedTuple

from msgspec.structs import replace

from bot import limits
from bot.engine import figures
from bot.engine.actions import wounds
from bot.engine.actions.play import Play
from bot.engine.conditions import Condition, key_of, usual_condition
from bot.engine.defenses import is_untouched
from bot.engine.events import (
    ConditionAdded,
    ConditionEnded,
    Drained,
    Health,
    HpChanged,
    HpRolled,
    Unaffected,
)
from bot.engine.saves import roll_save
from bot.engine.state import Combatant, Fight
from bot.notation.stats import Damage, Effect, HitDice

_LEVELS_FOR_TWO_MISSILES = 5


class Source(NamedTuple):
    """Whose effect it is. A trap is nobody's."""

    user: Combatant | None = None
    is_magic: bool = False


def afflict(
    play: Play, effect: Effect, source: Source, targets: list[Combatant], damage: int | None = None
) -> None:
    """Damage is rolled once, unless it is given, and then each target saves for itself."""
    if targets and all(each.out == "slain" for each in targets):
        play.emit(Unaffected(tuple(each.name for each in targets)))
        return
    targets = [each for each in targets if each.out != "slain"]
    reached, bonus = (
        _reached(play, effect, targets),
        effect.bonus + effect.alone * (len(targets) == 1),
    )
    if passed := [each.name for each in targets if each not in reached]:
        play.emit(Unaffected(tuple(passed)))
    if effect.scale == "missiles" and source.user:
        count = 1 + 2 * ((_level(source.user) - 1) // _LEVELS_FOR_TWO_MISSILES)
        reached = list(islice(cycle(reached), count))
    for target in reached:
        if damage is None or effect.scale == "missiles":
            damage = _damage(play, effect, source)
        if target.out != "slain" and suffer(play, effect, source, target, damage, bonus):
            wounds.slay(play, target)


def suffer(
    play: Play,
    effect: Effect,
    source: Source,
    target: Combatant,
    damage: int | None,
    bonus: int,
    is_rider: bool = False,
) -> bool:
    """One target's share. Returns whether it is to die, since a shield may yet stop a rider."""
    saved = False
    if effect.save:
        play.emit(save := roll_save(play.rules, target, effect.save, bonus, play.dice))
        saved = save.saved
    types = {effect.type, "magic" * source.is_magic} - {""}
    if is_rider and effect.damage and not saved:
        lost = rolled(play, effect.damage)
        spoils = wounds.injure(play, target, lost, types)
        play.emit(HpChanged(target.name, -lost, False, Health.of(target), spoils=spoils))
    elif damage is not None and (effect.half or not saved):
        wounds.harm(play, target, damage, types, half=saved)
    if saved or (target.out == "slain" and not is_rider):
        return False
    _mend(play, effect, target)
    if effect.condition:
        give_condition(play, [target], _condition(play.fight, effect, source, target))
    return effect.kills or (effect.drain > 0 and not _drain(play, target, effect.drain))


def give_condition(play: Play, targets: list[Combatant], condition: Condition) -> None:
    fight = play.fight
    for each in targets:
        others = [old for old in each.conditions if key_of(old.name) != key_of(condition.name)]
        limits.CONDITIONS.check(len(others) + 1, "Remove one first.")
        if not (each.downed and condition.name == "unconscious"):
            each.conditions = (*others, condition)
        if not each.able:
            fight.part(each)
        fight.part(each, [foe.id for foe in fight.these(each.foes) if foe.side == condition.side])
    last, names = play.events[-1] if play.events else None, tuple(each.name for each in targets)
    if isinstance(last, ConditionAdded) and last.condition == condition:
        last.names += names
    else:
        play.emit(ConditionAdded(names, condition))


def lift(combatant: Combatant, key: str) -> bool:
    """Returns whether it had that condition."""
    before = combatant.conditions
    combatant.conditions = tuple(each for each in before if key_of(each.name) != key)
    return combatant.conditions != before


def rolled(play: Play, amount: Damage, unit: str = "") -> int:
    faces = tuple(face for count, die in amount.pools for face in play.dice.pool(count, die))
    total = max(sum(faces) * amount.times + amount.bonus, 0)
    if faces:
        play.emit(HpRolled(str(amount), faces, total, False, unit))
    return total


def weakest(targets: list[Combatant], hit_dice: int) -> list[Combatant]:
    """As many as those hit dice cover. Each counts its whole dice, and at least one."""
    taken = []
    for each in sorted(targets, key=lambda each: (_size(each).whole, _size(each).pips)):
        if (hit_dice := hit_dice - max(_size(each).whole, 1)) >= 0:
            taken.append(each)
    return taken


def set_level(combatant: Combatant, change: int) -> None:
    stats = combatant.stats
    if dice := stats.hit_dice:
        combatant.stats = replace(stats, hit_dice=replace(dice, whole=dice.whole + change))
    else:
        combatant.stats = replace(stats, level=stats.level + change)


def _reached(play: Play, effect: Effect, targets: list[Combatant]) -> list[Combatant]:
    open_to_it = [each for each in targets if not is_untouched(each, effect, play.rules.options)]
    if effect.hit_dice:
        if len(targets) == 1 and _size(targets[0]) == HitDice(effect.most_hit_dice, 1):
            return open_to_it
        most, name = (effect.most_hit_dice, 0), key_of(effect.condition)
        small = (each for each in open_to_it if (_size(each).whole, _size(each).pips) <= most)
        awake = [each for each in small if not each.condition_among((name,))]
        return weakest(awake, rolled(play, effect.hit_dice, "hit dice"))
    if effect.targets and len(targets) > 1:
        return open_to_it[: rolled(play, effect.targets, "targets")]
    return open_to_it


def _damage(play: Play, effect: Effect, source: Source) -> int | None:
    user, damage = source.user, effect.damage
    if effect.scale == "hp":
        return max(user.hp, 0) if user else 0
    if damage and user and effect.scale == "level":
        pools = tuple((count * _level(user), die) for count, die in damage.pools)
        limits.DICE.check(sum(count for count, _ in pools), "Give it fewer dice a level.")
        damage = replace(damage, pools=pools, bonus=damage.bonus * _level(user))
    return rolled(play, damage) if damage else None


def _mend(play: Play, effect: Effect, target: Combatant) -> None:
    key = key_of(effect.lifts)
    if key and not (target.downed and key == "unconscious") and lift(target, key):
        play.emit(ConditionEnded((target.name,), key))
    elif effect.heals:
        healed = wounds.heal(target, rolled(play, effect.heals))
        play.emit(HpChanged(target.name, healed, False, Health.of(target)))
    elif key:
        play.emit(Unaffected((target.name,)))


def _condition(fight: Fight, effect: Effect, source: Source, target: Combatant) -> Condition:
    """One that is given between fights lasts through the next, unless it lasts by nature."""
    usual, rounds = usual_condition(effect.condition), effect.rounds
    for hit_dice, shorter in effect.escapes:
        rounds = shorter if _size(target).whole >= hit_dice else rounds
    lasting = rounds is None and (usual.lasting or (fight.is_camp and not source.user))
    return replace(
        usual,
        until=None if rounds is None else fight.round + rounds,
        lasting=lasting,
        brought=fight.is_camp and not lasting,
        side=source.user.side if source.user and usual.name == "charmed" else "",
    )


def _drain(play: Play, victim: Combatant, levels: int) -> bool:
    """Each level takes its share of the hit points. Returns whether any level is left."""
    had = _size(victim).whole
    if had <= levels:
        play.emit(Drained(victim.name, levels, Health.of(victim), is_last=True))
        return False
    lost = victim.max_hp * levels // had
    set_level(victim, -levels)
    victim.max_hp -= lost
    victim.hp = max(victim.hp - lost, 1) if victim.hp > 0 else victim.hp
    if victim.xp is not None and victim.stats.calling:
        victim.xp = figures.xp_at(victim.stats)
    play.emit(Drained(victim.name, levels, Health.of(victim)))
    return True


def _size(combatant: Combatant) -> HitDice:
    return figures.hit_dice_of(combatant.stats)


def _level(caster: Combatant) -> int:
    return max(_size(caster).whole, 1)
