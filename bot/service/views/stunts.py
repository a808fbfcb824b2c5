"""The stunts that wait for the GM, and the ways in which each can be decided."""

from typing import NamedTuple, get_args

from bot.engine.state import Fight, Stunt
from bot.engine.stunts import attempts, rulings
from bot.notation.stats import ABILITIES, Hazard
from bot.service.requests.stunts import Rule


class StuntView(NamedTuple):
    """A waiting stunt. It has been posted, so nothing of it is secret."""

    id: int
    names: tuple[str, ...]
    words: str
    targets: tuple[str, ...]


def stunt_view(fight: Fight, stunt: Stunt) -> StuntView:
    actors, targets = attempts.able_actors(fight, stunt), attempts.standing(fight, stunt.targets)
    return StuntView(stunt.id, attempts.names_of(actors), stunt.words, attempts.names_of(targets))


def waiting_stunts(fight: Fight) -> list[StuntView]:
    possible = (each for each in fight.stunts if not attempts.why_impossible(fight, each))
    return [stunt_view(fight, stunt) for stunt in possible]


def new_stunts(before: Fight, after: Fight) -> list[StuntView]:
    """Returns the stunts that a command, or its undo, has left waiting."""
    old = {stunt.id for stunt in before.stunts}
    return [stunt for stunt in waiting_stunts(after) if stunt.id not in old]


def ways_to_rule(fight: Fight, stunt: Stunt) -> list[Rule]:
    """Returns a ruling, with nothing yet to follow, for each way that can decide the stunt."""
    ways = [Rule(stunt.id, "works"), Rule(stunt.id, "fails")]
    if rulings.pairs(fight, stunt):
        ways += [Rule(stunt.id, "attack"), Rule(stunt.id, "missile")]
    scores = [each for each in ABILITIES if rulings.checkers(fight, stunt, each)]
    ways += [Rule(stunt.id, "check", ability=ability) for ability in scores]
    if stunt.targets:
        ways += [Rule(stunt.id, "save", save=hazard) for hazard in get_args(Hazard)]
    return ways
