"""Sending a list, with its file if it has one."""

from bot.cards.lists import Listing
from bot.delivery.call import Call
from bot.delivery.messages import Message, attached


def list_messages(call: Call, listing: Listing, file_name: str) -> list[Message]:
    """Returns a list as one message, or as several if its file is over the limit for uploads."""
    embeds, overflow = listing
    if not overflow:
        return [Message(embeds=embeds)]
    messages = attached("", file_name, overflow.encode(), call.upload_limit).private
    messages[0].embeds = embeds
    return messages
