"""The types of command options, each with its autocomplete."""

from discord.app_commands import Transform

from bot.cards.help import TOPICS, topics_for
from bot.cogs.options import Suggested
from bot.service.views import suggestions
from bot.service.views.suggestions import Suggestion, Typing


async def _topics(typing: Typing) -> list[Suggestion]:
    return [Suggestion(name) for name in (topics_for(typing.text) if typing.text else TOPICS)]


Monster = Transform[str, Suggested(suggestions.monsters)]
MacroName = Transform[str, Suggested(suggestions.macro_names)]
DiceOrMacro = Transform[str, Suggested(suggestions.macro_rolls)]
OptionName = Transform[str, Suggested(suggestions.option_names)]
OptionValue = Transform[str, Suggested(suggestions.option_values)]
Topic = Transform[str, Suggested(_topics)]
