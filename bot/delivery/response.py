"""Getting a reply to Discord: in time, no more public than it should be, and never lost."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any, TypeVar

import aiohttp
import discord

from bot.cards.components import with_disabled
from bot.cards.pages import Color
from bot.delivery.messages import Message, Reply
from bot.service.caller import Caller

log = logging.getLogger(__name__)

T = TypeVar("T")
FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
# discord.py retries a 500 for 25 seconds, but an unanswered token is dead after 3.
_ANSWER_SECONDS = 4
_FOLLOW_UP_SECONDS = 30
# Between tries in an outage. Five minutes in all, since Discord forgets a nonce after a few.
_PAUSES = (1, 2, 4, 8, *[15] * 19)
_ALREADY_ANSWERED = 40060
_SENT_AGAIN = "Sent again, in case Discord lost it. If you see it twice, it counts once."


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
        at=((interaction.id >> 22) + discord.utils.DISCORD_EPOCH) // 1000,
        guild_id=interaction.guild_id,
        parent_id=channel.parent_id if isinstance(channel, discord.Thread) else None,
        manages_channel=interaction.permissions.manage_channels,
    )


def may_post(interaction: discord.Interaction) -> bool:
    if interaction.guild_id is None:
        return True  # Its own direct messages, where `app_permissions` leaves sending out.
    allowed = interaction.app_permissions
    in_thread = isinstance(interaction.channel, discord.Thread)
    sends = allowed.send_messages_in_threads if in_thread else allowed.send_messages
    return sends and allowed.view_channel and allowed.embed_links


def describe(error: Exception) -> str:
    """Without the address, which holds the interaction's token."""
    parts = (type(error).__name__, getattr(error, "status", 0), getattr(error, "code", 0))
    return " ".join(str(part) for part in parts if part)


def _is_outage(error: Exception) -> bool:
    """Not a refusal: the request may have been carried out, and another may succeed."""
    return not isinstance(error, discord.HTTPException) or error.status >= 500


class Response:
    def __init__(self, interaction: discord.Interaction, defer_after: float) -> None:
        self._interaction = interaction
        self._deferring: asyncio.Task[bool] | None = None
        self._answered = False
        self._alive = True
        self._in_doubt = False  # The last request failed, but may have been carried out.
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
        if any(message.file for message in (*reply.public, *reply.private)):
            self.defer()  # An upload can outlast the three seconds.
        if self._deferring:
            self._alive = await self._deferring
        elif reply.modal:
            await self._try(self._interaction.response.send_modal(reply.modal), _ANSWER_SECONDS)
            return
        card = self._interaction.message
        # A private prompt is replaced by its answer, and a tracker is redrawn.
        if not (reply.used and card) or self._on_prompt or self._on_tracker:
            await self._deliver(reply)
            return
        controls = with_disabled(card, reply.used)
        if self._deferring:
            # The deferral was the click's one answer, so this takes an edit of the bot's own.
            await self._deliver(reply)
            # Shielded: cancelled in a global 429, discord.py would block every later request.
            edit = channel_of(self._interaction).get_partial_message(card.id).edit(view=controls)
            await self._try(asyncio.shield(edit), _ANSWER_SECONDS)
        else:
            await self._answer(self._interaction.response.edit_message(view=controls))
            await self._deliver(reply)

    async def _deliver(self, reply: Reply) -> None:
        if reply.discreet or not reply.public:
            for message in reply.private:
                await self._privately(message)
            for message in reply.public:
                await self._apart(message)
            return
        if self._deferring or self._on_prompt:
            await self._privately(Message("Done."))
        # An answer shows as a reply to what was clicked, and a tracker is soon deleted.
        stands_alone = self._on_tracker and may_post(self._interaction)
        if stands_alone and not self._deferring:
            await self._answer(self._interaction.response.defer())
        for message in reply.public:
            self._last_edit = None
            await (self._apart if stands_alone else self._publicly)(message)
            reply.edit_card = self._last_edit
        for message in reply.private:
            await self._privately(message)

    @property
    def _on_prompt(self) -> bool:
        """A private question is closed by its answer."""
        source = self._interaction.message
        return bool(source and source.flags.ephemeral)

    @property
    def _on_tracker(self) -> bool:
        source = self._interaction.message
        if source is None or source.flags.ephemeral:
            return False
        return any(each.color == discord.Color(Color.TRACKER) for each in source.embeds)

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
        self._in_doubt = False
        if self._alive and not self._answered:
            sent = await self._answer(
                self._interaction.response.send_message(**message.arguments())
            )
            if not sent and self._in_doubt:
                sent = self._alive = await self._answer_arrived()
            if sent:
                self._last_edit = self._interaction.edit_original_response
        else:
            sent = await self._follow_up(message)
        if not sent:
            await self._post(self._again(message))

    async def _apart(self, message: Message) -> None:
        self._in_doubt = False
        if not (may_post(self._interaction) and await self._post(message)):
            await self._follow_up(self._again(message))

    def _again(self, message: Message) -> Message:
        """A follow-up has no nonce, so a card that changes its route may show twice."""
        if not self._in_doubt:
            return message
        return replace(message, content=f"{_SENT_AGAIN}\n{message.content}".strip())

    async def _post(self, message: Message) -> bool:
        """Never timed out: cancelled in a global 429, discord.py would block every later send."""
        # Discord makes one message of all the tries that share a nonce.
        channel, nonce = channel_of(self._interaction), secrets.token_hex(12)
        sent = await self._persist(lambda: channel.send(**message.arguments(), nonce=nonce))
        if sent:
            self._last_edit = sent.edit
        return sent is not None

    async def _answer_arrived(self) -> bool:
        found = await self._persist(self._interaction.original_response)
        return found is not None and not found.flags.ephemeral

    async def _persist(self, request: Callable[[], Awaitable[T]]) -> T | None:
        """Tries until an outage is over. A refusal is final."""
        for pause in (0, *_PAUSES):
            await asyncio.sleep(pause)
            try:
                return await request()
            except FAILURES as error:
                self._note_failure(error)
                if not _is_outage(error):
                    break
        return None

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

    async def _try(self, request: Awaitable[Any], seconds: float = _FOLLOW_UP_SECONDS) -> bool:
        try:
            async with asyncio.timeout(seconds):
                await request
        except FAILURES as error:
            self._note_failure(error)
            return False
        return True

    def _note_failure(self, error: Exception) -> None:
        self._in_doubt = _is_outage(error) or getattr(error, "code", 0) == _ALREADY_ANSWERED
        log.warning(
            "A message to channel %s failed: %s", self._interaction.channel_id, describe(error)
        )
