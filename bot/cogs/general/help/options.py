"""A page for each table option."""

from functools import partial

from bot.cogs.general.help.topic import InPlay, Topic, bullets, facts
from bot.engine.options import Option
from bot.rules import OPTIONS, SYSTEMS, counts_in
from bot.ui.markup import dotted


def topics() -> list[Topic]:
    return [
        Topic(
            "option", option.name, partial(_lines, option), see=("options",), detail=option.meaning
        )
        for option in OPTIONS
    ]


def _lines(option: Option, in_play: InPlay) -> list[str]:
    systems = [name for name in SYSTEMS if counts_in(option, name)]
    # A switch's meaning is the words for `on`, which are among its values anyway.
    meaning = "" if option.meaning in option.explanations else f"{option.meaning}."
    return [
        meaning,
        *facts(
            ("At this table", in_play.options.value(option) if in_play.options else ""),
            ("Counts in", f"{' and '.join(systems)} only" if option.system else ""),
        ),
        "",
        f"The GM picks with `/rules set {option.name}`:",
        *bullets(_value(option, value) for value in option.values),
    ]


def _value(option: Option, value: str) -> str:
    default = " (the default)" if value == option.values[0] else ""
    return dotted(f"**{value}**{default}", option.explain(value))
