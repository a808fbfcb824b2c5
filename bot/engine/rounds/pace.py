"""Who a step is still waiting for."""

from bot.engine.combat import ranks, slow
from bot.engine.magic import slots
from bot.engine.options import SharedOptions
from bot.engine.state import Combatant, Fight


def casters_to_declare(fight: Fight) -> list[Combatant]:
    """Returns those who can still act this round and have a spell left, in initiative order."""
    everyone = sorted(filter(fight.has_step_left, fight.combatants.values()), key=fight.place_of)
    return [each for each in everyone if each.able and slots.has_spells(each)]


def awaited(fight: Fight) -> list[Combatant]:
    """Returns those whom the step waits for."""
    return [each for each in _yet_to_act(fight) if not ranks.hangs_back(fight, each)]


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
