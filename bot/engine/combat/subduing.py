"""Striking to subdue: who does, and how it ends for whoever is brought to 0 hit points."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.engine.commands import Attack, Ids, Order
from bot.engine.events import AnyEvent, Attacked, Drained, Health, HpChanged, Shielded, Subduing
from bot.engine.play import Play
from bot.engine.state import Combatant, Fight
from bot.errors import AgainstTheRules
from bot.notation.text import listed


def subdues(fight: Fight, fighter: Combatant) -> bool:
    """Do its melee blows subdue? A held order counts already, since a foe may begin the melee."""
    for order in fight.held:
        if isinstance(order, Attack) and order.kind == "melee" and fighter.id in order.who:
            return order.subdue
    return fighter.is_subduing


def follow(play: Play, order: Order, fighters: Iterable[Combatant]) -> bool:
    """Has the fighters strike as a melee order says from now on. Returns whether that is new."""
    if not (isinstance(order, Attack) and order.kind == "melee"):
        return False
    changed = [each for each in fighters if each.able and each.is_subduing != order.subdue]
    for fighter in changed:
        fighter.is_subduing = order.subdue
    if changed:
        play.emit(Subduing(tuple(each.name for each in changed), order.subdue))
    return bool(changed)


def as_given(fight: Fight, order: Attack) -> Attack:
    """Returns a new order, marked if it knowingly goes at the subdued."""
    return replace(order, finishes=True) if only_the_subdued(fight, order.targets) else order


def require_meant(fight: Fight, order: Attack) -> None:
    """Refuses an order whose targets have been subdued since it was given."""
    if not order.finishes and (subdued := only_the_subdued(fight, order.targets)):
        names = listed(each.name for each in subdued)
        raise AgainstTheRules(f"{names}: subdued. Pick another target.")


def only_the_subdued(fight: Fight, targets: Ids) -> list[Combatant]:
    """Returns the targets who are still in the fight, if all of them are subdued."""
    left = [each for each in fight.by_ids(targets) if not each.out]
    return left if all(each.is_subdued for each in left) else []


def retell(happened: list[AnyEvent], victim: Combatant) -> None:
    """Corrects the events that told of the victim as slain, before it proved to be knocked out."""
    for event in happened:
        if not isinstance(event, Attacked | Shielded | HpChanged | Drained):
            continue
        name = event.defender if isinstance(event, Attacked | Shielded) else event.name
        if name == victim.name and event.health and event.health.has_fallen:
            event.health = Health.of(victim)
