"""A page for each spell of `spells.txt`."""

from functools import cache, partial
from importlib.resources import files

import msgspec

from bot.cogs.general.help.effects import effect_facts
from bot.cogs.general.help.topic import InPlay, Topic, facts, full_name
from bot.notation.conditions import known_conditions
from bot.notation.durations import MINUTES_IN_A_TURN, duration_text
from bot.notation.spells import Spell, classic_spells
from bot.notation.stats import Duration, Effect
from bot.notation.text import plural

_CASTERS = {"C": "cleric", "M": "magic-user"}


def topics() -> list[Topic]:
    return [
        Topic(
            "spell",
            spell.name.lower(),
            partial(_lines, spell),
            see=(*_conditions(spell), "spells"),
            detail=_levels(spell),
        )
        for spell in classic_spells()
    ]


def _conditions(spell: Spell) -> list[str]:
    """Returns the full names of the known conditions that a spell gives or lifts."""
    names = (spell.effect.condition, spell.effect.lifts) if spell.effect else ()
    return [full_name("condition", name) for name in names if name in known_conditions()]


def _lines(spell: Spell, in_play: InPlay) -> list[str]:
    lines = facts(("Level", _levels(spell)), ("Lasts", _how_long(spell)))
    if spell.effect:
        lines += [*effect_facts(spell.effect, in_play.rules), "", "The bot plays this spell."]
    else:
        kept = ", and shows its name on its target while it lasts" if spell.note else ""
        lines += facts(("Effect", _summaries()[spell.name.lower()]))
        lines += ["", f"**The GM applies this spell.** The bot only spends its slot{kept}."]
    return [*lines, f"`/cast spell:{spell.name.lower()}`"]


@cache
def _summaries() -> dict[str, str]:
    """Returns what each spell that the GM applies does, by its name in lower case."""
    written = files(__package__).joinpath("spells.toml").read_bytes()
    return msgspec.toml.decode(written, type=dict[str, str])


def _levels(spell: Spell) -> str:
    return ", ".join(f"{_CASTERS[level[0]]} {level[1:]}" for level in spell.levels)


def _how_long(spell: Spell) -> str:
    effect = spell.effect or spell.note or Effect()
    if effect.lasting:
        return "for good"
    if effect.rounds is not None:
        return plural(effect.rounds, "round")
    if effect.raises and effect.lasts:
        return f"for good, but the target is {effect.condition} for {_time(effect.lasts)}"
    if effect.lasts:
        clerics = effect.lasts_for_clerics
        turn = f" (a turn is {MINUTES_IN_A_TURN} minutes)" if effect.lasts.unit == "turn" else ""
        return _time(effect.lasts) + (f", or {_time(clerics)} for a cleric" if clerics else turn)
    lingers = spell.note or effect.condition or effect.has_modifiers
    return "until it is ended" if lingers else "an instant"


def _time(duration: Duration) -> str:
    return duration_text(duration).replace(" a level", " for each of the caster's levels")
