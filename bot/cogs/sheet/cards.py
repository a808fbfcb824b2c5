"""The one drawing of a sheet, for a member, a saved character and a preview alike."""

from collections.abc import Sequence

import discord
from msgspec.structs import replace

from bot.cogs.effects.cards import beyond_health, condition_text
from bot.engine import figures
from bot.engine.dungeon.checks import chances_of
from bot.engine.events import Health
from bot.engine.magic.slots import spells_left, uses_left
from bot.engine.modifiers import set_armor
from bot.engine.rolls import Modifier
from bot.engine.ruleset import RuleSet
from bot.engine.state import Combatant
from bot.engine.weapons import damage_of
from bot.notation.coins import coins_text
from bot.notation.effects import power_text
from bot.notation.item_text import item_text
from bot.notation.stats import (
    ABILITIES,
    BLOW,
    PIVOT,
    UNARMORED,
    Hazard,
    Power,
    Stats,
    Weapon,
    ability_modifier,
    is_missile,
)
from bot.notation.text import signed
from bot.notation.tidy import class_text, routine_text, stat_line
from bot.service.views.sheet import SheetView
from bot.ui import markup
from bot.ui.markup import dotted, number, text, unbroken
from bot.ui.pages import Color, pages

_SAVES: tuple[Hazard, ...] = ("death", "wands", "paralysis", "breath", "spells")
# These fields have a place of their own on the card. Any other is listed with the specials, so
# that a new field is never played unseen.
_PLACED = (
    *("race", "hp", "max_hp", "hp_each", "ac", "armor", "shield", "ring", "routines", "harmless"),
    *("powers", "saves", "saves_as", "spells", "skills", *ABILITIES.values()),
)


def member_card(views: list[SheetView]) -> list[discord.Embed]:
    if len(views) == 1:
        return pages(text(views[0].member.name), _member(views[0]), Color.PRIVATE)
    lines = [line for view in views for line in (markup.bold(view.member.name), *_member(view), "")]
    return pages("Sheets", lines, Color.PRIVATE)


def unseated_lines(stats: Stats, played: Combatant, rules: RuleSet) -> list[str]:
    """Returns the sheet of a stat line that is in no party. `played` is a copy of it in a fight."""
    # The copy has had its hit points rolled, and has given up its rank to a condition.
    stats = replace(stats, routines=played.stats.routines)
    return _lines(stats, played, rules, _hit_points(stats, rules, played.is_character))


def progress_text(xp: int | None, needed: int | None, next_level: int | None) -> str:
    """Returns a member's XP, and how far that is from its next level."""
    words = "" if xp is None else f"{xp:,} XP"
    if needed and needed > (xp or 0):
        words += f" ({needed - (xp or 0):,} to go)"
    return dotted(words, next_level and f"level {next_level} is due")


def _member(view: SheetView) -> list[str]:
    member, rules = view.present, view.rules
    health = Health.of(member)
    standing = [
        dotted(*map(condition_text, beyond_health(health, member.conditions))),
        progress_text(member.xp, view.xp_needed, view.next_level),
    ]
    lines = _lines(member.stats, member, rules, markup.health(health), standing)
    lines += [f"📝 {text(note)}" for note in member.notes]
    lines += ["", f"**Stat line:** {text(rules.line(member.sheet))}"]
    if view.is_in_a_fight:
        lines.append("In a fight, spells and items are under **More…** on the tracker.")
    elif member.casting and member.casting.waits:
        lines.append("A spell still waits for an answer on its card. `/cancel` gives it back.")
    return lines


def _lines(
    stats: Stats, played: Combatant, rules: RuleSet, health: str, standing: Sequence[str] = ()
) -> list[str]:
    """Returns a sheet's lines. `standing` is what only a member has, such as its XP."""
    own_chances, usual_chances = _chances(stats)
    rows = [
        ("Scores", _scores(stats)),
        *_attacks(stats, rules),
        *(("Power", _power(played, power)) for power in stats.powers),
        ("Also", _specials(stats, rules)),
        ("Saves", _saves(stats, rules)),
        ("Skills", own_chances),
        ("Chances", usual_chances if stats.calling else ""),
        ("Spells", spells_left(played)),
        ("Pack", ", ".join(map(item_text, played.pack))),
        ("Gold", coins_text(played.money) if played.money or standing else ""),
    ]
    heading = [
        dotted(f"**{text(class_text(stats))}**", stats.race, health),
        *standing,
        dotted(
            text(_armor_class(stats, played, rules)),
            rules.rolls_against_ac and unbroken(_to_hit(stats, rules)),
        ),
        *map(text, rules.ratings(played)),
    ]
    return [
        *filter(None, heading),
        *(f"**{label}:** {text(words)}" for label, words in rows if words),
    ]


def _power(user: Combatant, power: Power) -> str:
    left = uses_left(user, power)
    return dotted(power_text(power), left != power.per_day and f"{max(left or 0, 0)} left today")


def _hit_points(stats: Stats, rules: RuleSet, is_character: bool) -> str:
    if stats.hp_each:
        return f"{', '.join(map(str, stats.hp_each))} hp, one for each"
    if stats.hp is None:
        roll = f"hp by a roll of {rules.hit_point_dice(stats)}"
        is_max = rules.is_first_die_max(stats, is_character)
        return f"{roll}, the first die at its maximum" if is_max else roll
    most = "" if stats.hp == stats.max_hp else f"/{stats.max_hp}"
    return unbroken(f"{number(stats.hp)}{most} hp")


