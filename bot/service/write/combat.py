"""The one write path: lock the channel, authorize, run the engine, commit, and only then reply."""

from msgspec.structs import replace

from bot.engine import commands, events, party
from bot.engine.events import AnyEvent
from bot.engine.state import Fight
from bot.engine.step import execute
from bot.engine.table_options import Option
from bot.errors import AlreadyDone, NotAllowed, Refusal, StorageFault
from bot.notation.dice import Dice
from bot.rules import rules_for
from bot.service.access import Access, Stamp
from bot.service.caller import Caller
from bot.service.requests import ambush
from bot.service.requests.encounter import Start
from bot.service.requests.party import not_resting
from bot.service.requests.request import Request, scope_of
from bot.service.requests.trust import resolved
from bot.service.scene import Scene, scene_of
from bot.service.write.channels import Channel, Channels
from bot.service.write.commit import commit_camp, commit_fight
from bot.service.write.display_names import noting_display_name
from bot.service.write.parties import number_of
from bot.service.write.report import Report, label_of, report_of
from bot.service.write.undo import Undo as Undo
from bot.service.write.undo import undo
from bot.storage.database import Conflict
from bot.storage.history import Change

_TRIES = 3


class FightRunning(Refusal):
    def __init__(self, gm: int | None) -> None:
        super().__init__(
            "A fight is already running here. Start yours in a thread, or have this one "
            "closed with /encounter end."
        )
        self.gm = gm


