"""What a combatant is proof against."""

import re

from bot.engine.options import SharedOptions
from bot.engine.rolls import Resisted
from bot.engine.state import Combatant
from bot.notation.conditions import condition_key, known_conditions
from bot.notation.stats import Effect, Stats
from bot.notation.text import fold, singulars

UNDEAD_IGNORE = ("poison", "sleep", "hold", "charm")


def has_proofs(stats: Stats) -> bool:
    """Might some weapon do no harm at all to a combatant with these stats?"""
    return bool(stats.harmed_only_by or stats.immune)


def felt(
    stats: Stats, damage: int, types: set[str], options: SharedOptions
) -> tuple[int, Resisted]:
    """Returns how much of some damage gets through, and the words for any resistance to it."""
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
    """Does the effect pass the target by, with no save needed?"""
    stats = target.stats
    if effect.spares:
        words = re.findall(r"\w+", fold(f"{target.kind} {stats.title} {stats.calling}"))
        if set(singulars(effect.spares)).intersection(words):
            return True
    if (effect.only == "persons" and not is_person(target)) or (effect.only and stats.undead):
        return True
    proof = {*stats.immune, *(UNDEAD_IGNORE if stats.undead else ())}
    return options.specials == "on" and not proof.isdisjoint(immunities_against(effect))


def immunities_against(effect: Effect) -> set[str]:
    """Returns the immunities, any of which keeps the whole effect off."""
    known = known_conditions().get(condition_key(effect.condition))
    found = set(known.kept_off_by) if known else set()
    if effect.save == "poison":
        found.add("poison")
    if effect.drain:
        found.add("drain")
    # `felt` handles immunity to a type of damage.
    elif effect.type and not (effect.damage or effect.scale):
        found.add(effect.type)
    return found


def is_person(combatant: Combatant) -> bool | None:
    """Returns whether a combatant is a person, or None if neither stats nor bestiary say."""
    stats = combatant.stats
    if stats.person is not None:
        return stats.person
    if stats.calling or stats.undead or stats.hireling:
        return not stats.undead
    # The import is late because the reader is slow to load and a forecast's worker seldom needs it.
    from bot.notation.bestiary import built_in_named

    usual = built_in_named(combatant.kind)
    return bool(usual.stats.person) if usual else None
