"""A tracker's messages on Discord, each reached by the cheapest route that is open."""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

import discord
from cachetools import TTLCache

from bot.delivery.budget import Budget, Rank
from bot.delivery.failures import FAILURES
from bot.delivery.messages import TOKEN_SECONDS, Edit, Message
from bot.delivery.origin import channel_of, may_post
from bot.ui.markup import text

T = TypeVar("T")
_KEPT = 5_000
# An edit that is throttled for longer than this is given up for a fresh post.
_EDIT_SECONDS = 3
_EXPIRED_TOKEN = 50027
PINGS = discord.AllowedMentions(everyone=False, users=True, roles=False)


class TrackerMessages:
    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        # This holds, by message, an edit through an interaction's token, which Discord does not
        # count.
        self._free_edits: TTLCache[int, Edit] = TTLCache(_KEPT, TOKEN_SECONDS)

    def note_click(self, message_id: int, edit: Edit) -> None:
        self._free_edits[message_id] = edit

    async def post(
        self,
        message: Message,
        latest: discord.Interaction,
        carrier: discord.Interaction | None,
        ping: bool,
    ) -> int:
        """Posts a tracker's message, and returns its id.

        It follows up `carrier` if it can. Otherwise the bot posts it, or follows up `latest` where
        it may not post.
        """
        if carrier:
            with suppress(*FAILURES):
                return await self._follow_up(carrier, message, ping)
        if may_post(latest):
            with suppress(discord.Forbidden):
                send = partial(channel_of(latest).send, allowed_mentions=PINGS, silent=not ping)
                sent = await self._budget.spend(Rank.TRACKER, lambda: send(**message.arguments()))
                return sent.id
        return await self._follow_up(latest, message, ping)

    async def edit(self, posted: discord.PartialMessage, **changes: Any) -> bool:
        """Edits a tracker's message, through a token if it can, and returns whether that worked."""
        with suppress(*FAILURES):
            if edit := self._free_edits.get(posted.id):
                try:
                    await _briefly(edit(**changes))
                    return True
                except discord.HTTPException as error:
                    if error.code != _EXPIRED_TOKEN:
                        raise
                    self._free_edits.pop(posted.id, None)
            await self._budget.spend(Rank.TRACKER, lambda: _briefly(posted.edit(**changes)))
            return True
        return False

    async def shrink(self, posted: discord.PartialMessage, heading: str) -> None:
        """Cuts an old tracker down to its heading.

        It is not deleted, since cards show as replies to it. One that cannot be edited stays whole,
        and its controls say that they have expired.
        """
        await self.edit(posted, content=f"-# {text(heading)}", embeds=[], view=None)
        self._free_edits.pop(posted.id, None)

    async def _follow_up(
        self, interaction: discord.Interaction, message: Message, ping: bool
    ) -> int:
        arguments = message.arguments()
        sent = await interaction.followup.send(
            **arguments, allowed_mentions=PINGS, silent=not ping, wait=True
        )
        self._free_edits[sent.id] = partial(interaction.followup.edit_message, sent.id)
        return sent.id


async def _briefly(request: Awaitable[T]) -> T:
    """Waits a few seconds for a request, and then times out without cancelling it.

    If it were cancelled in a global 429, discord.py would block every later request.
    """
    return await asyncio.wait_for(asyncio.shield(request), _EDIT_SECONDS)
