"""Every command and click passes through the dispatcher, and so does every error."""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

import discord
from cachetools import TTLCache

from bot.cards.pages import Color
from bot.cards.story import mention
from bot.config import Settings
from bot.delivery.messages import Reply, note, reply_to
from bot.delivery.rate_limit import RateLimit
from bot.delivery.response import Response, caller_of
from bot.delivery.trackers import Trackers
from bot.errors import AlreadyDone, Refusal
from bot.service.access import Stamp
from bot.service.caller import Caller
from bot.service.library import Draft, Sheets, Shelf
from bot.service.requests.encounter import Start
from bot.service.requests.request import Request
from bot.service.services import Services
from bot.service.write.combat import FightRunning, Undo

log = logging.getLogger(__name__)

P = ParamSpec("P")
C = TypeVar("C")
_TRACKER = discord.Color(Color.TRACKER)
_RESTARTING = "The bot is restarting, and nothing was changed. Try again in a moment."
_IDS_KEPT = 5_000
_UNFINISHED_KEPT, _UNFINISHED_SECONDS = 1_000, 3_600


@dataclass(slots=True)
class Call:
    """One interaction, while it is being worked on."""

    interaction: discord.Interaction
    caller: Caller
    services: Services
    response: Response
    at: Stamp | None = None  # The step of the control that was used, if any.

    @property
    def picks(self) -> list[str]:
        """The values that were chosen, if this is the use of a menu."""
        data: Any = self.interaction.data
        return list(data.get("values", ()))

    @property
    def picked(self) -> str:
        """The value that was chosen in a menu that takes one. It is empty for a button."""
        return next(iter(self.picks), "")

    async def play(self, request: Request | Start | Undo) -> Reply:
        return reply_to(await self.services.combat.play(self.caller, request, self.at))

    async def sheets(self, shelf: Shelf) -> Sheets:
        """Those that the user can name: their own, and the built-in monsters."""
        return await self.services.library.readable(self.caller.user_id, shelf)

    async def draft(self, shelf: Shelf, name: str, stats: str) -> Draft:
        rules = await self.services.lookup.rules(self.caller)
        return await self.services.library.draft(self.caller.user_id, shelf, name, stats, rules)


class Dispatcher:
    def __init__(self, services: Services, settings: Settings) -> None:
        self.services = services
        self._defer_after = settings.defer_after
        self._trackers = Trackers(services, settings.tracker_delay)
        self._rate_limit = RateLimit(settings.rate_limit)
        self._seen: OrderedDict[int, None] = OrderedDict()
        # What a user typed, while a question about it is open. It is too long for a control's id.
        self.unfinished: TTLCache[tuple[int, str], Any] = TTLCache(
            _UNFINISHED_KEPT, _UNFINISHED_SECONDS
        )
        self._in_hand: set[asyncio.Task[Any] | None] = set()
        self._long_reads: set[asyncio.Timeout] = set()
        self._closing = False

    async def answer(
        self, interaction: discord.Interaction, name: str, work: Callable[[Call], Awaitable[Reply]]
    ) -> None:
        if not self._is_new(interaction.id):
            return
        task = asyncio.current_task()
        self._in_hand.add(task)
        try:
            response = Response(interaction, self._defer_after)
            reply = await self._work(
                name, work, Call(interaction, caller_of(interaction), self.services, response)
            )
            await response.send(reply)
            # A menu shows its last pick until its message is edited, and cannot send it again.
            if reply.changed or _is_trackers_menu(interaction):
                self._trackers.follow(interaction, reply)
        finally:
            self._in_hand.discard(task)

    @asynccontextmanager
    async def until_closing(self) -> AsyncIterator[None]:
        """For long work that changes nothing. Shutdown refuses it, and does not wait for it."""
        cutoff = asyncio.timeout(0 if self._closing else None)
        try:
            async with cutoff:
                if not self._closing:
                    self._long_reads.add(cutoff)
                try:
                    yield
                finally:
                    self._long_reads.discard(cutoff)
        except TimeoutError:
            if cutoff.expired():
                raise Refusal(_RESTARTING) from None
            raise

    async def finish(self) -> None:
        """Take nothing new, and see what is in hand through."""
        self._closing = True
        while self._long_reads:
            self._long_reads.pop().reschedule(0)
        while in_hand := [task for task in self._in_hand if task]:
            await asyncio.wait(in_hand)
        await self._trackers.finish()

    def _is_new(self, interaction_id: int) -> bool:
        """Discord may deliver twice. The database catches a repeat that outlives this memory."""
        if interaction_id in self._seen:
            return False
        self._seen[interaction_id] = None
        if len(self._seen) > _IDS_KEPT:
            self._seen.popitem(last=False)
        return True

    async def _work(self, name: str, work: Callable[[Call], Awaitable[Reply]], call: Call) -> Reply:
        if self._closing:
            return note(_RESTARTING)
        try:
            self._rate_limit.admit(call.caller.user_id)
            log.info("%s in channel %s", name, call.caller.channel_id)
            await self.services.retention.used(call.caller.guild_id)
            return await work(call)
        except AlreadyDone:
            return Reply()
        except Refusal as refusal:
            reply = note(str(refusal))
            if isinstance(refusal, FightRunning) and refusal.gm:
                reply.private[0].content += f" Its GM is {mention(refusal.gm)}."
            return reply
        except Exception:
            log.exception("%s failed in channel %s", name, call.caller.channel_id)
            return note(
                "Something went wrong inside the bot. /encounter status shows where the fight "
                "stands; please tell whoever hosts the bot."
            )


def _is_trackers_menu(interaction: discord.Interaction) -> bool:
    source, is_menu = interaction.message, "values" in (interaction.data or {})
    return bool(is_menu and source and source.embeds and source.embeds[0].color == _TRACKER)


def dispatcher_of(interaction: discord.Interaction) -> Dispatcher:
    dispatcher: Dispatcher = interaction.client.dispatcher  # type: ignore[attr-defined]
    return dispatcher


def answered(
    command: Callable[Concatenate[C, Call, P], Awaitable[Reply]],
) -> Callable[Concatenate[C, discord.Interaction, P], Coroutine[Any, Any, None]]:
    """Makes a cog's command of a method that takes a `Call` and returns its `Reply`."""

    @wraps(command)
    async def callback(
        cog: C, interaction: discord.Interaction, /, *args: P.args, **kwargs: P.kwargs
    ) -> None:
        assert interaction.command
        name = f"/{interaction.command.qualified_name}"
        await dispatcher_of(interaction).answer(
            interaction, name, lambda call: command(cog, call, *args, **kwargs)
        )

    return callback
