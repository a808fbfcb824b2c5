"""/cast, /use and /turn."""

from contextlib import suppress

from discord import app_commands
from discord.app_commands import Transform
from discord.ext.commands import Cog

from bot.cogs.options import Anyone, Own, Suggested
from bot.delivery.call import Call
from bot.delivery.dispatcher import answered
from bot.delivery.messages import Reply
from bot.engine.magic.slots import ready_powers
from bot.engine.pack.items import ready_items
from bot.errors import Refusal
from bot.notation.effects import power_text
from bot.notation.item_text import distinct_name, item_text
from bot.notation.spells import classic_spells, read_spell, spell_key
from bot.service.requests import magic
from bot.service.requests.ambush import access_to
from bot.service.views.suggestions import Suggestion, Typing


async def spells(typing: Typing) -> list[Suggestion]:
    """Suggests spells, beginning with the caster's own list."""
    own: list[str] = []
    with suppress(Refusal):
        casters = (await typing.access()).actors(
            typing.filled.get("caster"), lambda caster: caster.stats.spells
        )
        own = [read_spell(each).name for each in casters[0].stats.spells]
    known = {
        spell_key(spell.name): Suggestion(spell.name, " ".join(spell.levels))
        for spell in classic_spells()
    }
    return typing.matching(({spell_key(each): Suggestion(each) for each in own} | known).values())


async def powers(typing: Typing) -> list[Suggestion]:
    access, who = await typing.access(), typing.filled.get("who")
    users = access_to(access, who).own(who) if who else access.mine()
    ready = {power.name: power_text(power) for user in users for power in ready_powers(user)}
    ready |= {
        distinct_name(usable.stack, user.pack): item_text(usable.stack)
        for user in users
        for usable in ready_items(user)
    }
    return typing.matching(Suggestion(*each) for each in ready.items())


Spell = Transform[str, Suggested(spells)]
Power = Transform[str, Suggested(powers)]


class MagicCommands(Cog):
    @app_commands.command()
    @answered
    async def cast(
        self, call: Call, spell: Spell, caster: Own | None = None, target: Anyone | None = None
    ) -> Reply:
        """Cast a spell, at once between fights or at its turn in a round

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
