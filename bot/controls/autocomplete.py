"""The types of command options, each with its autocomplete."""

from discord.app_commands import Transform

from bot.cards.help import TOPICS, topics_for
from bot.cogs.options import Suggested
from bot.service.views import suggestions
from bot.service.views.suggestions import Suggestion, Typing


async def _topics(typing: Typing) -> list[Suggestion]:
    return [Suggestion(name) for name in (topics_for(typing.text) if typing.text else TOPICS)]


Side = Transform[str, Suggested(suggestions.sides)]
Monster = Transform[str, Suggested(suggestions.monsters)]
Monsters = Transform[str, Suggested(suggestions.monster_lists)]
MacroName = Transform[str, Suggested(suggestions.macro_names)]
DiceOrMacro = Transform[str, Suggested(suggestions.macro_rolls)]
Meeting = Transform[str, Suggested(suggestions.meetings)]
PreparedRoom = Transform[str, Suggested(suggestions.rooms)]
Hidden = Transform[str, Suggested(suggestions.hidden)]
PastFight = Transform[str, Suggested(suggestions.fights)]
OptionName = Transform[str, Suggested(suggestions.option_names)]
OptionValue = Transform[str, Suggested(suggestions.option_values)]
Topic = Transform[str, Suggested(_topics)]
