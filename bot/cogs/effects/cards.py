"""The lines that tell of hit points, saves and conditions."""

from math import ceil
from typing import assert_never

from bot.engine import events
from bot.engine.conditions import DOWN, KNOWN, SHINING, Condition, usual_condition
from bot.engine.events import Health
from bot.engine.ruleset import RuleSet
from bot.notation.durations import ROUNDS_IN
from bot.notation.modifiers import modifier_text
from bot.notation.text import listed, plural, signed
from bot.ui import markup
from bot.ui.markup import bold, dotted, names, text, unbroken

Outcome = events.HpChanged | events.Drained | events.Felled | events.ConditionAdded
_MOST_ROUNDS_SHOWN = 110
_SINGULAR = {
    "targets": "target",
    "hit dice": "hit die",
    "images": "image",
    "rounds": "round",
    "turns": "turn",
    "days": "day",
}
# These qualities mean the same in every system.
_UNCONVERTED = ("ac", "missile_ac", "double_attacks", "magic_weapon", "stops_missiles")


def effects_line(event: events.EffectEvent, rules: RuleSet) -> str:
    """Returns the words for an event of this feature."""
    match event:
        case events.HpRolled():
            return f"🎲 {working(event)}"
        case events.HpChanged() | events.Drained() | events.Felled() | events.ConditionAdded():
            return outcome(event, rules)
        case events.Saved():
            return save_line(event)
        case events.Unaffected():
            return f"**{names(event.names)}**: no effect"
        case events.Reminded():
            return f"📝 {bold(event.name)}: {text(event.note)}"
        case events.ConditionEnded():
            is_light = event.condition in SHINING
            news = "the light goes out" if is_light else f"no longer {text(event.condition)}"
            return f"**{names(event.names)}**: {news}"
        case _:
            assert_never(event)


def save_line(event: events.Saved) -> str:
    """Returns the line for a save that leads to nothing more."""
    sign, result = ("🍀", "saves") if event.saved else ("☠️", "fails to save")
    return dotted(f"{sign} {bold(event.who)} {result} against {event.vs}", _save_roll(event))


def working(event: events.Saved | events.HpRolled) -> str:
    """Returns the words for a roll, as they follow what it led to on a line."""
    if isinstance(event, events.Saved):
        result = "saves" if event.saved else "fails to save"
        return f"{result} against {event.vs} {_save_roll(event)}"
    total = f"**{markup.number(event.total)}**"
    if event.faces not in ((), (event.total,)):
        total = f"{markup.sum_of(event.dice, event.faces, event.total)} {total}"
    unit = _SINGULAR.get(event.unit, "") if event.total == 1 else event.unit
    return f"{text(event.dice)}: {total} {unit}".rstrip()


def outcome(event: Outcome, rules: RuleSet) -> str:
    if isinstance(event, events.ConditionAdded):
        return _condition_line(event, rules)
    name, health = bold(event.name), markup.health(event.health)
    if isinstance(event, events.Felled):
        return f"{markup.harm_sign(event.health)} {name} is **{event.health.word}**"
    if isinstance(event, events.Drained) and event.is_last:
        return f"☠️ {name} is drained of **the last level**"
    if isinstance(event, events.Drained):
        drained = f"☠️ {name} is drained of **{plural(event.levels, 'level')}**, {health}"
        return dotted(drained, bool(event.spells) and f"forgets {text(listed(event.spells))}")
    eased = event.full is None and markup.modifiers(event.modifiers)
    return dotted(_hp_line(event), eased, event.spoils and "the spell is spoiled")


def condition_text(condition: Condition, round_number: int = 0) -> str:
    """Returns a condition's name, and how long it lasts.

    Its numbers are left out, since they appear on the rolls that they change.
    """
    name, left = text(condition.name), condition.rounds_left
    if condition.images:
        name += f" ({plural(condition.images, 'image')})"
    if left is not None and (long := _in_turns_or_days(condition, left + 1)):
        return f"{name} for {long}"
    if left is not None and round_number:
        return f"{name} through round {round_number + left}"
    return name if left is None else f"{name} for {plural(max(left, 1), 'round')}"


