"""A sheet as it will be played, and what its text says that will not be."""

import discord
from msgspec.structs import replace

from bot.engine import figures
from bot.engine.dungeon.checks import chances_of
from bot.engine.magic.slots import spells_left
from bot.engine.ruleset import RuleSet
from bot.engine.state import PARTY, Combatant
from bot.engine.weapons import damage_of
from bot.errors import quoted
from bot.notation.effects import power_text
from bot.notation.item_text import item_text
from bot.notation.stats import (
    ABILITIES,
    BLOW,
    PIVOT,
    UNARMORED,
    Hazard,
    Stats,
    Weapon,
    ability_modifier,
    is_missile,
)
from bot.notation.text import signed
from bot.notation.tidy import class_text, routine_text, stat_line
from bot.service.views.preview import Look
from bot.ui.markup import dotted, number, text, unbroken
from bot.ui.pages import Color, pages

_SAVES: tuple[Hazard, ...] = ("death", "wands", "paralysis", "breath", "spells")
_REPLACED_SHOWN = 3
# These fields have a place of their own on the card. Any other is listed with the specials, so
# that a new field is never played unseen.
_PLACED = (
    *("race", "hp", "max_hp", "hp_each", "ac", "armor", "shield", "ring", "routines", "harmless"),
    *("powers", "saves", "saves_as", "spells", "skills", *ABILITIES.values()),
)


def preview_card(look: Look, news: str = "") -> list[discord.Embed]:
    """Returns the preview. `news` says why it is shown, if that is not for its doubts."""
    played, doubts = look.played(), look.reading.doubts
    about_notes = {
        note: [doubt for doubt in doubts if quoted(note) in doubt or doubt.startswith(note)]
        for note in played.notes
    }
    unplayed = [line for note, about in about_notes.items() for line in about or [note]]
    unplayed.sort(key=lambda line: line not in doubts)
    to_check = [*(doubt for doubt in doubts if doubt not in unplayed), *look.reading.notices]
    was = dict.fromkeys(
        f"{old.what}: {look.rules.line(old.stats)}" for old in look.replaces[:_REPLACED_SHOWN]
    )
    lines = [
        *([f"⚠️ {text(news)}", ""] if news else []),
        *_sheet(look, played),
        *_bullets("Check", to_check),
        *_bullets("Not played, and kept as notes", list(dict.fromkeys(unplayed))),
        *_bullets("In place of", list(was)),
    ]
    footer = "Nothing is changed until you accept."
    return pages(f"{text(look.name)}, as it will be played", lines, Color.PRIVATE, footer)


def sheet_card(look: Look) -> list[discord.Embed]:
    """Returns the sheet alone, for a form that has gone ahead with no preview."""
    played = look.played()
    lines = [*_sheet(look, played), *_bullets("Not played, and kept as notes", list(played.notes))]
    return pages(f"{text(look.name)}, as it will be played", lines, Color.PRIVATE)


def _sheet(look: Look, played: Combatant) -> list[str]:
    # The copy has had its hit points rolled, and has given up its rank to a condition.
    stats, rules = replace(look.recruit.stats, routines=played.stats.routines), look.rules
    carried = [item_text(stack) for stack in played.pack]
    rows = [
        ("Scores", _scores(stats)),
        *_attacks(stats, rules),
        *(("Power", power_text(power)) for power in stats.powers),
        ("Also", _specials(stats, rules)),
        ("Saves", _saves(stats, rules)),
        ("Spells", spells_left(played)),
        ("Skills", _skills(stats)),
        ("Pack", ", ".join(carried)),
        ("Gold", f"{played.gold:,} gp" if played.gold else ""),
    ]
    heading = dotted(
        f"**{text(class_text(stats))}**",
        stats.race,
        _hit_points(stats, rules, bool(played.player) or played.side == PARTY),
        text(_armor_class(stats, rules)),
        rules.rolls_against_ac and unbroken(_to_hit(stats, rules)),
    )
    lines = [heading, *(f"**{label}:** {text(words)}" for label, words in rows if words)]
    return [*lines, text(look.remark)] if look.remark else lines


def _bullets(heading: str, lines: list[str]) -> list[str]:
    return ["", f"**{heading}**", *(f"• {text(line)}" for line in lines)] if lines else []


def _hit_points(stats: Stats, rules: RuleSet, is_character: bool) -> str:
    if stats.hp_each:
        return f"{', '.join(map(str, stats.hp_each))} hp, one for each"
    if stats.hp is None:
        first = (
            ", the first die at its maximum" if rules.is_first_die_max(stats, is_character) else ""
        )
        return f"hp by a roll of {rules.hit_point_dice(stats)}{first}"
    most = "" if stats.hp == stats.max_hp else f"/{stats.max_hp}"
    return unbroken(f"{number(stats.hp)}{most} hp")


def _armor_class(stats: Stats, rules: RuleSet) -> str:
    """Returns the AC that counts in this system, what makes it, and the gear that is not in it."""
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
    shown = unbroken(f"AC {number(PIVOT - ac if rules.is_ascending else ac)}")
    return dotted(f"{shown} ({', '.join(reasons)})", *apart)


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
    for label, routines in (("Melee", melee), ("Missile", missiles)):
        strength = ability_modifier(stats.strength) if label == "Melee" else 0
        words = " or ".join(routine_text(tuple(map(with_dice, each))) for each in routines)
        if strength and rules.rolls_against_ac:
            words += f", with {signed(strength)} STR to hit and damage"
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
    return words if rules.options.saves == "d20" else f"{words} (as on d20)"


def _skills(stats: Stats) -> str:
    """Returns the chances at checks that are not everybody's."""
    anyones = chances_of(Stats(calling="Fighter", level=1))
    return ", ".join(
        f"{check} {unbroken(chance.words)}"
        for check, chance in chances_of(stats).items()
        if check in anyones or not (check in ABILITIES or chance.pool > 1)
        if check not in anyones or chance.words != anyones[check].words
    )
