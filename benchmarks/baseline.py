"""The bot to beat: it answers /melee with a fixed embed, and has no rules or storage."""

import os

import discord
from discord import app_commands

client = discord.AutoShardedClient(intents=discord.Intents(guilds=True), max_messages=None)
tree = app_commands.CommandTree(client)
CARD = discord.Embed(
    title="Melee · round 1",
    description="Brann ⚔️ Ogre · prowess 4 v 4\n"
    "💨 **Brann** is safe · `5` `2` +3 plate = **10** v 8\n"
    "💥 **Ogre** takes **5**, wounded · `1` `3` +2 AC 5 = **6** v 8 · sword 1d8: 5",
).set_footer(text="Each fighter rolls to avoid the blow: 8 or more is safe.")


@tree.command()
async def melee(interaction: discord.Interaction, target: str, attacker: str, force: bool) -> None:
    await interaction.response.send_message(embed=CARD)


client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
