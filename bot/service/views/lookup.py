"""Reading a channel's present state, without its lock."""

from bot.engine import party
from bot.engine.ruleset import RuleSet
from bot.rules import Options, rules_for
from bot.service.access import Access, Stamp
from bot.service.caller import Caller
from bot.service.requests.request import Scope
from bot.service.scene import Scene, scene_of
from bot.service.views.fight import FightView, view_of
from bot.service.views.secrets import Reader
from bot.service.write.channels import Channels
from bot.service.write.undo import last_change
from bot.storage.history import Change


class Lookup:
    def __init__(self, channels: Channels) -> None:
        self._channels = channels

    async def scene(self, caller: Caller, scope: Scope, at: Stamp | None = None) -> Scene:
        channel = await self._channels.peek(caller.channel_id)
        return await scene_of(self._channels, channel, caller, scope, at)

    async def access(
        self, caller: Caller, at: Stamp | None = None, scope: Scope = Scope.FIGHT
    ) -> Access:
        return (await self.scene(caller, scope, at)).access(scope)

    async def view(
        self,
        channel_id: int,
        user_id: int | None = None,
        with_stats: bool = False,
        family_id: int | None = None,
    ) -> FightView | None:
        """The channel's latest fight as a user may see it; with no user, as everyone may."""
        channel = await self._channels.peek(channel_id)
        if channel.head is None or channel.options is None:
            return None
        number, fight = channel.head.number, channel.head.fight
        if fight.party and family_id and not fight.ended:
            camp = await self._channels.parties.head(family_id, fight.party)
            if camp and camp.version != fight.party_version:
                fight = party.refreshed(fight, camp.fight)
        rules = rules_for(channel.options, fight.system)
        reader = Reader.of(fight, channel.options, user_id)
        return view_of(number, fight, rules, reader, with_stats)

    async def last_change(self, caller: Caller) -> Change:
        """What an undo would take back."""
        channel = await self._channels.peek(caller.channel_id)
        return await last_change(self._channels, channel, caller)

    async def options(self, caller: Caller) -> Options:
        return await self._channels.options(await self._channels.peek(caller.channel_id), caller)

    async def rules(self, caller: Caller) -> RuleSet:
        """Those of the running fight, or else of the table's next."""
        running = (await self._channels.peek(caller.channel_id)).running
        return rules_for(await self.options(caller), running.system if running else None)
