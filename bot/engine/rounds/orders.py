"""Orders: carried out at once in their own step, and held for it at any other time."""

from collections.abc import Callable, Collection
from typing import assert_never

from msgspec.structs import replace

from bot.engine import weapons
from bot.engine.combat import attacks, maneuvers, missiles, slow, subduing, tactics
from bot.engine.combat.targets import hostile
from bot.engine.commands import (
    ORDINARY,
    AllAttack,
    Attack,
    Cancel,
    Cast,
    InPlaceOfBlows,
    Order,
    Parry,
    Pass,
    Retreat,
    Try,
    Turn,
    Use,
    Wield,
)
from bot.engine.events import Lapsed, OrderHeld, Passed, Wielded, Withdrawn
from bot.engine.magic import spells
from bot.engine.pack import supplies
from bot.engine.play import Play, require_able, require_striker
from bot.engine.rounds import pace, uses
from bot.engine.ruleset import AlreadyFought
from bot.engine.state import Combatant, Fight
from bot.engine.stunts import attempts
from bot.errors import AgainstTheRules, OverLimit
from bot.notation.spells import read_spell
from bot.notation.text import listed


def give(play: Play, order: Order) -> None:
    """Carries out an order for those who can act now, and holds it for the rest.

    A group can straddle sides, so one order may be split in this way.
    """
    fight = play.fight
    if isinstance(order, Attack):
        play.rules.admit_situation(order.situation)
        order = subduing.as_given(fight, order)
    if isinstance(order, Try) and fight.is_camp:  # It is only posted, and may be nobody's.
        attempts.attempt(play, order)
        return

    def admit(actor: Combatant) -> tuple[Combatant, str]:
        if why := _why_held(play, order, actor):
            _admit_held(play, order, actor)
        return actor, why

    actors = play.admitted(fight.by_ids(order.who), admit)
    is_aside = isinstance(order, Retreat) and order.how == "free"
    is_aside |= isinstance(order, Cast) and spells.is_aiming(fight, actors[0][0], order)
    if not is_aside:
        _replace_held(play, [actor for actor, _ in actors])
    if now := tuple(actor.id for actor, why in actors if not why):
        _carry_out(play, replace(order, who=now))
    waiting: dict[tuple[str, bool, str], list[Combatant]] = {}
    for actor, why in actors:
        if why:
            waiting.setdefault((actor.side, actor.player is None, why), []).append(actor)
    for (_, secret, why), group in waiting.items():
        fight.held += (replace(order, who=tuple(each.id for each in group)),)
        play.emit(
            OrderHeld(tuple(each.name for each in group), describe(fight, order), secret, why)
        )


def _replace_held(play: Play, actors: list[Combatant]) -> None:
    """Drops the actors' held orders in favor of a newer one, and says so."""
    for actor in actors:
        _withdraw_held(play, actor, is_replaced=True)


def _withdraw_held(play: Play, actor: Combatant, is_replaced: bool) -> bool:
    """Drops each order that the actor holds, and says so. Returns whether it held any."""
    fight = play.fight
    own = [order for order in fight.held if actor.id in order.who]
    for order in own:
        play.emit(Withdrawn(actor.name, describe(fight, order), actor.player is None, is_replaced))
    if own:
        drop(fight, {actor.id})
    return bool(own)


def all_attack(play: Play, command: AllAttack) -> None:
    if play.fight.acting is None:
        raise AgainstTheRules("No side is acting. Press Initiative or Next first.")
    try:
        supplies.spend_ammunition(play, tactics.all_attack(play, command))
    except AgainstTheRules:
        # With no Next to press, it also passes for those who have no attack to make.
        if play.rules.options.pace != "auto" or not _awaited(play, command.who):
            raise
    acting = _acting(play.fight, command.who)
    for actor in acting:
        actor.passed = True
    if not play.events:  # A change that tells nothing would get no reply.
        play.emit(Passed(tuple(each.name for each in acting if each.able)))


def pass_step(play: Play, command: Pass) -> None:
    waiting = _awaited(play, command.who)
    if not waiting:
        raise AgainstTheRules("Nobody of yours is awaited in this step.")
    for actor in waiting:
        actor.passed |= actor.hp > 0  # One of the fallen who rises after all still has its step.
    # The GM's casters are a secret until they cast.
    told = (each.name for each in waiting if each.player or not play.fight.declaring)
    play.emit(Passed(tuple(told)))


