"""/encounter, which opens, fills, inspects and closes a fight, and /reaction."""

from typing import Literal

import discord
from discord import app_commands
from discord.ext.commands import Cog, GroupCog

from bot.cogs.combat.odds import forecast_card
from bot.cogs.encounter import joining
from bot.cogs.encounter.cards import rooms_card
from bot.cogs.encounter.controls import open_fight
from bot.cogs.encounter.log import markdown_layout
from bot.cogs.encounter.options import (
    Arrival,
    Hidden,
    Meeting,
    Monsters,
    PastFight,
    PreparedRoom,
    Side,
)
from bot.cogs.encounter.pings import status_reply
from bot.cogs.options import Character, Own
from bot.cogs.preview import controls as preview
from bot.cogs.replies import reply_to
from bot.delivery.call import Call, list_messages
from bot.delivery.dispatcher import answered, dispatcher_of
from bot.delivery.messages import Reply, attached, privately
from bot.engine.commands import Role, Stance, Surprise
from bot.errors import Refusal
from bot.rules import SYSTEMS, System
from bot.service.access import NoFight
from bot.service.previews import Adding, Editing
from bot.service.requests import encounter, roles
from bot.service.requests.encounter import PartyChoice
from bot.service.rooms import Room
from bot.service.views.log_file import json_layout, log_file
from bot.service.views.logs import read_log
from bot.service.write.combat import Undo

_SYSTEM_CHOICES = [
    app_commands.Choice(name=f"{name} · {rules.words.summary}", value=name)
    for name, rules in SYSTEMS.items()
]


