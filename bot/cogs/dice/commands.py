"""/roll, and /macro for the rolls that a user keeps."""

from discord import app_commands
from discord.app_commands import Transform
from discord.ext.commands import Cog

from bot.cogs.anywhere import anywhere
from bot.cogs.dice.cards import deleted_card, dice_card, macros_card, saved_card
from bot.cogs.options import Suggested
from bot.cogs.tables.cards import roll_card
from bot.delivery.call import Call, list_messages
from bot.delivery.dispatcher import answered
from bot.delivery.messages import Reply, privately
from bot.errors import Refusal
from bot.notation.macros import Macros, named_macro
from bot.notation.random_tables.rolling import TableRoll, row_for
from bot.service.access import NoFight
from bot.service.requests.dungeon import NoGm, RollBlind
from bot.service.views.suggestions import MOST, Suggestion, Typing


async def macro_names(typing: Typing) -> list[Suggestion]:
    return _macros(typing, await typing.services.macros.own(typing.caller.user_id))


async def macro_rolls(typing: Typing) -> list[Suggestion]:
    """Suggests macros and tables. A typed modifier is kept, or picking one would drop it."""
    tables = await typing.services.tables.own(typing.caller.user_id)
    macros = {key: table._replace(dice=f"table, {table.dice}") for key, table in tables.items()}
    macros |= await typing.services.macros.own(typing.caller.user_id)
    found = _macros(typing, macros)
    macro, modifier = named_macro(typing.text, macros) or (None, "")
    if macro and modifier:
        return [*found, Suggestion(f"{macro.name} {modifier}", macro.dice)][:MOST]
    return found


def _macros(typing: Typing, macros: Macros) -> list[Suggestion]:
    return typing.matching(Suggestion(*each) for each in macros.values())


MacroName = Transform[str, Suggested(macro_names)]
DiceOrMacro = Transform[str, Suggested(macro_rolls)]


class DiceCommands(Cog):
    macro = anywhere(app_commands.Group(name="macro", description="Your saved rolls"))

    @anywhere
    @app_commands.command()
    @answered
    async def roll(
        self, call: Call, dice: DiceOrMacro, secret: bool = False, blind: bool = False
    ) -> Reply:
        """Roll any dice, or one of your macros or tables

        Args:
            dice: 2d6, 1d20+3 adv, 4d6kh3, 3d6x10, 6#3d6, or the name of a macro or a table
            secret: Show it to you alone
            blind: Show the result to the GM alone, and not to you
        """
        if secret and blind:
            raise Refusal("A secret roll is for you, and a blind one for the GM. Pick one.")
        if blind and call.caller.is_bot_absent:
            raise Refusal(
                "A blind roll is for a GM's eyes, and the bot has not been added here, so it knows "
                "no GM. Nothing was rolled. Roll it openly, or have the GM roll it with secret."
            )
        asked = await call.services.macros.read(call.caller.user_id, dice)
        expression, table = asked if isinstance(asked, TableRoll) else (asked, None)
        if blind:
            try:
                return await call.play(RollBlind(expression, table))
            except NoFight:
                raise NoGm from None
        results = expression.roll(call.services.dice)
        if table:
            rows = [(result, row_for(table, result, call.services.dice)) for result in results]
            card = roll_card(expression.rolls[0], rows)
        else:
            card = dice_card(expression, results)
        messages = list_messages(call, card, "roll.md")
        return Reply(private=messages) if secret else Reply(public=messages)

    @macro.command(name="save")
    @answered
    async def save_macro(self, call: Call, name: MacroName, dice: str) -> Reply:
        """Save a roll under a name, for any server

        Args:
            name: What you will give to /roll, such as stealth
            dice: Anything that /roll takes as dice, such as 1d20+5
        """
        macro, old = await call.services.macros.save(call.caller.user_id, name, dice)
        return privately(saved_card(macro, old))

    @macro.command(name="list")
    @answered
    async def list_macros(self, call: Call) -> Reply:
        """List your macros"""
        own = await call.services.macros.own(call.caller.user_id)
        return Reply(private=list_messages(call, macros_card(own.values()), "macros.txt"))

    @macro.command(name="delete")
    @answered
    async def delete_macro(self, call: Call, name: MacroName) -> Reply:
        """Delete a macro

        Args:
            name: Its name
        """
        return privately(deleted_card(await call.services.macros.delete(call.caller.user_id, name)))
