"""Taking Shield buttons off a card once they can no longer work."""

from contextlib import suppress
from typing import NamedTuple

from cachetools import TTLCache

from bot.delivery.failures import FAILURES
from bot.delivery.messages import TOKEN_SECONDS, Drawing, Edit
from bot.service.access import Stamp
from bot.service.views.encounter import FightView
from bot.ui.components import as_view

_CHANNELS_KEPT = 1_000
_CARDS_KEPT = 10


class _Card(NamedTuple):
    hits: tuple[int, ...]
    edit: Edit


class ShieldCards:
    def __init__(self) -> None:
        self._cards: TTLCache[int, list[_Card]] = TTLCache(_CHANNELS_KEPT, TOKEN_SECONDS)

    def remember(self, channel_id: int, hits: tuple[int, ...], edit: Edit) -> None:
        others = (each for each in self._cards.get(channel_id, ()) if each.hits != hits)
        self._cards[channel_id] = [*others, _Card(hits, edit)][-_CARDS_KEPT:]

    async def prune(self, channel_id: int, view: FightView, drawing: Drawing) -> None:
        if channel_id not in self._cards:
            return
        offers = [] if view.ended else view.shields()
        for card in self._cards.pop(channel_id):
            live = [each for each in offers if each.hit in card.hits]
            if live:
                self.remember(channel_id, tuple(each.hit for each in live), card.edit)
            if len(live) < len(card.hits):
                buttons = drawing.shield_buttons(live, Stamp(view.at.fight, None))
                with suppress(*FAILURES):
                    await card.edit(view=as_view(buttons) if buttons else None)
