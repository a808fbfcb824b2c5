"""What an effect or a condition does, in plain sentences and for the system in play."""

from collections.abc import Iterator

from bot.cogs.general.help.topic import facts
from bot.engine.conditions import Condition, usual_condition
from bot.engine.defenses import UNDEAD_IGNORE, immunities_against
from bot.engine.effects.afflict import LEVELS_FOR_TWO_MISSILES
from bot.engine.effects.lasting import with_effect
from bot.engine.modifiers import RESISTING_SAVE
from bot.engine.rolls import Modifier
from bot.engine.ruleset import RuleSet
from bot.notation.conditions import Mark, known_conditions
from bot.notation.modifiers import modifier_text
from bot.notation.stats import Effect
from bot.notation.text import signed

_MARKS = {
    Mark.HELPLESS: "They can't act, strike back or use a shield.",
    Mark.OUT: "They are out of the fight until the GM lifts this.",
    Mark.BEATEN: "They count as defeated.",
    Mark.UNSEEN: "They leave their melee, and **All attack** passes them over, until they "
    "attack or cast.",
    Mark.MUTE: "They can't cast, and a spell that they have declared is spoiled.",
    Mark.SHINING: "They light the way for the party, as a torch does.",
}
# The engine plays these conditions by name, so their lines in the table say nothing of it.
_BY_NAME = {
    "rear": "**All attack** sends no melee at them while anyone able stands in front.",
    "charmed": "Charmed by a spell or a power, they attack the charmer's side no more.",
    "bandaged": "They stop bleeding, which matters with the option `death` at `-10`.",
    "unconscious": "At 0 hit points or fewer they stay so, after the fight too, until healed.",
    "broken": "They start no attack, and flee as their step closes.",
}
# These are by the labels that `RuleSet.condition_effects` gives.
_NUMBERS = {
    "attack": "They attack at {}.",
    "attackers": "Attacks on them are at {}.",
    "damage": "Their hits do {} damage.",
    "saves": "They save at {}.",
    "its own roll": "They roll at {} to avoid blows.",
    "its foe's roll": "Their foes roll at {} to avoid their blows.",
}
_WHO = {"": "creature", "persons": "person", "living": "living creature"}


def effect_facts(effect: Effect, rules: RuleSet) -> list[str]:
    """Returns labeled lines for what an effect does, whom it reaches, and their save."""
    return facts(
        ("Effect", " ".join(outcome(effect, rules))),
        ("Affects", _reach(effect)),
        ("Spares", spared(effect)),
        ("Save", _save(effect)),
    )


def spared(effect: Effect) -> str:
    """Returns the words for those whom an effect passes by, which are empty if there are none."""
    immunities = immunities_against(effect)
    groups = (
        "the undead" if effect.only or immunities.intersection(UNDEAD_IGNORE) else "",
        effect.spares,
        f"those immune to {' or '.join(sorted(immunities))}" if immunities else "",
    )
    return ", and ".join(filter(None, groups))


def outcome(effect: Effect, rules: RuleSet) -> Iterator[str]:
    """Yields the sentences for what an effect does to one target."""
    if effect.sheds_light:
        yield "On a friend it lights the way for the party, as a torch does."
    if effect.raises:
        yield "One of the dead lives again, with 1 hit point."
    if effect.damage:
        yield _damage(effect)
    if effect.heals:
        yield f"It heals {effect.heals} hit points."
    if effect.lifts:
        instead = " instead, if the target has it" if effect.heals else ""
        yield f"It lifts the condition **{effect.lifts}**{instead}."
    if effect.drain:
        yield f"The target loses {effect.drain} of its levels."
    if effect.kills:
        yield "The target dies."
    if effect.dispels:
        yield "It ends the conditions that spells have given its targets."
    if effect.condition:
        yield f"{'A foe' if effect.sheds_light else 'The target'} is **{effect.condition}**."
    if effect.condition or effect.has_modifiers:
        given = with_effect(usual_condition(effect.condition), effect)
        yield from consequences(given, rules)
    if effect.images:
        yield f"They have {effect.images} images. Each attack on them takes one, and does no harm."
    for hit_dice, rounds in effect.escapes:
        yield f"With {hit_dice} hit dice or more, they break free in {rounds} rounds."


