"""The d6 system as a rule set."""

from collections.abc import Hashable

from msgspec.structs import replace

from bot.engine.commands import Situation
from bot.engine.conditions import Condition
from bot.engine.events import Attacked
from bot.engine.modifiers import LARGE
from bot.engine.rolls import Kind, Modifier, Modifiers, Needed, Outcome, Roll, Wound, total_of
from bot.engine.ruleset import Blow, HitPointDice, Words
from bot.engine.shown import Facts
from bot.engine.state import Combatant, Fight
from bot.errors import AgainstTheRules
from bot.notation.dice import Dice
from bot.notation.stats import Routine, Stats, Weapon
from bot.rules.one_d6 import damage, powers, shown
from bot.rules.one_d6.modifiers import ALLYS_SHIELD, parry, tier, to_hit, weight
from bot.rules.one_d6.options import OneD6Options
from bot.rules.one_way import OneWay
from bot.rules.six_sided import six_sided_hit_dice

HITS_ON = 4


_HELP = """
**The attacker rolls d6 and hits on 4 or more**, once a round, in its own step. \
After a shot you can melee only if you have the condition `charging`.
Add +1 against light or no armor, and −1 against heavy.
Add your tier and take away the foe's: tiers are levels 1-3, 4-7 and 8 up, \
or each four hit dice.
Only the largest advantage and the largest cover count.
`/parry` gives up your next attack for −1 to be hit.
Once an encounter, **Shield** turns a hit into a miss.
A fighting retreat is free. Fleeing gives each foe one attack, at +1.
In d6, `/rules show` lists criticals, soak, magic and the other optional rules.
"""


class OneD6(OneWay):
    name = "d6"
    features = ("power", "parrying")
    words = Words(
        legend=f"The attacker rolls to hit: {HITS_ON} or more hits.",
        help=_HELP,
        shield="In d6, **Shield** turns one hit an encounter into a miss, unless the option "
        "`shield-block` is off.",
        traits={
            "blunt": "With the option `weapon-vs-armor`, it is +1 against heavy armor.",
            "light": "With the option `weapon-vs-armor`, it is −1 against heavy armor.",
        },
        summary="The attacker rolls one d6 to hit",
        suits="wants the quickest play",
        sure_hit="sure hit, no roll",
        maximum="{faces} is odd, so maximum",
        instead={"prowess": "In d6, use advantage, cover or defense."},
    )
    options_type = OneD6Options
    options: OneD6Options

    def ratings(self, combatant: Combatant) -> tuple[str, ...]:
        return (f"Tier {tier(combatant.stats)} · {weight(combatant.stats)} armor",)

    def admit_situation(self, situation: Situation) -> None:
        super().admit_situation(situation)
        if situation.power:
            powers.require_scheme(self.options)

    def admit_attack(self, attacker: Combatant, routine: Routine, situation: Situation) -> None:
        if situation.power:
            powers.require_scheme(self.options)
            powers.charged_weapon(attacker, routine, self.options)

    def admit_parry(self, parrier: Combatant, ally: Combatant | None) -> None:
        if ally and self.options.shield_parry != "ally":
            raise AgainstTheRules(
                "Covering an ally needs /rules set shield-parry ally. Or parry without one."
            )
        if ally and parrier.stats.shield is None:
            raise AgainstTheRules(f"{parrier.name} needs a shield to cover an ally. Parry alone.")

    def parry_modifiers(self, parrier: Combatant) -> tuple[int, int]:
        return parry(parrier, self.options).value, ALLYS_SHIELD.value

    def hit_point_dice(self, stats: Stats) -> HitPointDice:
        return six_sided_hit_dice(stats)

    def blow(
        self,
        fight: Fight,
        kind: Kind,
        attacker: Combatant,
        defender: Combatant,
        weapon: Weapon,
        situation: Situation,
        fleeing: bool = False,
    ) -> Blow:
        modifiers = to_hit(
            fight, kind, attacker, defender, weapon, situation, self.options, fleeing
        )
        return Blow(kind, attacker, defender, weapon, modifiers)

    def parting_attacks(self, routine: Routine) -> list[Weapon]:
        return [routine[0]]

    def deal(
        self,
        fight: Fight,
        kind: Kind,
        attacker: Combatant,
        foes: list[Combatant],
        routine: Routine,
        situation: Situation,
    ) -> list[Blow]:
        planned = super().deal(fight, kind, attacker, foes, routine, situation)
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

    def wound_key(self, roll: Roll) -> Hashable:
        return roll.outcome, self.options.crits == "simplest" and roll.dice == damage.THREAT

    def facts_of_blow(
        self, blow: Attacked, attacker: Combatant, defender: Combatant
    ) -> tuple[Facts, Facts]:
        return shown.facts_of(blow, attacker, defender, self.options) if blow.dice else ({}, {})

    def facts_of_shield(self, use: str) -> Facts:
        return {"shield": 0} if use == "shield" else {}

    def fields_needed(self, kind: Kind) -> tuple[dict[str, str], dict[str, str]]:
        heart = {} if self.options.crits in ("off", "simplest") else {"heart": "HEART"}
        return {"tier": "tier"} | heart, {"tier": "tier", "armor": "armor"}

    def may_need_no_roll(self, kind: Kind, defender: Combatant) -> bool:
        return self.options.magic == "daily-hit"

    def shield_uses(self, combatant: Combatant) -> tuple[str, ...]:
        stats, options = combatant.stats, self.options
        uses: tuple[str, ...] = ()
        if stats.shield is not None and options.shield_block == "on":
            uses += ("shield",)
        if stats.armor and stats.armor.kind == "leather" and options.leather_dodge == "on":
            uses += ("dodge",)
        return uses

    def power_uses(self, combatant: Combatant) -> int | None:
        weapons = [
            weapon for routine in combatant.stats.routines for weapon in routine if weapon.plus > 0
        ]
        if not weapons or self.options.magic not in ("daily-hit", "encounter-bonus"):
            return None
        return sum(max(powers.uses_left(combatant, each, self.options), 0) for each in weapons)

    def shown(self, modifiers: Modifiers, needed: Needed | None) -> tuple[Modifiers, str]:
        """Returns a roll's modifiers as cards show them, and the number that it must reach.

        Armor is labelled "against", since it is the target's, though the attacker's roll has it.
        """
        named = (
            replace(modifier, label=f"against {modifier.label}")
            if modifier.label.endswith(" armor")
            else modifier
            for modifier in modifiers
        )
        return tuple(named), f"v {HITS_ON}"

    def warning(self) -> str:
        is_idle = self.options.crit_tier_bonus == "on" and self.options.crits == "off"
        return "crit-tier-bonus does nothing while crits is off." if is_idle else ""

    def condition_effects(self, condition: Condition) -> Modifiers:
        own = Modifier("HEART", condition.heart), Modifier("damage", condition.damage)
        scaled = Modifier("attack", condition.attack), Modifier("attackers", condition.attackers)
        large = (
            Modifier(modifier.label, 1 if modifier.value > 0 else -1)
            for modifier in scaled
            if abs(modifier.value) >= LARGE
        )
        return (*super().condition_effects(condition), *own, *large)