def wield(play: Play, command: Wield) -> None:
    for wielder in play.fight.by_ids(command.who):
        require_able(wielder)
        wielder.weapon, wielder.dealt = command.routine, ()
        play.emit(
            Wielded(wielder.name, weapons.melee_routine(wielder)[0].name, wielder.player is None)
        )


def _awaited(play: Play, ids: tuple[int, ...]) -> list[Combatant]:
    return [each for each in pace.awaited(play.fight, play.rules) if each.id in ids]


def _acting(fight: Fight, ids: tuple[int, ...]) -> list[Combatant]:
    return [each for each in fight.by_ids(ids) if fight.acts(each)]


def parry(play: Play, command: Parry) -> None:
    _replace_held(play, maneuvers.parry(play, command))


def cancel(play: Play, command: Cancel) -> None:
    def withdraw(actor: Combatant) -> None:
        if _withdraw_held(play, actor, is_replaced=False) or attempts.withdraw(play, actor):
            return
        if not actor.casting:
            raise AgainstTheRules(f"{actor.name} has no held order or declared spell to withdraw.")
        spells.withdraw(play, actor)

    play.admitted(play.fight.by_ids(command.who), withdraw)


def release_spells(play: Play) -> None:
    """Declares the spells that were held, as a round opens."""
    fight = play.fight
    _release(
        play, lambda order, actor: isinstance(order, Cast) and not fight.is_surprised(actor.side)
    )


def release_for_step(play: Play) -> None:
    _release(play, lambda order, actor: not isinstance(order, Cast) and play.fight.acts(actor))


def release_slow(play: Play) -> None:
    """Makes the attacks with slow weapons, as a round closes."""
    fight = play.fight

    def strike(attacker: Combatant) -> None:
        slow.redirect(play, attacker)
        _release(play, lambda order, actor: slow.is_slow(order) and actor.id == attacker.id)

    for attacker in fight.by_ids(order.who[0] for order in fight.held if slow.is_slow(order)):
        strike(attacker)


def _release(play: Play, is_due: Callable[[Order, Combatant], bool]) -> None:
    """Carries out each held order for those of its actors for whom it is due."""
    fight = play.fight
    for order in fight.held:
        due = [each for each in fight.by_ids(order.who) if is_due(order, each)]
        if isinstance(order, InPlaceOfBlows):
            due = [each for each in due if not uses.is_too_late(each)]
        if not due:
            continue
        drop(fight, {each.id for each in due}, only=order)
        subduing.follow(play, order, due)  # That much of it stands, even if the rest lapses.
        if not (due := [actor for actor in due if not _was_fought(fight, actor, order)]):
            continue
        untouched = fight.copy().combatants
        try:
            _carry_out(play, replace(order, who=tuple(each.id for each in due)))
        except (AgainstTheRules, OverLimit) as refusal:
            if isinstance(refusal, OverLimit):  # Blows are counted only once they are planned.
                fight.combatants = untouched
            names = listed(each.name for each in due)
            reason = f"{names}: the order to {describe(fight, order)} lapses. {refusal}"
            play.emit(Lapsed(reason, any(each.player is None for each in due)))


def _was_fought(fight: Fight, actor: Combatant, order: Order) -> bool:
    """Has the order been carried out already, as a mutual melee that the foe began?"""
    if not (isinstance(order, Attack) and order.kind == "melee" and actor.fought):
        return False
    if order.situation != ORDINARY or order.weapon:  # That melee was fought without them.
        return False
    if not order.targets:
        return set(actor.foes) <= set(actor.fought)
    met = [foe for foe in fight.by_ids(order.targets) if foe.id in actor.fought]
    has_nobody_else = not actor.able or all(
        foe.out or (foe.helpless and foe in met) for foe in fight.by_ids(order.targets)
    )
    return bool(met) and (has_nobody_else or any(foe.id in actor.foes for foe in met))


def held_orders(fight: Fight) -> dict[int, Order]:
    return {actor: order for order in fight.held for actor in order.who}


