"""Orders: carried out at once in their own step, and held for it at any other time."""

from collections.abc import Collection
from typing import assert_never

from msgspec.structs import replace

from bot.engine import weapons
from bot.engine.actions import attacks, maneuvers, spells
from bot.engine.actions.play import Play, require_able, require_striker
from bot.engine.commands import AllAttack, Attack, Cancel, Cast, Order, Parry, Retreat
from bot.engine.events import Lapsed, OrderHeld, Withdrawn
from bot.engine.state import Combatant, Fight
from bot.errors import AgainstTheRules
from bot.notation.text import listed


def give(play: Play, order: Order) -> None:
    """A group can straddle sides, so that some of it acts now and the rest waits."""
    fight = play.fight
    if isinstance(order, Attack):
        play.rules.admit_situation(order.situation)

    def admit(actor: Combatant) -> tuple[Combatant, bool]:
        if _is_due(fight, order, actor):
            return actor, True
        _admit_held(play, order, actor)
        return actor, False

    actors = play.admitted(fight.these(order.who), admit)
    if now := tuple(actor.id for actor, due in actors if due):
        _carry_out(play, replace(order, who=now))
    if not (isinstance(order, Retreat) and order.how == "free"):
        drop(fight, {actor.id for actor, _ in actors})
    waiting: dict[tuple[str, bool], list[Combatant]] = {}
    for actor, due in actors:
        if not due:
            waiting.setdefault((actor.side, actor.player is None), []).append(actor)
    for (_, secret), group in waiting.items():
        fight.held += (replace(order, who=tuple(each.id for each in group)),)
        play.emit(OrderHeld(tuple(each.name for each in group), describe(fight, order), secret))


def all_attack(play: Play, command: AllAttack) -> None:
    if play.fight.acting is None:
        raise AgainstTheRules("No side is acting. Press Initiative or Next first.")
    attacks.all_attack(play, command)


def parry(play: Play, command: Parry) -> None:
    drop(play.fight, {each.id for each in maneuvers.parry(play, command)})


def cancel(play: Play, command: Cancel) -> None:
    fight, held = play.fight, held_orders(play.fight)

    def withdraw(actor: Combatant) -> int:
        if actor.id in held:
            play.emit(Withdrawn(actor.name, describe(fight, held[actor.id]), actor.player is None))
        elif actor.spell:
            play.emit(Withdrawn(actor.name, f"cast {actor.spell}", actor.player is None))
            actor.spell = ""
        else:
            raise AgainstTheRules(f"{actor.name} has no held order or declared spell to withdraw.")
        return actor.id

    drop(fight, set(play.admitted(fight.these(command.who), withdraw)))


def release(play: Play, side: str | None) -> None:
    """Carry out the orders held for a side's step, or, for no side, the spells held for a round."""
    fight = play.fight
    for order in fight.held:
        actors = fight.these(order.who)
        if isinstance(order, Cast):
            due = [each for each in actors if side is None and not fight.is_surprised(each.side)]
        else:
            due = [each for each in actors if each.side == side]
        if not due:
            continue
        drop(fight, {each.id for each in due})
        try:
            _carry_out(play, replace(order, who=tuple(each.id for each in due)))
        except AgainstTheRules as refusal:
            names = listed(each.name for each in due)
            reason = f"{names}: the order to {describe(fight, order)} lapses. {refusal}"
            play.emit(Lapsed(reason, any(each.player is None for each in due)))


def held_orders(fight: Fight) -> dict[int, Order]:
    return {actor: order for order in fight.held for actor in order.who}


def drop(fight: Fight, actors: Collection[int]) -> None:
    kept = []
    for order in fight.held:
        if who := tuple([each for each in order.who if each not in actors]):
            kept.append(order if who == order.who else replace(order, who=who))
    fight.held = tuple(kept)


def describe(fight: Fight, order: Order) -> str:
    match order:
        case Attack():
            verb = "melee" if order.kind == "melee" else "shoot"
            targets = [each.name for each in fight.these(order.targets)]
            whom = listed(targets)
            return f"{verb} {whom if len(whom) <= 60 else f'{len(targets)} foes'}".strip()
        case Retreat():
            return "flee" if order.how == "flee" else "retreat"
        case Cast():
            return f"cast {order.spell}"
        case _:
            assert_never(order)


def _is_due(fight: Fight, order: Order, actor: Combatant) -> bool:
    match order:
        case Cast():
            return spells.in_time(fight, actor)
        case Attack():
            return order.force or actor.side == fight.acting
        case Retreat():
            return order.how == "free" or actor.side == fight.acting
        case _:
            assert_never(order)


def _admit_held(play: Play, order: Order, actor: Combatant) -> None:
    """Refuse now what is already sure to fail; the rest is judged when its step opens."""
    fight = play.fight
    if actor.out:
        require_able(actor)
    for held in fight.held:
        if actor.id in held.who and held == replace(order, who=held.who):
            raise AgainstTheRules(f"{actor.name} already holds that order. /cancel withdraws it.")
    if isinstance(order, Attack):
        if actor.spell and not fight.step_is_over(actor.side):
            require_striker(fight, actor)
        if order.targets:
            attacks.hostile(fight, actor.side, order.targets)
        routine = weapons.routine_at(actor, weapons.choose(actor, order.kind, order.weapon))
        play.rules.admit_attack(actor, routine, order.situation)


def _carry_out(play: Play, order: Order) -> None:
    def declare(caster: Combatant) -> None:
        assert isinstance(order, Cast)
        require_able(caster)
        spells.declare(play, caster, order.spell)

    match order:
        case Attack():
            attacks.attack(play, order)
        case Retreat():
            maneuvers.retreat(play, order)
        case Cast():
            play.admitted(play.fight.these(order.who), declare)
        case _:
            assert_never(order)
