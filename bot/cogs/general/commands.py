"""/rules, /help and /forget."""

from discord import ButtonStyle, app_commands
from discord.app_commands import Transform
from discord.ext.commands import Cog

from bot.cogs.anywhere import anywhere
from bot.cogs.general.cards import rule_set_card, rules_card
from bot.cogs.general.help import controls as help_controls
from bot.cogs.options import Suggested
from bot.delivery.call import Call
from bot.delivery.dispatcher import answered
from bot.delivery.messages import Reply, note, privately, publicly
from bot.engine.options import Option
from bot.rules import OPTIONS, Options, counts_in, find_option
from bot.service.access import Stamp
from bot.service.requests.request import Question
from bot.service.views.suggestions import Suggestion, Typing
from bot.ui import control_ids as ids
from bot.ui.components import button


async def option_names(typing: Typing) -> list[Suggestion]:
    """Suggests the table's options. There are more than fit, so another system's come last."""
    playing = (await typing.services.lookup.rules(typing.caller)).name
    options = sorted(OPTIONS, key=lambda option: not counts_in(option, playing))
    return typing.matching(Suggestion(option.name, option.meaning) for option in options)


async def option_values(typing: Typing) -> list[Suggestion]:
    option = find_option(typing.filled.get("option", ""))
    marks = {option.values[0]: "(the default)"}
    return typing.matching(
        Suggestion(value, f"{option.explain(value)} {marks.get(value, '')}".strip())
        for value in option.values
    )


OptionName = Transform[str, Suggested(option_names)]
OptionValue = Transform[str, Suggested(option_values)]
Topic = Transform[str, Suggested(help_controls.suggest_topics)]


class GeneralCommands(Cog):
    rules = app_commands.Group(name="rules", description="The party's table options")

    @rules.command()
    @answered
    async def show(self, call: Call) -> Reply:
        """See the options in play here"""
        return privately(rules_card(*await _options(call)))

    @rules.command()
    @answered
    async def set(self, call: Call, option: OptionName, value: OptionValue) -> Reply:
        """GM: change one of your party's options

        Args:
            option: Which one. Type a letter or two to find one that is not listed
            value: Its new value
        """
        return await _set(call, find_option(option), value)

    @anywhere
    @app_commands.command()
    @answered
    async def help(self, call: Call, topic: Topic | None = None) -> Reply:
        """Learn to play in five lines, or look anything up

        Args:
            topic: A spell, a condition, an item, an option, a command or what you want to do
        """
        return await help_controls.answer(call, topic)

    @anywhere
    @app_commands.command()
    @answered
    async def forget(self, call: Call) -> Reply:
        """Delete what the bot stores about you"""
        return note(
            "This deletes your saved characters, monsters, rooms, macros and tables, and your "
            "fights in direct messages. It removes your id and display name from every other fight "
            "and party, on all servers. Your characters there pass to the GM. It can't be undone.",
            [button("Forget me", ids.Forget(), style=ButtonStyle.danger)],
        )


async def _set(call: Call, option: Option, value: str, at: Stamp | None = None) -> Reply:
    try:
        options, is_in_play, _ = await call.services.combat.set_option(
            call.caller, option, value, at
        )
    except Question as question:
        return call.put(question, lambda answer, click: _set(click, option, value, answer.at))
    if not is_in_play:  # The table must not take it for a change to its own rules.
        return privately(rule_set_card(option, options, options.system, "Your own party's rules"))
    reply = publicly(rule_set_card(option, options, (await call.rules()).name, "Table rules"))
    reply.changed = True
    return reply


async def _options(call: Call) -> tuple[Options, str]:
    """Returns the table's options, and the name of the system in play."""
    lookup = call.services.lookup
    return await lookup.options(call.caller), (await lookup.rules(call.caller)).name


async def forget(call: Call, control: ids.Forget) -> Reply:
    await call.services.privacy.forget(call.caller.user_id)
    for key in [key for key in call.unfinished if key[0] == call.caller.user_id]:
        del call.unfinished[key]
    return note(
        "Done. What you saved and your fights in direct messages are deleted, and your id is in "
        "no stored fight."
    )
