"""What the card of a 2d6 roll shows of each fighter."""

from functools import cache
from typing import Any

from bot.engine.events import Attacked
from bot.engine.modifiers import set_armor
from bot.engine.rolls import Kind, Modifier, Prowess
from bot.engine.shown import Facts, armed, value_of
from bot.engine.state import Combatant
from bot.notation.items import ARMOR
from bot.notation.stats import UNARMORED, Armor, Stats
from bot.rules.two_d6.modifiers import worn_armor
from bot.rules.two_d6.options import TwoD6Options
from bot.rules.two_d6.prowess import DEFT, STRONG

# These reach past any plus and any AC that a stat line can have.
_PLUSES = sorted(range(-20, 21), key=abs)
_ARMOR_CLASSES = range(-99, UNARMORED)


def facts_of(
    blow: Attacked, attacker: Combatant, defender: Combatant, options: TwoD6Options
) -> tuple[Facts, Facts]:
    assert blow.prowess
    attacking, defending = blow.prowess
    of_attacker, of_defender = _rating(attacking, blow.kind), _rating(defending, blow.kind)
    if blow.kind == "missile":
        if value_of("shield", defending.bonuses):  # It hides whether there is a ring too.
            of_defender["shield"] = 0
        else:
            of_defender |= {"shield": None, "ring": value_of("ring", defending.bonuses)}
    elif defending == Prowess(0):  # Anyone who flees rolls at 0.
        of_defender = {}
    if not blow.dice:
        return of_attacker, of_defender
    armors = _armors(options)
    worn = next((armors[modifier] for modifier in blow.modifiers if modifier in armors), None)
    given = set_armor(defender, blow.kind)
    is_covered = given and value_of(given.label, blow.modifiers)
    if not is_covered:
        of_defender |= {"ac": worn.ac if worn else None, "armor": worn.armor if worn else None}
    if worn or is_covered:  # Only against armor does it show what the weapon is.
        traits = ("magic",) if value_of("magic weapon", blow.modifiers) else ()
        heavy = ("heavy",) if value_of("heavy weapon", attacking.bonuses) else ()
        of_attacker |= armed(attacker.stats, blow.kind, traits=traits + heavy)
    return of_attacker, of_defender


def _rating(prowess: Prowess, kind: Kind) -> Facts:
    facts: Facts = {"prowess": prowess.base}
    if kind == "missile":
        return facts | {"dexterity": DEFT if value_of("DEX", prowess.bonuses) else None}
    if value_of("STR", prowess.bonuses):
        return facts | {"strength": STRONG, "calling": "Fighter"}
    return facts | {"strength": None}


@cache
def _armors(options: TwoD6Options) -> dict[Modifier, Stats]:
    """Maps each bonus for armor that a card can list to the plainest stats that earn it."""
    lines = [Stats(ac=ac) for ac in _ARMOR_CLASSES]
    for name, row in ARMOR.items():
        kind: Any = row.traits[0]
        lines += [Stats(armor=Armor(kind, plus, make=name)) for plus in _PLUSES]
    return {bonus: stats for stats in reversed(lines) if (bonus := worn_armor(stats, options))}
