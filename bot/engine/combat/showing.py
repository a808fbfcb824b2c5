"""Noting on the GM's combatants what the card of a blow or of a shield has shown of them."""

from msgspec.structs import replace

from bot.engine.events import Attacked
from bot.engine.modifiers import as_wielded, missile_ward
from bot.engine.ruleset import Blow, RuleSet
from bot.engine.shown import Facts
from bot.engine.state import Combatant
from bot.notation.stats import Weapon


def note_blow(rules: RuleSet, blow: Attacked, attacker: Combatant, defender: Combatant) -> None:
    of_attacker, of_defender = rules.facts_of_blow(blow, _in_public(attacker), _in_public(defender))
    if blow.dice:
        of_defender["always_hit"] = False
    elif blow.wound and not rules.may_need_no_roll(blow.kind, defender):
        of_defender["always_hit"] = True
    note(attacker, of_attacker)
    note(defender, of_defender)


def note_shrug(blow: Blow, card: Attacked) -> None:
    """Notes the types of a hit that did no harm, as far as the table can tell them."""
    if not (card.wound and card.wound.resisted == "no harm"):
        return
    weapon, defender = as_wielded(blow.attacker, blow.weapon), blow.defender
    if missile_ward(defender, blow.kind, weapon):  # That was a spell's doing, which will end.
        return
    if blow.attacker.player is None:  # Only the name of its weapon is public.
        weapon = as_wielded(blow.attacker, Weapon(weapon.name))
    seen = {*defender.shown.shrugged_off, tuple(sorted(weapon.types))}
    defender.shown = replace(defender.shown, shrugged_off=tuple(sorted(seen)))


def note(combatant: Combatant, facts: Facts) -> None:
    if facts and combatant.player is None:
        combatant.shown = combatant.shown.with_facts(facts)


def _in_public(combatant: Combatant) -> Combatant:
    """Returns the combatant with only the stats that everyone knew before this card."""
    return combatant if combatant.player else replace(combatant, stats=combatant.shown.stats)
