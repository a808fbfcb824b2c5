"""/check. The commands that set out and come home are declared with their group, /party."""

from contextlib import suppress

from discord import app_commands
from discord.app_commands import Transform
from discord.ext.commands import Cog

from bot.cogs.dungeon.cards import described
from bot.cogs.options import Suggested
from bot.cogs.replies import reply_to
from bot.delivery.call import Call
from bot.delivery.dispatcher import answered
from bot.delivery.messages import Reply
from bot.engine.dungeon.checks import Chance, chances_of
from bot.errors import Refusal
from bot.notation.checks import NAMES, read_check
from bot.notation.stats import Stats
from bot.service.access import NoFight
from bot.service.requests.dungeon import Check, played_by_caller
from bot.service.views import suggestions
from bot.service.views.dungeon import lone_check, sheet_meant
from bot.service.views.suggestions import Suggestion, Typing

_EXAMPLES = ("1-in-6", "2-in-6", "50%")


async def checks(typing: Typing) -> list[Suggestion]:
    """Suggests checks, beginning with those that the character can make."""
    own: dict[str, Chance] = {}
    with suppress(Refusal):
        if stats := await _stats_meant(typing):
            own = chances_of(stats)
    offered = [Suggestion(name, described(name, chance)) for name, chance in own.items()]
    offered += [Suggestion(name) for name in (*NAMES, *_EXAMPLES) if name not in own]
    found = typing.matching(offered)
    with suppress(Refusal):  # The text may be another name for a check, or the user's own chance.
        read = str(read_check(typing.text))
        exact = next((each for each in offered if each.value == read), Suggestion(read))
        found = [exact, *(each for each in found if each != exact)]
    return found[: suggestions.MOST]


async def checkers(typing: Typing) -> list[Suggestion]:
    try:
        await typing.access()
    except NoFight:
        return await suggestions.characters(typing)
    return await suggestions.own_in_sight(typing)


async def _stats_meant(typing: Typing) -> Stats | None:
    who = typing.filled.get("who")
    try:
        access = await typing.access()
    except NoFight:
        return sheet_meant(await typing.sheets("character"), who).stats
    found = access.own(who) if who else played_by_caller(access)[:1]
    return found[0].stats if len(found) == 1 else None


CheckName = Transform[str, Suggested(checks)]
Checker = Transform[str, Suggested(checkers)]


class DungeonCommands(Cog):
    @app_commands.command()
    @answered
    async def check(
        self, call: Call, what: CheckName, who: Checker | None = None, bonus: int = 0
    ) -> Reply:
        """Listen, search, force a door, or test a skill or an ability

        Args:
            what: listen, open doors, secret doors, a thief's skill, DEX, loyalty, 2-in-6 or 35%
            who: A name or a group. By default, your own character
            bonus: Added to the chance, so above 0 always helps
        """
        try:
            return await call.play(Check(what, who, bonus))
        except NoFight:
            sheets, rules = await call.sheets("character"), await call.rules()
            return reply_to(lone_check(what, who, bonus, sheets, rules, call.services.dice))
