"""The one write path: lock the channel, authorize, step the engine, commit, and only then reply."""

from collections.abc import Awaitable, Callable

from bot.engine import commands, events
from bot.engine.options import Option, Options
from bot.engine.step import restore, step
from bot.errors import AgainstTheRules, AlreadyDone, NotAllowed, Refusal, StorageFault
from bot.notation.dice import Dice
from bot.rules import rules_for
from bot.service.caller import Caller
from bot.service.outcome import Outcome, label_of, outcome_of
from bot.service.requests import Request
from bot.service.seat import Seat
from bot.service.secrets import Reader
from bot.service.tables import Table, Tables
from bot.service.views import FightView, Step, view_of
from bot.storage.database import Conflict
from bot.storage.journal import Change


class NoFight(Refusal):
    def __init__(self) -> None:
        super().__init__("No fight is running here. Open one with /encounter start.")


class Expired(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "That control has expired: the fight has moved on. Use the latest tracker; "
            "/encounter status reposts it."
        )


class FightRunning(Refusal):
    def __init__(self, gm: int | None) -> None:
        super().__init__(
            "A fight is already running here. Start yours in a thread, or have this one "
            "closed with /encounter end."
        )
        self.gm = gm


class Combat:
    def __init__(self, tables: Tables, dice: Dice) -> None:
        self._tables = tables
        self._dice = dice

    async def start(self, caller: Caller, ask: Callable[[Options], Awaitable[Request]]) -> Outcome:
        async def attempt(table: Table) -> Outcome:
            if table.running:
                raise FightRunning(table.running.gm)
            options = await self._tables.options(table, caller)
            command, remarks, _ = await ask(options)
            assert isinstance(command, commands.Start)
            rules = rules_for(options, command.system)
            fight, happened = step(None, command, rules, self._dice)
            number = table.head.number + 1 if table.head else 1
            first = Change(number, 1, caller.at, "Encounter", 1, None, fight)
            await self._tables.append(table, caller, first, happened)
            outcome = outcome_of(Seat(caller, fight, rules), number, command, happened)
            outcome.remarks = remarks
            return outcome

        return await self._write(caller, attempt)

    async def play(
        self, caller: Caller, ask: Callable[[Seat], Request], at: Step | None = None
    ) -> Outcome:
        """`at` is given by a control, which is good only for its own step."""

        async def attempt(table: Table) -> Outcome:
            head, seat = _seated(table, caller, at)
            command, remarks, also = ask(seat)
            fight, happened = step(head.fight, command, seat.rules, self._dice)
            outcome = outcome_of(Seat(caller, fight, seat.rules), head.number, command, happened)
            outcome.remarks = remarks
            version, label = head.version + 1, label_of(head.fight, command, outcome)
            change = Change(head.number, version, caller.at, label, version, head.basis, fight)
            await self._tables.append(table, caller, change, happened, also)
            return outcome

        return await self._write(caller, attempt)

    async def undo(self, caller: Caller, expected: tuple[int, int] | None = None) -> Outcome:
        """`expected` is the fight and change that a confirmation named."""

        async def attempt(table: Table) -> Outcome:
            head = _undoable(table, caller)
            if expected not in (None, (head.number, head.basis)):
                raise Expired
            assert head.previous
            earlier = await self._tables.journal.version(
                caller.channel_id, head.number, head.previous
            )
            assert earlier
            fight = restore(earlier.fight, head.fight)
            change = earlier._replace(version=head.version + 1, at=caller.at, fight=fight)
            undone = events.Undone(head.label, head.basis, round=fight.round)
            await self._tables.append(table, caller, change, [undone])
            return Outcome("Undo", [undone], legend="", fight=head.number)

        return await self._write(caller, attempt)

    async def last_change(self, caller: Caller, at: Step) -> Change:
        """What an undo would take back."""
        table = await self._tables.peek(caller.channel_id)
        _seated(table, caller, at)
        return _undoable(table, caller)

    async def seat(self, caller: Caller, at: Step | None = None) -> Seat:
        """For reading only."""
        return _seated(await self._tables.peek(caller.channel_id), caller, at)[1]

    async def view(
        self, channel_id: int, user_id: int | None = None, with_stats: bool = False
    ) -> FightView | None:
        """The channel's latest fight as a user may see it; with no user, as everyone may."""
        table = await self._tables.peek(channel_id)
        if table.head is None or table.options is None:
            return None
        fight = table.head.fight
        rules = rules_for(table.options, fight.system)
        reader = Reader.of(fight, table.options, user_id)
        return view_of(table.head.number, fight, rules, reader, with_stats)

    async def options(self, caller: Caller) -> tuple[Options, str]:
        """The table's options, and the system in play."""
        table = await self._tables.peek(caller.channel_id)
        options = await self._tables.options(table, caller)
        return options, table.running.system if table.running else options.system

    async def set_option(self, caller: Caller, option: Option, value: str) -> None:
        async with self._tables.hold(caller.channel_id) as table:
            if table.head and table.head.fight.gm != caller.user_id and not caller.manages_channel:
                raise NotAllowed(
                    "Rules here are set by the GM of the latest fight, or by someone with "
                    "Manage Channels. Ask them, or play in a thread."
                )
            options = await self._tables.options(table, caller)
            await self._tables.set_options(table, caller, options.with_value(option, value))

    async def _write(
        self, caller: Caller, attempt: Callable[[Table], Awaitable[Outcome]]
    ) -> Outcome:
        """A conflict is either this very interaction, or another writer whose work we reload."""
        for _ in range(3):
            try:
                async with self._tables.hold(caller.channel_id) as table:
                    return await attempt(table)
            except Conflict:
                if await self._tables.journal.has_acted(caller.interaction_id):
                    raise AlreadyDone from None
        raise StorageFault(
            "Another copy of the bot is running this channel. Tell whoever hosts it."
        )


def _seated(table: Table, caller: Caller, at: Step | None) -> tuple[Change, Seat]:
    head = table.head
    if at and not (
        head and table.running and at in ((head.number, head.fight.step), (head.number, None))
    ):
        raise Expired
    if not (head and table.running and table.options):
        raise NoFight
    return head, Seat(caller, head.fight, rules_for(table.options, head.fight.system), head.at)


def _undoable(table: Table, caller: Caller) -> Change:
    if table.head is None:
        raise NoFight
    if table.head.fight.gm != caller.user_id:
        raise NotAllowed("Only the GM can undo. Ask them.")
    if table.head.previous is None:
        raise AgainstTheRules("There is nothing left to undo. /encounter end closes the fight.")
    return table.head
