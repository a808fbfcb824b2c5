"""The one write path: lock the channel, authorize, run the engine, commit, and only then reply."""

from collections.abc import Callable
from contextlib import nullcontext

from msgspec.structs import replace

from bot.engine import commands, events
from bot.engine.options import Option, hyphenated
from bot.engine.party import lending, petitions
from bot.engine.party.admission import has_played, keep_the_door
from bot.engine.state import Cause
from bot.engine.step import step
from bot.errors import AlreadyDone, Refusal, StorageFault
from bot.notation.dice import Dice
from bot.rules import rules_for
from bot.service.access import Access, Stamp
from bot.service.caller import Caller
from bot.service.requests.ambush import marked_refusals
from bot.service.requests.encounter import Start
from bot.service.requests.party import not_resting
from bot.service.requests.request import Request, Scope
from bot.service.requests.roles import Appoint, HandOver
from bot.service.requests.trust import Offer
from bot.service.rooms import opening
from bot.service.scene import FightScene, Scene, scenes_of
from bot.service.stock import Stock
from bot.service.table_options import as_stored, options_of, with_secrets_closed
from bot.service.write.channels import Channel, Channels
from bot.service.write.commit import camp_after, commit_camp, commit_fight, other_fights
from bot.service.write.plan import Plan, chosen_party, party_to_open, planned
from bot.service.write.report import Report, report_of
from bot.service.write.table_rules import OptionSet, set_option
from bot.service.write.undo import Undo as Undo
from bot.service.write.undo import undo
from bot.service.write.waits import Due, note_wait, ping_due_at, start_afresh
from bot.storage.database import Conflict
from bot.storage.history import Revision

_TRIES = 3


class FightRunning(Refusal):
    def __init__(self, gm: int | None) -> None:
        super().__init__(
            "A fight is already running here. Start yours in a thread, where your party comes too. "
            "Or its GM, or anyone with Manage Channels, can close this one with /encounter end."
        )
        self.gm = gm


