"""What a combat system provides. The engine and the cards never ask which one is in play."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping
from typing import Any, ClassVar, Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.commands import MOST_BONUS, Situation
from bot.engine.conditions import Condition
from bot.engine.defenses import felt
from bot.engine.modifiers import as_wielded, extra_damage, having, missile_ward, resistance
from bot.engine.options import SharedOptions
from bot.engine.rolls import Kind, Modifier, Modifiers, Needed, Prowess, Roll, Wound
from bot.engine.state import Combatant, Fight
from bot.engine.weapons import damage_of, with_more_dice
from bot.errors import AgainstTheRules
from bot.notation.dice import Dice
from bot.notation.stats import NO_DAMAGE, Hazard, Routine, Stats, Weapon, lesser_modifier
from bot.notation.tidy import stat_line

# What only some systems have. All but parrying are options of an attack.
Feature = Literal["prowess", "power", "parrying", "backstab"]
_CHARMING = 15  # The least CHA that helps in a parley.


def share_of(pool: int, member: Combatant, members: list[Combatant]) -> int:
    """A hireling takes half a share."""
    halves = {each.id: 1 if each.stats.hireling else 2 for each in members}
    return pool * halves[member.id] // sum(halves.values())


class AlreadyFought(AgainstTheRules):
    """The attacker has had this attack in this round."""


class Blow(Struct):
    """One attack, with everything decided but the dice."""

    kind: Kind
    attacker: Combatant
    defender: Combatant
    weapon: Weapon
    modifiers: Modifiers
    prowess: tuple[Prowess, Prowess] | None = None
    sure: bool = False
    needed: Needed | None = None
    image: Condition | None = None  # The defender's, if the blow takes one of its images.


class Charge(NamedTuple):
    """An ordered melee attack. With no target it goes at whoever the attacker is engaged with."""

    attacker: Combatant
    target: Combatant | None


class HitPointDice(NamedTuple):
    dice: int
    faces: int
    pips: int = 0  # Added once.
    per_die: int = 0  # Added to each die, which still counts for at least 1.

    def roll(self, dice: Dice) -> tuple[tuple[int, ...], int]:
        """The faces, and the hit points that they come to."""
        faces = dice.pool(self.dice, self.faces)
        return faces, max(sum([max(face + self.per_die, 1) for face in faces]) + self.pips, 1)

    def __str__(self) -> str:
        dice = f"{self.dice}d{self.faces}" if self.dice else ""
        if self.pips:
            dice += f"{self.pips:+d}"
        con = f", CON {self.per_die:+d} a die" if self.per_die and self.dice else ""
        return (dice or "+1") + con


class Growth(NamedTuple):
    """What a new level rolled, and the maximum hit points that it leads to."""

    dice: HitPointDice
    faces: tuple[int, ...]
    max_hp: int


class Words(NamedTuple):
    """How cards and /help speak of a system."""

    legend: str  # One line, under a roll card.
    help: str
    miss: str = "miss"
    naturals: tuple[int, ...] = ()  # The rolls that decide a blow whatever its modifiers.
    rating: str = ""  # What is compared before a pair rolls.
    sure_hit: str = "no roll"
    maximum: str = "{faces}, so maximum"  # Damage dice that were rolled, and then set aside.
    instead: Mapping[Feature, str] = {}  # Advice for whoever asks for another system's feature.
    summary: str = ""  # How a blow is decided, for whoever is choosing a system.
    suits: str = ""  # It ends the words "For a group that".
    idle_shield: str = "/rules show lists the options."  # Advice where a shield answers no hit.


class RuleSet(ABC):
    """The defaults are those of a system that lacks the thing.

    The methods that plan blows also note, on the combatants, what those blows use up.
    """

    name: ClassVar[str]
    words: ClassVar[Words]
    faces: ClassVar[int] = 6  # Of the dice that decide a blow.
    roller: ClassVar[Literal["attacker", "defender"]] = "attacker"
    # A shot is the round's attack, unless the shooter is charging.
    acts_once: ClassVar[bool] = False
    has_spell_step: ClassVar[bool] = True  # Without one, a spell goes off in its caster's step.
    distance: ClassVar[str] = "3d6x10"  # At which an encounter opens.
    features: ClassVar[tuple[Feature, ...]] = ()
    options_type: ClassVar[type[SharedOptions]] = SharedOptions

    def __init__(self, options: Any, owners: Mapping[Feature, str]) -> None:
        """`owners` names the system that has each feature."""
        self.options: SharedOptions = options
        self._owners = owners

    @property
    def is_ascending(self) -> bool:
        """Does this table count armor class upward?"""
        return False

    def line(self, stats: Stats) -> str:
        """A stat line as this table's cards show it."""
        return stat_line(stats, self.is_ascending)

    def require(self, feature: Feature) -> None:
        if feature not in self.features:
            advice = self.words.instead.get(
                feature, f"This fight is in {self.name}, which has none."
            )
            raise AgainstTheRules(
                f"{feature.capitalize()} belongs to the {self._owners[feature]} system. {advice}"
            )

    def admit_situation(self, situation: Situation) -> None:
        if not (0 <= situation.advantage <= 2 and 0 <= situation.cover <= 2):
            raise AgainstTheRules("Advantage and cover go from 0 to 2.")
        if abs(situation.bonus) > MOST_BONUS:
            raise AgainstTheRules(f"The bonus goes from −{MOST_BONUS} to +{MOST_BONUS}.")
        if situation.prowess is not None:
            self.require("prowess")
        if situation.power:
            self.require("power")
        if situation.backstab:
            self.require("backstab")

    def admit_attack(self, attacker: Combatant, routine: Routine, situation: Situation) -> None:
        """Refuse a blow or shot that the attacker has no means to make, even if forced."""
        return

    def is_slow(self, attacker: Combatant, routine: Routine) -> bool:
        """Does this attack wait until the round closes?"""
        return False

    def initiative_bonus(self, stats: Stats) -> int:
        """To individual initiative."""
        return lesser_modifier(stats.dexterity)

    def parley_bonus(self, stats: Stats) -> int:
        return 1 if (stats.charisma or 0) >= _CHARMING else 0

    def xp_share(self, pool: int, member: Combatant, members: list[Combatant]) -> int:
        return share_of(pool, member, members)

    def most_xp(self, stats: Stats) -> int | None:
        """The total at which one award stops, if any."""
        return None

    def admit_parry(self, parrier: Combatant, ally: Combatant | None) -> None:
        self.require("parrying")

    @abstractmethod
    def admit_melee(self, charge: Charge) -> None:
        """Refuse, with `AlreadyFought`, a melee attack that the attacker has had already."""

    @abstractmethod
    def hit_point_dice(self, stats: Stats) -> HitPointDice: ...

    def level_up(self, stats: Stats, max_hp: int, dice: Dice) -> Growth:
        """`stats` has the new level. Its whole row of dice is rolled, and gains at least 1."""
        row = self.hit_point_dice(stats)
        faces, rolled = row.roll(dice)
        return Growth(row, faces, max(rolled, max_hp + 1))

    @abstractmethod
    def melee(
        self, fight: Fight, charges: list[Charge], situation: Situation, forced: bool
    ) -> list[Blow]:
        """The blows of ordered attacks, whose pairs are already engaged."""

    @abstractmethod
    def shot(
        self,
        fight: Fight,
        shooter: Combatant,
        target: Combatant,
        routine: Routine,
        situation: Situation,
    ) -> list[Blow]: ...

    @abstractmethod
    def touch(self, fight: Fight, attacker: Combatant, target: Combatant, weapon: Weapon) -> Blow:
        """One melee attack that draws no reply and uses nothing up, as a spell may need."""

    @abstractmethod
    def parting(self, fight: Fight, leaver: Combatant, fleeing: bool) -> list[Blow]:
        """What a retreat costs."""

    @abstractmethod
    def closing(self, fight: Fight, fighter: Combatant) -> list[Blow]:
        """The blows that fall by themselves as an engaged fighter's step closes."""

    @abstractmethod
    def roll(self, blow: Blow, dice: Dice) -> Roll:
        """Whether a blow lands. It changes nothing, so that odds can enumerate it."""

    @abstractmethod
    def wound(self, blow: Blow, roll: Roll, dice: Dice) -> Wound:
        """The damage of a hit, and the last word on whether it is critical. Changes nothing.

        Odds need it to read only the sum of its dice. Among odd sums, as among even ones, it must
        be critical for all or none, and damage must never grow more slowly as the sum grows.
        """

    def wound_key(self, roll: Roll) -> Hashable:
        """All that `wound` reads of a roll."""
        return roll.outcome

    def attempt(self, blow: Blow, dice: Dice) -> Roll:
        """Whether a blow lands in any system. What has no armor class is always hit."""
        if blow.image:
            return Roll((), (), "miss")
        return Roll((), (), "hit") if blow.defender.stats.always_hit else self.roll(blow, dice)

    def harm(self, blow: Blow, roll: Roll, dice: Dice) -> Wound:
        """What a hit does in any system. An attack that is only an effect gets no bonus."""
        if blow.weapon.damage == NO_DAMAGE:
            return Wound(str(NO_DAMAGE), (), (), 0, 0)
        if blow.attacker.conditions or blow.defender.conditions:
            blow = replace(blow, weapon=self._enchanted(blow))
            wound = self._warded(blow, self.wound(blow, roll, dice))
        else:
            wound = self.wound(blow, roll, dice)
        stats = blow.defender.stats
        if wound.resisted:
            return wound
        if not (stats.harmed_only_by or stats.immune or stats.half_damage):
            return wound
        total, resisted = felt(stats, wound.total, blow.weapon.types, self.options)
        plain, _ = felt(stats, wound.plain, blow.weapon.types, self.options)
        return replace(wound, total=total, plain=plain, resisted=resisted)

    def _enchanted(self, blow: Blow) -> Weapon:
        """The weapon, with what the attacker's conditions add to it."""
        weapon = as_wielded(blow.attacker, blow.weapon)
        adding = extra_damage(blow.attacker, blow.weapon)
        if adding and adding.extra_damage:
            return with_more_dice(weapon, adding.extra_damage, self.options)
        return weapon

    def _warded(self, blow: Blow, wound: Wound) -> Wound:
        """The wound, less what the defender's conditions keep off."""
        if missile_ward(blow.defender, blow.kind, blow.weapon):
            return replace(wound, total=0, plain=0, resisted="no harm")
        if not having(blow.defender, "resists"):
            return wound
        resisting = resistance(blow.defender, blow.weapon.types)
        # Odds see only the sum of the dice, so here the least of 1 is for the whole blow.
        dice = sum(count for count, _ in damage_of(blow.weapon, self.options).pools)
        if not resisting or (less := min(dice, wound.total - 1)) < 1:
            return wound
        return replace(
            wound,
            modifiers=(*wound.modifiers, Modifier(resisting.name, -less)),
            total=wound.total - less,
            plain=max(wound.plain - dice, 1),
        )

    def save_modifiers(self, stats: Stats, vs: Hazard, is_magic: bool = False) -> Modifiers:
        """What its stats add to a save. Those of its conditions are the same in every system."""
        return (Modifier("ring", stats.ring),)

    def shield_uses(self, combatant: Combatant) -> tuple[str, ...]:
        """Each use that a combatant has in an encounter, by name, spent or not."""
        return ()

    def power_uses(self, combatant: Combatant) -> int | None:
        """How often its weapons can still be used with `power`. None if they never can."""
        return None

    def fumble(self) -> Condition | None:
        """What a fumble brings on the attacker."""
        return None

    def warning(self) -> str:
        """Of options that are set so as to do nothing."""
        return ""

    def shield(self, roll: Roll, dice: Dice) -> Roll:
        """What a shield use makes of a hit. Changes nothing."""
        return Roll((), (), "miss")

    def condition_effects(self, condition: Condition) -> Modifiers:
        """Those of a condition's numbers that count in this system."""
        return (
            Modifier("defense", condition.defense),
            Modifier("morale", condition.morale),
            Modifier("saves", condition.saves),
        )

    def shown(self, modifiers: Modifiers, needed: Needed | None) -> tuple[Modifiers, str]:
        """A roll's modifiers as cards show them, and what its total is set against."""
        return modifiers, ""
