"""The options of an attack, and their autocomplete."""

from contextlib import suppress
from dataclasses import replace

from discord.app_commands import Range, Transform

from bot.cogs.combat.cards import stakes
from bot.cogs.options import Suggested
from bot.engine.combat.missiles import ammunition_of
from bot.engine.commands import MOST_BONUS, Situation
from bot.engine.rolls import Kind
from bot.errors import Refusal
from bot.notation.item_text import distinct_name
from bot.notation.text import fold
from bot.notation.tidy import routine_text
from bot.rules.odds import chance_to_hit
from bot.service.access import NoFight
from bot.service.requests.ambush import access_to
from bot.service.requests.combat import Attack
from bot.service.requests.request import Scope
from bot.service.views.combat import shield_offers
from bot.service.views.known import Known
from bot.service.views.quick import supposed
from bot.service.views.secrets import Audience
from bot.service.views.suggestions import (
    MOST,
    Suggestion,
    Typing,
    anyone,
    characters,
    monsters,
    named_combatants,
    own,
    with_the_hidden,
)

Edge = Range[int, 0, 2]
AttackBonus = Range[int, -MOST_BONUS, MOST_BONUS]


async def attackers(typing: Typing) -> list[Suggestion]:
    try:
        await typing.access(Scope.FIGHT)
        if typing.command == "odds":
            return await with_the_hidden(typing, await anyone(typing))
        return await own(typing)
    except NoFight:
        return await _saved_fighters(typing)


async def targets(typing: Typing) -> list[Suggestion]:
    """Suggests foes with the chance to hit each, or outside a fight, saved sheets."""
    try:
        access = await typing.access(Scope.FIGHT)
    except NoFight:
        return await _saved_fighters(typing)
    filled = typing.filled
    kind: Kind = (
        "missile" if typing.command == "shoot" or filled.get("kind") == "missile" else "melee"
    )
    situation = Situation(
        filled.get("advantage") or 0,
        filled.get("cover") or 0,
        filled.get("prowess"),
        bonus=filled.get("bonus") or 0,
    )
    strike = Attack(kind, None, filled.get("attacker"), filled.get("weapon"), situation)
    foes = [each for each in access.fight.combatants.values() if not each.out]
    if strike.attacker or not access.is_gm:
        with suppress(Refusal):
            attackers = access.find(strike.attacker) if strike.attacker else access.actors(None)
            foes = [each for each in foes if each.side != attackers[0].side]
    known = Known(access)
    ids = {each.name: each.id for each in foes}
    suggestions = []
    for value, detail in named_combatants(access, typing.text, foes):
        with suppress(Refusal, KeyError):
            attack = supposed(access, replace(strike, target=(ids[value],)))
            if (chance := chance_to_hit(known.fight, access.rules, attack)) is not None:
                detail += f" · {float(chance):.0%} to hit{known.caveat(attack)}"
        suggestions.append(Suggestion(value, detail))
    return suggestions


async def weapons(typing: Typing) -> list[Suggestion]:
    who = typing.filled.get("attacker")
    attacker = access_to(await typing.access(), who).actors(who)[0]
    routines = attacker.stats.routines
    firsts = [routine[0].name for routine in routines]
    suggestions = [
        Suggestion(first, text) if firsts.count(first) == 1 else Suggestion(text)
        for first, text in zip(firsts, map(routine_text, routines), strict=True)
    ]
    if typing.command == "shoot" or typing.filled.get("kind") == "missile":
        suggestions += [
            Suggestion(distinct_name(stack, attacker.pack), f"{stack.count} left")
            for stack in ammunition_of(attacker)
            if stack.count
        ]
    return typing.matching(suggestions)


async def hits(typing: Typing) -> list[Suggestion]:
    access = await typing.access()
    who = typing.filled.get("who")
    everyone = (
        access.own(who) if who else filter(access.may_act_for, access.fight.combatants.values())
    )
    mine = {each.id for each in everyone}
    open_hits = (hit for hit in access.fight.hits if hit.victim in mine)
    audience = Audience.of(access.fight, access.rules.options, access.caller.user_id)
    offers = shield_offers(access.fight, access.rules, open_hits, audience)
    return [
        Suggestion(
            f"#{offer.hit}",
            f"{offer.victim} hit by {offer.attacker} for {offer.damage} · {stakes(offer)}",
        )
        for offer in offers
        if fold(typing.text) in fold(f"#{offer.hit} {offer.victim} {offer.attacker}")
    ][:MOST]


async def _saved_fighters(typing: Typing) -> list[Suggestion]:
    return (await characters(typing) + await monsters(typing))[:MOST]


Attacker = Transform[str, Suggested(attackers)]
Target = Transform[str, Suggested(targets)]
Weapon = Transform[str, Suggested(weapons)]
Hit = Transform[str, Suggested(hits)]
