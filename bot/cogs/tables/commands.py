"""/table, for the random tables that a user keeps. /roll rolls on them."""

from discord import app_commands
from discord.app_commands import Transform
from discord.ext.commands import Cog

from bot.cogs.anywhere import anywhere
from bot.cogs.options import Suggested
from bot.cogs.tables import controls
from bot.cogs.tables.cards import tables_card
from bot.delivery.call import Call, list_messages
from bot.delivery.dispatcher import answered
from bot.delivery.messages import Reply
from bot.service.views.suggestions import Suggestion, Typing


async def own_tables(typing: Typing) -> list[Suggestion]:
    return await _tables(typing, [typing.caller.user_id])


async def wandering_tables(typing: Typing) -> list[Suggestion]:
    return await _tables(typing, list(await typing.services.lookup.library_owners(typing.caller)))


async def _tables(typing: Typing, owners: list[int]) -> list[Suggestion]:
    tables = await typing.services.stock.tables(owners)
    return typing.matching(Suggestion(*each) for each in tables.values())


TableName = Transform[str, Suggested(own_tables)]
WanderingTable = Transform[str, Suggested(wandering_tables)]


class TableCommands(Cog):
    table = anywhere(app_commands.Group(name="table", description="Your random tables"))

    @table.command(name="save")
    @answered
    async def save_table(self, call: Call, name: TableName, rows: str | None = None) -> Reply:
        """Save a random table under a name, for any server

        Args:
            name: What you will give to /roll, such as omens
            rows: Such as: 1-2 A cold wind; 3-5 1d4 crows; 6 A bell. Leave it out to paste in a form
        """
        if rows:
            return await controls.save(call, name, rows)
        name = await call.services.tables.free_name(call.caller.user_id, name)
        return await controls.open_form(call, name)

    @table.command(name="list")
    @answered
    async def list_tables(self, call: Call) -> Reply:
        """List your tables"""
        own = await call.services.tables.own(call.caller.user_id)
        return Reply(private=list_messages(call, tables_card(own.values()), "tables.txt"))

    @table.command(name="show")
    @answered
    async def show_table(self, call: Call, name: TableName) -> Reply:
        """Show a table's rows, to you alone

        Args:
            name: Its name
        """
        saved = await call.services.tables.find(call.caller.user_id, name)
        return Reply(private=controls.shown(call, "Table", saved))

    @table.command(name="delete")
    @answered
    async def delete_table(self, call: Call, name: TableName) -> Reply:
        """Delete a table

        Args:
            name: Its name
        """
        saved = await call.services.tables.delete(call.caller.user_id, name)
        return Reply(private=controls.shown(call, "Table deleted", saved))
