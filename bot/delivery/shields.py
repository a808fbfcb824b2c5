"""Taking Shield buttons off a card once they can no longer work."""

from typing import NamedTuple

from cachetools import TTLCache

from bot.delivery.messages import Drawing
from bot.delivery.routes import Sent
from bot.delivery.token import TOKEN_SECONDS
from bot.service.access import Stamp
from bot.service.views.encounter import FightView
from bot.ui.components import as_view

_CHANNELS_KEPT = 1_000
_CARDS_KEPT = 10


class _Card(NamedTuple):
    hits: tuple[int, ...]
    sent: Sent


class ShieldCards:
    def __init__(self) -> None:
        self._cards: TTLCache[int, list[_Card]] = TTLCache(_CHANNELS_KEPT, TOKEN_SECONDS)

    def remember(self, channel_id: int, hits: tuple[int, ...], sent: Sent) -> None:
        others = (each for each in self._cards.get(channel_id, ()) if each.hits != hits)
        self._cards[channel_id] = [*others, _Card(hits, sent)][-_CARDS_KEPT:]

    async def prune(self, channel_id: int, view: FightView, drawing: Drawing) -> None:
        if channel_id not in self._cards:
            return
        offers = [] if view.ended else view.shields()
        for card in self._cards.pop(channel_id):
            live = [each for each in offers if each.hit in card.hits]
            if live:
                self.remember(channel_id, tuple(each.hit for each in live), card.sent)
            if len(live) < len(card.hits):
                buttons = drawing.shield_buttons(live, Stamp(view.at.fight, None))
                await card.sent.edit(view=as_view(buttons) if buttons else None)
