"""What the one-way systems share: the attacker rolls, once a round, and draws no reply."""

from abc import abstractmethod
from itertools import cycle

from bot.engine.commands import ORDINARY, Situation
from bot.engine.conditions import CHARGING, Condition
from bot.engine.modifiers import hastened
from bot.engine.rolls import Kind, Modifier, Modifiers
from bot.engine.ruleset import AlreadyFought, Blow, Charge, RuleSet
from bot.engine.state import Combatant, Fight
from bot.engine.weapons import attacks_of, melee_routine
from bot.notation.banes import read_banes
from bot.notation.stats import Routine, Weapon


class OneWay(RuleSet):
    acts_once = True

    @abstractmethod
    def blow(
        self,
        fight: Fight,
        kind: Kind,
        attacker: Combatant,
        defender: Combatant,
        weapon: Weapon,
        situation: Situation,
        fleeing: bool = False,
    ) -> Blow: ...

    def parting_attacks(self, routine: Routine) -> list[Weapon]:
        """Returns the attacks of a routine that a foe may make on someone who flees."""
        return attacks_of(routine)

    def condition_effects(self, condition: Condition) -> Modifiers:
        return (Modifier("advantage", condition.advantage), *super().condition_effects(condition))

    def admit_melee(self, charge: Charge) -> None:
        attacker = charge.attacker
        if attacker.attacked:
            raise AlreadyFought(
                f"{attacker.name} has already attacked this round. Wait for the next."
            )
        if attacker.shot and not attacker.condition_among((CHARGING.name,)):
            raise AlreadyFought(
                f"{attacker.name} has already shot this round. Only someone who is charging "
                "may melee as well."
            )

    def melee(
        self, fight: Fight, charges: list[Charge], situation: Situation, forced: bool
    ) -> list[Blow]:
        planned: list[Blow] = []
        for attacker, target in charges:
            foes = [target] if target else fight.by_ids(attacker.foes)
            planned += self.deal(fight, "melee", attacker, foes, melee_routine(attacker), situation)
        return planned

    def shot(
        self,
        fight: Fight,
        shooter: Combatant,
        target: Combatant,
        routine: Routine,
        situation: Situation,
    ) -> list[Blow]:
        return self.deal(fight, "missile", shooter, [target], routine, situation)

    def touch(
        self, fight: Fight, kind: Kind, attacker: Combatant, target: Combatant, weapon: Weapon
    ) -> Blow:
        return self.blow(fight, kind, attacker, target, weapon, ORDINARY)

    def parting(self, fight: Fight, leaver: Combatant, fleeing: bool) -> list[Blow]:
        """Plans the foes' blows at someone who flees. A fighting retreat is free."""
        return [
            self.blow(fight, "melee", foe, leaver, weapon, ORDINARY, fleeing)
            for foe in fight.by_ids(leaver.foes)
            if fleeing and fight.can_strike(foe)
            for weapon in hastened(foe, self.parting_attacks(melee_routine(foe)))
        ]

    def closing(self, fight: Fight, fighter: Combatant) -> list[Blow]:
        if not (fighter.has_action and fight.can_strike(fighter)):
            return []
        fighter.attacked = True
        return self.melee(fight, [Charge(fighter, None)], ORDINARY, forced=False)

    def deal(
        self,
        fight: Fight,
        kind: Kind,
        attacker: Combatant,
        foes: list[Combatant],
        routine: Routine,
        situation: Situation,
    ) -> list[Blow]:
        """Plans a blow for each of a routine's attacks, dealing them round the foes."""
        return [
            self.blow(fight, kind, attacker, foe, weapon, situation)
            for weapon, foe in zip(hastened(attacker, attacks_of(routine)), cycle(foes))
        ]


def charges(attacker: Combatant, kind: Kind) -> Modifiers:
    """Returns the advantage that an attacker's own conditions give it in melee."""
    own = attacker.conditions if kind == "melee" else ()
    return tuple([Modifier(each.name, each.advantage) for each in own])


def largest_advantage(
    defender: Combatant, weapon: Weapon, situation: Situation, *more: Modifier
) -> Modifier:
    """Returns the largest advantage that an attack has, or the first of several that tie."""
    best = Modifier("advantage", situation.advantage)
    for condition in defender.conditions:
        if -condition.defense > best.value:
            best = Modifier(condition.name, -condition.defense)
    for modifier in more:
        if modifier.value > best.value:
            best = modifier
    if best.value < 1 and is_bane(weapon, "advantage", defender):
        best = Modifier(f"{weapon.name} advantage", 1)
    return best


def largest_cover(defender: Combatant, situation: Situation, *more: Modifier) -> Modifier:
    cover = Modifier("cover", situation.cover)
    for condition in defender.conditions:
        if condition.defense > cover.value:
            cover = Modifier(condition.name, condition.defense)
    for other in more:
        if other.value > cover.value:
            cover = other
    return cover


def is_bane(weapon: Weapon, gift: str, defender: Combatant) -> bool:
    """Does the weapon have `advantage vs orc`, say, and is the foe one, by trait or by name?"""
    return any(
        bane.falls_on(defender.name, defender.stats)
        for trait in weapon.traits
        if trait.startswith(f"{gift} vs ")
        for bane in read_banes(trait.removeprefix(f"{gift} vs "))
    )


def enchantment(weapon: Weapon, defender: Combatant) -> Modifier:
    """Returns a weapon's plus, or the greater one that it has against this foe: `+3 vs dragons`."""
    plus = weapon.plus
    for trait in weapon.traits:
        if trait.startswith("+") and is_bane(weapon, trait[:2], defender):
            plus = max(plus, int(trait[:2]))
    return Modifier("cursed" if plus < 0 else "magic", plus)
