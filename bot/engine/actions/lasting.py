"""The condition that an effect leaves behind, and how long it lasts."""

from msgspec.structs import replace

from bot.engine import figures
from bot.engine.actions.conditions import lift
from bot.engine.conditions import UNSEEN, Condition, with_modifiers
from bot.engine.events import ConditionEnded, HpRolled, Unaffected
from bot.engine.play import Play
from bot.engine.state import Combatant
from bot.notation.durations import ROUNDS_IN
from bot.notation.stats import Damage, Effect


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
