"""A command under way: its fight, rules and dice, its events so far, and common checks."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TypeVar

from bot import limits
from bot.engine.events import AnyEvent, Lapsed
from bot.engine.ruleset import RuleSet
from bot.engine.state import Combatant, Fight
from bot.errors import AgainstTheRules
from bot.notation.dice import Dice

T = TypeVar("T")


@dataclass(slots=True)
class Play:
    fight: Fight
    rules: RuleSet
    dice: Dice
    events: list[AnyEvent] = field(default_factory=list)
    # This counts the rolls so far. None lifts their limit, for play whose rolls are never posted.
    attack_rolls: int | None = 0

    @property
    def is_posted(self) -> bool:
        """Do its rolls go on cards? A forecast's do not."""
        return self.attack_rolls is not None

    def emit(self, event: AnyEvent) -> None:
        event.round = self.fight.round
        self.events.append(event)

    def admit_rolls(self, count: int) -> None:
        """Refuses an order that would make too many attack rolls."""
        if self.attack_rolls is not None:
            advice = "Fight it in smaller groups with /melee."
            limits.ATTACK_ROLLS.check(self.attack_rolls + count, advice)

    def has_rolls_after(self, count: int) -> bool:
        return self.attack_rolls is None or self.attack_rolls + count < limits.ATTACK_ROLLS.most

    def admitted(self, group: Iterable[Combatant], admit: Callable[[Combatant], T]) -> list[T]:
        """Returns the results of `admit` for the members that it accepts, and refuses if none is.

        Each refused member gets a notice, except the dead: `Goblin` often includes them.
        """
        results, refused = [], []
        for member in group:
            try:
                results.append(admit(member))
            except AgainstTheRules as refusal:
                refused.append((member, refusal))
        refused.sort(key=lambda pair: bool(pair[0].out))
        if not results:
            raise refused[0][1] if refused else AgainstTheRules("Nobody is left to do that.")
        for member, reason in refused:
            if not member.out:
                whose = "" if str(reason).startswith(member.name) else f"{member.name}: "
                self.emit(Lapsed(f"{whose}{reason}", member.player is None))
        return results


@contextmanager
def among_the_hidden(play: Play) -> Iterator[Play]:
    """Yields a play for the hidden, who have a fight of their own.

    Its events are marked as hidden, since no player may know of what happens in it.
    """
    fight = play.fight
    ambush = fight.ambush.copy() if fight.ambush else Fight("", None, fight.system)
    ambush.round = fight.round
    aside = Play(ambush, play.rules, play.dice)
    yield aside
    for event in aside.events:
        event.hidden = True
        play.emit(event)
    fight.ambush = ambush if ambush.combatants else None


def require_able(combatant: Combatant) -> None:
    if combatant.able:
        return
    why = combatant.out or combatant.helpless
    cure = "/hp can heal them" if combatant.hp <= 0 else "/condition remove lifts that"
    verb = "has" if why in ("fled", "surrendered") else "is"
    raise AgainstTheRules(f"{combatant.name} {verb} {why} and can't act. {cure}.")


def require_striker(fight: Fight, combatant: Combatant) -> None:
    require_able(combatant)
    if combatant.stats.harmless:
        raise AgainstTheRules(f"{combatant.name} has no attack. /encounter edit gives it one.")
    if fight.is_caught(combatant):
        raise AgainstTheRules(f"{combatant.name} is surprised. Wait for round 1.")
    if combatant.tried:
        raise AgainstTheRules(
            f"{combatant.name} has tried a stunt, and strikes no blow this round."
        )
    if combatant.busy:
        raise AgainstTheRules(
            f"{combatant.name} is using {combatant.busy_with}, and strikes no blow this round."
        )
    if combatant.casting:
        raise AgainstTheRules(
            f"{combatant.name} is casting and can't strike this round. /cancel drops the spell."
        )
