"""The one write path: lock the channel, authorize, run the engine, commit, and only then reply."""

from typing import NamedTuple

from bot.engine import events
from bot.engine.options import Option
from bot.engine.step import execute, restore
from bot.errors import AgainstTheRules, AlreadyDone, NotAllowed, Refusal, StorageFault
from bot.notation.dice import Dice
from bot.rules import rules_for
from bot.service.access import Access, Expired, NoFight, Stamp, access_to
from bot.service.caller import Caller
from bot.service.requests.encounter import Start
from bot.service.requests.request import Request
from bot.service.write.channels import Channel, Channels
from bot.service.write.report import Report, label_of, report_of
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


class Undo(NamedTuple):
    expected: tuple[int, int] | None = None  # The fight and change that a confirmation named.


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
                async with self._channels.hold(caller.channel_id) as channel:
                    if isinstance(request, Start):
                        return await self._start(channel, caller, request)
                    if isinstance(request, Undo):
                        return await self._undo(channel, caller, request)
                    return await self._change(channel, caller, request, at)
            except Conflict:
                # Either this very interaction is stored, or another process wrote first.
                if await self._channels.history.has_acted(caller.interaction_id):
                    raise AlreadyDone from None
        raise StorageFault(
            "Another copy of the bot is running this channel. Tell whoever hosts it."
        )

    async def last_change(self, caller: Caller, at: Stamp) -> Change:
        """What an undo would take back."""
        channel = await self._channels.peek(caller.channel_id)
        access_to(channel.head, channel.options, caller, at)
        return _undoable(channel, caller)

    async def set_option(self, caller: Caller, option: Option, value: str) -> None:
        async with self._channels.hold(caller.channel_id) as channel:
            head = channel.head
            if head and head.fight.gm != caller.user_id and not caller.manages_channel:
                raise NotAllowed(
                    "Rules here are set by the GM of the latest fight, or by someone with "
                    "Manage Channels. Ask them, or play in a thread."
                )
            options = await self._channels.options(channel, caller)
            await self._channels.set_options(channel, caller, options.with_value(option, value))

    async def _change(
        self, channel: Channel, caller: Caller, request: Request, at: Stamp | None
    ) -> Report:
        head, access = channel.head, access_to(channel.head, channel.options, caller, at)
        assert head
        command, remarks, also = request.resolve(access)
        fight, happened = execute(access.fight, command, access.rules, self._dice)
        report = report_of(Access(caller, fight, access.rules), head.number, command, happened)
        report.remarks = remarks
        version, label = head.version + 1, label_of(head.fight, command, report)
        change = Change(head.number, version, caller.at, label, version, head.basis, fight)
        await self._channels.append(channel, caller, change, happened, also)
        return report

    async def _start(self, channel: Channel, caller: Caller, request: Start) -> Report:
        if channel.running:
            raise FightRunning(channel.running.gm)
        rules = rules_for(await self._channels.options(channel, caller), request.system)
        last = await self._channels.history.last_party(caller.family_id, caller.user_id)
        command = request.command(caller, rules, last)
        fight, happened = execute(None, command, rules, self._dice)
        number = channel.head.number + 1 if channel.head else 1
        first = Change(number, 1, caller.at, "Encounter", 1, None, fight)
        await self._channels.append(channel, caller, first, happened)
        return report_of(Access(caller, fight, rules), number, command, happened)

    async def _undo(self, channel: Channel, caller: Caller, request: Undo) -> Report:
        head = _undoable(channel, caller)
        if request.expected not in (None, (head.number, head.basis)):
            raise Expired
        assert head.previous and channel.options
        earlier = await self._channels.history.version(
            caller.channel_id, head.number, head.previous
        )
        assert earlier
        fight = restore(earlier.fight, head.fight)
        change = earlier._replace(version=head.version + 1, at=caller.at, fight=fight)
        undone = events.Undone(head.label, head.basis, round=fight.round)
        await self._channels.append(channel, caller, change, [undone])
        return Report("Undo", [undone], rules_for(channel.options, fight.system), fight=head.number)


def _undoable(channel: Channel, caller: Caller) -> Change:
    if channel.head is None:
        raise NoFight
    if channel.head.fight.gm != caller.user_id:
        raise NotAllowed("Only the GM can undo. Ask them.")
    if channel.head.previous is None:
        raise AgainstTheRules("There is nothing left to undo. /encounter end closes the fight.")
    return channel.head
