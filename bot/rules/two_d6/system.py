"""The 2d6 system as a rule set."""

from msgspec.structs import replace

from bot.engine.commands import ORDINARY, Situation
from bot.engine.conditions import Condition
from bot.engine.events import Attacked
from bot.engine.modifiers import counting
from bot.engine.rolls import Kind, Modifier, Modifiers, Needed, Outcome, Roll, Wound, total_of
from bot.engine.ruleset import AlreadyFought, Blow, Charge, HitPointDice, RuleSet, Words
from bot.engine.shown import Facts
from bot.engine.state import Combatant, Fight
from bot.engine.weapons import at_least_one, damage_of, roll_damage
from bot.errors import AgainstTheRules
from bot.notation.dice import Dice
from bot.notation.stats import Routine, Stats, Weapon
from bot.notation.text import signed
from bot.rules.six_sided import six_sided_hit_dice
from bot.rules.two_d6 import blows, shown
from bot.rules.two_d6.modifiers import armor
from bot.rules.two_d6.options import TwoD6Options
from bot.rules.two_d6.prowess import as_prowess, melee_prowess, missile_prowess, on_the_roll

SAFE = 8
_MOST_SHIELD_USES = 3


_HELP = """
Nobody rolls to hit. **You roll 2d6 to avoid each blow, and 8 or more is safe.**
Add +1 if your prowess is higher than the attacker's, or −1 if it is lower; ±2 at 6 apart. \
Prowess grows with level or hit dice.
Add +1 for leather, +2 for chain, +3 for plate. Magic weapons ignore armor.
A natural 2 is a critical hit, with double dice. A natural 12 is always safe.
Melee is mutual: both fighters roll, once a round. Three foes mean three rolls each way.
Once an encounter, **Shield** rerolls the lower die of a hit on you.
To leave a melee you roll against every foe, and they do not roll back.
"""


