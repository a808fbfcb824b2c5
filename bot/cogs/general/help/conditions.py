"""A page for each condition of `conditions.txt`."""

from functools import partial

from bot.cogs.general.help.effects import consequences, spared
from bot.cogs.general.help.topic import InPlay, Topic, facts, full_name
from bot.engine.conditions import KNOWN
from bot.notation.conditions import KnownCondition, Mark, known_conditions
from bot.notation.spells import classic_spells
from bot.notation.stats import Effect


def topics() -> list[Topic]:
    return [
        Topic(
            "condition",
            name,
            partial(_lines, known),
            tuple(known.spellings),
            (*_spells(name), "conditions"),
        )
        for name, known in known_conditions().items()
    ]


def _spells(name: str) -> list[str]:
    """Returns the full names of the spells that give or lift a condition."""
    return [
        full_name("spell", spell.name.lower())
        for spell in classic_spells()
        if spell.effect and name in (spell.effect.condition, spell.effect.lifts)
    ]


def _lines(known: KnownCondition, in_play: InPlay) -> list[str]:
    rules = in_play.rules
    does = " ".join(consequences(KNOWN[known.name], rules))
    lasts = "from fight to fight" if Mark.LASTING in known.marks else "to the end of the fight"
    return [
        *facts(
            (f"In {rules.name}", does or "No roll changes. It is a note for the GM to apply."),
            ("Lasts", f"{lasts}, unless it is timed or lifted"),
            ("Spares", spared(Effect(condition=known.name))),
        ),
        "",
        f"`/condition add name:{known.name}`",
    ]
