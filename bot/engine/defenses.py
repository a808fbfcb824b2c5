"""What a combatant is proof against."""

import re

from bot.engine.options import SharedOptions
from bot.engine.rolls import Resisted
from bot.engine.state import Combatant
from bot.notation.conditions import condition_key, known_conditions
from bot.notation.stats import Effect, Stats
from bot.notation.text import fold, singulars

_UNDEAD_IGNORE = ("poison", "sleep", "hold", "charm")


def has_proofs(stats: Stats) -> bool:
    """Might some weapon do it no harm at all?"""
    return bool(stats.harmed_only_by or stats.immune)


def felt(
    stats: Stats, damage: int, types: set[str], options: SharedOptions
) -> tuple[int, Resisted]:
    """How much of some damage gets through."""
    if options.specials == "off" or not (has_proofs(stats) or stats.half_damage):
        return damage, ""
    is_proof = stats.harmed_only_by and types.isdisjoint(stats.harmed_only_by)
    if is_proof or not (types - {"magic"} or types).isdisjoint(stats.immune):
        return 0, "no harm"
    if "magic" in types:  # A silver weapon with a plus wounds as a magic one.
        types = types - {"silver"}
    if "all" in stats.half_damage or not types.isdisjoint(stats.half_damage):
        return damage // 2, "little harm"
    return damage, ""


def is_untouched(target: Combatant, effect: Effect, options: SharedOptions) -> bool:
    """Does the effect pass it by, with no save needed?"""
    stats = target.stats
    if effect.spares:
        words = re.findall(r"\w+", fold(f"{target.kind} {stats.title} {stats.calling}"))
        if set(singulars(effect.spares)).intersection(words):
            return True
    if (effect.only == "persons" and not is_person(target)) or (effect.only and stats.undead):
        return True
    proof = {*stats.immune, *(_UNDEAD_IGNORE if stats.undead else ())}
    return options.specials == "on" and not proof.isdisjoint(_immunities_against(effect))


def _immunities_against(effect: Effect) -> set[str]:
    known = known_conditions().get(condition_key(effect.condition))
    found = set(known.kept_off_by) if known else set()
    if effect.save == "poison":
        found.add("poison")
    if effect.drain:
        found.add("drain")
    elif not (effect.damage or effect.scale):  # Against damage, `felt` sees to its type.
        found.add(effect.type)
    return found


def is_person(combatant: Combatant) -> bool | None:
    """None if nothing says."""
    stats = combatant.stats
    if stats.person is not None:
        return stats.person
    if stats.calling or stats.undead or stats.hireling:
        return not stats.undead
    # Only now, since the reader is slow to load and a forecast's worker seldom needs it.
    from bot.notation.bestiary import built_in_named

    usual = built_in_named(combatant.kind)
    return bool(usual.stats.person) if usual else None
