"""The d20 system as a rule set."""

from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace

from bot.engine.commands import Situation
from bot.engine.conditions import Condition
from bot.engine.events import Attacked
from bot.engine.figures import thac0 as thac0_of
from bot.engine.modifiers import modifiers_to, set_armor
from bot.engine.options import SharedOptions, option
from bot.engine.rolls import Kind, Modifier, Modifiers, Needed, Roll, Wound, total_of
from bot.engine.ruleset import Blow, Growth, HitPointDice, Words
from bot.engine.shown import Facts
from bot.engine.state import Combatant, Fight
from bot.engine.weapons import at_least_one, roll_damage
from bot.notation.dice import Dice
from bot.notation.stats import PIVOT, Damage, Hazard, Stats, Weapon, ability_modifier
from bot.rules.d20 import figures, shown
from bot.rules.one_way import (
    OneWay,
    charges,
    enchantment,
    largest_advantage,
    largest_cover,
)

_HELP = """
**The attacker rolls d20, and hits if the total reaches THAC0 less the target's AC.**
A natural 20 always hits, and a 1 always misses. Each combatant attacks once a round, in its step.
THAC0 comes from class and level or hit dice, unless the stat line gives `THAC0 17` or `AB +2`.
AC is the line's own; or else 9, leather 7, chain 5 or plate 3, bettered by a shield, DEX and magic.
STR adds to melee attack and damage, DEX to shots, and a weapon's plus to attack and damage.
Advantage is +2 or +4, and cover −2 or −4.
A fighting retreat is free. Fleeing gives each foe its attacks, at +2.
`/rules set armor-class ascending` shows rolls with an attack bonus against ascending AC.
The options `natural-20` and `splinter` add criticals, and shields that break to take back a hit.
"""


@dataclass(frozen=True)
class D20Options(SharedOptions):
    armor_class: Literal["descending", "ascending"] = option(
        "descending",
        "Rolls show THAC0 and descending AC, or an attack bonus and ascending AC",
        "Cards show THAC0, and lower AC is better",
        "Cards show an attack bonus, and higher AC is better",
    )
    natural_20: Literal["hit", "double", "max"] = option(
        "hit",
        "A natural 20 only hits, rolls its damage dice twice, or does the most damage",
        "A natural 20 always hits, for the usual damage",
        "A natural 20 rolls its damage dice twice, and adds its modifiers once",
        "A natural 20 does the most that its damage dice can show, plus its modifiers",
    )
    splinter: Literal["off", "on"] = option(
        "off",
        "Shield breaks your shield for good to take back one hit, even a killing blow",
        off="A shield only betters AC, and never breaks",
    )


