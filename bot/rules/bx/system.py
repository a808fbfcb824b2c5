"""The Basic/Expert game as a rule set: what the book adds to the d20 system."""

from contextlib import suppress

from msgspec.structs import replace

from bot.engine import figures
from bot.engine.combat import slow
from bot.engine.commands import Situation
from bot.engine.defenses import felt
from bot.engine.events import Attacked
from bot.engine.rolls import Kind, Modifier, Roll, Wound
from bot.engine.ruleset import Blow
from bot.engine.shown import Facts, value_of
from bot.engine.state import Combatant, Fight
from bot.engine.weapons import choose, only_shoots, routine_at
from bot.errors import AgainstTheRules
from bot.notation.dice import Dice
from bot.notation.stats import Damage, Hazard, HitDice, Routine, Stats, Weapon, lesser_modifier
from bot.rules.d20.system import D20

_HELP = """
**The d20 attack, in the Basic/Expert round.** The topic “d20” has the roll itself.
A spell goes off in its caster's own step. A hit or a failed save before then spoils it. \
`/rules set declare first` is the book's rule for declaring.
A weapon with no dice does the book's: dagger 1d4, sword 1d8. A character with a two-handed \
sword, pole arm, battle axe, staff or crossbow strikes last, as the round closes.
The helpless are hit in melee with no roll, and a blade kills a sleeper. The blind can't attack.
Whoever flees is struck at +2, and their shield does not count. Nor does one beside a \
two-handed weapon.
A halfling has +1 with missiles, and AC 2 better against 4 hit dice or more. A thief's \
**Backstab**, under **More…**, is +4 and double damage.
WIS counts against all magic but breath. CHA counts in a parley.
XP is shared evenly, and a hireling keeps half of theirs. Nobody gains two levels from one award.
"""
_LARGE = 4  # With so many hit dice, an attacker finds a halfling a small target.
_BACKSTAB = 4


