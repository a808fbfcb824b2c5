"""Getting a reply to Discord: in time, no more public than it should be, and never lost."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any

import aiohttp
import discord

from bot.delivery.messages import Message, Reply
from bot.service.caller import Caller

log = logging.getLogger(__name__)

FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
# discord.py retries a 500 for 25 seconds, but an unanswered token is dead after 3.
_ANSWER_SECONDS = 4
_FOLLOW_UP_SECONDS = 30


def channel_of(interaction: discord.Interaction) -> discord.PartialMessageable:
    """Not the cached channel: an archived thread has none."""
    assert interaction.channel_id
    return interaction.client.get_partial_messageable(interaction.channel_id)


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


def may_post(interaction: discord.Interaction) -> bool:
    allowed = interaction.app_permissions
    in_thread = isinstance(interaction.channel, discord.Thread)
    sends = allowed.send_messages_in_threads if in_thread else allowed.send_messages
    return sends and allowed.view_channel and allowed.embed_links


def describe(error: Exception) -> str:
    """Without the address, which holds the interaction's token."""
    parts = (type(error).__name__, getattr(error, "status", 0), getattr(error, "code", 0))
    return " ".join(str(part) for part in parts if part)


class Response:
    def __init__(self, interaction: discord.Interaction, defer_after: float) -> None:
        self._interaction = interaction
        self._deferring: asyncio.Task[bool] | None = None
        self._answered = False
        self._alive = True
        self._last_edit: Callable[..., Awaitable[object]] | None = None
        self._timer = asyncio.get_running_loop().call_later(defer_after, self.defer)

    def defer(self) -> None:
        """Always privately: a deferral fixes who sees the reply, and that is not known yet."""
        self._timer.cancel()
        if self._deferring is None:
            response = self._interaction.response.defer(ephemeral=True, thinking=True)
            self._deferring = asyncio.create_task(self._try(response, _ANSWER_SECONDS))

    async def progress(self, words: str) -> None:
        self.defer()
        assert self._deferring
        if await self._deferring:
            await self._try(self._interaction.edit_original_response(content=words))

    async def send(self, reply: Reply) -> None:
        self._timer.cancel()
        if self._deferring:
            self._alive = await self._deferring
        elif reply.modal:
            await self._try(self._interaction.response.send_modal(reply.modal), _ANSWER_SECONDS)
            return
        if reply.discreet or not reply.public:
            for message in reply.private:
                await self._privately(message)
            for message in reply.public:
                await self._apart(message)
            return
        if self._deferring or self._on_prompt:
            await self._privately(Message("Done."))
        for message in reply.public:
            is_answer = self._alive and not self._answered
            await self._publicly(message)
            reply.edit_card = (
                self._interaction.edit_original_response if is_answer else self._last_edit
            )
        for message in reply.private:
            await self._privately(message)

    @property
    def _on_prompt(self) -> bool:
        """A private question is closed by its answer."""
        source = self._interaction.message
        return bool(source and source.flags.ephemeral)

    async def _privately(self, message: Message) -> None:
        interaction = self._interaction
        if not self._alive:
            return
        if self._answered:
            await self._try(interaction.followup.send(**message.arguments(), ephemeral=True))
        elif self._deferring:
            await self._answer(interaction.edit_original_response(**message.edits()))
        elif self._on_prompt:
            await self._answer(interaction.response.edit_message(**message.edits()))
        else:
            await self._answer(
                interaction.response.send_message(**message.arguments(), ephemeral=True)
            )

    async def _publicly(self, message: Message) -> None:
        """The roll is committed, so if the interaction fails the channel must still get it."""
        if self._alive and not self._answered:
            sent = await self._answer(
                self._interaction.response.send_message(**message.arguments())
            )
        else:
            sent = await self._follow_up(message)
        if not sent:
            await self._post(message)

    async def _apart(self, message: Message) -> None:
        if not (may_post(self._interaction) and await self._post(message)):
            await self._follow_up(message)

    async def _post(self, message: Message) -> bool:
        """Never timed out: cancelled in a global 429, discord.py would block every later send."""
        return await self._try(channel_of(self._interaction).send(**message.arguments()), None)

    async def _follow_up(self, message: Message) -> bool:
        if self._alive:
            self._alive = await self._try(self._send_follow_up(message))
        return self._alive

    async def _send_follow_up(self, message: Message) -> None:
        sent = await self._interaction.followup.send(**message.arguments(), wait=True)
        self._last_edit = sent.edit

    async def _answer(self, request: Awaitable[Any]) -> bool:
        """After a failed answer, a follow-up would fail too, or fill a private placeholder."""
        self._answered = True
        self._alive = await self._try(
            request, _FOLLOW_UP_SECONDS if self._deferring else _ANSWER_SECONDS
        )
        return self._alive

    async def _try(
        self, request: Awaitable[Any], seconds: float | None = _FOLLOW_UP_SECONDS
    ) -> bool:
        try:
            async with asyncio.timeout(seconds):
                await request
        except FAILURES as error:
            log.warning(
                "A message to channel %s failed: %s", self._interaction.channel_id, describe(error)
            )
            return False
        return True
