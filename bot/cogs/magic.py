"""Spells, powers, saving throws, and the GM's morale and reaction rolls."""

from typing import Literal

from discord import app_commands
from discord.ext.commands import Cog

from bot.controls.autocomplete import Anyone, NewCondition, Own, Power, Spell
from bot.delivery.call import Call
from bot.delivery.dispatcher import answered
from bot.delivery.messages import Reply, reply_to
from bot.notation.stats import DamageType, Hazard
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

    @app_commands.command()
    @answered
    async def save(
        self,
        call: Call,
        vs: Hazard,
        who: Own | None = None,
        damage: str | None = None,
        type: DamageType | None = None,
        success: Literal["half", "none"] = "half",
        fail: NewCondition | None = None,
        rounds: int | None = None,
        bonus: int = 0,
    ) -> Reply:
        """Roll saving throws, and apply what follows

        Args:
            vs: What it is against
            who: A name or a group. Your character by default
            damage: Rolled once for everyone, such as 6d6
            type: Of the damage, so that immunities count
            success: The damage on a save: half by default
            fail: A condition for those who fail, or death
            rounds: How many rounds after this one that condition lasts
            bonus: Added to each roll
        """
        return await call.play(
            magic.Save(vs, who, damage, type or "", success, fail, rounds, bonus)
        )

    @app_commands.command()
    @answered
    async def morale(self, call: Call, who: Own | None = None, modifier: int = 0) -> Reply:
        """GM: check morale now

        Args:
            who: A name or a group. All the party's foes by default
            modifier: Added to their morale
        """
        return await call.play(magic.CheckMorale(who, modifier))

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
