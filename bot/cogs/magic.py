"""Spells, powers, saving throws, and the GM's morale and reaction rolls."""

from discord import app_commands
from discord.ext.commands import Cog

from bot.cogs.options import Anyone, Own
from bot.controls.autocomplete import Power, Spell
from bot.delivery.call import Call
from bot.delivery.dispatcher import answered
from bot.delivery.messages import Reply, reply_to
from bot.service.access import NoFight
from bot.service.requests import magic


class Magic(Cog):
    @app_commands.command()
    @answered
    async def cast(
        self, call: Call, spell: Spell, caster: Own | None = None, target: Anyone | None = None
    ) -> Reply:
        """Cast a spell. In a fight it goes off after the round's last step

        Args:
            spell: Its name, or your own: Acid arrow (2d4, acid, save spells half)
            caster: Your character by default
            target: A name or a group. Leave it out to pick when the spell goes off
        """
        return await call.play(magic.Cast(spell, caster, target))

    @app_commands.command()
    @answered
    async def use(
        self, call: Call, power: Power, who: Own | None = None, target: Anyone | None = None
    ) -> Reply:
        """Use a power such as a breath, or an item such as a potion, in place of an attack

        Args:
            power: One on the stat line, or an item in the pack
            who: Whoever of yours has it, by default
            target: A name or a group. Those it is fighting, by default
        """
        return await call.play(magic.Use(power, who, target))

    @app_commands.command()
    @answered
    async def turn(self, call: Call, who: Own | None = None, target: Anyone | None = None) -> Reply:
        """Turn the undead, in place of a cleric's attack

        Args:
            who: Your cleric by default
            target: All the undead by default
        """
        return await call.play(magic.Turn(who, target))


class ReactionCommand(Cog):
    @app_commands.command()
    @answered
    async def reaction(self, call: Call, modifier: int = 0) -> Reply:
        """GM: roll a reaction, privately

        Args:
            modifier: Added to the roll
        """
        try:
            return await call.play(magic.React(modifier))
        except NoFight:
            return reply_to(await call.services.quick.reaction(call.caller, modifier))
