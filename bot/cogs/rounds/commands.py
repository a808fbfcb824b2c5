"""/init, /next, /cancel and /morale."""

from discord import app_commands
from discord.ext.commands import Cog

from bot.cogs.options import OwnInSight
from bot.delivery.call import Call
from bot.delivery.dispatcher import answered
from bot.delivery.messages import Reply
from bot.service.requests import rounds


class RoundCommands(Cog):
    @app_commands.command()
    @answered
    async def init(self, call: Call) -> Reply:
        """Start the fight by rolling initiative; later, see the order"""
        return await call.play(rounds.Initiative())

    @app_commands.command()
    @answered
    async def next(self, call: Call) -> Reply:
        """GM: close this step. Those still engaged fight"""
        return await call.play(rounds.Next())

    @app_commands.command()
    @app_commands.describe(who="Your character by default")
    @answered
    async def cancel(self, call: Call, who: OwnInSight | None = None) -> Reply:
        """Withdraw a held order or a declared spell"""
        return await call.play(rounds.Cancel(who))

    @app_commands.command()
    @answered
    async def morale(self, call: Call, who: OwnInSight | None = None, modifier: int = 0) -> Reply:
        """GM: check morale now

        Args:
            who: A name or a group. All the party's foes by default
            modifier: Added to their morale
        """
        return await call.play(rounds.CheckMorale(who, modifier))
