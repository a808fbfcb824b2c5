"""Where an interaction comes from, and what the bot may do there."""

import discord

from bot.service.caller import Caller


def channel_of(interaction: discord.Interaction) -> discord.PartialMessageable:
    """Returns the interaction's channel without the cache, which lacks archived threads."""
    assert interaction.channel_id
    return interaction.client.get_partial_messageable(interaction.channel_id)


def caller_of(interaction: discord.Interaction) -> Caller:
    channel = interaction.channel
    assert interaction.channel_id
    return Caller(
        user_id=interaction.user.id,
        channel_id=interaction.channel_id,
        interaction_id=interaction.id,
        at=((interaction.id >> 22) + discord.utils.DISCORD_EPOCH) // 1000,
        guild_id=interaction.guild_id,
        parent_id=channel.parent_id if isinstance(channel, discord.Thread) else None,
        manages_channel=interaction.permissions.manage_channels,
    )


def may_post(interaction: discord.Interaction) -> bool:
    """May the bot post a card of its own in the interaction's channel?"""
    if interaction.guild_id is None:
        # It may post in its own direct messages, though `app_permissions` leaves sending out.
        return True
    allowed = interaction.app_permissions
    in_thread = isinstance(interaction.channel, discord.Thread)
    sends = allowed.send_messages_in_threads if in_thread else allowed.send_messages
    return sends and allowed.view_channel and allowed.embed_links
