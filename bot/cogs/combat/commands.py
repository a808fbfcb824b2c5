"""/melee, /shoot, /odds, /shield, /retreat and /parry."""

from discord import app_commands
from discord.ext.commands import Cog

from bot.cogs.combat.options import AttackBonus, Attacker, Edge, Hit, Target, Weapon
from bot.cogs.options import Anyone, OwnInSight, Shift
from bot.cogs.preview import controls as preview
from bot.delivery.call import Call
from bot.delivery.dispatcher import answered
from bot.delivery.messages import Reply
from bot.engine.commands import How, Situation
from bot.engine.rolls import Kind
from bot.service.requests import combat

_ATTACK = {
    "target": "A name or a group. With no fight running: a stat line or a saved name",
    "attacker": "Your character by default. With no fight running: a stat line or a saved name",
    "weapon": "One of the stat line's weapons",
    "advantage": "1 for flanking or a charge, 2 for something exceptional",
    "cover": "The target's: 1 for cover, 2 for battlements",
    "prowess": "2d6: a small edge or handicap for the attacker",
    "bonus": "To the attack, in the system's own dice: +1 for short range, -2 for a low wall",
}
_ROLLED = {
    "power": "d6: spend the magic weapon's power",
    "force": "GM: roll now, whatever the step or what was already rolled",
    "damage": "For this attack alone: 2d6, or x2 for a charge or a backstab",
}
_SUBDUE = "Knock out at 0 hp, and go on so until a plain melee order"
_WHO = "Your character by default"


class CombatCommands(Cog):
    @app_commands.command()
    @app_commands.describe(**_ATTACK, **_ROLLED, subdue=_SUBDUE)
    @answered
    async def melee(
        self,
        call: Call,
        target: Target | None = None,
        attacker: Attacker | None = None,
        weapon: Weapon | None = None,
        advantage: Edge = 0,
        cover: Edge = 0,
        prowess: Shift | None = None,
        power: bool = False,
        force: bool = False,
        damage: str | None = None,
        bonus: AttackBonus = 0,
        subdue: bool = False,
    ) -> Reply:
        """Fight. With no target: whoever you are engaged with"""
        situation = combat.one_off(Situation(advantage, cover, prowess, power, bonus=bonus), damage)
        return await preview.attack(
            call, combat.Attack("melee", target, attacker, weapon, situation, force, subdue)
        )

    @app_commands.command()
    @app_commands.describe(**_ATTACK, **_ROLLED)
    @answered
    async def shoot(
        self,
        call: Call,
        target: Target,
        attacker: Attacker | None = None,
        weapon: Weapon | None = None,
        advantage: Edge = 0,
        cover: Edge = 0,
        prowess: Shift | None = None,
        power: bool = False,
        force: bool = False,
        damage: str | None = None,
        bonus: AttackBonus = 0,
    ) -> Reply:
        """Shoot or throw"""
        situation = combat.one_off(Situation(advantage, cover, prowess, power, bonus=bonus), damage)
        return await preview.attack(
            call, combat.Attack("missile", target, attacker, weapon, situation, force)
        )

    @app_commands.command()
    @app_commands.describe(**_ATTACK, kind="Melee by default")
    @answered
    async def odds(
        self,
        call: Call,
        target: Target,
        attacker: Attacker | None = None,
        kind: Kind = "melee",
        weapon: Weapon | None = None,
        advantage: Edge = 0,
        cover: Edge = 0,
        prowess: Shift | None = None,
        bonus: AttackBonus = 0,
    ) -> Reply:
        """See the exact odds of an attack, privately"""
        situation = Situation(advantage, cover, prowess, bonus=bonus)
        strike = combat.Attack(kind, target, attacker, weapon, situation)
        return await preview.attack(call, strike, is_odds=True)

    @app_commands.command()
    @app_commands.describe(who=_WHO, hit="By default, the one with the most to gain")
    @answered
    async def shield(
        self, call: Call, who: OwnInSight | None = None, hit: Hit | None = None
    ) -> Reply:
        """Answer a recent hit with your shield"""
        return await call.play(combat.Shield(who, hit))

    @app_commands.command()
    @app_commands.describe(
        who=_WHO, how="Fighting (default) stays in the fight; free is the GM's, without dice"
    )
    @answered
    async def retreat(
        self, call: Call, who: OwnInSight | None = None, how: How = "fighting"
    ) -> Reply:
        """Leave a melee, or flee the fight"""
        return await call.play(combat.Retreat(who, how))

    @app_commands.command()
    @app_commands.describe(who=_WHO, ally="With the shield-parry option: someone to cover too")
    @answered
    async def parry(
        self, call: Call, who: OwnInSight | None = None, ally: Anyone | None = None
    ) -> Reply:
        """d6: give up your next attack to be harder to hit"""
        return await call.play(combat.Parry(who, ally))
