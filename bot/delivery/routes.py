"""The two routes into a channel after an interaction's first answer: its token, and the bot's.

Discord has three budgets. No limit is known on an interaction's first answer. A channel gets about
30 follow-ups a minute. What the bot sends with its own token is counted, up to 50 requests a second
in all. So each message takes the first of its routes that is open, and every wait has a bound.

- A card is the first answer to its command or click, which `Response` makes.
- A new tracker, or a card whose first answer is taken, is a follow-up until the channel has had 24
  in a minute. It is then the bot's own post, or failing that a follow-up that waits.
- A tracker after a private first answer does the same, but follows the last public answer.
- A card after a private first answer is the bot's own post, or else follows the channel's last
  public answer. Its own follow-up comes last, since that shows a command's options.
- A private message is the first answer, or a follow-up that is tried while the token lives.
- An edit uses the token that posted the message for 14 minutes, and then the bot's.
"""

import asyncio
import logging
import secrets
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, repeat
from typing import Any, TypeVar

import discord

from bot.delivery.budget import Budget, Rank
from bot.delivery.failures import (
    FAILURES,
    Unanswered,
    describe,
    is_dead_token,
    may_have_arrived,
    may_pass,
)
from bot.delivery.follow_ups import Need
from bot.delivery.messages import Message
from bot.delivery.token import Token
from bot.ui.markup import width

log = logging.getLogger(__name__)

T = TypeVar("T")
# A card is tried for five minutes, since Discord forgets a nonce after a few. A tracker soon goes
# out of date, so it is tried only for as long as its channel can be without a follow-up.
_PATIENCE_SECONDS = {Rank.CARD: 300, Rank.TRACKER: 62}
_POST_SECONDS = 30
# An edit that takes longer than this is given up, so that a tracker can be posted afresh.
_EDIT_SECONDS = 3
_FIRST_PAUSES, _LAST_PAUSE = (1, 2, 4, 8), 15
_SENT_AGAIN = "Sent again, in case Discord lost it. If you see it twice, it counts once."


@dataclass(slots=True)
class Outgoing:
    """A message on its way, which says that it is a repeat once a failed try may have arrived."""

    message: Message
    counts: bool = True  # It tells of something that has happened, as a tracker does not.
    in_doubt: bool = False

    async def send(self, route: Callable[[Message], Awaitable[T]]) -> T:
        message = self.message
        if self.in_doubt and self.counts:
            content = f"{_SENT_AGAIN}\n{message.content}".strip()
            message = replace(message, content=content) if width(content) <= 2_000 else message
        try:
            return await route(message)
        except FAILURES as error:
            self.in_doubt |= may_have_arrived(error)
            raise


@dataclass(slots=True)
class Sent:
    """A public message of the bot's, with the token that can edit it if one can."""

    message: discord.PartialMessage
    budget: Budget
    token: Token | None = None

    async def edit(self, **changes: Any) -> bool:
        """Edits the message, by the token if that will serve, and returns whether it worked."""
        try:
            if not await self._edit_by_token(changes):
                edit = partial(self.message.edit, **changes)
                await self.budget.spend(Rank.TRACKER, edit, _EDIT_SECONDS)
        except FAILURES:
            return False
        return True

    async def _edit_by_token(self, changes: dict[str, Any]) -> bool:
        if not (self.token and self.token.seconds_left):
            return False
        try:
            await self.token.edit(self.message.id, changes, _EDIT_SECONDS)
        except (discord.HTTPException, discord.RateLimited) as error:
            if isinstance(error, discord.RateLimited) or is_dead_token(error):
                return False
            raise
        return True


@dataclass(slots=True)
class Routes:
    """Posts public messages in the channel of one interaction."""

    channel: discord.PartialMessageable
    token: Token
    budget: Budget
    may_post: bool  # The bot's permissions let it post there.
    # This is the token of the channel's last interaction before this one to be answered in public.
    earlier: Token | None
    # A follow-up fails before the first answer, and would take the place of one that is deferred.
    is_open: bool = False
    # The first answer was public. A follow-up to a private one looks like a reply to a deleted
    # message, and shows a typed command's options.
    is_public: bool = False

    def sent(self, message_id: int) -> Sent:
        """Returns a public message that belongs to the interaction."""
        return Sent(self.channel.get_partial_message(message_id), self.budget, self.token)

    async def post(self, outgoing: Outgoing, rank: Rank) -> Sent:
        """Posts a message by the first route that takes it, or raises the last one's failure.

        That is a follow-up to a public answer while the channel has plenty, then the bot's own post
        if it has permission, and last a follow-up that may have to wait.
        """
        public = self.token if self.is_public else self.earlier
        # A card would look like a reply to an earlier answer, but a tracker belongs to none.
        is_fitting = self.is_public or rank is Rank.TRACKER
        if self.may_post:
            if public and is_fitting and public.has_room(Need.THRIFT):
                with suppress(*FAILURES):
                    return await self._follow_up(public, outgoing, 0)
            with suppress(*FAILURES):
                posted = await post_as_bot(self.channel, self.budget, outgoing, rank)
                return Sent(self.channel.get_partial_message(posted.id), self.budget)
        seconds = _PATIENCE_SECONDS[rank]
        if public and public.seconds_left:
            try:
                return await self._follow_up(public, outgoing, seconds)
            except discord.HTTPException as error:
                if not is_dead_token(error):
                    raise
        if not (self.is_open and self.token.seconds_left):
            raise Unanswered
        return await self._follow_up(self.token, outgoing, seconds)

    async def _follow_up(self, token: Token, outgoing: Outgoing, seconds: float) -> Sent:
        sending = partial(outgoing.send, token.follow_up)
        message_id = await persist(sending, seconds, self.channel.id)
        return Sent(self.channel.get_partial_message(message_id), self.budget, token)


async def post_as_bot(
    channel: discord.PartialMessageable, budget: Budget, outgoing: Outgoing, rank: Rank
) -> discord.Message:
    """Posts a message with the bot's own token, and tries again through an outage."""
    nonce = secrets.token_hex(12)  # Discord makes one message of all the tries that share it.

    async def send(message: Message) -> discord.Message:
        def request() -> Awaitable[discord.Message]:
            return channel.send(**message.arguments(), nonce=nonce)

        spending = partial(budget.spend, rank, request, _POST_SECONDS)
        return await persist(spending, _PATIENCE_SECONDS[rank], channel.id)

    return await outgoing.send(send)


async def persist(request: Callable[[], Awaitable[T]], seconds: float, channel_id: int) -> T:
    """Repeats a request through an outage or a rate limit, for so many seconds.

    It raises the last failure when the time is up, and a refusal at once.
    """
    deadline = time.monotonic() + seconds
    pauses = chain(_FIRST_PAUSES, repeat(_LAST_PAUSE))
    while True:
        try:
            return await request()
        except FAILURES as error:
            note_failure(channel_id, error)
            pause = error.retry_after if isinstance(error, discord.RateLimited) else next(pauses)
            if not may_pass(error) or time.monotonic() + pause > deadline:
                raise
        await asyncio.sleep(pause)


def note_failure(channel_id: int, error: Exception) -> None:
    log.warning("A message to channel %s failed: %s", channel_id, describe(error))
