"""Where an interaction comes from, and what the bot may do there."""

import discord

from bot.service.caller import Caller


def channel_of(interaction: discord.Interaction) -> discord.PartialMessageable:
    """Returns the interaction's channel without the cache, which lacks archived threads."""
    assert interaction.channel_id
    return interaction.client.get_partial_messageable(interaction.channel_id)


def is_bot_absent(interaction: discord.Interaction) -> bool:
    """Did the interaction come by a user's own install, from a place that has not added the bot?

    A server that has added only the commands has added the bot, as far as play goes.
    """
    if interaction.guild_id is None:
        return interaction.context.private_channel
    is_member = interaction.client.get_guild(interaction.guild_id) is not None
    return not (is_member or interaction.is_guild_integration())


def caller_of(interaction: discord.Interaction) -> Caller:
    channel, is_absent = interaction.channel, is_bot_absent(interaction)
    assert interaction.channel_id
    return Caller(
        user_id=interaction.user.id,
        channel_id=interaction.channel_id,
        interaction_id=interaction.id,
        at=((interaction.id >> 22) + discord.utils.DISCORD_EPOCH) // 1000,
        # Otherwise a user's own roll would keep the data of a server that has removed the bot.
        guild_id=None if is_absent else interaction.guild_id,
        parent_id=channel.parent_id if isinstance(channel, discord.Thread) else None,
        manages_channel=interaction.permissions.manage_channels,
        is_bot_absent=is_absent,
    )


def may_post(interaction: discord.Interaction) -> bool:
    """May the bot post a card of its own in the interaction's channel?"""
    if is_bot_absent(interaction):
        return False
    if interaction.guild_id is None:
        # It may post in its own direct messages, though `app_permissions` leaves sending out.
        return True
    allowed = interaction.app_permissions
    in_thread = isinstance(interaction.channel, discord.Thread)
    sends = allowed.send_messages_in_threads if in_thread else allowed.send_messages
    return sends and allowed.view_channel and allowed.embed_links