def consequences(condition: Condition, rules: RuleSet) -> Iterator[str]:
    """Yields the sentences for what a condition does to whoever has it."""
    known = known_conditions().get(condition.name)
    marks = [mark for mark in Mark if known and mark in known.marks]
    yield from (_MARKS[mark] for mark in marks if mark in _MARKS)
    if condition.name in _BY_NAME:
        yield _BY_NAME[condition.name]
    yield from (_number(each, rules) for each in rules.condition_effects(condition) if each.value)
    own = rules.words.conditions
    yield from (own[key] for key in dict.fromkeys((*marks, condition.name)) if key in own)
    yield from _wards_and_weapons(condition, rules)


def _wards_and_weapons(condition: Condition, rules: RuleSet) -> Iterator[str]:
    armor = [
        modifier_text(quality, ac, rules.is_ascending)
        for quality, ac in (("ac", condition.ac), ("missile_ac", condition.missile_ac))
        if ac is not None
    ]
    if armor:
        yield f"They have {', and '.join(armor)}, unless their own armor is better."
    if condition.extra_damage:
        yield f"Their weapons do {condition.extra_damage} more damage."
    if condition.magic_weapon:
        yield "Their weapons count as magic."
    if condition.double_attacks:
        yield "They make each attack twice. Spells and powers are not doubled."
    if condition.stops_missiles:
        yield "Missiles do them no harm, unless they are magic."
    if condition.resists:
        yield (
            f"They save at {signed(RESISTING_SAVE)} against {condition.resists}, and take 1 less "
            "from each die of it."
        )


def _number(modifier: Modifier, rules: RuleSet) -> str:
    label, value = modifier.label, modifier.value
    if label == "advantage":
        return f"They attack in melee at {signed(value * rules.advantage_worth)}."
    if label == "defense" and rules.roller == "defender":
        label = "its own roll"
    elif label == "defense":
        label, value = "attackers", -value * rules.advantage_worth
    return _NUMBERS.get(label, f"They have {{}} {label}.").format(signed(value))


def _damage(effect: Effect) -> str:
    damage = " ".join(filter(None, (str(effect.damage), effect.type, "damage")))
    if effect.scale == "missiles":
        step = LEVELS_FOR_TWO_MISSILES
        return (
            f"A missile always hits, for {damage}. The caster has three from level {1 + step} "
            f"and five from level {1 + 2 * step}, dealt round the targets."
        )
    scale = " for each of the caster's levels" if effect.scale == "level" else ""
    return f"It does {damage}{scale}."


def _reach(effect: Effect) -> str:
    who, most = _WHO[effect.only], effect.most_hit_dice
    if effect.hit_dice:
        alone = "" if effect.kills else f", or a lone one of {most}+1"
        reach = (
            f"{effect.hit_dice} hit dice of {who}s, the weakest first. "
            f"Each may have up to {most} hit dice{alone}"
        )
    elif effect.on_caster:
        reach = "the caster, unless you name another"
    elif effect.takes_one:
        reach = f"one {who}"
    elif effect.targets and most:
        reach = f"one {who}, or {effect.targets} of up to {most} hit dice each"
    elif effect.targets:
        reach = f"{effect.targets} {who}s"
    else:
        reach = f"the {who}s that you name"
    touch = ", if the caster hits it in melee" if effect.touch else ""
    return reach + touch


def _save(effect: Effect) -> str:
    if not effect.save:
        return "none"
    bonus = f" at {signed(effect.bonus)}" if effect.bonus else ""
    result = "for half damage" if effect.half else "to escape it"
    alone = f". A lone target saves at {signed(effect.alone)}" if effect.alone else ""
    whose = "for a foe, " if effect.sheds_light else ""
    return f"{whose}against {effect.save}{bonus}, {result}{alone}"
