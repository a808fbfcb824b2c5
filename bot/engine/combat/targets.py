"""Whom an attack may go at, and how a group's attacks are spread over its targets."""

from collections import deque
from collections.abc import Container
from itertools import chain

from bot.engine.state import Combatant, Fight
from bot.errors import AgainstTheRules
from bot.notation.text import listed


def hostile(fight: Fight, side: str, targets: tuple[int, ...]) -> list[Combatant]:
    """Returns those of `targets` whom `side` can attack, and refuses if there are none.

    The subdued are among them only if there is nobody else.
    """
    named = fight.by_ids(targets)
    if foes := [each for each in named if each.side != side and not each.out]:
        return [each for each in foes if not each.is_subdued] or foes
    if not named:
        raise AgainstTheRules("The target has been removed. Pick another.")
    if gone := [each for each in named if each.side != side]:
        names = listed(each.name for each in gone)
        raise AgainstTheRules(f"{names}: out of the fight ({gone[0].out}). Pick another target.")
    raise AgainstTheRules(
        f"{named[0].name} is on the attacker's own side. Pick a foe, or have the GM change "
        "sides with /encounter edit."
    )


class Spread:
    """Deals targets evenly, the least engaged first. Whoever is fighting one keeps to it."""

    def __init__(self, fight: Fight, targets: tuple[int, ...]) -> None:
        self._fight, self._targets = fight, targets
        self._decks: dict[str, deque[Combatant]] = {}

    def peek(self, attacker: Combatant, shunned: Container[int] = ()) -> Combatant:
        """Returns the attacker's target, which is one of the `shunned` only if all of them are."""
        side = attacker.side
        if side not in self._decks:
            foes = hostile(self._fight, side, self._targets)
            self._decks[side] = deque(sorted(foes, key=lambda foe: len(foe.foes)))
        own, deck = self._own(attacker), self._decks[side]
        for foe in chain(own, deck):
            if foe.id not in shunned:
                return foe
        return own[0] if own else deck[0]

    def take(self, attacker: Combatant, target: Combatant) -> None:
        """Sends a target that has been dealt to the back of its deck."""
        if target.id not in attacker.foes:
            deck = self._decks[attacker.side]
            deck.remove(target)
            deck.append(target)

    def _own(self, attacker: Combatant) -> list[Combatant]:
        if not attacker.foes:
            return []
        named = [foe for foe in attacker.foes if foe in self._targets]
        return self._fight.by_ids(sorted(named, key=attacker.fought.__contains__))
