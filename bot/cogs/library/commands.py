"""/character and /bestiary: each user's own sheets. Only rolling one up is public."""

import discord
from discord import app_commands
from discord.app_commands import Transform
from discord.ext.commands import Cog

from bot import limits
from bot.cogs.library import cards
from bot.cogs.options import Character, Suggested
from bot.cogs.party import controls as party_controls
from bot.cogs.party import rolling_up
from bot.cogs.preview import controls as preview
from bot.delivery.call import Call, list_messages
from bot.delivery.dispatcher import answered, dispatcher_of
from bot.delivery.failures import FAILURES
from bot.delivery.messages import Reply, attached, privately
from bot.engine.party.rolling_up import Class
from bot.errors import Refusal
from bot.notation.bestiary import built_in, write_bestiary
from bot.notation.text import read_name
from bot.service.lanes import in_lane
from bot.service.library import Shelf, find_sheet
from bot.service.previews import Saving
from bot.service.views import suggestions
from bot.service.views.sheet import saved_as_played

Monster = Transform[str, Suggested(suggestions.monsters)]

_NAME = app_commands.describe(name="Its name")


class LibraryCommands(Cog):
    character = app_commands.Group(name="character", description="Your saved characters")
    bestiary = app_commands.Group(
        name="bestiary", description="Your monsters, and the built-in ones"
    )

    async def cog_load(self) -> None:
        # The built-in monsters are read now, since in a command that would hold up every channel.
        built_in()

    @character.command(name="save")
    @app_commands.describe(
        name="Its name", stats="Such as: Fighter 3, plate, shield, sword. Leave it out for a form"
    )
    @answered
    async def save_character(self, call: Call, name: Character, stats: str | None = None) -> Reply:
        """Save a character, for any server"""
        return await _save(call, "character", name, stats)

    @character.command(name="roll")
    @app_commands.rename(calling="class")
    @app_commands.describe(calling="Leave it out to see the scores first", name="Its name")
    @answered
    async def roll_character(
        self, call: Call, calling: Class | None = None, name: str | None = None
    ) -> Reply:
        """Roll up and equip a first-level character, in public"""
        return await rolling_up.roll(call, calling, name)

    @character.command(name="list")
    @answered
    async def list_characters(self, call: Call) -> Reply:
        """List your characters"""
        own = await call.services.library.own(call.caller.user_id, "character")
        card = await in_lane(
            "sheets", cards.characters_card, list(own.values()), await call.rules()
        )
        return Reply(private=list_messages(call, card, "characters.txt"))

    @character.command(name="show")
    @_NAME
    @answered
    async def show_character(self, call: Call, name: Character) -> Reply:
        """Show a character's sheet and stat line"""
        sheet = find_sheet(await call.sheets("character"), name, "character")
        rules = await call.rules()
        reply = privately(cards.character_card(sheet, saved_as_played(sheet, rules), rules))
        reply.private += await party_controls.differences(call, sheet)
        return reply

    @character.command(name="delete")
    @_NAME
    @answered
    async def delete_character(self, call: Call, name: Character) -> Reply:
        """Delete a character"""
        return await _delete(call, "character", name)

    @bestiary.command(name="save")
    @app_commands.describe(
        name="Its name",
        stats="Such as: HD 2, AC 6, bite (1d8). Leave it out to paste a block in a form",
    )
    @answered
    async def save_monster(self, call: Call, name: Monster, stats: str | None = None) -> Reply:
        """Save a monster, over any built-in one of that name"""
        return await _save(call, "monster", name, stats)

    @bestiary.command(name="list")
    @answered
    async def list_monsters(self, call: Call) -> Reply:
        """List your monsters and the built-in ones"""
        own = await call.services.library.own(call.caller.user_id, "monster")
        card = cards.bestiary_card(list(own.values()), list(built_in().values()))
        return Reply(private=list_messages(call, card, "monsters.txt"))

    @bestiary.command(name="show")
    @_NAME
    @answered
    async def show_monster(self, call: Call, name: Monster) -> Reply:
        """Show a monster's stat line"""
        sheet = find_sheet(await call.sheets("monster"), name, "monster")
        return privately(cards.sheet_card("Monster", sheet, await call.rules()))

    @bestiary.command(name="delete")
    @_NAME
    @answered
    async def delete_monster(self, call: Call, name: Monster) -> Reply:
        """Delete one of your monsters"""
        return await _delete(call, "monster", name)

    @bestiary.command(name="import")
    @app_commands.describe(
        file="Stat blocks under their names, one “Name: stat line” to a line, or CSV with a header",
        encoding="Such as cp1251, for a file that is not UTF-8 or Western Windows text",
    )
    @answered
    async def import_monsters(
        self, call: Call, file: discord.Attachment, encoding: str | None = None
    ) -> Reply:
        """Save many monsters from a file"""
        limits.FILE_BYTES.check(file.size, "Split the file.")
        try:
            data = await file.read()
        except FAILURES:
            raise Refusal("I could not download that file from Discord. Attach it again.") from None
        rules = await call.rules()
        async with dispatcher_of(call.interaction).until_closing():
            bestiary = await call.services.library.read_file(data, encoding, rules)
        imported = await call.services.library.save_all(call.caller.user_id, bestiary)
        card = await in_lane("files", cards.import_card, imported)
        messages = list_messages(call, card, "import.txt")
        if bestiary.sheets:
            lines = (await in_lane("files", write_bestiary, bestiary.sheets)).encode()
            words = "Each monster as I understood it. Mend any line, and import this file."
            messages += attached(words, "understood.txt", lines, call.upload_limit).private
        return Reply(private=messages)

    @bestiary.command(name="export")
    @answered
    async def export_monsters(self, call: Call) -> Reply:
        """Get your monsters as a file that import reads"""
        own = await call.services.library.own(call.caller.user_id, "monster")
        if not own:
            raise Refusal("You have no monsters of your own yet. /bestiary save adds one.")
        data = (await in_lane("files", write_bestiary, own.values())).encode()
        return attached("Your bestiary.", "bestiary.txt", data, call.upload_limit)


async def _save(call: Call, shelf: Shelf, name: str, stats: str | None) -> Reply:
    if not stats:
        return await preview.save_form(call, shelf, read_name(name))
    return await preview.enter(call, Saving(name, shelf), stats)


async def _delete(call: Call, shelf: Shelf, name: str) -> Reply:
    """Deletes a sheet. The reply shows its line, so that a slip can be typed back in."""
    sheet = await call.services.library.delete(call.caller.user_id, shelf, name)
    return privately(cards.sheet_card("Deleted", sheet, await call.rules()))