class EncounterCommands(GroupCog, group_name="encounter", description="Run this channel's fight"):
    @app_commands.command()
    @app_commands.choices(system=_SYSTEM_CHOICES)
    @answered
    async def start(
        self,
        call: Call,
        title: str | None = None,
        monsters: Meeting | None = None,
        system: System | None = None,
        distance: str | None = None,
        surprised: Surprise = "roll",
        reaction: int = 0,
        party: PartyChoice = "carry",
    ) -> Reply:
        """Open a fight here, with you as its GM

        Args:
            title: What to call it, for everyone to see
            monsters: From the bestiary, such as: 2d4 goblins, ogre. Or a prepared room
            system: How blows are rolled. The table's own by default
            distance: 40 ft, or 3d6x10 yards. Rolled by default
            surprised: Rolled by default
            reaction: A modifier to the monsters' reaction roll
            party: Bring the party from your last fight: with its wounds (default), rested, or not
        """
        bestiary = await call.sheets("monster") if monsters else {}
        start = encounter.Start(
            bestiary, title, monsters, system, distance, surprised, reaction, party
        )
        return await open_fight(call, start)

    @app_commands.command()
    @answered
    async def add(
        self,
        call: Call,
        name: Arrival,
        stats: str | None = None,
        count: str | None = None,
        side: Side | None = None,
        hidden: bool = False,
    ) -> Reply:
        """GM: add monsters, from the bestiary or a stat line

        Args:
            name: A bestiary name, or any name if you give stats
            stats: Pasted from the book, or: HD 2, AC 6, bite (1d8), ML 8
            count: How many: 6, or 2d4
            side: Monsters by default
            hidden: Players know nothing of them until they act, or you reveal them
        """
        if stats:
            return await preview.enter(call, Adding(name, count, side, hidden), stats)
        bestiary = await call.sheets("monster")
        return await call.play(encounter.Add(bestiary, name, None, count, side, hidden))

    @app_commands.command()
    @answered
    async def join(
        self,
        call: Call,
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
        return await joining.join(call, name, stats, side)

    @app_commands.command()
    @answered
    async def edit(
        self,
        call: Call,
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
        to = _person(player) if player else None
        if stats:
            return await preview.enter(call, Editing(who, side, to), stats)
        return await call.play(encounter.Edit(who, None, side, to))

    @app_commands.command()
    @answered
    async def remove(self, call: Call, who: Own) -> Reply:
        """Take combatants out of the fight

        Args:
            who: A name or a group
        """
        return await call.play(encounter.Remove(who))

    @app_commands.command()
    @answered
    async def reveal(self, call: Call, who: Hidden) -> Reply:
        """GM: bring the hidden into the open

        Args:
            who: A name or a group
        """
        return await call.play(encounter.Reveal(who))

    @app_commands.command()
    @answered
    async def side(self, call: Call, name: Side, stance: Stance) -> Reply:
        """GM: make a side the party's ally, or neutral, or hostile

        Args:
            name: The side
            stance: Toward the party
        """
        return await call.play(encounter.SetStance(name, stance))

    @app_commands.command()
    @answered
    async def prepare(
        self, call: Call, name: PreparedRoom, monsters: Monsters | None = None, notes: str = ""
    ) -> Reply:
        """Keep a room's monsters or notes under a name, for /encounter start

        Args:
            name: Such as: Crypt. Players never see it
            monsters: Such as: some skeletons, wight. Dice are rolled when it is opened
            notes: Shown to you alone when it is opened
        """
        typed, bestiary = Room(name, monsters or "", notes), await call.sheets("monster")
        room, old = await call.services.rooms.save(call.caller.user_id, typed, bestiary)
        reply = _rooms(call, "Prepared", [room])
        if old:
            reply.private += _rooms(call, "It was", [old]).private
        return reply

    @app_commands.command()
    @answered
    async def prepared(self, call: Call, delete: PreparedRoom | None = None) -> Reply:
        """List your prepared rooms

        Args:
            delete: A room to delete
        """
        rooms, user = call.services.rooms, call.caller.user_id
        if delete:
            return _rooms(call, "Deleted", [await rooms.delete(user, delete)])
        return _rooms(call, "Your prepared rooms", list((await rooms.own(user)).values()))

    @app_commands.command()
    @answered
    async def status(self, call: Call) -> Reply:
        """Repost the tracker. The GM's also pings whoever is awaited"""
        return status_reply(await call.services.lookup.access(call.caller))

    @app_commands.command()
    @answered
    async def undo(self, call: Call) -> Reply:
        """GM: take back the last command and all that it set off"""
        return await call.play(Undo())

    @app_commands.command()
    @answered
    async def gm(self, call: Call, user: discord.User, role: Role | None = None) -> Reply:
        """Hand the fight to another GM, or share it with a co-GM

        Args:
            user: The new GM, or whoever is to have the role
            role: co-gm shares the party and your monsters, and player ends that
        """
        person = _person(user)
        if role == "player":
            return await call.play(roles.Relieve(person, person == call.caller.user_id))
        return await call.play(roles.Appoint(person) if role else roles.HandOver(person))

    @app_commands.command()
    @answered
    async def log(
        self,
        call: Call,
        format: Literal["markdown", "json"] = "markdown",
        fight: PastFight | None = None,
    ) -> Reply:
        """Get a fight of this channel as a file, privately

        Args:
            format: Markdown by default
            fight: The latest by default
        """
        call.response.defer()
        layout, suffix = (json_layout, "json") if format == "json" else (markdown_layout, "md")
        size_limit = call.upload_limit
        async with dispatcher_of(call.interaction).until_closing():
            log = await read_log(call.services.channels, call.caller, fight)
            file = await log_file(log, layout(log), size_limit)
        words = f"The log of {log.view.title}."
        name = f"fight-{log.view.at.fight}.{suffix}"
        if log.is_the_partys:
            words, name = "The party's log.", f"party-log.{suffix}"
        if file.is_cut:
            words += " It is too long to give whole, so its start is left out."
        if file.is_gzip:
            words += " It is compressed with gzip."
            name += ".gz"
        return attached(words, name, file.data, size_limit)

    @app_commands.command()
    @answered
    async def forecast(self, call: Call) -> Reply:
        """GM: see privately how this fight is likely to go"""

        async def wait(ahead: int) -> None:
            await call.response.progress(f"Waiting for a free worker: {ahead} ahead of yours.")

        access = await call.services.lookup.access(call.caller)
        return privately(forecast_card(await call.services.forecasts.run(access, wait)))

    @app_commands.command()
    @answered
    async def end(self, call: Call) -> Reply:
        """Close the fight with a summary"""
        return await call.play(encounter.End())


def _rooms(call: Call, title: str, rooms: list[Room]) -> Reply:
    return Reply(private=list_messages(call, rooms_card(title, rooms), "rooms.txt"))


def _person(user: discord.User) -> int:
    if user.bot:
        raise Refusal("A bot can't play. Name a person.")
    return user.id


class ReactionCommand(Cog):
    @app_commands.command()
    @answered
    async def reaction(self, call: Call, modifier: int = 0) -> Reply:
        """GM: roll a reaction, privately

        Args:
            modifier: Added to the roll
        """
        try:
            return await call.play(encounter.React(modifier))
        except NoFight:
            return reply_to(await call.services.quick.reaction(call.caller, modifier))