class Combat:
    def __init__(self, channels: Channels, dice: Dice) -> None:
        self._channels = channels
        self._dice = dice

    async def play(
        self, caller: Caller, request: Request | Start | Undo, at: Stamp | None = None
    ) -> Report:
        """`at` is given by a control, which is good only for its own step."""
        for _ in range(_TRIES):
            try:
                async with self._channels.hold_with_party(caller) as channel:
                    if isinstance(request, Start):
                        return await self._start(channel, caller, request)
                    if isinstance(request, Undo):
                        return await undo(self._channels, channel, caller, request)
                    return await self._change(channel, caller, request, at)
            except Conflict:
                # Either this very interaction is stored, or another process wrote first.
                if await self._channels.history.has_acted(caller.interaction_id):
                    raise AlreadyDone from None
        raise StorageFault(
            "Another copy of the bot is running this channel. Tell whoever hosts it."
        )

    async def open_party(self, caller: Caller) -> int:
        """The number of the caller's party here, which is founded if there is none."""
        async with self._channels.hold_with_party(caller) as channel:
            scene = await self._own_party(channel, caller)
            if not scene.party.version:
                await commit_camp(self._channels, scene, scene.camp, [], scene.party)
            return number_of(scene.party)

    async def set_option(self, caller: Caller, option: Option, value: str) -> None:
        async with self._channels.hold_with_party(caller) as channel:
            table = await self._ruling(channel, caller)
            if table and table.gm != caller.user_id and not caller.manages_channel:
                raise NotAllowed(
                    "Rules here are set by the GM of the latest fight or the party, or by someone "
                    "with Manage Channels. Ask them, or start a fight of your own in a thread."
                )
            options = await self._channels.options(channel, caller)
            await self._channels.set_options(channel, caller, options.with_value(option, value))

    async def _ruling(self, channel: Channel, caller: Caller) -> Fight | None:
        """The fight or party whose GM sets the rules. A party can change hands between fights."""
        parties, head = self._channels.parties, channel.head
        if not head:
            head = await parties.meant_by(caller, None)
        elif not channel.running:
            head = await parties.of_fight(caller, head.fight) or head
        return head.fight if head else None

    async def _change(
        self, channel: Channel, caller: Caller, request: Request, at: Stamp | None
    ) -> Report:
        scene = await scene_of(self._channels, channel, caller, scope_of(request), at)
        head, fight = scene.head, scene.fight
        request, arrivals = self._spring(scene, request)
        access, (command, remarks, also) = resolved(scene, request)
        also = (*also, *noting_display_name(self._channels.database, caller, request, command))
        after, happened = execute(access.fight, command, access.rules, self._dice)
        happened = arrivals + happened
        if fight and not after.is_camp:
            # End must stay the last event.
            place = len(happened) - after.ended
            happened[place:place] = party.rename_namesakes(fight, after, scene.camp)
        if isinstance(command, commands.HandOver):
            remarks += await self._other_party(scene, command.gm)
        report = report_of(
            Access(caller, after, access.rules), head.number if head else 0, command, happened
        )
        report.remarks, report.party = remarks, number_of(scene.party)
        report.has_legend, report.version = (
            not access.fight.has_blows,
            head.version + 1 if head else 0,
        )
        label = label_of(access.fight, command, report)
        if not (head and fight):
            last = scene.party
            like = last._replace(label=label, basis=last.version + 1, previous=last.basis)
            await commit_camp(self._channels, scene, party.tidied(after), happened, like, also)
            return report
        if after.is_camp:
            camp = party.tidied(after)
            after = party.refreshed(fight, camp)
            for event in happened:
                event.round = fight.round
        else:
            camp = party.give_back(fight, after, scene.camp)
        if isinstance(ending := happened[-1] if happened else None, events.Ended):
            spoiled = party.with_spoils(camp, after, ending.xp, scene.party.version + 1)
            camp, report.spoils = spoiled, spoiled.spoils[-1].id if spoiled is not camp else 0
        version = head.version + 1
        change = Change(head.number, version, caller.at, label, version, head.basis, after)
        await commit_fight(self._channels, channel, scene, change, camp, happened, also)
        return report

    def _spring(self, scene: Scene, request: Request) -> tuple[Request, list[AnyEvent]]:
        """The hidden who are told to act come into the scene first."""
        if not (scene.fight and scene.fight.ambush):
            return request, []
        access = scene.access(scope_of(request))
        if not (reveal := ambush.revealed_by(access, request)):
            return request, []
        scene.fight, arrivals = execute(access.fight, reveal, access.rules, self._dice)
        actors = [
            each for key, each in scene.fight.combatants.items() if key > access.fight.last_id
        ]
        return ambush.for_the_revealed(request, actors, scene.fight.acting), arrivals

    async def _start(self, channel: Channel, caller: Caller, request: Start) -> Report:
        if channel.running:
            raise FightRunning(channel.running.gm)
        scene = await self._own_party(channel, caller)
        rules = rules_for(scene.options, request.system)
        camp = replace(scene.camp, system=rules.name, usual_system=scene.options.system)
        remarks = await self._other_party(scene, caller.user_id)
        if request.party == "rested":
            remarks += not_resting(camp)
            camp, _ = execute(camp, commands.Rest(full=True), rules, self._dice)
        command = request.command(caller, rules, camp)
        fight, happened = execute(None, command, rules, self._dice)
        fight.party, camp = number_of(scene.party), party.give_back(None, fight, camp)
        number = channel.next_number
        first = Change(number, 1, caller.at, "Encounter", 1, None, fight)
        await commit_fight(self._channels, channel, scene, first, camp, happened)
        report = report_of(Access(caller, fight, rules), number, command, happened)
        report.remarks = (*command.notes, *remarks)
        return report

    async def _other_party(self, scene: Scene, gm: int) -> tuple[str, ...]:
        """A warning for a GM with two parties here, since commands reach only one."""
        caller = scene.caller
        for _, head in await self._channels.parties.with_user(gm, caller.family_id):
            camp = head.fight
            if camp.gm == gm and camp.combatants and head.number != scene.party.number:
                who = "You also run" if gm == caller.user_id else "The new GM also runs"
                return (
                    f"{who} the party of {next(iter(camp.combatants.values())).name} here. "
                    "Commands reach only one of the two, and nothing is lost: handing that one "
                    "on with /encounter gm brings the other back.",
                )
        return ()

    async def _own_party(self, channel: Channel, caller: Caller) -> Scene:
        parties, options = self._channels.parties, await self._channels.options(channel, caller)
        latest = channel.head.fight if channel.head else None
        head = await parties.run_by(caller, caller.user_id, latest)
        head = head or await parties.founded(caller, caller.user_id, options.system)
        return Scene(caller, options, head, head.fight)
