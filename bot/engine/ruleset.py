"""What a combat system must provide. The engine never asks which one it is running."""

from collections.abc import Hashable
from typing import Literal, NamedTuple, Protocol

from msgspec import Struct

from bot.engine.commands import Situation
from bot.engine.options import Options
from bot.engine.rolls import Kind, Modifiers, Prowess, Roll, Wound
from bot.engine.state import Combatant, Fight
from bot.notation.dice import Dice
from bot.notation.stats import Routine, Weapon


class Blow(Struct):
    """One attack, with everything decided but the dice."""

    kind: Kind
    attacker: Combatant
    defender: Combatant
    weapon: Weapon
    modifiers: Modifiers
    prowess: tuple[Prowess, Prowess] | None = None
    sure: bool = False


class Charge(NamedTuple):
    """An ordered melee attack. With no target it goes at whoever the attacker is engaged with."""

    attacker: Combatant
    target: Combatant | None


class RuleSet(Hashable, Protocol):
    """The methods that plan blows also note, on the combatants, what those blows use up."""

    options: Options
    roller: Literal["attacker", "defender"]
    legend: str

    def admit_situation(self, situation: Situation) -> None:
        """Refuse what belongs to another system."""

    def admit_attack(self, attacker: Combatant, routine: Routine, situation: Situation) -> None:
        """Refuse a blow or shot that the attacker has no means to make, even if forced."""

    def admit_melee(self, charge: Charge) -> None:
        """Refuse a melee attack that the attacker has had already."""

    def admit_parry(self, parrier: Combatant | None, ally: Combatant | None) -> None:
        """Refuse a parry; with no parrier, only if the system has none."""

    def melee(
        self, fight: Fight, charges: list[Charge], situation: Situation, forced: bool
    ) -> list[Blow]:
        """The blows of ordered attacks, whose pairs are already engaged."""

    def shot(
        self,
        fight: Fight,
        shooter: Combatant,
        target: Combatant,
        routine: Routine,
        situation: Situation,
    ) -> list[Blow]: ...

    def parting(self, fight: Fight, leaver: Combatant, fleeing: bool) -> list[Blow]:
        """What a retreat costs."""

    def closing(self, fight: Fight, side: str) -> list[Blow]:
        """The blows that fall by themselves as a side's step closes."""

    def roll(self, blow: Blow, dice: Dice) -> Roll:
        """Whether a blow lands. It changes nothing, so that odds can enumerate it."""

    def wound(self, blow: Blow, roll: Roll, dice: Dice) -> Wound:
        """The damage of a hit, and the last word on whether it is critical. Changes nothing."""

    def shield_uses(self, combatant: Combatant) -> tuple[str, ...]:
        """Each use that a combatant has in an encounter, by name, spent or not."""

    def shield(self, roll: Roll, dice: Dice) -> Roll:
        """What a shield makes of a hit. Changes nothing."""
