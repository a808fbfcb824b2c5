"""Using a power or an item, or turning the undead. Each takes the round's attack."""

from bot.engine import figures
from bot.engine.commands import Turn, Use
from bot.engine.effects import afflict
from bot.engine.magic.powers import power_named, turn_undead, use_power
from bot.engine.pack import items, using
from bot.engine.play import Play, require_able
from bot.engine.state import Combatant, Fight
from bot.errors import AgainstTheRules


def is_too_late(user: Combatant) -> bool:
    """Is it too late in the round for the user to use a power?

    A power takes the place of all the round's blows, even those struck in reply.
    """
    return user.struck or not user.has_action


def admit(fight: Fight, user: Combatant, order: Use | Turn) -> None:
    if isinstance(order, Use) and order.item:
        using.admit(fight, user, items.usable(user, order.item), order.targets)
    elif isinstance(order, Use):
        afflict.damage_dice(power_named(user, order.power).effect, user)
    elif not figures.turning_level(user.stats):
        raise AgainstTheRules(
            f"{user.name} is no cleric, and can't turn the undead. A paladin can from level 3."
        )


def use(play: Play, order: Use | Turn) -> None:
    fight = play.fight

    def act(user: Combatant) -> None:
        require_able(user)
        admit(fight, user, order)
        if isinstance(order, Use) and order.item:
            using.use(play, user, items.usable(user, order.item), order.targets)
            user.used_item = True
        elif isinstance(order, Use):
            use_power(play, user, power_named(user, order.power), _targets(fight, user, order))
        else:
            turn_undead(play, user, _targets(fight, user, order))
        user.busy = user.attacked = True
        user.attack_step = fight.step

    play.admitted(fight.by_ids(order.who), act)


def _targets(fight: Fight, user: Combatant, order: Use | Turn) -> list[Combatant]:
    """Returns the targets of a power or a turning, and refuses if there are none.

    By default a power goes at whoever the user is fighting, and a turning at the undead foes, or at
    every foe if none is undead.
    """
    if order.targets:
        named = fight.by_ids(order.targets)
    elif isinstance(order, Use):
        named = fight.by_ids(user.foes)
    else:
        foes = fight.foes_of(user.side)
        named = [each for each in foes if each.stats.undead] or foes
    if not (targets := [each for each in named if not each.out]):
        raise AgainstTheRules(f"{user.name} has nobody to use that on. Name a target.")
    return targets