def drop(fight: Fight, actors: Collection[int], only: Order | None = None) -> None:
    """Takes the actors out of every held order, or out of `only` that one."""
    kept = []
    for order in fight.held:
        if only is not None and order != only:
            kept.append(order)
        elif who := tuple([each for each in order.who if each not in actors]):
            kept.append(order if who == order.who else replace(order, who=who))
    fight.held = tuple(kept)


def describe(fight: Fight, order: Order) -> str:
    match order:
        case Attack():
            return f"{order.verb} {_whom(fight, order.targets)}".strip()
        case Retreat():
            return "flee" if order.how == "flee" else "retreat"
        case Cast():
            return f"cast {read_spell(order.spell).name}"
        case Use():
            return f"use {order.power}"
        case Turn():
            return "turn the undead"
        case Try():
            whom = _whom(fight, order.targets)
            return attempts.describe(order.words) + (f" on {whom}" if whom else "")
        case _:
            assert_never(order)


def _whom(fight: Fight, targets: tuple[int, ...]) -> str:
    names = [each.name for each in fight.by_ids(targets)]
    whom = listed(names)
    return whom if len(whom) <= 60 else f"{len(names)} foes"


def _why_held(play: Play, order: Order, actor: Combatant) -> str:
    """Returns until when the order waits, and why, or an empty string if it is due now."""
    fight = play.fight
    if isinstance(order, Cast):
        is_now = spells.is_aiming(fight, actor, order)
        why = "" if is_now else spells.why_too_late(fight, actor, play.rules.options)
        return why and f"until the next round opens, since {why}"
    if fight.is_camp:
        return ""
    whose = actor.side if play.rules.options.initiative == "sides" else actor.notes_key
    if isinstance(order, InPlaceOfBlows) and uses.is_too_late(actor):
        return f"for the next round's {whose} step, since it has acted in this one"
    is_free = (
        order.force or actor.is_ambushing
        if isinstance(order, Attack)
        else isinstance(order, Retreat) and order.how == "free"
    )
    if is_free or fight.acts(actor) or slow.is_aiming_again(play, actor, order):
        return ""
    return f"for the next {whose} step"


def _admit_held(play: Play, order: Order, actor: Combatant) -> None:
    """Refuses an order that is already sure to fail. The rest is judged when its step opens."""
    fight = play.fight
    if actor.out:
        require_able(actor)
    slow.require_none_held(fight, actor)
    for held in fight.held:
        if actor.id in held.who and held == replace(order, who=held.who):
            raise AgainstTheRules(f"{actor.name} already holds that order. /cancel withdraws it.")
    if isinstance(order, Cast):
        spells.admit(fight, actor, order)
    if isinstance(order, Use | Turn):
        uses.admit(fight, actor, order)
    if isinstance(order, Try):
        attempts.admit(fight, actor, order)
    if isinstance(order, Attack):
        if actor.casting and fight.has_step_left(actor):
            require_striker(fight, actor)
        if order.targets:
            hostile(fight, actor.side, order.targets)
        routine = weapons.routine_at(actor, missiles.arm(fight, actor, order, None)[0])
        play.rules.admit_attack(actor, routine, order.situation)


def _carry_out(play: Play, order: Order) -> None:
    match order:
        case Attack():
            _attack(play, order)
        case Retreat():
            maneuvers.retreat(play, order)
        case Cast():
            play.admitted(
                play.fight.by_ids(order.who), lambda caster: spells.declare(play, caster, order)
            )
        case Use() | Turn():
            uses.use(play, order)
        case Try():
            attempts.attempt(play, order)
        case _:
            assert_never(order)


def _attack(play: Play, order: Attack) -> None:
    try:
        supplies.spend_ammunition(play, attacks.attack(play, order))
    except AlreadyFought as refusal:
        # The next blows may fall before another order can be given, so this one says how they do.
        fighters = play.fight.by_ids(order.who)
        if subduing.follow(play, order, fighters):
            play.emit(Lapsed(str(refusal), any(each.player is None for each in fighters)))
            return
        is_awaited = _awaited(play, order.who)
        advice = "Pick another foe, or press Done." if is_awaited else "That counts as Done."
        raise AlreadyFought(f"{refusal} {advice}") from None
