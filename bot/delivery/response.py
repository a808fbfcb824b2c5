"""Getting a reply to Discord: in time, no more public than it should be, and never lost.

A card is the interaction's first answer wherever it can be, since no limit counts those.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import nullcontext, suppress
from functools import partial
from typing import Any

import discord

from bot.delivery.budget import Rank
from bot.delivery.failures import FAILURES, Unanswered, may_have_arrived
from bot.delivery.messages import Message, Reply
from bot.delivery.order import Order
from bot.delivery.routes import Outgoing, Routes, Sent, note_failure, persist
from bot.delivery.token import seconds_to_send
from bot.ui.components import with_disabled
from bot.ui.pages import Color

# discord.py retries a 500 for 25 seconds, but an unanswered token is dead after 3.
_ANSWER_SECONDS = 4
_RETRY_SECONDS = 2  # An answer that was lost on the way is made again within this.
_ASKING_SECONDS = 30  # This is how long to go on asking whether a failed answer has arrived.


class Response:
    """The sending of one interaction's reply, which defers by itself if the work is slow."""

    def __init__(
        self, interaction: discord.Interaction, routes: Routes, defer_after: float, order: Order
    ) -> None:
        self._interaction, self._order = interaction, order
        self.routes, self._token = routes, routes.token
        self.card: Sent | None = None  # This is the last public message, once it has been sent.
        self._held: Sent | None = None  # A silent deferral lets the token edit what was clicked.
        self._clicked = interaction.message
        self._deferral: asyncio.Task[None] | None = None
        self._is_acknowledged = False
        self._private: list[Outgoing] = []
        self._timer = asyncio.get_running_loop().call_later(defer_after, self.defer)

    @property
    def tracker(self) -> Sent | None:
        """The tracker that was clicked, if this interaction's token can edit it."""
        return self._held if self._on_tracker else None

    @property
    def is_trackers_menu(self) -> bool:
        return self._on_tracker and self._is_menu

    def defer(self) -> None:
        """Tells Discord that the reply will come later, unless that has been done."""
        self._timer.cancel()
        if not self._deferral:
            self._deferral = asyncio.create_task(self._defer())

    async def progress(self, words: str) -> None:
        self.defer()
        assert self._deferral
        await self._deferral
        with suppress(*FAILURES):
            editing = self._interaction.edit_original_response(content=words)
            await self._token.request(editing, _ANSWER_SECONDS)

    async def send(self, reply: Reply) -> None:
        """Makes the first answer, and sends all that is public. `send_private` sends the rest."""
        self._timer.cancel()
        self._private = [Outgoing(message) for message in reply.private]
        place = self._order.place(self.routes.channel.id) if reply.public else nullcontext()
        with place as wait_for_turn:
            # An upload can outlast the three seconds.
            has_file = any(message.file for message in (*reply.public, *reply.private))
            only_changes_tracker = reply.changed and not (reply.public or reply.private)
            if has_file or (only_changes_tracker and self._on_tracker):
                self.defer()
            if self._deferral:
                await self._deferral
            await self._answer_without_card(reply)
            if wait_for_turn:
                await wait_for_turn()
            for message in reply.public:
                self.card = await self._publicly(message, may_answer=not self._is_private(reply))

    async def send_private(self) -> None:
        """Sends the private messages that are still owed, each for as long as the token lives."""
        for outgoing in self._private:
            if seconds := self._token.seconds_left:
                with suppress(*FAILURES):
                    sending = partial(outgoing.send, self._privately)
                    await persist(sending, seconds, self.routes.channel.id)

    async def _defer(self) -> None:
        """Defers a click silently, and a command privately.

        A deferral fixes who sees a command's reply, and that is not known yet.
        """
        with suppress(*FAILURES):
            is_command = self._clicked is None
            deferring = partial(
                self._interaction.response.defer, ephemeral=True, thinking=is_command
            )
            await self._answer(deferring, is_placeholder=is_command or self._on_prompt)
            if self._clicked and not self._on_prompt:
                self.routes.is_public = True
                self._held = self.routes.sent(self._clicked.id)

    async def _answer_without_card(self, reply: Reply) -> None:
        """Makes the first answer if that must be a form, a changed card or a private message."""
        is_private = self._is_private(reply)
        with suppress(*FAILURES):
            if reply.modal and not self._deferral:
                await self._answer(partial(self._interaction.response.send_modal, reply.modal))
                self._private.clear()  # Its note only offers a form that could not open.
            elif changes := self._changes_to_card(reply):
                await self._change_card(changes)
            elif self._private and (not reply.public or (is_private and reply.discreet)):
                await self._private[0].send(self._privately)
                del self._private[0]
            elif is_private and (reply.public or reply.redrawn):
                await self._privately(Message("Done."))

    def _changes_to_card(self, reply: Reply) -> dict[str, Any]:
        """Returns the edit that the clicked card needs, which is empty if it needs none.

        A menu shows its last pick until its message is edited, and cannot send that pick again.
        """
        if not self._clicked or self._on_prompt or self._on_tracker:
            return {}
        if reply.redrawn:
            return reply.redrawn.edits()
        if reply.used or self._is_menu:
            return {"view": with_disabled(self._clicked, reply.used)}
        return {}

    async def _change_card(self, changes: dict[str, Any]) -> None:
        if self._held:
            await self._held.edit(**changes)
        else:
            await self._answer(partial(self._interaction.response.edit_message, **changes))
            self.routes.is_public = True

    def _is_private(self, reply: Reply) -> bool:
        """Must the first answer be private?

        A private prompt is replaced by its answer. Whoever sees the answer to a typed command can
        open its options.
        """
        if self._on_prompt or (self._deferral and not self._clicked):
            return True
        is_typed = self._interaction.type is discord.InteractionType.application_command
        return is_typed and reply.discreet

    async def _publicly(self, message: Message, may_answer: bool) -> Sent | None:
        """Sends a public message as the first answer if it can, and otherwise by another route.

        The roll is committed, so the channel must get it whatever becomes of the interaction.
        """
        outgoing = Outgoing(message)
        if may_answer and not self._is_acknowledged and self._token.seconds_left:
            with suppress(*FAILURES):
                return await outgoing.send(self._answer_publicly)
        with suppress(*FAILURES):
            return await self.routes.post(outgoing, Rank.CARD)
        return None

    async def _answer_publicly(self, message: Message) -> Sent:
        respond = self._interaction.response
        answer = await self._answer(lambda: respond.send_message(**message.arguments()))
        self.routes.is_public = True
        return self.routes.sent(answer)

    async def _privately(self, message: Message) -> None:
        interaction, respond = self._interaction, self._interaction.response
        if self.routes.is_open:
            await self._token.follow_up(message, private=True)
        elif self._is_acknowledged:
            filling = interaction.edit_original_response(**message.edits())
            await self._token.request(filling, seconds_to_send(message))
            self.routes.is_open = True
        elif self._on_prompt:
            await self._answer(lambda: respond.edit_message(**message.edits()))
        else:
            await self._answer(lambda: respond.send_message(**message.arguments(), ephemeral=True))

    async def _answer(
        self, request: Callable[[], Awaitable[Any]], *, is_placeholder: bool = False
    ) -> int:
        """Makes the interaction's one first answer, and returns the id of its message, or 0.

        An answer that stays in doubt raises, but is taken as made. It is too late for another, and
        Discord's refusal of that one would pass for its arrival.
        """
        trying = partial(self._try_answer, request)
        try:
            message_id = await persist(trying, _RETRY_SECONDS, self.routes.channel.id)
        except FAILURES as error:
            if may_have_arrived(error):
                self._is_acknowledged, self.routes.is_open = True, not is_placeholder
            raise
        self._is_acknowledged, self.routes.is_open = True, not is_placeholder
        return message_id

    async def _try_answer(self, request: Callable[[], Awaitable[Any]]) -> int:
        """Sends a first answer. If that leaves a doubt, Discord is asked whether it has arrived."""
        try:
            answer = await self._token.request(request(), _ANSWER_SECONDS)
        except FAILURES as error:
            if not may_have_arrived(error):
                raise
            note_failure(self.routes.channel.id, error)
            if found := await self._find_answer():
                return found
            raise
        message_id: int = answer.message_id or 0
        return message_id

    async def _find_answer(self) -> int | None:
        """Returns the id of the first answer, or None if Discord will not say whether there is one.

        It raises `Unanswered` if there is none.
        """

        async def ask() -> discord.InteractionMessage:
            async with asyncio.timeout(_ANSWER_SECONDS):
                return await self._interaction.original_response()

        try:
            found = await persist(ask, _ASKING_SECONDS, self.routes.channel.id)
        except discord.NotFound:
            raise Unanswered from None
        except FAILURES:
            return None
        # A second process on the same token may have deferred, and that is not this answer.
        if found.flags.loading and not self._deferral:
            raise Unanswered
        return found.id

    @property
    def _is_menu(self) -> bool:
        return "values" in (self._interaction.data or {})

    @property
    def _on_prompt(self) -> bool:
        """Is this a click on a private message?"""
        return bool(self._clicked and self._clicked.flags.ephemeral)

    @property
    def _on_tracker(self) -> bool:
        if self._clicked is None or self._on_prompt:
            return False
        return any(embed.color == discord.Color(Color.TRACKER) for embed in self._clicked.embeds)
