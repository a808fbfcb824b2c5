"""What the card of a d6 roll shows of each fighter."""

from msgspec.structs import replace

from bot.engine.events import Attacked
from bot.engine.shown import Facts, armed, value_of
from bot.engine.state import Combatant
from bot.notation.stats import UNARMORED, Armor, ArmorKind, Stats
from bot.rules.one_d6 import damage
from bot.rules.one_d6.modifiers import tier
from bot.rules.one_d6.options import OneD6Options

# A card lists no modifier for moderate armor, which is chain.
_ARMORS: dict[str, ArmorKind | None] = {
    "heavy armor": "plate",
    "light armor": "leather",
    "no armor": None,
}
_TRAITS = {
    "unskilled": "unskilled",
    "light blade": "light",
    "suited weapon": "blunt",
    "legendary weapon": "legendary",
}


def facts_of(
    blow: Attacked, attacker: Combatant, defender: Combatant, options: OneD6Options
) -> tuple[Facts, Facts]:
    traits = tuple(trait for label, trait in _TRAITS.items() if value_of(label, blow.modifiers))
    of_attacker = armed(attacker.stats, blow.kind, traits=traits)
    of_defender = _armor(blow, defender.stats, options)
    # A card gives only the gap between two tiers, so it shows one if the other is known.
    lead = value_of("tier", blow.modifiers)
    if _measures(defender, attacker):
        of_attacker["tier"] = max(tier(defender.stats) + lead, 1)
    if _measures(attacker, defender):
        of_defender["tier"] = max(tier(attacker.stats) - lead, 1)
    heart = damage.heart_in(blow.confirmation, options) if blow.confirmation else None
    if (heart := value_of("HEART", blow.modifiers) or heart) is not None:
        of_attacker["heart"] = heart - sum(condition.heart for condition in attacker.conditions)
    if value_of("shield parry", blow.modifiers):
        of_defender["shield"] = 0
    return of_attacker, of_defender


def _measures(fighter: Combatant, other: Combatant) -> bool:
    """Does a fighter's tier tell the other's? Of two shown before, either might have changed."""
    return bool(fighter.player or (fighter.stats.tier and not other.stats.tier))


def _armor(blow: Attacked, known: Stats, options: OneD6Options) -> Facts:
    """Returns its weight as an AC, and worn armor only if it is legendary or has soaked a hit."""
    kinds = (kind for label, kind in _ARMORS.items() if value_of(label, blow.modifiers))
    kind: ArmorKind | None = next(kinds, "chain")
    if not kind:
        return {"ac": UNARMORED, "armor": None}
    plain = Armor(kind)
    worn = known.armor if known.armor and known.armor.kind == kind else None
    if blow.wound and (soaked := -value_of("soak", blow.wound.modifiers)):
        worn = replace(plain, plus=soaked - damage.soak(Stats(armor=plain), options))
    elif blow.wound and blow.wound.total:
        worn = None
    is_legendary = bool(value_of("legendary armor", blow.modifiers))
    if worn or is_legendary:
        worn = replace(worn or plain, legendary=is_legendary)
    return {"ac": plain.ac, "armor": worn}
