"""Keeping each channel's tracker under the conversation. None of this ever delays a reply."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import zip_longest

import discord
from cachetools import FIFOCache

from bot.delivery.budget import Budget
from bot.delivery.failures import FAILURES, describe
from bot.delivery.messages import Drawing, Message, Reply
from bot.delivery.origin import caller_of
from bot.delivery.shields import ShieldCards
from bot.delivery.tracker_messages import PINGS, TrackerMessages
from bot.errors import Refusal
from bot.service.services import Services
from bot.service.views.encounter import FightView
from bot.service.write.channels import Posted
from bot.ui.markup import rows

log = logging.getLogger(__name__)

_LONGEST_FLURRY = 5  # A tracker waits at most so many delays for a lull.
_CARDS_THAT_BURY = 3  # After so many cards the tracker is off a phone's screen, so it moves down.
_TALL = 12  # A card with so many rows of text and a heading fills half a phone's screen.
_CHANNELS_KEPT = 1_000


@dataclass(slots=True)
class _Due:
    """The changes to one channel that its tracker has yet to show."""

    client: discord.Client
    family_id: int
    # This is None if the changes were all made elsewhere.
    interaction: discord.Interaction | None = None
    # This is the latest interaction that a new tracker can follow up.
    carrier: discord.Interaction | None = None
    cards: int = 0
    repost: bool = False
    ping: bool = False
    urgent: asyncio.Event = field(default_factory=asyncio.Event)


class Trackers:
    def __init__(self, services: Services, delay: float, budget: Budget, drawing: Drawing) -> None:
        self._services, self._drawing = services, drawing
        self._delay = delay
        self._messages = TrackerMessages(budget)
        self._shield_cards = ShieldCards()
        self._cards_since: FIFOCache[int, int] = FIFOCache(_CHANNELS_KEPT)
        self._due: dict[int, _Due] = {}
        self._posting: dict[int, asyncio.Task[None]] = {}

    def follow(self, interaction: discord.Interaction, reply: Reply) -> None:
        """Schedules an update of the tracker in an interaction's channel, after its reply."""
        channel_id = interaction.channel_id
        assert channel_id
        due = self.refresh(interaction.client, channel_id, caller_of(interaction).family_id)
        due.interaction = interaction
        if reply.can_follow_up:
            due.carrier = interaction
        if reply.edit_tracker and interaction.message:
            self._messages.note_click(interaction.message.id, reply.edit_tracker)
        if reply.hits and reply.edit_card:
            self._shield_cards.remember(channel_id, reply.hits, reply.edit_card)
        due.cards += len(reply.public)
        embeds = (embed for message in reply.public for embed in message.embeds)
        due.repost |= reply.repost or sum(rows(each.description or "") for each in embeds) > _TALL
        due.ping |= reply.ping
        if reply.repost or reply.ping:
            due.urgent.set()

    def refresh(self, client: discord.Client, channel_id: int, family_id: int) -> _Due:
        """Schedules an update of a tracker. It moves only for an interaction in its channel."""
        if channel_id not in self._posting:
            self._posting[channel_id] = asyncio.create_task(self._catch_up(channel_id))
        return self._due.setdefault(channel_id, _Due(client, family_id))

    async def finish(self) -> None:
        for due in self._due.values():
            due.urgent.set()
        await asyncio.gather(*self._posting.values())

    async def _catch_up(self, channel_id: int) -> None:
        try:
            while due := self._due.get(channel_id):
                await self._wait_for_lull(due)
                del self._due[channel_id]
                try:
                    await self._show(channel_id, due)
                except (*FAILURES, Refusal) as error:
                    log.warning("The tracker in channel %s failed: %s", channel_id, describe(error))
        finally:
            del self._posting[channel_id]

    async def _wait_for_lull(self, due: _Due) -> None:
        """Waits until the clicks pause, the change is urgent, or the flurry has gone on too long.

        A tracker that was redrawn in a flurry would close open menus and be out of date at once.
        """
        for _ in range(_LONGEST_FLURRY):
            latest = due.interaction
            with suppress(TimeoutError):
                async with asyncio.timeout(self._delay):
                    await due.urgent.wait()
            if due.urgent.is_set() or due.interaction is latest:
                return

    async def _show(self, channel_id: int, due: _Due) -> None:
        channels = self._services.channels
        old = await channels.tracker(channel_id)
        view = await self._services.lookup.view(channel_id, family_id=due.family_id)
        if view is None:
            return
        await self._update(channel_id, due, old, view)
        await self._shield_cards.prune(channel_id, view, self._drawing)

    async def _update(self, channel_id: int, due: _Due, old: Posted, view: FightView) -> None:
        messages = [] if view.ended else _messages(view, self._drawing)
        channel = due.client.get_partial_messageable(channel_id)
        posted = [channel.get_partial_message(each) for each in old.message_ids]
        cards = self._cards_since[channel_id] = self._cards_since.get(channel_id, 0) + due.cards
        is_same = (old.fight, old.step) == view.at[:2] and len(posted) == len(messages)
        moves = due.repost or due.ping or cards >= _CARDS_THAT_BURY or not is_same
        if not due.interaction:
            await self._edit(posted, messages)
            return
        if not moves and await self._edit(posted, messages):
            return
        self._cards_since.pop(channel_id, None)
        ids = [
            await self._messages.post(each, due.interaction, due.carrier, due.ping)
            for each in messages
        ]
        now = Posted(
            tuple(ids), view.at.fight, view.at.step or 0, self._drawing.tracker_heading(view)
        )
        try:
            await self._services.channels.note_tracker(channel_id, now)
        finally:
            for old_message in posted:
                await self._messages.shrink(old_message, old.heading or now.heading)

    async def _edit(self, posted: list[discord.PartialMessage], messages: list[Message]) -> bool:
        for old_message, message in zip(posted, messages, strict=False):
            changes = {"embeds": message.embeds, "view": message.arguments().get("view")}
            changes |= {"content": message.content or None, "allowed_mentions": PINGS}
            if not await self._messages.edit(old_message, **changes):
                return False
        return True


def _messages(view: FightView, drawing: Drawing) -> list[Message]:
    messages = [
        Message(content or "", [embed] if embed else [])
        for content, embed in zip_longest(drawing.pings(view), drawing.tracker(view))
    ]
    messages[-1].controls = drawing.tracker_controls(view)
    return messages
