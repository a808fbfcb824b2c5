"""Who a step is still waiting for."""

from bot.engine.casting import Stage
from bot.engine.combat import maneuvers, ranks, shields, slow
from bot.engine.effects.wounds import is_spoiled
from bot.engine.magic import slots, spells
from bot.engine.options import SharedOptions
from bot.engine.ruleset import RuleSet
from bot.engine.state import Combatant, Fight


def casters_to_declare(fight: Fight) -> list[Combatant]:
    """Returns those who can still act this round and have a spell left, in initiative order."""
    everyone = sorted(filter(fight.has_step_left, fight.combatants.values()), key=fight.place_of)
    return [each for each in everyone if each.able and slots.has_spells(each)]


def awaited(fight: Fight, rules: RuleSet) -> list[Combatant]:
    """Returns those whom the step waits for, until they act or pass.

    A step that closes by itself waits for the newly hurt too. One that the GM closes need not.
    Any step waits for a fallen character whom a shield could still save. It waits for all behind
    the front, since to pass over those with nothing to shoot or cast would tell which have.
    """
    found = [each for each in _yet_to_act(fight) if not ranks.hangs_back(fight, each)]
    if rules.options.pace == "auto":
        found += [each for each in newly_hurt(fight, rules) if each not in found]
    return found + fight.fallen_to_answer()


def newly_hurt(fight: Fight, rules: RuleSet) -> list[Combatant]:
    """Returns the newly hurt whose step it is, and who can still retreat or answer a hit.

    In the spell step, they are the casters whose spoiled spells a shield may yet save.
    """
    hurt = [each for each in fight.combatants.values() if each.is_newly_hurt]
    if not hurt or fight.is_decided():
        return []
    if fight.is_spell_step:
        spoiled = (each for each in hurt if is_spoiled(each, rules.options))
        return [each for each in spoiled if has_hit_to_answer(fight, rules, each)]
    return [
        victim
        for victim in filter(fight.acts, hurt)
        if (victim.able and not maneuvers.why_no_retreat(fight, victim))
        or has_hit_to_answer(fight, rules, victim)
    ]


def has_hit_to_answer(fight: Fight, rules: RuleSet, victim: Combatant) -> bool:
    """Is it newly hurt, with a hit that a shield could answer? Even the paralyzed may have one."""
    hits = (hit for hit in fight.hits if hit.victim == victim.id)
    return victim.is_newly_hurt and not victim.out and bool(shields.answerable(fight, rules, hits))


def awaited_characters(fight: Fight, rules: RuleSet) -> list[Combatant]:
    """Returns the players' characters that the fight waits for: to act, or to aim a spell.

    With none, a fight that has begun waits only for the GM. No secret bears on the answer.
    """
    found = [] if fight.is_decided() else awaited(fight, rules)
    for caster in spells.due(fight, rules):
        if caster.casting and caster.casting.stage == Stage.AIMING and caster not in found:
            found.append(caster)
    return [each for each in found if each.player]


def _yet_to_act(fight: Fight) -> list[Combatant]:
    """Returns those who have yet to act, fight or pass in this round."""
    if fight.declaring:
        return [each for each in casters_to_declare(fight) if not (each.casting or each.passed)]
    free = [each for each in fight.acting_now() if each.able and each.has_action]
    if fight.held:
        free = [each for each in free if not slow.is_aimed(fight, each)]
    return [each for each in free if not (each.passed or each.has_fought_its_foes)]


def with_a_power_ready(fight: Fight, options: SharedOptions) -> list[Combatant]:
    """Returns those of the GM's who could be told to use a power, now or in their next step."""
    if options.specials == "off":
        return []
    ordered = {actor for order in fight.held for actor in order.who}
    return [
        monster
        for monster in fight.combatants.values()
        if monster.stats.powers and monster.player is None and monster.able
        if not (monster.busy or monster.id in ordered) and slots.ready_powers(monster)
    ]