class TwoD6(RuleSet):
    name = "2d6"
    roller = "defender"
    features = ("prowess",)
    words = Words(
        legend=f"Each fighter rolls to avoid the blow: {SAFE} or more is safe.",
        help=_HELP,
        shield="In 2d6, **Shield** rerolls the lower die of a hit on you, once an encounter and "
        "once more for each plus, up to three times. It is also +1 prowess against missiles.",
        traits={"heavy": "It is heavy: +1 prowess in melee against armor."},
        summary="Each fighter rolls 2d6 to avoid the other's blow",
        suits="likes duels",
        miss="safe",
        naturals=(2, 12),
        rating="prowess",
        instead={
            "power": "In 2d6 a magic weapon always ignores armor, so leave it out.",
            "parrying": "In 2d6 everyone already rolls to avoid each blow; "
            "try /retreat or /shield.",
        },
    )
    options_type = TwoD6Options
    options: TwoD6Options

    def ratings(self, combatant: Combatant) -> tuple[str, ...]:
        melee = melee_prowess(combatant, (), foe_armored=False, granted=0).total
        shooting = missile_prowess(combatant, is_target=False, granted=0).total
        shot_at = missile_prowess(combatant, is_target=True, granted=0).total
        prowess = f"Prowess {melee}"
        if not melee == shooting == shot_at:
            prowess += f" in melee, {shooting} shooting, {shot_at} when shot at"
        worn = armor(combatant, "melee", self.options)
        return (prowess, f"Armor {signed(worn.value)} to avoid blows") if worn else (prowess,)

    def admit_situation(self, situation: Situation) -> None:
        super().admit_situation(situation)
        if abs(situation.prowess or 0) > 2:
            raise AgainstTheRules("Prowess goes from −2 to +2.")

    def admit_melee(self, charge: Charge) -> None:
        attacker, target = charge
        if target is None:
            if all(foe in attacker.fought for foe in attacker.foes):
                raise AlreadyFought(
                    f"{attacker.name} has already fought every foe this round. "
                    "The pairs roll again next round."
                )
        elif target.id in attacker.fought:
            if target.id in attacker.foes or target.helpless:
                raise AlreadyFought(
                    f"{attacker.name} and {target.name} have already fought this round. "
                    "The pair rolls again next round."
                )
        elif attacker.stats.calling and attacker.charged and target.id not in attacker.foes:
            raise AlreadyFought(
                f"{attacker.name} has already started a new pair this round. Wait for the next."
            )

    def hit_point_dice(self, stats: Stats) -> HitPointDice:
        return six_sided_hit_dice(stats)

    def melee(
        self, fight: Fight, charges: list[Charge], situation: Situation, forced: bool
    ) -> list[Blow]:
        """Plans the blows of the charges, then those of the attackers' other unresolved pairs.

        Named pairs come first: a pair rolls once, so it must be with its own situation.
        """
        planned: list[Blow] = []
        again: set[frozenset[int]] = set()
        for attacker, target in charges:
            for foe in [target] if target else fight.by_ids(attacker.foes):
                both = frozenset((attacker.id, foe.id))
                if foe.id not in attacker.fought or (forced and both not in again):
                    again.add(both)
                    planned += blows.pair(fight, attacker, foe, situation, self.options)
        return planned + self._unresolved(fight, [attacker for attacker, _ in charges])

    def shot(
        self,
        fight: Fight,
        shooter: Combatant,
        target: Combatant,
        routine: Routine,
        situation: Situation,
    ) -> list[Blow]:
        return blows.shot(shooter, target, routine, situation, self.options)

    def touch(
        self, fight: Fight, kind: Kind, attacker: Combatant, target: Combatant, weapon: Weapon
    ) -> Blow:
        return blows.touch(kind, attacker, target, weapon, self.options)

    def parting(self, fight: Fight, leaver: Combatant, fleeing: bool) -> list[Blow]:
        return [
            blow
            for foe in fight.by_ids(leaver.foes)
            for blow in blows.parting(fight, leaver, foe, fleeing, self.options)
        ]

    def closing(self, fight: Fight, fighter: Combatant) -> list[Blow]:
        return self._unresolved(fight, [fighter])

    def _unresolved(self, fight: Fight, fighters: list[Combatant]) -> list[Blow]:
        planned: list[Blow] = []
        for fighter in fighters:
            for foe in fighter.foes:
                if foe not in fighter.fought:
                    other = fight.combatants[foe]
                    planned += blows.pair(fight, fighter, other, ORDINARY, self.options)
        return planned

    def roll(self, blow: Blow, dice: Dice) -> Roll:
        return _judge((dice.die(), dice.die()), blow.modifiers)

    def wound(self, blow: Blow, roll: Roll, dice: Dice) -> Wound:
        """Rolls a hit's damage. A critical rolls the dice twice, and adds a flat bonus once."""
        damage = damage_of(blow.weapon, self.options)
        faces, rolled = roll_damage(damage, self.options, dice)
        bonuses = _damage_bonuses(blow.attacker) if blow.attacker.conditions else ()
        plain = total = rolled + damage.bonus + total_of(bonuses)
        if critical := roll.outcome == "critical":
            more_faces, more = roll_damage(damage, self.options, dice)
            faces, total = faces + more_faces, total + more
            damage = replace(damage, pools=tuple((2 * n, die) for n, die in damage.pools))
        return Wound(
            str(damage),
            faces,
            bonuses + at_least_one(total),
            max(total, 1),
            max(plain, 1),
            critical,
        )

    def facts_of_blow(
        self, blow: Attacked, attacker: Combatant, defender: Combatant
    ) -> tuple[Facts, Facts]:
        return shown.facts_of(blow, attacker, defender, self.options)

    def facts_of_shield(self, use: str) -> Facts:
        return {"shield": 0} if use == "shield" else {"ring": 1}

    def fields_needed(self, kind: Kind) -> tuple[dict[str, str], dict[str, str]]:
        if kind == "melee":
            rating = {"prowess": "prowess", "strength": "STR"}
            return rating, rating | {"armor": "armor"}
        rating = {"prowess": "prowess", "dexterity": "DEX"}
        return rating, rating | {"armor": "armor", "shield": "shield"}

    def fumble(self) -> Condition | None:
        stumbling = Condition("stumbling", defense=-1, rounds_left=1)
        return stumbling if self.options.fumbles == "stumble" else None

    def shield_uses(self, combatant: Combatant) -> tuple[str, ...]:
        stats = combatant.stats
        shields = 0 if stats.shield is None else min(1 + stats.shield, _MOST_SHIELD_USES)
        return ("shield",) * shields + ("ring",) * stats.ring

    def shield(self, roll: Roll, dice: Dice) -> Roll:
        """Rerolls the lower die. The new pair counts as a natural roll."""
        first, second = roll.dice
        faces = (dice.die(), second) if first <= second else (first, dice.die())
        return _judge(faces, roll.modifiers)

    def shown(self, modifiers: Modifiers, needed: Needed | None) -> tuple[Modifiers, str]:
        return modifiers, f"v {SAFE}"

    def condition_effects(self, condition: Condition) -> Modifiers:
        attack, damage = (0, 0) if condition.prowess else (condition.attack, condition.damage)
        prowess = condition.prowess + as_prowess(attack) + as_prowess(-condition.attackers)
        return (
            Modifier("prowess", prowess),
            Modifier("its foe's roll", -on_the_roll(attack)),
            Modifier("its own roll", -on_the_roll(condition.attackers)),
            Modifier("damage", damage),
            *super().condition_effects(condition),
        )


def _damage_bonuses(attacker: Combatant) -> Modifiers:
    """Returns what the attacker's conditions add to its damage.

    A condition that gives prowess, as a blessing does, gives that in place of damage.
    """
    adding = counting(attacker, "damage")
    return tuple([Modifier(each.name, each.damage) for each in adding if not each.prowess])


def _judge(faces: tuple[int, int], modifiers: Modifiers) -> Roll:
    natural = faces[0] + faces[1]
    outcome: Outcome
    if natural == 12:
        outcome = "fumble"
    elif natural == 2:
        outcome = "critical"
    else:
        outcome = "miss" if natural + total_of(modifiers) >= SAFE else "hit"
    return Roll(faces, modifiers, outcome)
