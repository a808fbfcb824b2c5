"""What a combat system provides. The engine and the cards never ask which one is in play."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping
from typing import Any, ClassVar, Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.commands import MOST_BONUS, Situation
from bot.engine.conditions import Condition
from bot.engine.defenses import felt
from bot.engine.events import Attacked
from bot.engine.modifiers import as_wielded, extra_damage, having, missile_ward, resistance
from bot.engine.options import SharedOptions
from bot.engine.rolls import Kind, Modifier, Modifiers, Needed, Prowess, Roll, Wound
from bot.engine.shown import Facts
from bot.engine.state import Combatant, Fight
from bot.engine.weapons import damage_of, with_more_dice
from bot.errors import AgainstTheRules
from bot.notation.dice import Dice
from bot.notation.stats import NO_DAMAGE, Damage, Hazard, Routine, Stats, Weapon, lesser_modifier
from bot.notation.tidy import stat_line

# Only some systems have these features. All but parrying are options of an attack.
Feature = Literal["prowess", "power", "parrying", "backstab"]
_CHARMING = 15  # The least CHA that helps in a parley.


def share_of(pool: int, member: Combatant, members: list[Combatant]) -> int:
    """Returns a member's share of a pool that is split among `members`. A hireling takes half."""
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
    image: Condition | None = None  # The defender's condition, if the blow takes one of its images.
    is_past_shield: bool = False  # The defender has a shield, but is not holding it up.


class Charge(NamedTuple):
    """An ordered melee attack. With no target it goes at whoever the attacker is engaged with."""

    attacker: Combatant
    target: Combatant | None


class HitPointDice(NamedTuple):
    dice: int
    faces: int
    pips: int = 0  # They are added once, to the total.
    per_die: int = 0  # It is added to each die, which still counts for at least 1.

    def roll(self, dice: Dice, is_first_max: bool = False) -> tuple[tuple[int, ...], int]:
        """Rolls the dice, and returns their faces and the hit points that they come to.

        With `is_first_max`, the first die is not rolled, and shows its highest face.
        """
        given = (self.faces,) if is_first_max else ()
        faces = given + dice.pool(self.dice - len(given), self.faces)
        return faces, self.total(faces)

    def total(self, faces: tuple[int, ...]) -> int:
        return max(sum([max(face + self.per_die, 1) for face in faces]) + self.pips, 1)

    def __str__(self) -> str:
        dice = f"{self.dice}d{self.faces}" if self.dice else ""
        if self.pips:
            dice += f"{self.pips:+d}"
        con = f", CON {self.per_die:+d} a die" if self.per_die and self.dice else ""
        least = " (at least 1)" if con and self.per_die < 0 else ""
        return (dice or "+1") + con + least


class Growth(NamedTuple):
    """What a new level rolled, and the maximum hit points that it leads to."""

    dice: HitPointDice
    faces: tuple[int, ...]
    max_hp: int


class Words(NamedTuple):
    """How cards and /help speak of a system."""

    legend: str  # It is shown as one line under a roll card.
    help: str
    miss: str = "miss"
    naturals: tuple[int, ...] = ()  # The rolls that decide a blow whatever its modifiers.
    rating: str = ""  # What is compared before a pair rolls.
    sure_hit: str = "no roll"
    maximum: str = "{faces}, so maximum"  # The words for damage dice rolled and then set aside.
    critical_dice: str = "{dice}"  # The words for the damage dice that a critical has rolled.
    instead: Mapping[Feature, str] = {}  # Advice for whoever asks for another system's feature.
    summary: str = ""  # How a blow is decided, for whoever is choosing a system.
    suits: str = ""  # It completes the sentence "This system is for a group that".
    idle_shield: str = "/rules show lists the options."  # Advice where a shield answers no hit.
    # These are sentences for /help: what a shield does, and what the system makes of a weapon's
    # trait, and of a condition or its mark.
    shield: str = "It is part of a stat line's armor."
    traits: Mapping[str, str] = {}
    conditions: Mapping[str, str] = {}


