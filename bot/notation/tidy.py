"""The one form in which stat lines are printed. It reads back as the same stats."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from bot.notation.checks import PlainChance
from bot.notation.effects import power_text, rider_text
from bot.notation.items import implied_traits, kind_spelled, weapon_in
from bot.notation.reader.words import CLASSES, is_attack_name, is_carried, singular
from bot.notation.stats import (
    NO_DAMAGE,
    PIVOT,
    UNARMORED,
    Armor,
    HitDice,
    Regeneration,
    Routine,
    Stats,
    Weapon,
    ability_modifier,
)


@lru_cache(maxsize=512)
def stat_line(stats: Stats, ascending: bool = False) -> str:
    """Returns the stat line that reads back as these stats.

    With `ascending` it gives ascending armor class, and an attack bonus in place of THAC0.
    """
    wounded = stats.hp != stats.max_hp
    parts = [
        class_text(stats),
        stats.race and f"race: {stats.race}",
        stats.max_hp and (f"hp {stats.hp}/{stats.max_hp}" if wounded else f"hp {stats.hp}"),
        stats.hp_each and f"hp {', '.join(map(str, stats.hp_each))}",
        stats.strength and f"STR {stats.strength}",
        stats.intelligence and f"INT {stats.intelligence}",
        stats.wisdom and f"WIS {stats.wisdom}",
        stats.dexterity and f"DEX {stats.dexterity}",
        stats.constitution and f"CON {stats.constitution}",
        stats.charisma and f"CHA {stats.charisma}",
        (stats.heart or stats.no_heart) and f"HEART {stats.heart:+d}",
        stats.ac is not None and armor_class_text(stats.ac, ascending),
        stats.armor and _armor(stats.armor),
        stats.shield is not None and _plus("shield", stats.shield),
        stats.ring and _plus("ring of protection", stats.ring),
        _attacks(stats),
        stats.harmless and "no attack",
        *map(power_text, stats.powers),
        *_defenses(stats),
        stats.thac0 is not None and _to_hit(stats.thac0, ascending),
        stats.movement and f"MV {stats.movement}",
        stats.saves and f"SV {_saves(stats.saves)}",
        stats.saves_as and f"SV {_class(*stats.saves_as)}",
        stats.morale and f"ML {stats.morale}",
        stats.prowess is not None and f"CP {stats.prowess}",
        stats.tier and f"tier {stats.tier}",
        stats.xp is not None and f"XP {stats.xp}",
        stats.xp_bonus and f"XP {stats.xp_bonus:+d}%",
        stats.hireling and "hireling",
        stats.loyalty and f"loyalty {stats.loyalty}",
        *(f"{each.check} {PlainChance(each.target, each.faces)}" for each in stats.skills),
        stats.rear and "rear",
        stats.appearing and f"NA {' ('.join(stats.appearing)}{')' * len(stats.appearing[1:])}",
        stats.spells and f"spells: {counted(stats.spells)}",
    ]
    return ", ".join(str(part) for part in parts if part)


def specials_text(stats: Stats) -> str:
    """Returns the part of a stat line that gives its riders, powers and defenses."""
    weapons = [_weapon(each) for routine in stats.routines for each in routine if each.riders]
    parts = [*weapons, *map(power_text, stats.powers), *_defenses(stats)]
    return ", ".join(str(part) for part in parts if part)


def armor_class_text(ac: int, ascending: bool) -> str:
    return f"AAC {PIVOT - ac}" if ascending or ac > UNARMORED else f"AC {ac}"


def _to_hit(thac0: int, ascending: bool) -> str:
    return f"AB {PIVOT - thac0:+d}" if ascending else f"THAC0 {thac0}"


def counted(names: Iterable[str]) -> str:
    """Joins names in a row, with a count before each that repeats: `2 × sleep, light`."""
    return ", ".join(f"{n} × {name}" if n > 1 else name for name, n in Counter(names).items())


def _defenses(stats: Stats) -> list[object]:
    regeneration, halved = stats.regeneration, " or ".join(stats.half_damage)
    return [
        regeneration and _regeneration(regeneration),
        stats.harmed_only_by and f"harmed only by {' or '.join(stats.harmed_only_by)}",
        stats.immune and f"immune {'/'.join(stats.immune)}",
        halved and ("half damage" if halved == "all" else f"half damage from {halved}"),
        stats.always_hit and "always hit",
        stats.undead and "undead",
        stats.traits and f"traits {'/'.join(stats.traits)}",
        stats.person is not None and ("person" if stats.person else "not a person"),
    ]


def _regeneration(rate: Regeneration) -> str:
    provisos = [f"after {rate.delay} rounds"] if rate.delay else []
    provisos += [f"not {each}" for each in rate.stopped_by]
    text = f"regenerates {rate.hp}"
    return f"{text} ({', '.join(provisos)})" if provisos else text


def routine_text(routine: Routine) -> str:
    return ", ".join(map(_weapon, routine))


def _attacks(stats: Stats) -> str:
    routines = (", ".join(_certain(weapon, stats) for weapon in each) for each in stats.routines)
    return (", " if _commas_will_do(stats) else " or ").join(routines)


def _commas_will_do(stats: Stats) -> bool:
    """Can commas stand between the routines, in place of `or`?

    A character's weapons are alternatives even without `or`, unless two would merge.
    """
    names = [singular(routine[0].name) for routine in stats.routines]
    return bool(stats.calling) and len(set(names)) == len(names)


def class_text(stats: Stats) -> str:
    if stats.hit_dice:
        return f"HD {_hit_dice(stats.hit_dice)}{'*' * stats.asterisks}"
    if stats.calling == "Elf as magic-user":
        return f"Elf {stats.level} as magic-user"
    if stats.title and not (stats.title in CLASSES and CLASSES[stats.title][1] == stats.calling):
        return f"{stats.title} {stats.level} as {str(stats.calling).lower()}"
    return _class(stats.title or str(stats.calling), stats.level)


def _class(name: str, level: int) -> str:
    return f"{name} {level}" if level else name


def _saves(targets: tuple[int, ...]) -> str:
    letters = "DWPBS" if len(targets) > 1 else [""]
    return " ".join(f"{letter}{target}" for letter, target in zip(letters, targets, strict=True))


def _hit_dice(dice: HitDice) -> str:
    if dice.whole:
        rolled = f"{dice.whole}d{dice.own_die}" if dice.own_die else str(dice.whole)
        return f"{rolled}{dice.pips:+d}" if dice.pips else rolled
    return "½" if dice == HitDice(0) else f"1d{dice.faces} hp"


def _armor(armor: Armor) -> str:
    text = _plus(armor.name, armor.plus)
    return f"{text} (legendary)" if armor.legendary else text


def _plus(item: str, plus: int) -> str:
    return f"{item} {plus:+d}" if plus else item


@lru_cache(maxsize=512)
def weapon_remarks(weapon: Weapon) -> str:
    """Returns what goes in a weapon's brackets."""
    # The brackets of `Moonfang +1 (sword)` say what its name does not.
    row = weapon.row
    kind = row.key if row and row.category == "weapon" and row != weapon_in(weapon.name) else ""
    implied = implied_traits(kind or weapon.name)
    notes = [kind] if kind else []
    notes += [str(weapon.damage)] if weapon.damage and not _is_only_an_effect(weapon) else []
    notes += [trait for trait in weapon.traits if trait not in implied]
    notes += map(rider_text, weapon.riders)
    return ", ".join(notes)


