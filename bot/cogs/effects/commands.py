"""/hp, /save and /condition: what the table applies by hand."""

from typing import Literal

from discord import app_commands
from discord.app_commands import Transform
from discord.ext.commands import Cog

from bot.cogs.options import Own, Shift, Suggested
from bot.delivery.call import Call
from bot.delivery.dispatcher import answered
from bot.delivery.messages import Reply
from bot.engine.conditions import KNOWN
from bot.notation.stats import DamageType, Hazard
from bot.service.requests import effects
from bot.service.requests.ambush import access_to
from bot.service.views import suggestions
from bot.service.views.suggestions import Suggestion, Typing

Wounded = Transform[str, Suggested(suggestions.friends)]


async def new_conditions(typing: Typing) -> list[Suggestion]:
    names = ["death", *KNOWN] if typing.command == "save" else KNOWN
    return typing.matching(map(Suggestion, names))


async def present_conditions(typing: Typing) -> list[Suggestion]:
    access, who = await typing.access(), typing.filled.get("who")
    everyone = access_to(access, who).find(who, bool) if who else access.fight.combatants.values()
    names = dict.fromkeys(
        condition.name for combatant in everyone for condition in combatant.conditions
    )
    return typing.matching(map(Suggestion, names))


NewCondition = Transform[str, Suggested(new_conditions)]
PresentCondition = Transform[str, Suggested(present_conditions)]


class EffectCommands(Cog):
    condition = app_commands.Group(name="condition", description="Lasting situations and notes")

    @app_commands.command()
    @answered
    async def hp(
        self,
        call: Call,
        who: Wounded,
        change: str,
        half: Wounded | None = None,
        type: DamageType | None = None,
    ) -> Reply:
        """Deal damage, heal, or set hit points

        Args:
            who: A name or a group
            change: -5 for damage, +1d6+1 to heal, =8 to set
            half: Those of them who take half, rounded down
            type: Of the damage, so that immunities count
        """
        return await call.play(effects.ChangeHp(who, change, half, type or ""))

    @condition.command()
    @answered
    async def add(
        self,
        call: Call,
        who: Own,
        name: NewCondition,
        rounds: int | None = None,
        prowess: Shift | None = None,
        defense: Shift | None = None,
        lasting: bool | None = None,
        effect: str | None = None,
    ) -> Reply:
        """Give a condition, such as prone or asleep, or any note

        Args:
            who: A name or a group
            name: One that the rules know, or any other
            rounds: How many rounds after this one it lasts
            prowess: 2d6: a change to prowess
            defense: Above 0 counts as cover, below 0 as the attacker's advantage
            lasting: A member of the party keeps it after the fight
            effect: What it changes, on the d20 scale, such as: attack -1, saves +2
        """
        return await call.play(
            effects.AddCondition(who, name, rounds, prowess, defense, lasting, effect)
        )

    @condition.command()
    @answered
    async def remove(self, call: Call, who: Own, name: PresentCondition) -> Reply:
        """End a condition

        Args:
            who: A name or a group
            name: The condition
        """
        return await call.play(effects.RemoveCondition(who, name))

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
            effects.Save(vs, who, damage, type or "", success, fail, rounds, bonus)
        )