class D20(OneWay):
    name = "d20"
    faces = 20
    advantage_worth = 2
    rolls_against_ac = True
    words = Words(
        legend="The attacker rolls d20, and hits on the number after the v, or more.",
        help=_HELP,
        shield="It betters AC by 1, and by 1 more for each plus. With the option `splinter`, "
        "**Shield** breaks it to take back one hit.",
        summary="The attacker rolls d20 against armor class, as in the classic game",
        suits="wants the attack roll it knows",
        naturals=(1, 20),
        critical_dice="{dice} (double dice)",
        instead={
            "prowess": "In d20, use advantage, cover or defense.",
            "power": "In d20 a weapon's plus always counts, so leave it out.",
            "parrying": "In d20, a fighting /retreat gets you out of a melee for free.",
        },
        idle_shield="In d20 a shield only betters AC, and that is already counted. "
        "The option splinter lets one break to take back a hit.",
    )
    options_type = D20Options
    options: D20Options

    @property
    def is_ascending(self) -> bool:
        return self.options.armor_class == "ascending"

    @property
    def breaks_shields(self) -> bool:
        return self.options.splinter == "on"

    def shield_uses(self, combatant: Combatant) -> tuple[str, ...]:
        return ("shield",) if self.breaks_shields and combatant.stats.shield is not None else ()

    def hit_point_dice(self, stats: Stats) -> HitPointDice:
        return figures.hit_point_dice(stats)

    def level_up(self, stats: Stats, max_hp: int, dice: Dice) -> Growth:
        """Adds what the class's table adds: a die with CON, or past level 9 a flat number."""
        now, before = map(figures.hit_point_dice, (stats, replace(stats, level=stats.level - 1)))
        added = now._replace(dice=now.dice - before.dice, pips=now.pips - before.pips)
        faces, gained = added.roll(dice)
        return Growth(added, faces, max_hp + gained)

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
        stats = attacker.stats
        ability, score = ("STR", stats.strength) if kind == "melee" else ("DEX", stats.dexterity)
        edge = largest_advantage(
            defender, weapon, situation, Modifier("fleeing", int(fleeing)), *charges(attacker, kind)
        )
        cover = largest_cover(defender, situation)
        modifiers = _nonzero(
            Modifier(ability, ability_modifier(score)),
            enchantment(weapon, defender),
            *modifiers_to(attacker, "attack"),
            Modifier(edge.label, self.advantage_worth * edge.value),
            Modifier(cover.label, -self.advantage_worth * cover.value),
            Modifier("bonus", situation.bonus),
        )
        thac0, ac = thac0_of(stats), defender.stats.armor_class
        if defender.conditions:
            modifiers += _wards(defender, kind, ac)
        needed = Needed(thac0 - ac, (Modifier("THAC0", thac0), Modifier("AC", ac)))
        return Blow(kind, attacker, defender, weapon, modifiers, needed=needed)

    def roll(self, blow: Blow, dice: Dice) -> Roll:
        assert blow.needed
        face = dice.die(20)
        if face == 20 and self.options.natural_20 != "hit":
            return Roll((face,), blow.modifiers, "critical")
        hit = face == 20 or (face > 1 and face + total_of(blow.modifiers) >= blow.needed.total)
        return Roll((face,), blow.modifiers, "hit" if hit else "miss")

    def damage_dice(self, weapon: Weapon, roll: Roll) -> Damage:
        damage = super().damage_dice(weapon, roll)
        if roll.outcome == "critical" and self.options.natural_20 == "double":
            return replace(damage, pools=tuple((2 * count, faces) for count, faces in damage.pools))
        return damage

    def wound(self, blow: Blow, roll: Roll, dice: Dice) -> Wound:
        damage = self.damage_dice(blow.weapon, roll)
        # Damage with no dice has nothing that a natural 20 could better.
        critical = roll.outcome == "critical" and bool(damage.pools)
        maximum = damage.highest_roll if critical and self.options.natural_20 == "max" else None
        faces, rolled = ((), maximum) if maximum else roll_damage(damage, self.options, dice)
        strength = blow.attacker.stats.strength if blow.kind == "melee" else None
        bonuses = _nonzero(
            Modifier("STR", ability_modifier(strength)), enchantment(blow.weapon, blow.defender)
        )
        bonuses += modifiers_to(blow.attacker, "damage")
        total = rolled + damage.bonus + total_of(bonuses)
        bonuses, total = bonuses + at_least_one(total), max(total, 1)
        return Wound(str(damage), faces, bonuses, total, total, critical, maximum)

    def facts_of_blow(
        self, blow: Attacked, attacker: Combatant, defender: Combatant
    ) -> tuple[Facts, Facts]:
        return shown.facts_of(blow, attacker.stats) if blow.dice else ({}, {})

    def fields_needed(self, kind: Kind) -> tuple[dict[str, str], dict[str, str]]:
        label, ability = shown.ABILITY[kind]
        skill = "attack bonus" if self.is_ascending else "THAC0"
        return {"thac0": skill, ability: label}, {"ac": "AC"}

    def save_modifiers(self, stats: Stats, vs: Hazard, is_magic: bool = False) -> Modifiers:
        wisdom = ability_modifier(stats.wisdom) if self.wisdom_counts(vs, is_magic) else 0
        return (*super().save_modifiers(stats, vs), Modifier("WIS", wisdom))

    def wisdom_counts(self, vs: Hazard, is_magic: bool) -> bool:
        return vs in ("wands", "spells")

    def condition_effects(self, condition: Condition) -> Modifiers:
        own = Modifier("attack", condition.attack), Modifier("damage", condition.damage)
        return (
            *own,
            Modifier("attackers", condition.attackers),
            *super().condition_effects(condition),
        )

    def shown(self, modifiers: Modifiers, needed: Needed | None) -> tuple[Modifiers, str]:
        assert needed
        thac0, ac = (part.value for part in needed.parts)
        if self.is_ascending:
            modifiers = _nonzero(Modifier("attack", PIVOT - thac0), *modifiers)
            against = f"v AC {PIVOT - ac}"
        else:
            against = f"v {needed.total} (THAC0 {thac0}, AC {ac})"
        return modifiers, against.replace("-", "−")


def _wards(defender: Combatant, kind: Kind, ac: int) -> Modifiers:
    """Returns what the defender's conditions take off the roll.

    An AC that a condition sets shows as what it gains over the defender's own.
    """
    wards, armor = modifiers_to(defender, "attackers"), set_armor(defender, kind)
    if armor and armor.value < ac:
        return (Modifier(armor.label, armor.value - ac), *wards)
    return wards


def _nonzero(*modifiers: Modifier) -> Modifiers:
    return tuple([each for each in modifiers if each.value])
