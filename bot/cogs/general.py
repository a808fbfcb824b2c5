"""The commands that need no fight: /rules, /help and /forget."""

from discord import ButtonStyle, app_commands
from discord.ext.commands import Cog

from bot.cards.help import help_card
from bot.cards.sheets import rule_set_card, rules_card
from bot.controls.autocomplete import OptionName, OptionValue, Topic
from bot.delivery.call import Call
from bot.delivery.dispatcher import answered
from bot.delivery.messages import Reply, note, privately, publicly
from bot.rules import Options, find_option
from bot.ui import control_ids as ids
from bot.ui.components import button


class General(Cog):
    rules = app_commands.Group(name="rules", description="This channel's table options")

    @rules.command()
    @answered
    async def show(self, call: Call) -> Reply:
        """See this channel's options"""
        return privately(rules_card(*await _options(call)))

    @rules.command()
    @answered
    async def set(self, call: Call, option: OptionName, value: OptionValue) -> Reply:
        """Change one of this channel's options

        Args:
            option: Which one
            value: Its new value
        """
        found = find_option(option)
        await call.services.combat.set_option(call.caller, found, value)
        reply = publicly(rule_set_card(found, *await _options(call)))
        reply.changed = True
        return reply

    @app_commands.command()
    @answered
    async def help(self, call: Call, topic: Topic | None = None) -> Reply:
        """Learn to play, in five lines

        Args:
            topic: A command's name, or: commands, rules, stat lines, dice and more
        """
        return privately(help_card(topic))

    @app_commands.command()
    @answered
    async def forget(self, call: Call) -> Reply:
        """Delete what the bot stores about you"""
        return note(
            "This deletes your saved characters, monsters, rooms and macros, and your fights in "
            "direct messages. It removes your id and display name from every other fight and "
            "party, on all servers. Your characters there pass to the GM. It can't be undone.",
            [button("Forget me", ids.Forget(), style=ButtonStyle.danger)],
        )


async def _options(call: Call) -> tuple[Options, str]:
    """Returns the table's options, and the name of the system in play."""
    lookup = call.services.lookup
    return await lookup.options(call.caller), (await lookup.rules(call.caller)).name
