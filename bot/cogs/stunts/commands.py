"""/try."""

from discord import app_commands
from discord.ext.commands import Cog

from bot.cogs.options import Anyone, Own
from bot.cogs.replies import reply_to
from bot.delivery.call import Call
from bot.delivery.dispatcher import answered
from bot.delivery.messages import Reply
from bot.service.access import NoFight
from bot.service.requests.stunts import Try
from bot.service.write.report import Report


class StuntCommands(Cog):
    @app_commands.command(name="try")
    @answered
    async def try_(
        self, call: Call, what: str, target: Anyone | None = None, who: Own | None = None
    ) -> Reply:
        """Try anything, such as a grapple, a shove or a trick, for the GM to rule on

        Args:
            what: In your own words: kick the brazier at the orcs
            target: A name or a group, if it is aimed at anyone
            who: Your character by default
        """
        request = Try(what, target, who)
        try:
            return await call.play(request)
        except NoFight:
            return reply_to(Report(request.action, [request.alone()], await call.rules()))
