"""Carrying out an effect. Riders, powers, spells and /save all come here."""

from itertools import cycle, islice
from typing import NamedTuple

from msgspec.structs import replace

from bot import limits
from bot.engine import figures
from bot.engine.conditions import (
    BANDAGED,
    CHARMED,
    DECIDING,
    DOWN,
    HELPLESS,
    KNOWN,
    MUTE,
    SHINING,
    UNSEEN,
    Condition,
    usual_condition,
)
from bot.engine.defenses import is_untouched
from bot.engine.effects import wounds
from bot.engine.effects.drain import drain
from bot.engine.effects.lasting import (
    come_into_sight,
    dispel,
    give_condition,
    lift,
    rolled_faces,
    timed,
    with_effect,
    with_images,
)
from bot.engine.effects.saves import roll_save
from bot.engine.events import ConditionEnded, Health, HpChanged, HpRolled, Unaffected
from bot.engine.play import Play
from bot.engine.state import Combatant, Suffered
from bot.notation.conditions import condition_key
from bot.notation.stats import Damage, Effect, HitDice

LEVELS_FOR_TWO_MISSILES = 5
_BETTER_HIGH = ("prowess", "defense", "heart", "attack", "damage", "morale", "advantage", "saves")


class Source(NamedTuple):
    """Where an effect comes from. A trap has no user."""

    user: Combatant | None = None
    name: str = ""  # This names the spell or the power.
    is_magic: bool = False
    # Nobody falls to a rider here, since blows land together and a shield may yet answer one.
    is_rider: bool = False
    level: int = 0  # An item's level is used in place of its user's.
    is_spell: bool = False  # What it gives can be dispelled, and does not add to another spell's.


class Harm(NamedTuple):
    """Damage, with the dice that it came from, since some resist each die."""

    total: int
    faces: tuple[int, ...] = ()


