"""/encounter: opening, filling, inspecting and closing a fight."""

from typing import Literal

import discord
from discord import app_commands
from discord.ext.commands import GroupCog

from bot.cards.journal import markdown_log
from bot.cards.odds import forecast_card
from bot.cogs import joining
from bot.cogs.desk import Visit, answered, desk_of
from bot.cogs.messages import Reply, attached, note, privately, reply_to
from bot.cogs.options import Character, Monsters, Own, PastFight, Side
from bot.engine.commands import Surprise
from bot.engine.options import System
from bot.errors import Refusal
from bot.service import requests
from bot.service.logs import read_log
from bot.service.muster import Opening, Party


class Encounter(GroupCog, group_name="encounter", description="Run this channel's fight"):
    @app_commands.command()
    @answered
    async def start(
        self,
        visit: Visit,
        title: str | None = None,
        monsters: Monsters | None = None,
        system: System | None = None,
        distance: str | None = None,
        surprised: Surprise = "roll",
        reaction: int = 0,
        party: Party = "carry",
    ) -> Reply:
        """Open a fight here, with you as its GM

        Args:
            title: What to call it
            monsters: From the bestiary, such as: 2d4 goblins, ogre
            system: The table's own by default
            distance: 40 ft, or 3d6x10 yards. 3d6x10 ft by default
            surprised: Rolled by default
            reaction: A modifier to the monsters' reaction roll
            party: Bring the party from your last fight: with its wounds (default), rested, or not
        """
        opening = Opening(title, monsters, system, distance, surprised, reaction, party)
        reply = reply_to(await visit.services.muster.start(visit.caller, opening))
        reply.repost = True
        return reply

    @app_commands.command()
    @answered
    async def add(
        self,
        visit: Visit,
        name: Monsters,
        stats: str | None = None,
        count: str | None = None,
        side: Side | None = None,
    ) -> Reply:
        """GM: add monsters, from the bestiary or a stat line

        Args:
            name: A bestiary name, or any name if you give stats
            stats: Pasted from the book, or: HD 2, AC 6, bite (1d8), ML 8
            count: How many: 6, or 2d4
            side: Monsters by default
        """
        return reply_to(await visit.services.muster.add(visit.caller, name, stats, count, side))

    @app_commands.command()
    @answered
    async def join(
        self,
        visit: Visit,
        name: Character | None = None,
        stats: str | None = None,
        side: Side | None = None,
    ) -> Reply:
        """Add your character or hireling to the fight

        Args:
            name: A saved character, or any name if you give stats
            stats: Such as: Fighter 3, hp 13, plate, shield, sword
            side: Party by default
        """
        if not name and not stats:
            return await joining.offer_join(visit, side)
        own_name = visit.interaction.user.display_name
        return reply_to(
            await visit.services.muster.join(
                visit.caller, name, stats, side, fallback_name=own_name
            )
        )

    @app_commands.command()
    @answered
    async def edit(
        self,
        visit: Visit,
        who: Own,
        stats: str | None = None,
        side: Side | None = None,
        player: discord.User | None = None,
    ) -> Reply:
        """Change a combatant's stats, side or player

        Args:
            who: A name or a group
            stats: Only those that change, such as: chain, STR 16
            side: GM: the side to move to
            player: The user to hand it to
        """
        return await visit.play(
            requests.edit, who, stats, side, _person(player) if player else None
        )

    @app_commands.command()
    @answered
    async def remove(self, visit: Visit, who: Own) -> Reply:
        """Take combatants out of the fight

        Args:
            who: A name or a group
        """
        return await visit.play(requests.remove, who)

    @app_commands.command()
    @answered
    async def status(self, visit: Visit) -> Reply:
        """Repost the tracker"""
        await visit.services.combat.seat(visit.caller)
        reply = note("Here is the tracker.")
        reply.changed = reply.repost = True
        return reply

    @app_commands.command()
    @answered
    async def undo(self, visit: Visit) -> Reply:
        """GM: take back the last command and all that it set off"""
        return reply_to(await visit.services.combat.undo(visit.caller))

    @app_commands.command()
    @answered
    async def gm(self, visit: Visit, user: discord.User) -> Reply:
        """Hand the fight to another GM

        Args:
            user: The new GM
        """
        return await visit.play(requests.hand_over, _person(user))

    @app_commands.command()
    @answered
    async def log(
        self,
        visit: Visit,
        format: Literal["markdown", "json"] = "markdown",
        fight: PastFight | None = None,
    ) -> Reply:
        """Get a fight of this channel as a file, privately

        Args:
            format: Markdown by default
            fight: The latest by default
        """
        log = await read_log(visit.services.tables, visit.caller, fight)
        data = log.as_json() if format == "json" else markdown_log(log).encode()
        name = f"fight-{log.view.at.fight}.{'json' if format == 'json' else 'md'}"
        return attached(
            f"The log of {log.view.title}.", name, data, visit.interaction.filesize_limit
        )

    @app_commands.command()
    @answered
    async def forecast(self, visit: Visit) -> Reply:
        """GM: see privately how this fight is likely to go"""

        async def wait(ahead: int) -> None:
            await visit.delivery.progress(f"Waiting for a free worker: {ahead} ahead of yours.")

        seat = await visit.services.combat.seat(visit.caller)
        return privately(forecast_card(await visit.services.forecasts.run(seat, wait)))

    @app_commands.command()
    @answered
    async def end(self, visit: Visit) -> Reply:
        """Close the fight with a summary"""
        return await visit.play(requests.end)

    @GroupCog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.data and interaction.data.get("custom_id") == joining.FORM_ID:
            await desk_of(interaction).answer(interaction, "the join form", joining.submit)


def _person(user: discord.User) -> int:
    if user.bot:
        raise Refusal("A bot can't play. Name a person.")
    return user.id
