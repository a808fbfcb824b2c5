"""What the card of a d20 roll shows of each fighter."""

from bot.engine.events import Attacked
from bot.engine.rolls import Kind
from bot.engine.shown import Facts, armed, value_of
from bot.notation.stats import Stats, ability_modifier

# These are the label and the field of the ability that adds to each kind of attack.
ABILITY: dict[Kind, tuple[str, str]] = {
    "melee": ("STR", "strength"),
    "missile": ("DEX", "dexterity"),
}
_A_SCORE_WITH = {ability_modifier(score): score for score in range(3, 19)}


def facts_of(blow: Attacked, attacker: Stats) -> tuple[Facts, Facts]:
    assert blow.needed
    thac0, ac = (part.value for part in blow.needed.parts)
    label, ability = ABILITY[blow.kind]
    score = _A_SCORE_WITH.get(value_of(label, blow.modifiers))
    plus = value_of("magic", blow.modifiers) or value_of("cursed", blow.modifiers)
    return {"thac0": thac0, ability: score} | armed(attacker, blow.kind, plus), {"ac": ac}