def afflict(
    play: Play, effect: Effect, source: Source, targets: list[Combatant], damage: Harm | None = None
) -> list[Suffered]:
    """Applies an effect to its targets, and returns what each one that it reached has suffered.

    Damage is rolled once, unless it is given, and then each target saves for itself.
    """
    if source.is_rider:
        reached = [each for each in targets if not is_untouched(each, effect, play.rules.options)]
        return [_suffer(play, effect, source, each, None) for each in reached]
    if source.user and not helps(effect):
        come_into_sight(play, source.user)
    living = (
        _raised(play, targets)
        if effect.raises
        else [target for target in targets if not target.is_slain]
    )
    reached = _reached(play, effect, living) if living else []
    if passed := [each.name for each in living or targets if each not in reached]:
        play.emit(Unaffected(tuple(passed)))
    if len(living) == 1:
        effect = replace(effect, bonus=effect.bonus + effect.alone)
    if effect.scale == "missiles" and source.user:
        count = 1 + 2 * (((source.level or _level(source.user)) - 1) // LEVELS_FOR_TWO_MISSILES)
        reached = list(islice(cycle(reached), count))
    if reached and (effect.condition or effect.has_modifiers):
        effect = timed(play, effect, source.user, source.level)
    suffered = []
    for target in reached:
        if target.is_slain:  # An earlier missile may have slain it.
            continue
        if damage is None or effect.scale == "missiles":
            damage = _damage(play, effect, source.user, source.level)
        suffered.append(_suffer(play, effect, source, target, damage))
        if suffered[-1].kills:
            wounds.slay(play, target)
    return suffered


def helps(effect: Effect) -> bool:
    """Is the effect meant for friends?"""
    gift = with_effect(usual_condition(effect.condition), effect)
    gains = gift.prowess + gift.defense + gift.attack + gift.damage + gift.morale + gift.advantage
    gains += gift.saves - gift.attackers + gift.double_attacks + gift.magic_weapon
    wards = gift.stops_missiles or gift.resists or effect.images or gift.name in UNSEEN
    arms = gift.ac is not None or gift.missile_ac is not None or gift.extra_damage
    return bool(effect.heals or effect.lifts or effect.raises or wards or arms or gains > 0)


def hinders(effect: Effect, name: str) -> bool:
    """Could any part of it harm or hinder its target? `name` is that of its spell or item."""
    if effect.sheds_light:  # It blinds only those of another side.
        return False
    if (
        effect.save
        or effect.damage
        or effect.scale
        or effect.kills
        or effect.drain
        or effect.dispels
    ):
        return True
    if effect.lifts and not _is_affliction(usual_condition(effect.lifts)):
        return True
    # Modifiers with no condition named make one that is called after their source.
    called = effect.condition or (name if effect.has_modifiers else "")
    return _is_affliction(with_effect(usual_condition(called), effect))


def _is_affliction(condition: Condition) -> bool:
    """Does it lower a number, or is it one that the rules know and that raises none?"""
    numbers = [getattr(condition, quality) for quality in _BETTER_HIGH]
    numbers += [-condition.attackers, condition.extra_damage.bonus if condition.extra_damage else 0]
    is_known = condition.name in KNOWN and condition.name not in (*UNSEEN, *SHINING, BANDAGED.name)
    return min(numbers) < 0 or condition.name in DECIDING | MUTE or (is_known and max(numbers) == 0)


def adds_nothing(effect: Effect, target: Combatant) -> bool:
    """Could the effect only leave the target as helpless as it is already?"""
    if effect.damage or effect.scale or effect.drain or effect.kills or not target.helpless:
        return False
    name = condition_key(effect.condition)
    had = (each for each in target.conditions if each.name == name)
    return name in HELPLESS and any(each.lasting or not effect.lasting for each in had)


def damage_dice(effect: Effect, user: Combatant | None, level: int = 0) -> Damage | None:
    """Returns the dice that the effect rolls for this user. Too many are refused."""
    damage = effect.damage
    if not (damage and user and effect.scale == "level"):
        return damage
    level = level or _level(user)
    pools = tuple((count * level, die) for count, die in damage.pools)
    limits.DICE.check(sum(count for count, _ in pools), "Give it fewer dice a level.")
    return replace(damage, pools=pools, bonus=damage.bonus * level)


def rolled(play: Play, amount: Damage, unit: str = "") -> int:
    """Rolls an amount, tells the table of the roll, and returns its total."""
    return rolled_faces(play, amount, unit)[0]


def weakest(targets: list[Combatant], hit_dice: int) -> list[Combatant]:
    """Returns as many of the targets as `hit_dice` cover, the weakest first.

    Each counts its whole dice, and at least one.
    """
    taken = []
    for target in sorted(targets, key=lambda target: (_size(target).whole, _size(target).pips)):
        hit_dice -= _level(target)
        if hit_dice >= 0:
            taken.append(target)
    return taken


def _raised(play: Play, targets: list[Combatant]) -> list[Combatant]:
    """Brings the slain targets, except the undead, back at 1 hit point, and returns them."""
    dead = [each for each in targets if each.is_slain and not each.stats.undead]
    for target in dead:
        wounds.heal(target, 1 - target.hp)
        play.emit(HpChanged(target.name, None, False, Health.of(target)))
    return dead


def _reached(play: Play, effect: Effect, targets: list[Combatant]) -> list[Combatant]:
    open_to_it = [each for each in targets if not is_untouched(each, effect, play.rules.options)]
    if effect.save:
        open_to_it = [each for each in open_to_it if not adds_nothing(effect, each)]
    most = (effect.most_hit_dice, 0)
    small = [each for each in open_to_it if (_size(each).whole, _size(each).pips) <= most]
    if effect.hit_dice:
        is_one_over = len(targets) == 1 and _size(targets[0]) == HitDice(effect.most_hit_dice, 1)
        if is_one_over and not effect.kills:
            return open_to_it
        name = condition_key(effect.condition)
        awake = [each for each in small if not each.condition_among((name,))]
        return weakest(awake, rolled(play, effect.hit_dice, "hit dice"))
    if effect.targets and effect.most_hit_dice and len(targets) > 1:
        # The effect takes several small creatures, or else a single one of any size.
        return small[: rolled(play, effect.targets, "targets")] if small else open_to_it[:1]
    if effect.targets and len(targets) > 1:
        return open_to_it[: rolled(play, effect.targets, "targets")]
    return open_to_it


def _damage(play: Play, effect: Effect, user: Combatant | None, level: int = 0) -> Harm | None:
    if effect.scale == "hp" and user:
        # Hit points come from hit dice, so those stand for the dice of a breath.
        total, dice_had = max(user.hp, 0), _level(user)
        play.emit(HpRolled("the user's hit points", (), total, secret=user.player is None))
        return Harm(total, tuple((total + place) // dice_had for place in range(dice_had)))
    if effect.scale == "hp":
        return Harm(0)
    dice = damage_dice(effect, user, level)
    return Harm(*rolled_faces(play, dice)) if dice else None


def _suffer(
    play: Play, effect: Effect, source: Source, target: Combatant, damage: Harm | None
) -> Suffered:
    """Applies an effect to one target, and returns what it has suffered.

    The save comes first, then the damage, then all the rest if the target failed and lives.
    """
    saved, suffered = False, Suffered()
    if effect.save:
        save = roll_save(
            play.rules, target, effect.save, effect.bonus, play.dice, effect.type, source.is_magic
        )
        play.emit(save)
        saved = save.saved
        if target.casting and not (saved or play.rules.has_spell_step):
            target.casting = replace(target.casting, is_shaken=True)
    if source.is_rider and not saved:
        damage = _damage(play, effect, source.user)
    if damage is not None and (effect.half or not saved):
        types = {effect.type, "magic" if source.is_magic else ""} - {""}
        lost = wounds.harm(
            play, target, damage.total, types, saved, not source.is_rider, damage.faces
        )
        suffered += Suffered(hp=lost)
    if saved or (target.is_slain and not source.is_rider):
        return suffered
    _mend(play, effect, target)
    if effect.dispels:
        dispel(play, target)
    if effect.condition or effect.has_modifiers:
        condition = _condition(timed(play, effect, source.user), source, target)
        suffered += give_condition(play, target, with_images(play, condition, effect))
    if effect.kills:
        suffered += Suffered(kills=True)
    elif effect.drain:
        suffered += drain(play, target, effect.drain)
    return suffered


def _mend(play: Play, effect: Effect, target: Combatant) -> None:
    key = condition_key(effect.lifts)
    if key and not (target.downed and key == DOWN.name) and lift(target, key):
        play.emit(ConditionEnded((target.name,), key))
    elif effect.heals and not target.lifeless:
        wounds.cure(play, target, rolled(play, effect.heals))
    elif key or effect.heals:
        play.emit(Unaffected((target.name,)))


def _condition(effect: Effect, source: Source, target: Combatant) -> Condition:
    """Returns the condition that an effect gives the target.

    Modifiers with no condition named make one that is called after the spell or the power.
    """
    usual = usual_condition(effect.condition) if effect.condition else Condition(source.name)
    rounds = effect.rounds
    for hit_dice, shorter in effect.escapes:
        if _size(target).whole >= hit_dice:
            rounds = shorter
    return replace(
        with_effect(usual, effect),
        from_spell=source.is_spell,
        rounds_left=rounds,
        side=source.user.side if source.user and usual == CHARMED else "",
    )


def _size(combatant: Combatant) -> HitDice:
    return figures.hit_dice_of(combatant.stats)


def _level(combatant: Combatant) -> int:
    return figures.level_of(combatant.stats)
