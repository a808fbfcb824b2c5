"""The front desk. Every command and click passes through it, and so does every error."""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

import discord

from bot.cards.story import mention
from bot.cogs.delivery import Delivery
from bot.cogs.messages import Reply, note, reply_to
from bot.cogs.trackers import Trackers
from bot.config import Settings
from bot.errors import AlreadyDone, Refusal
from bot.service.caller import Caller
from bot.service.combat import FightRunning
from bot.service.requests import Request
from bot.service.seat import Seat
from bot.service.services import Services
from bot.service.views import Step

log = logging.getLogger(__name__)

P = ParamSpec("P")
C = TypeVar("C")
_IDS_KEPT = 5_000


@dataclass(slots=True)
class Visit:
    """One interaction, while it is being worked on."""

    interaction: discord.Interaction
    caller: Caller
    services: Services
    delivery: Delivery
    at: Step | None = None  # The step of the control that was used, if any.

    async def play(
        self, ask: Callable[Concatenate[Seat, P], Request], *args: P.args, **kwargs: P.kwargs
    ) -> Reply:
        combat = self.services.combat
        return reply_to(
            await combat.play(self.caller, lambda seat: ask(seat, *args, **kwargs), self.at)
        )


class Desk:
    def __init__(self, services: Services, settings: Settings) -> None:
        self.services = services
        self._defer_after = settings.defer_after
        self._trackers = Trackers(services, settings.tracker_delay)
        self._seen: OrderedDict[int, None] = OrderedDict()
        self._in_hand: set[asyncio.Task[Any] | None] = set()
        self._closing = False

    async def answer(
        self, interaction: discord.Interaction, name: str, work: Callable[[Visit], Awaitable[Reply]]
    ) -> None:
        if not self._is_new(interaction.id):
            return
        task = asyncio.current_task()
        self._in_hand.add(task)
        try:
            delivery = Delivery(interaction, self._defer_after)
            reply = await self._work(
                name, work, Visit(interaction, caller_of(interaction), self.services, delivery)
            )
            await delivery.send(reply)
            if reply.changed:
                self._trackers.follow(interaction, reply)
        finally:
            self._in_hand.discard(task)

    async def finish(self) -> None:
        """Take nothing new, and see what is in hand through."""
        self._closing = True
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

    async def _work(
        self, name: str, work: Callable[[Visit], Awaitable[Reply]], visit: Visit
    ) -> Reply:
        if self._closing:
            return note("The bot is restarting, and nothing was changed. Try again in a moment.")
        log.info("%s in channel %s", name, visit.caller.channel_id)
        try:
            return await work(visit)
        except AlreadyDone:
            return Reply()
        except Refusal as refusal:
            reply = note(str(refusal))
            if isinstance(refusal, FightRunning) and refusal.gm:
                reply.private[0].content += f" Its GM is {mention(refusal.gm)}."
            return reply
        except Exception:
            log.exception("%s failed in channel %s", name, visit.caller.channel_id)
            return note(
                "Something went wrong inside the bot. /encounter status shows where the fight "
                "stands; please tell whoever hosts the bot."
            )


def desk_of(interaction: discord.Interaction) -> Desk:
    desk: Desk = interaction.client.desk  # type: ignore[attr-defined]
    return desk


def caller_of(interaction: discord.Interaction) -> Caller:
    channel = interaction.channel
    assert interaction.channel_id
    return Caller(
        user_id=interaction.user.id,
        channel_id=interaction.channel_id,
        interaction_id=interaction.id,
        at=int(interaction.created_at.timestamp()),
        guild_id=interaction.guild_id,
        parent_id=channel.parent_id if isinstance(channel, discord.Thread) else None,
        manages_channel=interaction.permissions.manage_channels,
    )


def answered(
    command: Callable[Concatenate[C, Visit, P], Awaitable[Reply]],
) -> Callable[Concatenate[C, discord.Interaction, P], Coroutine[Any, Any, None]]:
    """Makes a cog's command of a method that takes a `Visit` and returns its `Reply`."""

    @wraps(command)
    async def callback(
        cog: C, interaction: discord.Interaction, /, *args: P.args, **kwargs: P.kwargs
    ) -> None:
        assert interaction.command
        name = f"/{interaction.command.qualified_name}"
        await desk_of(interaction).answer(
            interaction, name, lambda visit: command(cog, visit, *args, **kwargs)
        )

    return callback
