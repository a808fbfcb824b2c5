"""What one command works with."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import TypeVar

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
    # None lifts the limit, for play whose rolls are never posted.
    attack_rolls: int | None = 0

    def emit(self, event: AnyEvent) -> None:
        event.round = self.fight.round
        self.events.append(event)

    def admitted(self, group: Iterable[Combatant], admit: Callable[[Combatant], T]) -> list[T]:
        """The results of `admit` for the members that it accepts. It must accept at least one.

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
                self.emit(Lapsed(str(reason), member.player is None))
        return results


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
    if fight.is_surprised(combatant.side):
        raise AgainstTheRules(f"{combatant.name} is surprised. Wait for round 1.")
    if combatant.busy:
        raise AgainstTheRules(f"{combatant.name} is using a power, and strikes no blow this round.")
    if combatant.spell:
        raise AgainstTheRules(
            f"{combatant.name} is casting and can't strike this round. /cancel drops the spell."
        )
