"""/party: the characters between fights."""

from typing import Literal

from discord import app_commands
from discord.ext.commands import GroupCog

from bot.cogs.dungeon import controls as dungeon_controls
from bot.cogs.options import Leaver, Member
from bot.cogs.party import controls
from bot.cogs.sheet.controls import sheets
from bot.cogs.tables.commands import WanderingTable
from bot.delivery.call import Call
from bot.delivery.dispatcher import answered
from bot.delivery.messages import Reply, attached
from bot.service.access import Stamp
from bot.service.requests import party
from bot.service.requests.dungeon import Explore, Return


class PartyCommands(GroupCog, group_name="party", description="The characters, between fights too"):
    @app_commands.command()
    @answered
    async def start(self, call: Call) -> Reply:
        """Open a party here, with you as its GM"""
        call.at = Stamp.of_party(await call.services.combat.open_party(call.caller))
        return controls.card(await controls.view_of(call, is_private=False))

    @app_commands.command()
    @answered
    async def show(
        self, call: Call, who: Member | None = None, format: Literal["card", "json"] = "card"
    ) -> Reply:
        """See everyone's hit points, XP and gold

        Args:
            who: For a whole sheet, privately
            format: A card by default, or a file
        """
        if who and format == "card":
            return sheets(await call.services.lookup.party_of(call.caller, who, call.at), who)
        view = await controls.view_of(call, format == "json", who)
        if format == "json":
            return attached("The party.", "party.json", view.as_json(), call.upload_limit)
        return controls.card(view)

    @app_commands.command()
    @answered
    async def explore(
        self,
        call: Call,
        turns: int | None = None,
        who: Member | None = None,
        wanderers: WanderingTable | None = None,
    ) -> Reply:
        """GM: set out for the dungeon, or let turns pass there

        Args:
            turns: Of ten minutes each
            who: Those who go along. Everyone alive by default
            wanderers: A table's name, or monsters, rooms and omens: 2d4 goblins; ogre; a cold wind
        """
        return await dungeon_controls.explore(call, Explore(turns, who, wanderers))

    @app_commands.command(name="return")
    @answered
    async def come_home(self, call: Call) -> Reply:
        """GM: end the expedition, with a summary"""
        return await call.play(Return())

    @app_commands.command()
    @answered
    async def rest(self, call: Call, days: int = 1, full: bool = False) -> Reply:
        """GM: spells and daily powers return, and each day heals 1d3

        Args:
            days: One by default. 0 is a night's sleep, which heals nothing
            full: Heal every wound
        """
        return await call.play(party.Rest(days, full))

    @app_commands.command()
    @answered
    async def award(
        self,
        call: Call,
        xp: int = 0,
        gold: int = 0,
        who: Member | None = None,
        reason: str | None = None,
    ) -> Reply:
        """GM: share out XP and gold

        Args:
            xp: In all
            gold: In all. Each piece gives 1 XP too
            who: Everyone alive by default, or those who went exploring
            reason: For the card and the log
        """
        return await call.play(party.Award(xp, gold, who, reason))

    @app_commands.command()
    @answered
    async def gold(self, call: Call, change: str, who: Member | None = None) -> Reply:
        """Spend or gain gold, with no XP

        Args:
            change: -10 to spend, +25 to gain, =0 to set. Or coins, such as -2 gp 5 sp
            who: Your character by default
        """
        return await call.play(party.ChangeGold(change, who))

    @app_commands.command()
    @answered
    async def level(self, call: Call, who: Member | None = None, hp: int | None = None) -> Reply:
        """Gain a level

        Args:
            who: Your character by default
            hp: The new maximum, instead of rolling it
        """
        return await call.play(party.LevelUp(who, hp))

    @app_commands.command()
    @answered
    async def leave(self, call: Call, who: Leaver) -> Reply:
        """Take a member out of the party for good

        Args:
            who: A name or a group
        """
        return await call.play(party.Leave(who))