def _in_turns_or_days(condition: Condition, rounds: int) -> str:
    """Returns `rounds` in turns or days, rounded up. It is empty if rounds tell it better."""
    if condition.from_spell or rounds > _MOST_ROUNDS_SHOWN:
        for unit in ("day", "turn"):
            if rounds >= ROUNDS_IN[unit]:
                return plural(ceil(rounds / ROUNDS_IN[unit]), unit)
    return ""


def beyond_health(health: Health, conditions: tuple[Condition, ...]) -> list[Condition]:
    """Returns the conditions, without one that the word for `health` has said already."""
    return [each for each in conditions if each.name != health.word]


def _save_roll(event: events.Saved) -> str:
    """Returns a save's roll against its target.

    Six-siders have their modifiers in the target, so that is worked in brackets.
    """
    if event.on_d20:
        return markup.against(markup.working(event.dice, event.modifiers), f"v {event.target}")
    listed = f"{event.d20_target} on d20 {markup.modifiers(event.modifiers)}".rstrip()
    return markup.against(markup.working(event.dice, ()), f"v {event.target}") + f" ({listed})"


def _hp_line(event: events.HpChanged) -> str:
    name, health, change = bold(event.name), markup.health(event.health), event.change
    verb = "regenerates" if event.cause == "regenerates" else "heals"
    if change is None and event.cause:  # The amount is a secret.
        return f"💚 {name} {verb}, {health}"
    if change is None:
        return (
            f"{name} is now {health}" if event.health.hp is None else f"{name} is set to {health}"
        )
    if change > 0:
        return f"💚 {name} {verb} **{change}**{' (half)' if event.half else ''}, {health}"
    if not (change or event.resisted):
        return f"{name}: no change, {health}"
    source = "bleeding" if event.cause == "bleeds" else ""
    return markup.takes(event.name, -change, event.health, event.resisted, _lessened(event), source)


def _lessened(event: events.HpChanged) -> str:
    """Returns how the damage that was taken comes from the whole of it, if the two differ."""
    if event.full is None:
        return "half" if event.half else ""
    whole = f"{event.full} {markup.modifiers(event.modifiers)}".rstrip()
    share = ("", "half", "a quarter")[event.half + bool(event.resisted)]
    if share and event.modifiers:
        return f"{whole}, then {share}"
    return f"{share} of {whole}" if share else whole


def _condition_line(event: events.ConditionAdded, rules: RuleSet) -> str:
    """Returns the line that tells of a new condition.

    Numbers that are not the usual ones are told here, once, so that a slip is seen.
    """
    condition, usual = event.condition, usual_condition(event.condition.name)
    told = f"**{names(event.names)}**: **{condition_text(condition, event.round)}**"
    if condition.until_rest and condition.rounds_left is None:
        told += " until a rest or the end of a fight"
    elif condition.lasting and not (usual.lasting or condition == DOWN):
        told += ", lasting"
    if (numbers := rules.condition_effects(condition)) != rules.condition_effects(usual):
        given = (unbroken(f"{each.label} {signed(each.value)}") for each in numbers if each.value)
        told = dotted(told, ", ".join(given))
    others = _other_effects(condition, rules.is_ascending)
    has_numbers = others or condition.images or any(each.value for each in numbers)
    is_played = condition.name in KNOWN or has_numbers
    return f"{'🌀' if is_played else '📝'} {dotted(told, ', '.join(others))}"


def _other_effects(condition: Condition, is_ascending: bool) -> list[str]:
    blank = Condition("")
    amounts = {quality: getattr(condition, quality) for quality in _UNCONVERTED}
    words = [
        modifier_text(q, amount, is_ascending)
        for q, amount in amounts.items()
        if amount != getattr(blank, q)
    ]
    if condition.extra_damage:
        words.append(f"damage +{condition.extra_damage}")
    if condition.resists:
        words.append(f"resists {condition.resists}")
    return words