def _armor_class(stats: Stats, played: Combatant, rules: RuleSet) -> str:
    """Returns the AC that counts in this system, what makes it, and what counts apart from it."""
    armor = [_gear(armor=stats.armor)] if stats.armor else []
    extras = [each for each in (_gear(shield=stats.shield), _gear(ring=stats.ring)) if each]
    if stats.ac is not None:
        counted = stats.ac if rules.rolls_against_ac else stats.ac_without_shield
        why = "as written" if counted == stats.ac else f"written as {stats.ac} with the shield"
        ac, reasons, apart = counted or 0, [why], armor + extras
    elif rules.rolls_against_ac:
        dexterity = ability_modifier(stats.dexterity)
        ac, reasons, apart = stats.ac_of_gear, (armor or ["no armor"]) + extras, []
        reasons += [f"DEX {signed(dexterity)}"] if dexterity else []
    else:
        ac = stats.armor.ac if stats.armor else UNARMORED
        reasons, apart = armor or ["no armor"], extras
    melee, missile = set_armor(played, "melee"), set_armor(played, "missile")
    if melee and melee.value < ac:
        apart.append(f"{_ac(melee.value, rules)} while {melee.label} lasts")
    if missile and missile != melee and missile.value < ac:
        apart.append(f"{_ac(missile.value, rules)} against missiles")
    return dotted(f"{_ac(ac, rules)} ({', '.join(reasons)})", *apart)


def _ac(ac: int, rules: RuleSet) -> str:
    return unbroken(f"AC {number(PIVOT - ac if rules.is_ascending else ac)}")


def _gear(**field: object) -> str:
    """Returns the words that a tidy line has for one piece of gear."""
    return _after_the_class(replace(Stats(calling="Fighter"), **field))


def _to_hit(stats: Stats, rules: RuleSet) -> str:
    thac0 = figures.thac0(stats)
    return f"attack {signed(PIVOT - thac0)}" if rules.is_ascending else f"THAC0 {thac0}"


def _scores(stats: Stats) -> str:
    scores = ((label, getattr(stats, field)) for label, field in ABILITIES.items())
    return ", ".join(unbroken(f"{label} {score}") for label, score in scores if score)


def _attacks(stats: Stats, rules: RuleSet) -> list[tuple[str, str]]:
    """Returns a row for each routine, with the dice that this table rolls for its weapons."""
    if stats.harmless:
        return [("Melee", "no attack")]

    def with_dice(weapon: Weapon) -> Weapon:
        return replace(weapon, damage=damage_of(rules.with_usual_dice(weapon), rules.options))

    melee = [routine for routine in stats.routines if not is_missile(routine)] or [(BLOW,)]
    missiles = [routine for routine in stats.routines if is_missile(routine)]
    rows = []
    for label, routines, score, use in (
        ("Melee", melee, stats.strength, "STR to hit and damage"),
        ("Missile", missiles, stats.dexterity, "DEX to hit"),
    ):
        words = " or ".join(routine_text(tuple(map(with_dice, each))) for each in routines)
        bonus = ability_modifier(score)
        if words and bonus and rules.rolls_against_ac:
            words += f", with {signed(bonus)} {use}"
        rows.append((label, words))
    return rows


def _specials(stats: Stats, rules: RuleSet) -> str:
    blank = Stats()
    rest = replace(stats, **{field: getattr(blank, field) for field in _PLACED})
    return _after_the_class(replace(rest, thac0=None) if rules.rolls_against_ac else rest)


def _after_the_class(stats: Stats) -> str:
    return stat_line(stats).removeprefix(class_text(stats)).removeprefix(", ")


def _saves(stats: Stats, rules: RuleSet) -> str:
    targets = {hazard: figures.save_target(stats, hazard) for hazard in _SAVES}
    if len(set(targets.values())) == 1:
        words = f"{targets['death']} against everything"
    else:
        words = ", ".join(unbroken(f"{hazard} {target}") for hazard, target in targets.items())
    if rules.options.saves != "d20":
        words += " (as on d20)"
    hazards_of: dict[Modifier, list[Hazard]] = {}
    for hazard in _SAVES:
        for modifier in rules.save_modifiers(stats, hazard):
            hazards_of.setdefault(modifier, []).append(hazard)
    for modifier, hazards in hazards_of.items():
        against = "" if len(hazards) == len(_SAVES) else f" against {' and '.join(hazards)}"
        words += f"; {signed(modifier.value)} {modifier.label}{against}" if modifier.value else ""
    return words


def _chances(stats: Stats) -> tuple[str, str]:
    """Returns the chances at checks that are the character's own, and those that are anybody's."""
    anyones = chances_of(Stats(calling="Fighter", level=1))
    own, usual = list[str](), list[str]()
    for check, chance in chances_of(stats).items():
        is_usual = check in anyones and chance.words == anyones[check].words
        # An ability's chance is its score, and loyalty is rolled only for hirelings.
        if check not in ABILITIES and (chance.pool == 1 or (check in anyones and not is_usual)):
            (usual if is_usual else own).append(f"{check} {unbroken(chance.words)}")
    return ", ".join(own), ", ".join(usual)
