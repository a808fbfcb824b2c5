"""Reading a channel's present state, without its lock."""

from bot.engine.ruleset import RuleSet
from bot.rules import Options, rules_for
from bot.service.access import Access, Stamp, access_to
from bot.service.caller import Caller
from bot.service.views.fight import FightView, view_of
from bot.service.views.secrets import Reader
from bot.service.write.channels import Channels


class Lookup:
    def __init__(self, channels: Channels) -> None:
        self._channels = channels

    async def access(self, caller: Caller, at: Stamp | None = None) -> Access:
        channel = await self._channels.peek(caller.channel_id)
        return access_to(channel.head, channel.options, caller, at)

    async def view(
        self, channel_id: int, user_id: int | None = None, with_stats: bool = False
    ) -> FightView | None:
        """The channel's latest fight as a user may see it; with no user, as everyone may."""
        channel = await self._channels.peek(channel_id)
        if channel.head is None or channel.options is None:
            return None
        fight = channel.head.fight
        rules = rules_for(channel.options, fight.system)
        reader = Reader.of(fight, channel.options, user_id)
        return view_of(channel.head.number, fight, rules, reader, with_stats)

    async def options(self, caller: Caller) -> Options:
        return await self._channels.options(await self._channels.peek(caller.channel_id), caller)

    async def rules(self, caller: Caller) -> RuleSet:
        """Those of the running fight, or else of the table's next."""
        running = (await self._channels.peek(caller.channel_id)).running
        return rules_for(await self.options(caller), running.system if running else None)