class RuleSet(ABC):
    """The rules of one combat system. Each default is that of a system that lacks the thing.

    The methods that plan blows also note, on the combatants, what those blows use up.
    """

    name: ClassVar[str]
    words: ClassVar[Words]
    faces: ClassVar[int] = 6  # The size of the dice that decide a blow.
    advantage_worth: ClassVar[int] = 1  # What a point of advantage or cover is on those dice.
    roller: ClassVar[Literal["attacker", "defender"]] = "attacker"
    # A shot is the round's attack, unless the shooter is charging.
    acts_once: ClassVar[bool] = False
    rolls_against_ac: ClassVar[bool] = False  # With THAC0, and a shield and DEX as part of AC.
    has_spell_step: ClassVar[bool] = True  # Without one, a spell goes off in its caster's step.
    distance: ClassVar[str] = "3d6x10"  # The distance at which an encounter opens.
    features: ClassVar[tuple[Feature, ...]] = ()
    options_type: ClassVar[type[SharedOptions]] = SharedOptions

    def __init__(self, options: Any, owners: Mapping[Feature, str]) -> None:
        """Keeps the table's options, and `owners`, which names the system that has each feature."""
        self.options: SharedOptions = options
        self._owners = owners

    @property
    def is_ascending(self) -> bool:
        """Does this table count armor class upward?"""
        return False

    @property
    def breaks_shields(self) -> bool:
        """Is a shield that answers a hit gone for good? Then the bot never spends one unasked."""
        return False

    def line(self, stats: Stats) -> str:
        """Returns a stat line as this table's cards show it."""
        return stat_line(stats, self.is_ascending)

    def ratings(self, combatant: Combatant) -> tuple[str, ...]:
        """Returns a sheet's lines on how a combatant fights here, besides its AC and THAC0."""
        return ()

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
        """Refuses a blow or shot that the attacker has no means to make, even if forced."""
        return

    def with_usual_dice(self, weapon: Weapon) -> Weapon:
        """Returns the weapon with any dice that this system gives to one that lists none."""
        return weapon

    def is_slow(self, attacker: Combatant, routine: Routine) -> bool:
        """Does this attack wait until the round closes?"""
        return False

    def initiative_bonus(self, stats: Stats) -> int:
        """Returns what these stats add to individual initiative."""
        return lesser_modifier(stats.dexterity)

    def parley_bonus(self, stats: Stats) -> int:
        return 1 if (stats.charisma or 0) >= _CHARMING else 0

    def xp_share(self, pool: int, member: Combatant, members: list[Combatant]) -> int:
        return share_of(pool, member, members)

    def most_xp(self, stats: Stats) -> int | None:
        """Returns the total of XP at which one award stops, or None if there is no such limit."""
        return None

    def admit_parry(self, parrier: Combatant, ally: Combatant | None) -> None:
        self.require("parrying")

    def parry_modifiers(self, parrier: Combatant) -> tuple[int, int]:
        """Returns what a parry adds to melee attacks on the parrier, and on an ally it covers."""
        return 0, 0

    @abstractmethod
    def admit_melee(self, charge: Charge) -> None:
        """Refuses, with `AlreadyFought`, a melee attack that the attacker has had already."""

    @abstractmethod
    def hit_point_dice(self, stats: Stats) -> HitPointDice: ...

    def is_first_die_max(self, stats: Stats, is_character: bool = True) -> bool:
        """Does the first of these stats' hit dice count as its highest face, with no roll?"""
        has_levels = stats.level > 0 and not stats.hit_dice
        return self.options.first_hp == "max" and is_character and has_levels

    def level_up(self, stats: Stats, max_hp: int, dice: Dice) -> Growth:
        """Rolls the maximum hit points for a new level, which `stats` already has.

        The level's whole row of dice is rolled, and the maximum rises by at least 1.
        """
        row = self.hit_point_dice(stats)
        faces, rolled = row.roll(dice)
        return Growth(row, faces, max(rolled, max_hp + 1))

    @abstractmethod
    def melee(
        self, fight: Fight, charges: list[Charge], situation: Situation, forced: bool
    ) -> list[Blow]:
        """Returns the blows of ordered melee attacks, whose pairs are already engaged."""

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
    def touch(
        self, fight: Fight, kind: Kind, attacker: Combatant, target: Combatant, weapon: Weapon
    ) -> Blow:
        """Returns one blow that draws no reply and uses nothing up, for a spell or a stunt."""

    @abstractmethod
    def parting(self, fight: Fight, leaver: Combatant, fleeing: bool) -> list[Blow]:
        """Returns the blows that a retreat costs the leaver."""

    @abstractmethod
    def closing(self, fight: Fight, fighter: Combatant) -> list[Blow]:
        """Returns the blows that fall by themselves as an engaged fighter's step closes."""

    @abstractmethod
    def roll(self, blow: Blow, dice: Dice) -> Roll:
        """Rolls to see whether a blow lands. It changes nothing, so that odds can enumerate it."""

    def damage_dice(self, weapon: Weapon, roll: Roll) -> Damage:
        """Returns the damage that a weapon does when it hits with this roll."""
        return damage_of(weapon, self.options)

    @abstractmethod
    def wound(self, blow: Blow, roll: Roll, dice: Dice) -> Wound:
        """Rolls a hit's damage, and has the last word on whether it is critical. Changes nothing.

        Odds need it to read only the sum of its dice. Among odd sums, as among even ones, it must
        be critical for all or none, and damage must never grow more slowly as the sum grows.
        """

    @abstractmethod
    def facts_of_blow(
        self, blow: Attacked, attacker: Combatant, defender: Combatant
    ) -> tuple[Facts, Facts]:
        """Returns what a blow's card shows of its attacker, and of its defender.

        One of the GM's comes with only the stats that earlier cards have shown.
        """

    def facts_of_shield(self, use: str) -> Facts:
        """Returns what the card of a shield use shows of whoever used it."""
        return {}

    @abstractmethod
    def fields_needed(self, kind: Kind) -> tuple[dict[str, str], dict[str, str]]:
        """Returns the fields of `Stats` that a roll needs of its attacker, and of its defender.

        Each comes with the word that a player's odds use for it, until a card has shown it.
        """

    def may_need_no_roll(self, kind: Kind, defender: Combatant) -> bool:
        """Might a blow hit with no roll, although the defender has an armor class?"""
        return False

    def wound_key(self, roll: Roll) -> Hashable:
        """Returns all that `wound` reads of a roll."""
        return roll.outcome

    def attempt(self, blow: Blow, dice: Dice) -> Roll:
        """Decides whether a blow lands, by the rules that every system shares and then by `roll`.

        A blow that takes an image misses. Otherwise, what has no armor class is always hit.
        """
        if blow.image:
            return Roll((), (), "miss")
        return Roll((), (), "hit") if blow.defender.stats.always_hit else self.roll(blow, dice)

    def harm(self, blow: Blow, roll: Roll, dice: Dice) -> Wound:
        """Returns a hit's wound, after the conditions and defenses that count in every system.

        An attack that is only an effect gets no bonus to damage.
        """
        if blow.weapon.damage == NO_DAMAGE:
            return Wound(str(NO_DAMAGE), (), (), 0, 0)
        if blow.attacker.conditions or blow.defender.conditions:
            blow = replace(blow, weapon=self._enchanted(blow))
            wound = self._warded(blow, roll, self.wound(blow, roll, dice))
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
        """Returns the blow's weapon, with what the attacker's conditions add to it."""
        weapon = as_wielded(blow.attacker, blow.weapon)
        adding = extra_damage(blow.attacker, blow.weapon)
        if adding and adding.extra_damage:
            return with_more_dice(weapon, adding.extra_damage, self.options)
        return weapon

    def _warded(self, blow: Blow, roll: Roll, wound: Wound) -> Wound:
        """Returns the wound, less what the defender's conditions keep off."""
        if missile_ward(blow.defender, blow.kind, blow.weapon):
            return replace(wound, total=0, plain=0, resisted="no harm")
        if not having(blow.defender, "resists"):
            return wound
        resisting = resistance(blow.defender, blow.weapon.types)
        # Odds see only the sum of the dice, so the minimum of 1 is for the whole blow, not a die.
        dice = sum(count for count, _ in self.damage_dice(blow.weapon, roll).pools)
        if not resisting or (less := min(dice, wound.total - 1)) < 1:
            return wound
        return replace(
            wound,
            modifiers=(*wound.modifiers, Modifier(resisting.name, -less)),
            total=wound.total - less,
            plain=max(wound.plain - dice, 1),
        )

    def save_modifiers(self, stats: Stats, vs: Hazard, is_magic: bool = False) -> Modifiers:
        """Returns what stats add to a save. What conditions add is the same in every system."""
        return (Modifier("ring", stats.ring),)

    def shield_uses(self, combatant: Combatant) -> tuple[str, ...]:
        """Returns the name of each shield use that a combatant has in a fight, spent or not."""
        return ()

    def may_shield(self, blow: Blow) -> bool:
        """Could a defender who has a shield use left spend it on this blow?"""
        return not (blow.is_past_shield or blow.defender.stats.always_hit)

    def power_uses(self, combatant: Combatant) -> int | None:
        """Returns how often a combatant's weapons can still use `power`, or None if never."""
        return None

    def fumble(self) -> Condition | None:
        """Returns the condition that a fumble brings on the attacker, if any."""
        return None

    def warning(self) -> str:
        """Returns a warning of any option that has no effect as the table is set, or nothing."""
        return ""

    def shield(self, roll: Roll, dice: Dice) -> Roll:
        """Returns the roll that a shield use makes of a hit. Changes nothing."""
        return Roll((), (), "miss")

    def condition_effects(self, condition: Condition) -> Modifiers:
        """Returns those of a condition's numbers that count in this system."""
        return (
            Modifier("defense", condition.defense),
            Modifier("morale", condition.morale),
            Modifier("saves", condition.saves),
        )

    def shown(self, modifiers: Modifiers, needed: Needed | None) -> tuple[Modifiers, str]:
        """Returns a roll's modifiers as cards show them, and what its total is set against."""
        return modifiers, ""
