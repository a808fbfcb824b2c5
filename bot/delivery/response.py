"""Getting a reply to Discord: in time, no more public than it should be, and never lost.

It goes through the interaction wherever it can, since Discord counts only the bot's own requests.
"""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

import discord

from bot.delivery.budget import Budget, Rank
from bot.delivery.failures import FAILURES, describe, is_outage
from bot.delivery.messages import Edit, Message, Reply
from bot.delivery.order import Order
from bot.delivery.origin import channel_of, may_post
from bot.ui.components import with_disabled
from bot.ui.pages import Color

log = logging.getLogger(__name__)

T = TypeVar("T")
# discord.py retries a 500 for 25 seconds, but an unanswered token is dead after 3.
_ANSWER_SECONDS = 4
_FOLLOW_UP_SECONDS = 30
# These are the seconds between tries in an outage. They come to five minutes in all, since Discord
# forgets a nonce after a few.
_PAUSES = (1, 2, 4, 8, *[15] * 19)
_ALREADY_ANSWERED = 40060
_SENT_AGAIN = "Sent again, in case Discord lost it. If you see it twice, it counts once."


class Response:
    """The sending of one interaction's reply, which defers by itself if the work is slow."""

    def __init__(
        self, interaction: discord.Interaction, defer_after: float, budget: Budget, order: Order
    ) -> None:
        self._interaction, self._budget, self._order = interaction, budget, order
        self._deferring: asyncio.Task[bool] | None = None
        self._answered = False
        self._alive = True
        self._holds_tracker = False
        self._in_doubt = False  # The last request failed, but may have been carried out.
        self._last_edit: Edit | None = None
        self._timer = asyncio.get_running_loop().call_later(defer_after, self.defer)

    def defer(self) -> None:
        """Tells Discord that the reply will come later, unless that has been done.

        It never defers publicly: a deferral fixes who sees the reply, and that is not known yet.
        """
        self._timer.cancel()
        if self._deferring:
            return
        # A click on the tracker is deferred silently, which leaves the tracker as the click's own
        # message.
        if self._on_tracker:
            response = self._interaction.response.defer()
            self._answered = self._holds_tracker = True
        else:
            response = self._interaction.response.defer(ephemeral=True, thinking=True)
        self._deferring = asyncio.create_task(self._try(response, _ANSWER_SECONDS))

    async def progress(self, words: str) -> None:
        self.defer()
        assert self._deferring
        if await self._deferring:
            await self._try(self._interaction.edit_original_response(content=words))

    async def send(self, reply: Reply) -> None:
        """Sends a reply, and notes on it how its card and the tracker can be reached later."""
        self._timer.cancel()
        if reply.public:
            with self._order.place(channel_of(self._interaction).id) as wait_for_turn:
                await self._send(reply, wait_for_turn)
        else:
            await self._send(reply)
        if self._alive and self._holds_tracker:
            reply.edit_tracker = self._interaction.edit_original_response
        reply.can_follow_up = self._alive and not self._must_stand_apart(reply)

    async def _send(
        self, reply: Reply, wait_for_turn: Callable[[], Awaitable[None]] | None = None
    ) -> None:
        # An upload can outlast the three seconds.
        has_file = any(message.file for message in (*reply.public, *reply.private))
        if has_file or (self._on_tracker and (reply.changed or reply.public)):
            self.defer()
        if self._deferring:
            self._alive = await self._deferring
        elif reply.modal:
            await self._try(self._interaction.response.send_modal(reply.modal), _ANSWER_SECONDS)
            return
        # A private prompt is replaced by its answer, and a tracker is redrawn.
        card = None if self._on_prompt or self._on_tracker else self._interaction.message
        controls = with_disabled(card, reply.used) if card and reply.used else None
        changes = reply.redrawn.edits() if reply.redrawn else controls and {"view": controls}
        if changes and not self._deferring:
            await self._answer(self._interaction.response.edit_message(**changes))
        if wait_for_turn:
            await wait_for_turn()
        await self._deliver(reply)
        if card and changes and self._deferring:
            # The deferral was the click's one answer, so this takes an edit of the bot's own.
            posted = channel_of(self._interaction).get_partial_message(card.id)
            # The edit is shielded: if it were cancelled in a global 429, discord.py would block
            # every later request.
            edit = asyncio.shield(self._edit_as_bot(posted, **changes))
            await self._try(edit, _ANSWER_SECONDS)

    async def _deliver(self, reply: Reply) -> None:
        if self._must_stand_apart(reply):
            for message in reply.private:
                await self._privately(message)
            for message in reply.public:
                await self._apart(message)
            return
        private = list(reply.private)
        if not self._answered and (self._deferring or self._on_prompt):
            # That answer can only be private. It is closed first, or a card would take its place.
            if private and (reply.discreet or not reply.public):
                await self._privately(private.pop(0))
            elif reply.public or reply.redrawn:
                await self._privately(Message("Done."))
        for message in reply.public:
            self._last_edit = None
            await self._publicly(message)
            reply.edit_card = self._last_edit
        for message in private:
            await self._privately(message)

    def _must_stand_apart(self, reply: Reply) -> bool:
        """Must public messages be posted apart from the interaction?

        Whoever sees a message that hangs on a typed command can open its options.
        """
        is_typed = self._interaction.type is discord.InteractionType.application_command
        return is_typed and (reply.discreet or not reply.public)

    @property
    def _on_prompt(self) -> bool:
        """Is this a click on a private message? A private question is closed by its answer."""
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
        """Sends a public message through the interaction, or as the bot if that fails.

        The roll is committed, so the channel must still get it.
        """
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
        """Marks a message as sent again, if the last try may have arrived.

        A follow-up has no nonce, so a card that changes its route may show twice.
        """
        if not self._in_doubt:
            return message
        return replace(message, content=f"{_SENT_AGAIN}\n{message.content}".strip())

    async def _post(self, message: Message) -> bool:
        """Posts a message as the bot, and returns whether it was sent.

        It is never timed out: if it were cancelled in a global 429, discord.py would block every
        later send.
        """
        # Discord makes one message of all the tries that share a nonce.
        channel, nonce = channel_of(self._interaction), secrets.token_hex(12)
        post = partial(
            self._budget.spend, Rank.CARD, lambda: channel.send(**message.arguments(), nonce=nonce)
        )
        if sent := await self._persist(post):
            self._last_edit = partial(self._edit_as_bot, sent)
        return sent is not None

    async def _edit_as_bot(self, posted: discord.PartialMessage, **changes: Any) -> object:
        return await self._budget.spend(Rank.TRACKER, lambda: posted.edit(**changes))

    async def _answer_arrived(self) -> bool:
        found = await self._persist(self._interaction.original_response)
        return found is not None and not found.flags.ephemeral

    async def _persist(self, request: Callable[[], Awaitable[T]]) -> T | None:
        """Repeats a request through an outage, and returns None if it never succeeds.

        A refusal is final.
        """
        for pause in (0, *_PAUSES):
            await asyncio.sleep(pause)
            try:
                return await request()
            except FAILURES as error:
                self._note_failure(error)
                if not is_outage(error):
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
        """Makes the interaction's one answer, and gives the interaction up if that fails.

        After a failed answer, a follow-up would fail too, or fill a private placeholder.
        """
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
        self._in_doubt = is_outage(error) or getattr(error, "code", 0) == _ALREADY_ANSWERED
        log.warning(
            "A message to channel %s failed: %s", self._interaction.channel_id, describe(error)
        )
