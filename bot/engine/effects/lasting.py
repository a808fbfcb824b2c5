"""Giving and lifting conditions, and the one clock that they run out by.

A timed condition holds the rounds that it has left, so it means the same in any fight. They are
taken off as rounds close, as dungeon turns pass, and in a rest. Only `notation/durations.py` says
how many rounds make a turn or a day.
"""

from collections.abc import Callable, Collection, Iterable

from msgspec.structs import replace

from bot import limits
from bot.engine import figures
from bot.engine.conditions import DOWN, KNOWN, UNSEEN, Condition, with_modifiers
from bot.engine.events import ConditionAdded, ConditionEnded, HpRolled, Lapsed, Unaffected
from bot.engine.play import Play
from bot.engine.state import Combatant, Suffered
from bot.notation.conditions import condition_key
from bot.notation.durations import ROUNDS_IN
from bot.notation.stats import Damage, Effect


def give_condition(play: Play, target: Combatant, condition: Condition) -> Suffered:
    """Gives the target a condition, in place of any that has the same name.

    The limit on conditions never stops the fight: a known condition goes past it, and a note
    lapses.
    """
    fight, others = play.fight, other_conditions(target, condition.name)
    if len(others) >= limits.CONDITIONS.most and condition.name not in KNOWN:
        play.emit(Lapsed(f"{target.name} has too many conditions for {condition.name}.", False))
        return Suffered()
    if fight.is_camp and not condition.lasting:
        condition = replace(condition, until_rest=True)
    condition = _no_shorter(target, condition)
    if not (target.downed and condition.name == DOWN.name):
        target.conditions = (*others, condition)
    foes = fight.by_ids(target.foes)
    is_gone = not target.able or condition.name in UNSEEN
    parted = tuple(each.id for each in foes if is_gone or each.side == condition.side)
    fight.part(target, parted)
    last = play.events[-1] if play.events else None
    if isinstance(last, ConditionAdded) and last.condition == condition:
        last.names += (target.name,)
    else:
        play.emit(ConditionAdded((target.name,), condition))
    return Suffered((condition.name,), parted)


def _no_shorter(target: Combatant, new: Condition) -> Condition:
    """Returns a spell's condition, made to last as long as a like one that the target has.

    Otherwise a haste spell would cut short the longer haste of a potion.
    """
    if not new.from_spell or new.name in KNOWN or new.rounds_left is None:
        return new
    for old in target.conditions:
        is_alike = replace(old, name=new.name, rounds_left=new.rounds_left) == new
        if is_alike and condition_key(old.name) == condition_key(new.name):
            return replace(new, rounds_left=max(old.rounds_left or 0, new.rounds_left))
    return new


def other_conditions(combatant: Combatant, name: str) -> tuple[Condition, ...]:
    key = condition_key(name)
    return tuple(each for each in combatant.conditions if condition_key(each.name) != key)


def lift(combatant: Combatant, name: str) -> bool:
    """Removes a condition by its name, and returns whether the combatant had it."""
    had = len(combatant.conditions)
    combatant.conditions = other_conditions(combatant, name)
    return len(combatant.conditions) < had


def pass_time(play: Play, everyone: Collection[Combatant], rounds: int) -> None:
    """Takes rounds off each timed condition, and ends those that have too few left."""
    end_conditions(
        play,
        everyone,
        lambda condition: condition.rounds_left is not None and condition.rounds_left < rounds,
    )
    for combatant in everyone:
        if combatant.conditions:
            shorten(combatant, rounds)


def end_conditions(
    play: Play, everyone: Iterable[Combatant], is_over: Callable[[Condition], bool]
) -> None:
    """Ends each condition that is over. Those who lose the same one are told of together."""
    ended: dict[str, tuple[str, ...]] = {}
    for combatant in everyone:
        for condition in filter(is_over, combatant.conditions):
            lift(combatant, condition.name)
            ended[condition.name] = (*ended.get(condition.name, ()), combatant.name)
    for name, names in ended.items():
        play.emit(ConditionEnded(names, name))


def shorten(combatant: Combatant, rounds: int) -> None:
    """Takes rounds off each timed condition, but ends none."""
    combatant.conditions = tuple(
        replace(condition, rounds_left=max(condition.rounds_left - rounds, 0))
        if condition.rounds_left
        else condition
        for condition in combatant.conditions
    )


def rolled_faces(play: Play, amount: Damage, unit: str = "") -> tuple[int, tuple[int, ...]]:
    """Rolls an amount, tells the table of the roll, and returns its total and its faces."""
    faces = tuple(face for count, die in amount.pools for face in play.dice.pool(count, die))
    total = max(sum(faces) * amount.times + amount.bonus, 0)
    if faces:
        play.emit(HpRolled(str(amount), faces, total, False, unit))
    return total, faces


def timed(play: Play, effect: Effect, user: Combatant | None, level: int = 0) -> Effect:
    """Returns the effect with its `rounds` worked out, so that all its targets get the same.

    `level` is an item's, in place of its user's.
    """
    is_cleric = user is not None and user.stats.calling == "Cleric"
    duration = (effect.lasts_for_clerics if is_cleric else None) or effect.lasts
    if not duration or effect.rounds is not None:
        return effect
    if not level:
        level = figures.level_of(user.stats) if user else 1
    count, _ = rolled_faces(play, duration.amount, f"{duration.unit}s")
    rounds = (count + duration.per_level * level) * ROUNDS_IN[duration.unit]
    # The present round is the first, so that a spell of two turns ends as the second does.
    if duration.unit != "round":
        rounds = max(rounds - 1, 0)
    return replace(effect, rounds=rounds, lasting=effect.lasting or duration.unit == "day")


def with_effect(condition: Condition, effect: Effect) -> Condition:
    """Returns the condition with the effect's modifiers. Its images are still to be rolled."""
    return replace(
        with_modifiers(condition, dict(effect.modifiers)),
        resists=effect.resists,
        extra_damage=effect.extra_damage,
        lasting=condition.lasting or effect.lasting,
    )


def with_images(play: Play, condition: Condition, effect: Effect) -> Condition:
    if not effect.images:
        return condition
    return replace(condition, images=rolled_faces(play, effect.images, "images")[0])


def dispel(play: Play, target: Combatant) -> None:
    """Ends every condition that a spell gave the target."""
    names = [each.name for each in target.conditions if each.from_spell]
    for name in names:
        lift(target, name)
        play.emit(ConditionEnded((target.name,), name))
    if not names:
        play.emit(Unaffected((target.name,)))


def come_into_sight(play: Play, actor: Combatant) -> None:
    """Ends the actor's invisibility, since the invisible are seen once they attack or cast."""
    while name := actor.condition_among(UNSEEN):
        lift(actor, name)
        play.emit(ConditionEnded((actor.name,), name))
