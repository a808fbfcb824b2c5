"""Trying a stunt, which takes the round's action and then waits for the GM's ruling."""

from collections.abc import Container

from msgspec.structs import replace

from bot.engine.commands import Try
from bot.engine.events import Lapsed, Tried, Withdrawn
from bot.engine.play import Play, require_able
from bot.engine.state import Combatant, Fight, Stunt
from bot.errors import AgainstTheRules
from bot.notation.text import listed


def admit(fight: Fight, actor: Combatant, order: Try) -> Combatant:
    """Returns the actor, or refuses a stunt whose actor is helpless or whose targets have gone."""
    require_able(actor)
    if why := _why_no_target(fight, order.targets):
        raise AgainstTheRules(f"{why} Name another target, or none.")
    return actor


def attempt(play: Play, order: Try) -> None:
    """Posts a stunt. In a fight it spends the action, and waits for the GM."""
    fight = play.fight
    actors = fight.by_ids(order.who)
    if order.who:
        actors = play.admitted(actors, lambda actor: admit(fight, actor, order))
    targets = standing(fight, order.targets)
    tried = Tried(names_of(actors), order.words, names_of(targets))
    play.emit(tried)
    if fight.is_camp:
        return
    tried.stunt = fight.new_id()
    who = tuple(each.id for each in actors)
    fight.stunts += (Stunt(tried.stunt, who, order.words, tuple(each.id for each in targets)),)
    for actor in actors:
        actor.busy = actor.attacked = actor.tried = True
        actor.attack_step = fight.step


def withdraw(play: Play, actor: Combatant) -> bool:
    """Takes the actor out of its waiting stunt, and says so. Returns whether it had one."""
    own = next((stunt for stunt in play.fight.stunts if actor.id in stunt.who), None)
    if own:
        _call_off(play.fight, own, {actor.id})
        play.emit(Withdrawn(actor.name, describe(own.words), secret=False))
    return bool(own)


def lapse_the_impossible(play: Play) -> None:
    """Drops each waiting stunt that has lost its actors or its targets."""
    fight = play.fight
    for stunt in fight.stunts:
        if why := why_impossible(fight, stunt):
            _call_off(fight, stunt, stunt.who)
            _tell_of_lapse(play, stunt, why)


def why_impossible(fight: Fight, stunt: Stunt) -> str:
    """Returns why a waiting stunt can no longer be ruled on, or an empty string if it can."""
    if not able_actors(fight, stunt):
        return "Nobody is left to try it."
    return _why_no_target(fight, stunt.targets)


def lapse_the_unruled(play: Play) -> None:
    """Drops every waiting stunt, as its step or its fight closes. The action stays spent."""
    for stunt in play.fight.stunts:
        _tell_of_lapse(play, stunt, "The GM has not ruled on it.")
    play.fight.stunts = ()


def describe(words: str) -> str:
    return f"try “{words}”"


def able_actors(fight: Fight, stunt: Stunt) -> list[Combatant]:
    return [each for each in fight.by_ids(stunt.who) if each.able]


def standing(fight: Fight, targets: tuple[int, ...]) -> list[Combatant]:
    return [each for each in fight.by_ids(targets) if not each.out]


def names_of(everyone: list[Combatant]) -> tuple[str, ...]:
    return tuple(each.name for each in everyone)


def _why_no_target(fight: Fight, targets: tuple[int, ...]) -> str:
    """Returns a sentence if all the targets that were named have gone, or else an empty string."""
    if not targets or standing(fight, targets):
        return ""
    if gone := fight.by_ids(targets):
        return f"{listed(names_of(gone))}: out of the fight ({gone[0].out})."
    return "The target has been removed."


def _call_off(fight: Fight, stunt: Stunt, leavers: Container[int]) -> None:
    """Takes actors out of a waiting stunt. They get their action back, since no die was rolled."""
    for actor in fight.by_ids(each for each in stunt.who if each in leavers):
        actor.busy = actor.attacked = actor.tried = False
        actor.attack_step = 0
    rest = replace(stunt, who=tuple(each for each in stunt.who if each not in leavers))
    changed = (rest if each.id == stunt.id else each for each in fight.stunts)
    fight.stunts = tuple(each for each in changed if each.who)


def _tell_of_lapse(play: Play, stunt: Stunt, why: str) -> None:
    names = listed(names_of(play.fight.by_ids(stunt.who)))
    subject = f"{names}: the stunt" if names else "The stunt"
    play.emit(Lapsed(f"{subject} “{stunt.words}” lapses. {why}", secret=False))
