"""The commands that a user can install for themselves, and use where the bot is absent.

They must leave the channel's parties and fights alone there, and need at most five follow-ups.
"""

from typing import Any, TypeVar

import discord
from discord import app_commands

from bot.delivery.call import Call
from bot.delivery.dispatcher import dispatcher_of
from bot.delivery.messages import Reply
from bot.delivery.origin import is_bot_absent
from bot.errors import Refusal

TopLevel = TypeVar("TopLevel", bound=app_commands.Command[Any, ..., Any] | app_commands.Group)


class BotAbsent(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "That needs the bot to be in this server, and nothing was changed. "
            "/help says what works here."
        )


def anywhere(command: TopLevel) -> TopLevel:
    """Declares that a top-level command, or a whole group, works where the bot is absent."""
    command.extras[anywhere] = True
    return command


class Tree(app_commands.CommandTree[discord.Client]):
    """The bot's commands, of which only those declared `anywhere` run where it is absent."""

    def offer_to_users(self) -> None:
        """Lets users install the commands that work anywhere, as of the next sync."""
        for command in self.get_commands():
            if anywhere in command.extras:
                command.allowed_installs = app_commands.AppInstallationType(user=True)
                command.allowed_contexts = app_commands.AppCommandContext(private_channel=True)

    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        """Lets a command or its autocomplete run, or else answers it with a refusal."""
        if not is_bot_absent(interaction):
            return True
        command = interaction.command
        if (
            isinstance(command, app_commands.Command)
            and anywhere in (command.root_parent or command).extras
        ):
            return True
        if interaction.type is discord.InteractionType.autocomplete:
            await interaction.response.autocomplete([])
        else:
            await dispatcher_of(interaction).answer(interaction, "a refused command", _refuse)
        return False


async def _refuse(call: Call) -> Reply:
    raise BotAbsent
