"""An interaction's first answer, when that is a new message."""

from typing import Any

import discord
from discord.http import Route
from discord.webhook.async_ import async_context

from bot.cards.components import as_view
from bot.delivery.messages import Message
from bot.service.batching import let_others_catch_up

_CALLBACK = "/interactions/{webhook_id}/{webhook_token}/callback"
_NEW_MESSAGE = discord.InteractionResponseType.channel_message.value
_EPHEMERAL = discord.MessageFlags(ephemeral=True).value
_NO_PINGS = discord.AllowedMentions.none().to_dict()


async def answer_with(interaction: discord.Interaction, message: Message, private: bool) -> None:
    """As `interaction.response.send_message`, for a message with no file.

    That has Discord send the whole message back, and parses it, though nothing here would read it.
    """
    data: dict[str, Any] = {
        "embeds": [embed.to_dict() for embed in message.embeds],
        "allowed_mentions": _NO_PINGS,
    }
    if message.content:
        data["content"] = message.content
    if message.controls:
        data["components"] = as_view(message.controls).to_components()
    if private:
        data["flags"] = _EPHEMERAL
    await let_others_catch_up()
    http = interaction.client.http
    await async_context.get().request(
        Route("POST", _CALLBACK, webhook_id=interaction.id, webhook_token=interaction.token),
        interaction._session,
        payload={"type": _NEW_MESSAGE, "data": data},
        proxy=http.proxy,
        proxy_auth=http.proxy_auth,
    )
