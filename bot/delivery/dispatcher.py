"""Every command and click passes through the dispatcher, and so does every error."""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

import discord
from cachetools import TTLCache

from bot.config import Settings
from bot.delivery.budget import Budget
from bot.delivery.call import Call, Work
from bot.delivery.follow_ups import FollowUps
from bot.delivery.messages import Drawing, Reply, note
from bot.delivery.order import Order
from bot.delivery.origin import caller_of, channel_of, may_post
from bot.delivery.rate_limit import RateLimit
from bot.delivery.response import Response
from bot.delivery.routes import Routes
from bot.delivery.token import TOKEN_SECONDS, Token
from bot.delivery.trackers import Trackers
from bot.errors import AlreadyDone, Refusal
from bot.service.services import Services
from bot.service.write.combat import FightRunning
from bot.service.write.undo import InTheWay
from bot.ui.markup import mention

log = logging.getLogger(__name__)

P = ParamSpec("P")
C = TypeVar("C")
_RESTARTING = "The bot is restarting, and nothing was changed. Try again in a moment."
_IDS_KEPT, _CHANNELS_KEPT = 5_000, 5_000
_UNFINISHED_KEPT, _UNFINISHED_SECONDS = 1_000, 3_600


class Dispatcher:
    def __init__(self, services: Services, settings: Settings, drawing: Drawing) -> None:
        self.services, self._drawing = services, drawing
        self._defer_after = settings.defer_after
        self._budget, self._follow_ups, self._order = Budget(settings), FollowUps(), Order()
        self.trackers = Trackers(services, settings.tracker_delay, self._budget, drawing)
        self._rate_limit = RateLimit(settings.rate_limit)
        self._seen: OrderedDict[int, None] = OrderedDict()
        self._unfinished: TTLCache[tuple[int, str], Any] = TTLCache(
            _UNFINISHED_KEPT, _UNFINISHED_SECONDS
        )
        # This holds, by channel, the token of the last interaction that was answered in public.
        self._public_tokens: TTLCache[int, Token] = TTLCache(_CHANNELS_KEPT, TOKEN_SECONDS)
        self._in_hand: set[asyncio.Task[Any] | None] = set()
        self._long_reads: set[asyncio.Timeout] = set()
        self._closing = False

    async def answer(self, interaction: discord.Interaction, name: str, work: Work) -> None:
        """Does the work of an interaction once, sends its reply, and schedules tracker updates."""
        if not self._is_new(interaction.id):
            return
        task = asyncio.current_task()
        self._in_hand.add(task)
        try:
            caller, routes = caller_of(interaction), self._routes_of(interaction)
            response = Response(interaction, routes, self._defer_after, self._order)
            call = Call(
                interaction, caller, self.services, response, self._drawing, self._unfinished
            )
            reply = await self._work(name, work, call)
            call.note_offered(reply)
            await response.send(reply)
            if routes.is_public:
                self._public_tokens[routes.channel.id] = routes.token
            # A menu shows its last pick until its message is edited, and cannot send it again.
            if reply.changed or response.is_trackers_menu:
                self.trackers.follow(interaction.client, caller.family_id, response, reply)
            for channel_id in reply.other_fights:
                self.trackers.refresh(interaction.client, channel_id, call.caller.family_id)
            await response.send_private()
        finally:
            self._in_hand.discard(task)

    @asynccontextmanager
    async def until_closing(self) -> AsyncIterator[None]:
        """Guards long work that changes nothing, so that shutdown refuses it and does not wait."""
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
        """Refuses new interactions, and waits for those in hand and for the trackers."""
        self._closing = True
        while self._long_reads:
            self._long_reads.pop().reschedule(0)
        while in_hand := [task for task in self._in_hand if task]:
            await asyncio.wait(in_hand)
        await self.trackers.finish()

    def _routes_of(self, interaction: discord.Interaction) -> Routes:
        channel, token = channel_of(interaction), Token(interaction, self._follow_ups)
        earlier = self._public_tokens.get(channel.id)
        return Routes(channel, token, self._budget, may_post(interaction), earlier)

    def _is_new(self, interaction_id: int) -> bool:
        """Notes an interaction, and returns whether this is its first delivery.

        Discord may deliver twice. The database catches a repeat that outlives this memory.
        """
        if interaction_id in self._seen:
            return False
        self._seen[interaction_id] = None
        if len(self._seen) > _IDS_KEPT:
            self._seen.popitem(last=False)
        return True

    async def _work(self, name: str, work: Work, call: Call) -> Reply:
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
            elif isinstance(refusal, InTheWay) and refusal.channel_id:
                reply.private[0].content += f" That was in <#{refusal.channel_id}>."
            return reply
        except Exception:
            log.exception("%s failed in channel %s", name, call.caller.channel_id)
            return note(
                "Something went wrong inside the bot. /encounter status shows where the fight "
                "stands; please tell whoever hosts the bot."
            )


def dispatcher_of(interaction: discord.Interaction) -> Dispatcher:
    dispatcher: Dispatcher = interaction.client.dispatcher  # type: ignore[attr-defined]
    return dispatcher


def answered(
    command: Callable[Concatenate[C, Call, P], Awaitable[Reply]],
) -> Callable[Concatenate[C, discord.Interaction, P], Coroutine[Any, Any, None]]:
    """Turns a method that takes a `Call` and returns a `Reply` into a cog's command."""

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
