"""The options of /encounter, and their autocomplete."""

import re
from collections.abc import Sequence
from itertools import islice

from discord.app_commands import Transform

from bot.cogs.options import Suggested
from bot.engine.state import MONSTERS, PARTY
from bot.notation.bestiary import built_in
from bot.notation.text import fold
from bot.service.views import suggestions
from bot.service.views.suggestions import MOST, Suggestion, Typing, saved_sheets

Hidden = Transform[str, Suggested(suggestions.hidden)]


async def sides(typing: Typing) -> list[Suggestion]:
    known = dict.fromkeys([*(await typing.access()).fight.sides(), PARTY, MONSTERS])
    return typing.matching(map(Suggestion, known))


async def own_monsters(typing: Typing) -> list[Suggestion]:
    return await _monster_lists(typing, [typing.caller.user_id])


async def own_rooms(typing: Typing) -> list[Suggestion]:
    return await _rooms(typing, [typing.caller.user_id])


async def arrivals(typing: Typing) -> list[Suggestion]:
    return await _monster_lists(typing, await typing.services.lookup.library_owners(typing.caller))


async def meetings(typing: Typing) -> list[Suggestion]:
    owners = await typing.services.lookup.library_owners(typing.caller)
    return [*await _rooms(typing, owners), *await _monster_lists(typing, owners)][:MOST]


async def _monster_lists(typing: Typing, owners: Sequence[int]) -> list[Suggestion]:
    """Completes the last name of `2d4 goblins, og`."""
    before, name = re.findall(r"(?si)^((?:.*,)? *(?:[0-9][0-9d+-]* +|some +)?)(.*)", typing.text)[0]
    bestiary = await typing.services.stock.monsters(owners, built_in())
    found = await saved_sheets(typing, name, bestiary)
    return [Suggestion(before + value, detail) for value, detail in found]


async def _rooms(typing: Typing, owners: Sequence[int]) -> list[Suggestion]:
    rooms = await typing.services.stock.rooms(owners)
    return typing.matching(
        Suggestion(each.name, each.monsters or "notes") for each in rooms.values()
    )


async def fights(typing: Typing) -> list[Suggestion]:
    titles = await typing.services.channels.history.titles(typing.caller.channel_id)
    typed = fold(typing.text)
    every = (Suggestion(f"#{number}", title) for number, title in titles)
    return list(islice((each for each in every if typed in fold(" ".join(each))), MOST))


Side = Transform[str, Suggested(sides)]
Monsters = Transform[str, Suggested(own_monsters)]
Arrival = Transform[str, Suggested(arrivals)]
Meeting = Transform[str, Suggested(meetings)]
PreparedRoom = Transform[str, Suggested(own_rooms)]
PastFight = Transform[str, Suggested(fights)]
