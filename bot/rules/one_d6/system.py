"""The d6 system as a rule set."""

from itertools import cycle
from typing import Literal

from bot.engine.commands import ORDINARY, Situation
from bot.engine.options import Options
from bot.engine.rolls import Kind, Outcome, Roll, Wound, total_of
from bot.engine.ruleset import Blow, Charge
from bot.engine.state import Combatant, Fight
from bot.engine.weapons import attacks_of, melee_routine
from bot.errors import AgainstTheRules
from bot.notation.dice import Dice
from bot.notation.stats import Routine
from bot.rules.one_d6 import damage, powers
from bot.rules.one_d6.modifiers import to_hit

HITS_ON = 4


class OneD6:
    roller: Literal["attacker", "defender"] = "attacker"
    legend = f"The attacker rolls to hit: {HITS_ON} or more hits."

    def __init__(self, options: Options) -> None:
        self.options = options

    def admit_situation(self, situation: Situation) -> None:
        if situation.prowess is not None:
            raise AgainstTheRules(
                "Prowess belongs to the 2d6 system. In d6, use advantage, cover or defense."
            )
        if situation.power:
            powers.require_scheme(self.options)

    def admit_attack(self, attacker: Combatant, routine: Routine, situation: Situation) -> None:
        if situation.power:
            powers.require_scheme(self.options)
            powers.charged_weapon(attacker, routine, self.options)

    def admit_melee(self, charge: Charge) -> None:
        if charge.attacker.attacked:
            raise AgainstTheRules(
                f"{charge.attacker.name} has already attacked this round. Wait for the next."
            )

    def admit_parry(self, parrier: Combatant | None, ally: Combatant | None) -> None:
        if ally and self.options.shield_parry != "ally":
            raise AgainstTheRules(
                "Covering an ally needs /rules set shield-parry ally. Or parry without one."
            )
        if ally and parrier and parrier.stats.shield is None:
            raise AgainstTheRules(f"{parrier.name} needs a shield to cover an ally. Parry alone.")

    def melee(
        self, fight: Fight, charges: list[Charge], situation: Situation, forced: bool
    ) -> list[Blow]:
        planned: list[Blow] = []
        for attacker, target in charges:
            foes = [target] if target else fight.these(attacker.foes)
            planned += self._deal(
                fight, "melee", attacker, foes, melee_routine(attacker), situation
            )
        return planned

    def shot(
        self,
        fight: Fight,
        shooter: Combatant,
        target: Combatant,
        routine: Routine,
        situation: Situation,
    ) -> list[Blow]:
        return self._deal(fight, "missile", shooter, [target], routine, situation)

    def parting(self, fight: Fight, leaver: Combatant, fleeing: bool) -> list[Blow]:
        """A fighting retreat is free. Flight gives each foe one opportunity attack."""
        planned = []
        for foe in fight.these(leaver.foes):
            if fleeing and fight.can_strike(foe):
                weapon = melee_routine(foe)[0]
                modifiers = to_hit(
                    fight, "melee", foe, leaver, weapon, ORDINARY, self.options, True
                )
                planned.append(Blow("melee", foe, leaver, weapon, modifiers))
        return planned

    def closing(self, fight: Fight, side: str) -> list[Blow]:
        charges = []
        for each in fight.members(side):
            acted = each.attacked or each.shot or each.retreated or each.attacks_owed
            if each.foes and not acted and fight.can_strike(each):
                each.attacked = True
                charges.append(Charge(each, None))
        return self.melee(fight, charges, ORDINARY, forced=False)

    def _deal(
        self,
        fight: Fight,
        kind: Kind,
        attacker: Combatant,
        foes: list[Combatant],
        routine: Routine,
        situation: Situation,
    ) -> list[Blow]:
        planned = []
        for weapon, foe in zip(attacks_of(routine), cycle(foes)):
            modifiers = to_hit(fight, kind, attacker, foe, weapon, situation, self.options)
            planned.append(Blow(kind, attacker, foe, weapon, modifiers))
        if situation.power:
            powers.empower(planned, routine, self.options)
        return planned

    def roll(self, blow: Blow, dice: Dice) -> Roll:
        if blow.sure:
            return Roll((), (), "hit")
        faces = (dice.die(),)
        hit = faces[0] + total_of(blow.modifiers) >= HITS_ON
        outcome: Outcome = "hit" if hit else "miss"
        if faces != damage.THREAT:
            return Roll(faces, blow.modifiers, outcome)
        confirmation = damage.confirm(blow.attacker.heart, hit, self.options, dice)
        if confirmation and confirmation.confirmed:
            outcome = "critical" if hit else "hit"
        return Roll(faces, blow.modifiers, outcome, confirmation)

    def wound(self, blow: Blow, roll: Roll, dice: Dice) -> Wound:
        return damage.wound(blow, roll, self.options, dice)

    def shield_uses(self, combatant: Combatant) -> tuple[str, ...]:
        stats, options = combatant.stats, self.options
        blocks = stats.shield is not None and options.shield_block == "on"
        dodges = (
            bool(stats.armor and stats.armor.kind == "leather") and options.leather_dodge == "on"
        )
        return ("shield",) * blocks + ("dodge",) * dodges

    def shield(self, roll: Roll, dice: Dice) -> Roll:
        return Roll((), (), "miss")
