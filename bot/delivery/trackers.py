"""Keeping each channel's tracker under the conversation. None of this ever delays a reply."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import zip_longest

import discord
from cachetools import FIFOCache, TTLCache

from bot.delivery.budget import Budget, Rank
from bot.delivery.failures import FAILURES, describe
from bot.delivery.follow_ups import Need
from bot.delivery.messages import Drawing, Mentions, Message, Reply
from bot.delivery.response import Response
from bot.delivery.routes import Outgoing, Routes, Sent, post_as_bot
from bot.delivery.rulings import RulingCards
from bot.delivery.shields import ShieldCards
from bot.delivery.token import TOKEN_SECONDS
from bot.errors import Refusal
from bot.service.services import Services
from bot.service.views.encounter import FightView
from bot.service.write.channels import Posted
from bot.ui.markup import rows, text

log = logging.getLogger(__name__)

_LONGEST_FLURRY = 5  # A tracker waits at most so many delays for a lull.
_CARDS_THAT_BURY = 3  # After so many cards the tracker is off a phone's screen, so it moves down.
_TALL = 12  # A card with so many rows of text and a heading fills half a phone's screen.
_CHANNELS_KEPT, _MESSAGES_KEPT = 1_000, 5_000


@dataclass(slots=True)
class _Due:
    """The changes to one channel that its tracker has yet to show."""

    client: discord.Client
    family_id: int
    # These are the routes of an interaction here. It is None if every change was made elsewhere.
    routes: Routes | None = None
    replies: int = 0
    cards: int = 0
    is_buried: bool = False
    repost: bool = False
    ping: bool = False
    urgent: asyncio.Event = field(default_factory=asyncio.Event)


class Trackers:
    def __init__(self, services: Services, delay: float, budget: Budget, drawing: Drawing) -> None:
        self._services, self._drawing = services, drawing
        self._delay = delay
        self._budget = budget
        # This holds the trackers' messages that a token can edit, by id.
        self._editable: TTLCache[int, Sent] = TTLCache(_MESSAGES_KEPT, TOKEN_SECONDS)
        self._shield_cards = ShieldCards()
        self._ruling_cards = RulingCards()
        self._cards_since: FIFOCache[int, int] = FIFOCache(_CHANNELS_KEPT)
        self._due: dict[int, _Due] = {}
        self._posting: dict[int, asyncio.Task[None]] = {}

    def follow(
        self, client: discord.Client, family_id: int, response: Response, reply: Reply
    ) -> None:
        """Schedules an update of the tracker in an interaction's channel, after its reply."""
        routes = response.routes
        due = self.refresh(client, routes.channel.id, family_id)
        if routes.is_public or not (due.routes and due.routes.is_public):
            due.routes = routes
        if response.tracker:
            self._editable[response.tracker.message.id] = response.tracker
        if reply.hits and response.card:
            self._shield_cards.remember(routes.channel.id, reply.hits, response.card)
        if reply.stunts and response.card:
            controls = reply.public[-1].controls
            self._ruling_cards.remember(routes.channel.id, reply.stunts, controls, response.card)
        due.replies += 1
        due.cards += len(reply.public)
        embeds = (embed for message in reply.public for embed in message.embeds)
        due.is_buried |= sum(rows(embed.description or "") for embed in embeds) > _TALL
        due.repost |= reply.repost
        due.ping |= reply.ping
        if reply.repost or reply.ping:
            due.urgent.set()

    def refresh(self, client: discord.Client, channel_id: int, family_id: int) -> _Due:
        """Schedules an update of a tracker. It moves only for an interaction in its channel."""
        if channel_id not in self._posting:
            self._posting[channel_id] = asyncio.create_task(self._catch_up(channel_id))
        return self._due.setdefault(channel_id, _Due(client, family_id))

    async def remind(
        self, client: discord.Client, channel_id: int, family_id: int, words: str
    ) -> None:
        """Redraws a tracker with no interaction, and posts words that notify whom they mention."""
        self.refresh(client, channel_id, family_id)
        reminder = Outgoing(Message(words, mentions=Mentions.NOTIFY))
        channel = client.get_partial_messageable(channel_id)
        await post_as_bot(channel, self._budget, reminder, Rank.TRACKER)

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
            replies = due.replies
            with suppress(TimeoutError):
                async with asyncio.timeout(self._delay):
                    await due.urgent.wait()
            if due.urgent.is_set() or due.replies == replies:
                return

    async def _show(self, channel_id: int, due: _Due) -> None:
        channels = self._services.channels
        old = await channels.tracker(channel_id)
        view = await self._services.lookup.view(channel_id, family_id=due.family_id)
        if view is None:
            return
        await self._update(channel_id, due, old, view)
        await self._shield_cards.prune(channel_id, view, self._drawing)
        await self._ruling_cards.grey(channel_id, view)

    async def _update(self, channel_id: int, due: _Due, old: Posted, view: FightView) -> None:
        """Edits a tracker in place, or posts it afresh if it should move or cannot be edited."""
        messages = [] if view.ended else _messages(view, due.ping, self._drawing)
        channel = due.client.get_partial_messageable(channel_id)
        posted = [
            self._editable.get(message_id)
            or Sent(channel.get_partial_message(message_id), self._budget)
            for message_id in old.message_ids
        ]
        cards = self._cards_since.get(channel_id, 0) + due.cards
        self._cards_since[channel_id] = cards = _CARDS_THAT_BURY if due.is_buried else cards
        if not due.routes:
            await _edit(posted, messages)
            return
        is_same = (old.fight, old.step) == view.at[:2] and len(posted) == len(messages)
        # A busy channel keeps its follow-ups for the trackers that must move.
        is_unburied = cards >= _CARDS_THAT_BURY and due.routes.token.has_room(Need.TIDINESS)
        moves = due.repost or due.ping or is_unburied or not is_same
        if not moves and await _edit(posted, messages):
            return
        ids = await self._post(due.routes, messages)
        self._cards_since.pop(channel_id, None)
        heading = self._drawing.tracker_heading(view)
        try:
            now = Posted(ids, view.at.fight, view.at.step or 0, heading)
            await self._services.channels.note_tracker(channel_id, now)
        finally:
            await self._shrink(posted, old.heading or heading)

    async def _post(self, routes: Routes, messages: list[Message]) -> tuple[int, ...]:
        ids = []
        for message in messages:
            sent = await routes.post(Outgoing(message, counts=False), Rank.TRACKER)
            ids.append(sent.message.id)
            if sent.token:
                self._editable[sent.message.id] = sent
        return tuple(ids)

    async def _shrink(self, posted: list[Sent], heading: str) -> None:
        """Cuts an old tracker down to its heading.

        It is not deleted, since cards show as replies to it. One that cannot be edited stays whole,
        and its controls say that they have expired.
        """
        for sent in posted:
            self._editable.pop(sent.message.id, None)
            await sent.edit(content=f"-# {text(heading)}", embeds=[], view=None)


async def _edit(posted: list[Sent], messages: list[Message]) -> bool:
    for sent, message in zip(posted, messages, strict=False):
        if not await sent.edit(**message.edits()):
            return False
    return True


def _messages(view: FightView, ping: bool, drawing: Drawing) -> list[Message]:
    """Returns a tracker's messages, which notify those whom they mention only if `ping` is set."""
    mentions = Mentions.NOTIFY if ping else Mentions.MARK
    messages = [
        Message(content or "", [embed] if embed else [], mentions=mentions)
        for content, embed in zip_longest(drawing.pings(view), drawing.tracker(view))
    ]
    messages[-1].controls = drawing.tracker_controls(view)
    return messages
