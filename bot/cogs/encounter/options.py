"""The options of /encounter, and their autocomplete."""

import re
from itertools import islice

from discord.app_commands import Transform

from bot.cogs.options import Suggested
from bot.engine.state import MONSTERS, PARTY
from bot.notation.text import fold
from bot.service.views import suggestions
from bot.service.views.suggestions import MOST, Suggestion, Typing, saved_sheets

Hidden = Transform[str, Suggested(suggestions.hidden)]


async def sides(typing: Typing) -> list[Suggestion]:
    known = dict.fromkeys([*(await typing.access()).fight.sides(), PARTY, MONSTERS])
    return typing.matching(map(Suggestion, known))


async def monster_lists(typing: Typing) -> list[Suggestion]:
    """Completes the last name of `2d4 goblins, og`."""
    before, name = re.findall(r"(?si)^((?:.*,)? *(?:[0-9][0-9d+-]* +|some +)?)(.*)", typing.text)[0]
    found = await saved_sheets(typing, name, "monster")
    return [Suggestion(before + value, detail) for value, detail in found]


async def rooms(typing: Typing) -> list[Suggestion]:
    own = await typing.services.rooms.own(typing.caller.user_id)
    return typing.matching(Suggestion(each.name, each.monsters) for each in own.values())


async def meetings(typing: Typing) -> list[Suggestion]:
    return [*await rooms(typing), *await monster_lists(typing)][:MOST]


async def fights(typing: Typing) -> list[Suggestion]:
    titles = await typing.services.channels.history.titles(typing.caller.channel_id)
    typed = fold(typing.text)
    every = (Suggestion(f"#{number}", title) for number, title in titles)
    return list(islice((each for each in every if typed in fold(" ".join(each))), MOST))


Side = Transform[str, Suggested(sides)]
Monsters = Transform[str, Suggested(monster_lists)]
Meeting = Transform[str, Suggested(meetings)]
PreparedRoom = Transform[str, Suggested(rooms)]
PastFight = Transform[str, Suggested(fights)]
