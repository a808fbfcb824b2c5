"""Reading a channel's present state, without its lock."""

from contextlib import suppress

from bot.engine.ruleset import RuleSet
from bot.errors import Refusal
from bot.rules import Options, rules_for
from bot.service.access import Access, Stamp
from bot.service.caller import Caller
from bot.service.library import library_owners
from bot.service.requests.request import Scope
from bot.service.scene import Scene, scenes_of
from bot.service.views.encounter import FightView, is_all_seated, view_of
from bot.service.views.secrets import Audience
from bot.service.write.channels import Channels
from bot.service.write.undo import Undo, last_changes


class Lookup:
    def __init__(self, channels: Channels) -> None:
        self._channels = channels

    async def scenes(self, caller: Caller, scope: Scope, at: Stamp | None = None) -> list[Scene]:
        channel = await self._channels.peek(caller.channel_id)
        return await scenes_of(self._channels, channel, caller, scope, at)

    async def scene(self, caller: Caller, scope: Scope, at: Stamp | None = None) -> Scene:
        return (await self.scenes(caller, scope, at))[0]

    async def party_of(self, caller: Caller, who: str | None, at: Stamp | None) -> Scene:
        """Returns the first party in which the user runs someone called `who`, or the likeliest."""
        scenes = await self.scenes(caller, Scope.PARTY, at)
        for scene in scenes if who else ():
            with suppress(Refusal):
                scene.access(Scope.PARTY).own(who or "")
                return scene
        return scenes[0]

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
        """Returns the channel's latest fight as a user may see it, or else as everyone may."""
        channels, family_id = self._channels, family_id or channel_id
        if not (head := (await channels.peek(channel_id)).head):
            return None
        fight = await channels.parties.up_to_date(family_id, head.fight)
        options = await channels.options_of_fight(family_id, channel_id, fight)
        rules, audience = rules_for(options, fight.system), Audience.of(fight, options, user_id)
        view = view_of(head.number, fight, rules, audience, with_stats)
        if not view.begun and (party := await channels.parties.head(family_id, fight.party)):
            view.is_all_seated = is_all_seated(party.fight, fight)
        return view

    async def last_change(self, caller: Caller) -> tuple[str, Undo]:
        """Returns the label of what an undo would take back, and the request for just that."""
        channel = await self._channels.peek(caller.channel_id)
        head = (await last_changes(self._channels, channel, caller))[0]
        return head.label, Undo.of(head)

    async def library_owners(self, caller: Caller) -> tuple[int, ...]:
        """Returns those whose monsters and rooms the user could bring into the fight here.

        With none running, those are the owners for any party that the user could open one for.
        """
        channel, user = await self._channels.peek(caller.channel_id), caller.user_id
        parties = await self._channels.run_by(channel, caller)
        if channel.running:
            parties = [each for each in parties if each.number == channel.running.party]
        owners = (owner for party in parties for owner in library_owners(party.fight, user))
        return tuple(dict.fromkeys((user, *owners)))

    async def options(self, caller: Caller) -> Options:
        return await self._channels.options(await self._channels.peek(caller.channel_id), caller)

    async def rules(self, caller: Caller) -> RuleSet:
        """Returns the rules of the running fight, or else of the table's next one."""
        running = (await self._channels.peek(caller.channel_id)).running
        return rules_for(await self.options(caller), running.system if running else None)
