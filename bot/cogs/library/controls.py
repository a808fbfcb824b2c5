"""Saving a sheet."""

from bot.cogs.library import cards
from bot.cogs.party import controls as party_controls
from bot.delivery.call import Call
from bot.delivery.messages import Reply, privately
from bot.service.library import Shelf


async def save(call: Call, shelf: Shelf, name: str, stats: str) -> Reply:
    draft = await call.draft(shelf, name, stats)
    await call.services.library.save(draft)
    reply = privately(cards.saved_card(draft, await call.rules()))
    if shelf == "character":
        reply.private += await party_controls.differences(call, draft.sheet)
    return reply