def _weapon(weapon: Weapon) -> str:
    remarks = weapon_remarks(weapon)
    count = f"{weapon.count} × " if weapon.count > 1 else ""
    return count + _plus(weapon.name, weapon.plus) + (f" ({remarks})" if remarks else "")


def _certain(weapon: Weapon, stats: Stats) -> str:
    """Returns a weapon in words that can be read in only one way.

    `1 ×` says that it is an attack, exactly as written. `(attack)` says that it is no gear.
    """
    text, kind = _weapon(weapon), kind_spelled(weapon.name.removesuffix("mail"))
    is_gear = bool(kind and kind.category not in ("weapon", "natural"))
    is_known = is_attack_name(weapon.name) and not is_gear
    is_several = weapon.count > 1 and (is_gear or (stats.calling and not is_known))
    if not text.endswith(")") and (is_several or (kind and kind.category in ("armor", "shield"))):
        text += " (attack)"
    is_flat = weapon.damage and not weapon.damage.pools and not _is_only_an_effect(weapon)
    has_dice = bool(weapon.damage and weapon.damage.pools)
    is_named = weapon.row != weapon_in(weapon.name) or (weapon.name == "torch" and has_dice)
    is_doubtful = is_flat or weapon.bonus_held(ability_modifier(stats.strength))
    return (
        f"1 × {text}" if weapon.count == 1 and (is_doubtful or not (is_known or is_named)) else text
    )


def _is_only_an_effect(weapon: Weapon) -> bool:
    is_held = is_carried(weapon.name) or weapon.row != weapon_in(weapon.name)
    return weapon.damage == NO_DAMAGE and bool(weapon.riders) and not is_held
