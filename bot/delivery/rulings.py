"""Greying Rule on it once its stunt no longer waits, wherever that was settled."""

from collections.abc import Sequence
from typing import NamedTuple

from cachetools import TTLCache

from bot.delivery.routes import Sent
from bot.delivery.token import TOKEN_SECONDS
from bot.service.views.encounter import FightView
from bot.ui import control_ids as ids
from bot.ui.components import Item, as_view

_CHANNELS_KEPT = 1_000
_CARDS_KEPT = 10


class _Card(NamedTuple):
    stunts: frozenset[int]  # Those whose buttons are not yet grey.
    controls: Sequence[Item]
    sent: Sent


class RulingCards:
    def __init__(self) -> None:
        self._cards: TTLCache[int, list[_Card]] = TTLCache(_CHANNELS_KEPT, TOKEN_SECONDS)

    def remember(
        self, channel_id: int, stunts: frozenset[int], controls: Sequence[Item], sent: Sent
    ) -> None:
        cards = [*self._cards.get(channel_id, ()), _Card(stunts, controls, sent)]
        self._cards[channel_id] = cards[-_CARDS_KEPT:]

    async def grey(self, channel_id: int, view: FightView) -> None:
        waiting, at = {stunt.id for stunt in view.stunts}, view.at._replace(step=None)
        for card in self._cards.pop(channel_id, ()):
            if live := card.stunts & waiting:
                self.remember(channel_id, live, card.controls, card.sent)
            if used := {ids.encode(ids.RuleOn(each), at) for each in card.stunts - waiting}:
                for control in card.controls:
                    control.disabled |= control.custom_id in used
                await card.sent.edit(view=as_view(card.controls))
