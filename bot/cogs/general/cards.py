"""The cards of /rules."""

import discord

from bot.engine.options import Option
from bot.notation.text import plural
from bot.rules import OPTIONS, SYSTEMS, Options, counts_in, rules_for
from bot.ui.markup import dotted
from bot.ui.pages import pages


def rules_card(options: Options, playing: str) -> list[discord.Embed]:
    """Returns a card of the options that count in the system in play, and a count of the rest."""
    system = SYSTEMS[playing]
    counting = [each for each in OPTIONS if counts_in(each, playing)]
    lines = ["__Every system__"]
    lines += [_option(each, options) for each in counting if not each.system]
    lines += ["", dotted(f"__{playing} system (in play)__", system.words.summary)]
    lines += [_option(each, options) for each in counting if each.system]
    others = plural(len(OPTIONS) - len(counting), "more option")
    lines += ["", f"Other systems have {others}, which /rules set offers too."]
    return pages("Table rules", lines, footer="Change one with /rules set.")


def rule_set_card(
    option: Option, options: Options, playing: str, title: str
) -> list[discord.Embed]:
    value = options.value(option)
    lines = [f"**{option.name}** is now **{value}**. {option.explain(value)}."]
    if option.system and (warning := rules_for(options, option.system).warning()):
        lines.append(f"⚠️ {warning}")
    if option.name == "system" and options.system != playing:
        lines.append(f"The running fight keeps {playing}.")
    elif not counts_in(option, playing):
        lines.append(f"It counts in {option.system} fights only, and {playing} is in play here.")
    return pages(title, lines)


def _option(option: Option, options: Options) -> str:
    value = options.value(option)
    others = ", ".join(each for each in option.values if each != value)
    return dotted(f"`{option.name}` **{value}** (or {others})", option.explain(value))