class BX(D20):
    name = "bx"
    words = D20.words._replace(
        help=_HELP,
        summary="The Basic/Expert game by the book: d20, with its round, weapons and classes",
        suits="plays Basic/Expert",
        instead={key: text.replace("d20", "bx") for key, text in D20.words.instead.items()},
        idle_shield=D20.words.idle_shield.replace("d20", "bx"),
        traits={
            "two-handed": "A shield does not count while it is in hand.",
            "slow": "It is slow: a character's attack with it falls as the round closes.",
            "blade": "It is a blade, so in melee it kills a sleeper.",
        },
        conditions={
            "helpless": "In melee they are hit with no roll.",
            "asleep": "A blade kills them.",
            "blinded": "They can't attack.",
        },
    )
    features = ("backstab",)
    distance = "2d6x10"
    has_spell_step = False

    def ratings(self, combatant: Combatant) -> tuple[str, ...]:
        stats, remarks = combatant.stats, []
        if stats.shield_bonus and any("two-handed" in each[0].traits for each in stats.routines):
            remarks.append("No shield beside a two-handed weapon")
        if stats.calling == "Halfling":
            remarks.append(f"+1 with missiles, and AC 2 better against {_LARGE} hit dice or more")
        return tuple(remarks)

    def with_usual_dice(self, weapon: Weapon) -> Weapon:
        if not weapon.damage and (row := weapon.row) and row.dice:
            return replace(weapon, damage=Damage((row.dice,)))
        return weapon

    def is_slow(self, attacker: Combatant, routine: Routine) -> bool:
        return bool(attacker.stats.calling) and _book_says(routine[0], "slow")

    def initiative_bonus(self, stats: Stats) -> int:
        bonus = super().initiative_bonus(stats)
        return bonus + 1 if stats.calling == "Halfling" else bonus

    def parley_bonus(self, stats: Stats) -> int:
        return lesser_modifier(stats.charisma)

    def xp_share(self, pool: int, member: Combatant, members: list[Combatant]) -> int:
        even = pool // len(members)
        return even // 2 if member.stats.hireling else even

    def most_xp(self, stats: Stats) -> int | None:
        """Returns the total at which one award stops, which is 1 XP short of a second new level."""
        second = figures.xp_for_next(replace(stats, level=stats.level + 1))
        return None if second is None else second - 1

    def admit_attack(self, attacker: Combatant, routine: Routine, situation: Situation) -> None:
        if _is_blind(attacker):
            raise AgainstTheRules(f"{attacker.name} is blinded, and can't attack.")
        if situation.backstab and attacker.stats.calling != "Thief":
            raise AgainstTheRules(f"Only a thief can backstab, and {attacker.name} is none.")

    def closing(self, fight: Fight, fighter: Combatant) -> list[Blow]:
        return [] if _is_blind(fighter) else super().closing(fight, fighter)

    def parting(self, fight: Fight, leaver: Combatant, fleeing: bool) -> list[Blow]:
        blows = super().parting(fight, leaver, fleeing)
        return [each for each in blows if not _is_blind(each.attacker)]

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
        weapon = self.with_usual_dice(weapon)
        blow = super().blow(fight, kind, attacker, defender, weapon, situation, fleeing)
        blow.sure = self.may_need_no_roll(kind, defender)
        if situation.backstab:
            blow.modifiers += (Modifier("backstab", _BACKSTAB),)
        stats = defender.stats
        if stats.shield is not None and (fleeing or _has_no_hand_free(fight, defender)):
            blow.is_past_shield = True
            # A listed AC that is worse than the gear's has left out a shield that can't be held.
            if stats.shield_bonus and (fleeing or stats.armor_class <= stats.ac_of_gear):
                blow.modifiers += (Modifier("no shield", stats.shield_bonus),)
        if kind == "missile" and attacker.stats.calling == "Halfling":
            blow.modifiers += (Modifier("halfling", 1),)
        hit_dice = attacker.stats.hit_dice
        if defender.stats.calling == "Halfling" and hit_dice and hit_dice.whole >= _LARGE:
            blow.modifiers += (Modifier("small target", -2),)
        return blow

    def roll(self, blow: Blow, dice: Dice) -> Roll:
        return Roll((), (), "hit") if blow.sure else super().roll(blow, dice)

    def wound(self, blow: Blow, roll: Roll, dice: Dice) -> Wound:
        wound, sleeper = super().wound(blow, roll, dice), blow.defender
        is_fatal = blow.sure and sleeper.condition_among(("asleep",))
        if not (is_fatal and _book_says(blow.weapon, "blade") and sleeper.hp > wound.total):
            return wound
        if felt(sleeper.stats, sleeper.hp, blow.weapon.types, self.options)[1]:
            # The sleeper resists the blade and would live, so the card would have shown its hit
            # points.
            return wound
        modifiers = (*wound.modifiers, Modifier("blade on a sleeper", sleeper.hp - wound.total))
        return replace(wound, modifiers=modifiers, total=sleeper.hp, plain=sleeper.hp)

    def facts_of_blow(
        self, blow: Attacked, attacker: Combatant, defender: Combatant
    ) -> tuple[Facts, Facts]:
        of_attacker, of_defender = super().facts_of_blow(blow, attacker, defender)
        if not value_of("fleeing", blow.modifiers) and "ac" in of_defender:
            of_defender["ac"] += value_of("no shield", blow.modifiers)
        if blow.dice and blow.kind == "missile":
            of_attacker["calling"] = "Halfling" if value_of("halfling", blow.modifiers) else None
        if value_of("small target", blow.modifiers):
            of_attacker["hit_dice"], of_defender["calling"] = HitDice(_LARGE), "Halfling"
        elif blow.dice and defender.stats.calling == "Halfling":
            of_attacker["hit_dice"] = HitDice(1)
        return of_attacker, of_defender

    def may_need_no_roll(self, kind: Kind, defender: Combatant) -> bool:
        return kind == "melee" and bool(defender.helpless)

    def wisdom_counts(self, vs: Hazard, is_magic: bool) -> bool:
        """Does WIS count in this save?

        It counts against all magic but breath. Petrification is always magic.
        """
        return vs in ("wands", "spells", "petrification") or (is_magic and vs != "breath")


def _has_no_hand_free(fight: Fight, fighter: Combatant) -> bool:
    """Does its weapon take both hands?

    That is the weapon it has shot with in this round, or is swinging, or else holds.
    """
    kind: Kind = "missile" if fighter.shot or only_shoots(fighter) else "melee"
    place = choose(fighter, kind)
    if swing := slow.held_attack(fight, fighter):
        with suppress(AgainstTheRules):  # The weapon may have been taken away since.
            place = choose(fighter, swing.kind, swing.weapon)
    return "two-handed" in routine_at(fighter, place)[0].traits


def _book_says(weapon: Weapon, quality: str) -> bool:
    return bool(weapon.row and quality in weapon.row.book)


def _is_blind(combatant: Combatant) -> bool:
    return bool(combatant.condition_among(("blinded",)))
