"""An interaction's token, whose requests Discord does not count against the bot."""

import asyncio
import time
from collections.abc import Awaitable
from typing import Any, TypeVar

import discord

from bot.delivery.failures import is_dead_token
from bot.delivery.follow_ups import FollowUps, Need
from bot.delivery.messages import Message

T = TypeVar("T")
TOKEN_SECONDS = 14 * 60  # Discord honours a token for 15 minutes.
_FOLLOW_UP_SECONDS = 10
_UPLOAD_SECONDS = 60


def seconds_to_send(message: Message) -> float:
    return _UPLOAD_SECONDS if message.file else _FOLLOW_UP_SECONDS


class Token:
    """Sends the follow-ups of one interaction, and edits its messages.

    It is kept while those messages may change, so it holds nothing else of the interaction.
    """

    __slots__ = ("_channel_id", "_expiry", "_follow_ups", "_webhook")

    def __init__(self, interaction: discord.Interaction, follow_ups: FollowUps) -> None:
        assert interaction.channel_id
        self._webhook, self._channel_id = interaction.followup, interaction.channel_id
        self._follow_ups = follow_ups
        self._expiry = time.monotonic() + TOKEN_SECONDS

    @property
    def seconds_left(self) -> float:
        return max(self._expiry - time.monotonic(), 0)

    def has_room(self, need: Need) -> bool:
        """Can it send a follow-up now, and leave enough for messages that need one more?"""
        return bool(self.seconds_left) and self._follow_ups.has_room(self._channel_id, need)

    async def follow_up(self, message: Message, *, private: bool = False) -> int:
        """Sends a follow-up, and returns its id.

        It raises `discord.RateLimited`, and sends nothing, while Discord takes none in the channel.
        """
        if seconds := self._follow_ups.closed_for(self._channel_id):
            raise discord.RateLimited(seconds)
        self._follow_ups.count(self._channel_id)
        sending = self._webhook.send(**message.arguments(), ephemeral=private, wait=True)
        try:
            return (await self.request(sending, seconds_to_send(message))).id
        except discord.RateLimited as error:
            self._follow_ups.close(self._channel_id, error.retry_after)
            raise

    async def edit(self, message_id: int, changes: dict[str, Any], seconds: float) -> None:
        await self.request(self._webhook.edit_message(message_id, **changes), seconds)

    async def request(self, request: Awaitable[T], seconds: float) -> T:
        """Waits so long for a request that carries the token, and notes if the token is dead."""
        try:
            async with asyncio.timeout(seconds):
                return await request
        except discord.HTTPException as error:
            if is_dead_token(error):
                self._expiry = 0
            raise