class Combat:
    def __init__(self, channels: Channels, stock: Stock, dice: Dice) -> None:
        self._channels = channels
        self._stock = stock
        self._dice = dice
        # After each command, this is told when the channel's GM is due a ping.
        self.watch: Callable[[Due, int], None] | None = None

    async def play(
        self, caller: Caller, request: Request | Undo, at: Stamp | None = None
    ) -> Report:
        """Carries out a request or an undo, commits it, and returns its report.

        `at` is given by a control, which is good only for its own step.
        """
        for _ in range(_TRIES):
            try:
                async with self._channels.hold_with_party(caller) as channel:
                    if isinstance(request, Start):
                        report = await self._start(channel, caller, request, at)
                    elif isinstance(request, Undo):
                        report = await undo(self._channels, channel, caller, request)
                    else:
                        report = await self._change(channel, caller, request, at)
                    if self.watch and channel.latest:
                        due_at = ping_due_at(channel.latest)
                        self.watch(Due(caller.channel_id, caller.family_id, due_at), caller.at)
                    self._review_waits(caller, report.other_fights)
                    return report
            except Conflict:
                # Either this very interaction is stored, or another process wrote first.
                if await self._channels.history.has_acted(caller.interaction_id):
                    raise AlreadyDone from None
        raise StorageFault(
            "Another copy of the bot is running this channel. Tell whoever hosts it."
        )

    async def open_party(self, caller: Caller) -> int:
        """Returns the number of the caller's party here, which is founded if there is none."""
        channels = self._channels
        async with channels.hold_with_party(caller) as channel:
            own = await channels.run_by(channel, caller)
            own.sort(key=lambda head: not head.fight.belongs_to(caller.user_id))
            head = own[0] if own else await channels.founded(channel, caller)
            if not head.version or head.fight.is_unopened:
                opened = head.aside(replace(head.fight, is_unopened=False), caller.at)
                await commit_camp(channels, Scene(caller, head, head.fight), opened, [])
            return head.number

    async def set_option(
        self, caller: Caller, option: Option, value: str, at: Stamp | None = None
    ) -> OptionSet:
        async with self._channels.hold_with_party(caller) as channel:
            result = await set_option(self._channels, channel, caller, option, value, at)
            self._review_waits(caller, result.fights)
            return result

    def _review_waits(self, caller: Caller, channel_ids: list[int]) -> None:
        """Has the waits looked at of fights that a command has changed from outside."""
        if self.watch:
            for channel_id in channel_ids:
                self.watch(Due(channel_id, caller.family_id, caller.at, caller.user_id), caller.at)

    async def _change(
        self, channel: Channel, caller: Caller, request: Request, at: Stamp | None
    ) -> Report:
        scenes = await scenes_of(self._channels, channel, caller, request.scope, at)
        supplied = {each.party.number: await self._stock.supplied(request, each) for each in scenes}
        scene = chosen_party(scenes, request, supplied, channel)
        request = supplied[scene.party.number]
        if isinstance(request, HandOver | Appoint) and await self._must_accept(scene, request):
            request = Offer(request, scene.fight_number)
        plan = planned(scene, request, self._dice, self._channels.database)
        if isinstance(plan.command, commands.HandOver):
            plan.remarks += _rules_handed_over(scene)
            scene.camp = petitions.without_offers(with_secrets_closed(scene.camp))
        if isinstance(scene, FightScene):
            return await self._in_fight(channel, scene, plan)
        is_one_of_several = len(scenes) > 1 or bool(at and at.is_chosen)
        if request.scope == Scope.JOINING and not is_one_of_several:
            parties = self._channels.parties
            is_one_of_several = await parties.has_another(caller.family_id, scene.party.number)
        report = await self._between_fights(scene, plan)
        if is_one_of_several:
            report.which_party = scene.party_name
        return report

    async def _must_accept(self, scene: Scene, request: HandOver | Appoint) -> bool:
        """Must the receiver be asked before they become a GM of the party?

        It would come before any that they have here. And a co-GM who had never sat in it might
        open a game of their own there, whose secrets its GM would see.
        """
        caller, receiver, parties = scene.caller, request.user_id, self._channels.parties
        if receiver == caller.user_id:
            return False
        if isinstance(request, Appoint) and not has_played(scene.camp, receiver):
            return True
        return await parties.is_in_another(receiver, caller.family_id, scene.party.number)

    async def _between_fights(self, scene: Scene, plan: Plan) -> Report:
        caller = scene.caller
        camp, happened = step(scene.camp, plan.command, plan.access.rules, self._dice)
        camp = lending.end_party_command(camp)
        keep_the_door(scene.camp, camp, plan.command, has_initiative=False)
        report = plan.report(scene, camp, happened)
        change = plan.change(scene.party, camp, report.label, is_idle=camp == scene.camp)
        camp.cause = Cause(report.label, caller.channel_id)
        await commit_camp(self._channels, scene, change, happened, plan.also)
        report.asked_of = camp.gms() if report.asks_the_gm else []
        report.camp_version, report.is_exploring = change.version, bool(camp.expedition)
        report.other_fights = other_fights(scene, camp)
        return report

    async def _in_fight(self, channel: Channel, scene: FightScene, plan: Plan) -> Report:
        """Runs a command during a fight, and commits the fight and its party together.

        A command for the party is kept with the fight too, and so is undone in its turn.
        """
        caller, subject = scene.caller, plan.access.fight
        with marked_refusals(subject, plan.command):
            result, happened = step(subject, plan.command, plan.access.rules, self._dice)
        if subject is scene.camp:
            fight = lending.sync_members(scene.fight, lending.end_party_command(result))
            camp = lending.with_seats(result, fight, caller.channel_id)
            happened = [replace(each, round=fight.round) for each in happened]
        else:
            fight = result
            camp, news = lending.give_back(scene.fight, fight, scene.camp, caller.channel_id)
            if happened and isinstance(ending := happened[-1], events.Ended):
                camp, later = lending.after_the_fight(camp, fight, plan.access.rules, self._dice)
                news += later
                happened[-1] = lending.with_ended_conditions(ending, fight, camp)
            # The event that ends a fight stays the last.
            place = len(happened) - 1 if fight.ended else len(happened)
            happened = [*plan.arrivals, *happened[:place], *news, *happened[place:]]
        keep_the_door(scene.camp, camp, plan.command, has_initiative=bool(fight.step))
        report = plan.report(scene, result, happened)
        report.version = scene.head.version + 1
        if happened and isinstance(ending := happened[-1], events.Ended):
            camp = lending.with_spoils(camp, fight, ending.xp, scene.party.version + 1)
            report.spoils = camp.spoils[-1] if camp.spoils != scene.camp.spoils else None
        is_idle = not plan.arrivals and (fight, camp) == (scene.fight, scene.camp)
        change = plan.change(scene.head, fight, report.label, is_idle)
        cause = Cause(report.label, caller.channel_id, change.number)
        after = camp_after(scene, change, camp, cause)
        rules = plan.access.rules if subject is scene.fight else scene.access(Scope.FIGHT).rules
        if isinstance(plan.command, commands.HandOver):
            start_afresh(fight)
        note_wait(fight, rules, caller.at, plan.access.is_gm, report.asks_the_gm)
        report.changes_mentions = fight.mentions_gm != scene.fight.mentions_gm
        report.pings_the_gm = report.changes_mentions and fight.mentions_gm
        await commit_fight(self._channels, channel, scene, change, after, happened, plan.also)
        report.other_fights = other_fights(scene, camp)
        return report

    async def _start(
        self, channel: Channel, caller: Caller, request: Start, at: Stamp | None
    ) -> Report:
        if channel.running:
            raise FightRunning(channel.running.gm)
        own = await self._channels.run_by(channel, caller)
        head = party_to_open(own, request, channel, caller, at)
        head = head or await self._channels.founded(channel, caller)
        scene = Scene(caller, head, replace(head.fight, is_unopened=False))
        request, room = await self._stock.opening(request, scene.camp, caller.user_id)
        if room and not room.monsters:
            return _notes_of(request, scene)
        with opening(room) if room else nullcontext():
            return await self._open(channel, scene, request)

    async def _open(self, channel: Channel, scene: Scene, request: Start) -> Report:
        caller, rules = scene.caller, rules_for(scene.options, request.system)
        camp = replace(scene.camp, system=rules.name, usual_system=scene.options.system)
        remarks: tuple[str, ...] = ()
        if request.party == "rested":
            remarks += not_resting(camp)
            if camp.expedition and camp.expedition.light:
                remarks += ("The rest has put the light out.",)
            camp, _ = step(camp, commands.Rest(full=True), rules, self._dice)
        access = Access(caller, camp, rules)
        command, notes, *_ = request.resolve(access)
        fight, happened = step(None, command, rules, self._dice)
        fight.party, fight.co_gms = scene.party.number, camp.co_gms
        note_wait(fight, rules, caller.at, is_by_the_gm=True)
        camp, _ = lending.give_back(None, fight, camp, caller.channel_id)
        first = Revision(channel.next_number, 1, caller.at, "Encounter", 1, None, fight)
        cause = Cause("The opening of a fight", caller.channel_id, first.number, is_opening=True)
        after = camp_after(scene, first, camp, cause)
        await commit_fight(self._channels, channel, scene, first, after, happened)
        report = report_of(request, command, access, fight, happened, first.number)
        report.remarks = remarks if report.room_notes else (*notes, *remarks)
        if access.is_co_gm:  # They may have meant to open a game of their own.
            report.which_party = scene.party_name
        return report


def _notes_of(request: Start, scene: Scene) -> Report:
    """Returns the GM's report of a room with no monsters. Opening one changes nothing."""
    rules = rules_for(scene.options)
    report = Report("Room", [], rules, discreet=True, room_notes=request.room_notes)
    if scene.camp.combatants:  # An empty party may have been founded just now, and is not stored.
        report.party, report.is_exploring = scene.party.number, bool(scene.camp.expedition)
    return report


def _rules_handed_over(scene: Scene) -> tuple[str, ...]:
    """Returns remarks on the options that a new GM takes over, and on what they do not."""
    options = options_of(with_secrets_closed(scene.camp), scene.caller.channel_id)
    changed = [f"{hyphenated(name)} {value}" for name, value in as_stored(options).items()]
    remarks = [f"The party plays by its own rules: {', '.join(changed)}."] if changed else []
    if scene.options.secrets == "open":
        remarks.append("Secrets are hidden again, until the new GM opens them.")
    if scene.camp.co_gms:
        remarks.append("The party has no co-GMs now, until the new GM appoints their own.")
    return tuple(remarks)
