"""The tracker's menus and buttons for attacking and retreating."""

from discord import ButtonStyle

from bot.cards import components
from bot.cards.pages import Color, pages
from bot.cards.story import story
from bot.delivery.dispatcher import Call, dispatcher_of
from bot.delivery.messages import Reply, note, privately, reply_to
from bot.engine.commands import ORDINARY, Situation
from bot.engine.rolls import Kind
from bot.engine.state import Combatant
from bot.errors import AgainstTheRules, NotAllowed
from bot.service.access import Access, NoFight
from bot.service.requests import acting
from bot.service.views.fight import FightView, look_alikes
from bot.service.views.logs import read_card

_MENUS_A_MESSAGE = 5


async def board(call: Call) -> FightView:
    caller = call.caller
    view = await call.services.lookup.view(
        caller.channel_id, caller.user_id, True, caller.family_id
    )
    assert view
    return view


def ask(question: str, menus: list[components.Item]) -> Reply:
    rows = components.chunks(menus, _MENUS_A_MESSAGE)
    return Reply(private=[note(question, row).private[0] for row in rows])


def ask_who(
    question: str,
    prompt: str,
    action: str,
    view: FightView,
    among: list[Combatant],
    detail: str = "",
) -> Reply:
    """The acting side first, and in it those who have yet to act."""
    ids = {each.id for each in among}
    found = [each for each in view.combatants if each.id in ids]
    found.sort(key=lambda each: (each.side != view.acting, bool(each.deed)))
    options = [components.combatant_option(each) for each in found]
    return ask(question, components.menus(prompt, action, view.at, options, detail))


def ask_target(
    prompt: str, action: str, view: FightView, access: Access, side: str, detail: str = ""
) -> Reply:
    sides = {each.side for each in access.fight.foes_of(side)}
    if not sides:
        raise AgainstTheRules("No foe is left to attack.")
    options = components.target_options(view, sides)
    return ask(prompt, components.menus(prompt, action, view.at, options, detail))


async def pick_target(call: Call, kind: Kind, picked: str) -> Reply:
    """Whoever could send several against the target is asked which."""
    access, view = await call.services.lookup.access(call.caller, call.at), await board(call)
    prompt = components.MENUS[kind]
    if picked == components.AHEAD:
        return ask_target(prompt, kind, view, access, access.actors(None)[0].side)
    if picked == components.MORE:
        return ask(prompt, components.menus(prompt, kind, view.at, components.target_options(view)))
    target = access.one((int(picked.lstrip("g")),))
    able = [each for each in access.mine() if each.side != target.side and each.able]
    if access.is_gm and len(able) != 1:
        everyone = access.fight.combatants.values()
        able = [each for each in everyone if each.side != target.side and each.able]
        if not able:
            raise AgainstTheRules(
                f"Nobody can attack {target.name}. Pick a foe of the acting side."
            )
    elif len(able) <= 1:
        return await attack(call, kind, picked, able[0].id if able else None)
    question = f"Who {'fights' if kind == 'melee' else 'shoots'} {target.name}?"
    return ask_who(question, "Attacker", "attacker", view, able, f"{kind}.{picked}")


async def pick_attacker(call: Call, detail: list[str], picked: str) -> Reply:
    return await attack(
        call, "melee" if detail[0] == "melee" else "missile", detail[1], int(picked)
    )


async def attack(
    call: Call, kind: Kind, picked: str, attacker: int | None, situation: Situation = ORDINARY
) -> Reply:
    """An entry for several is the attacker's own foe among them, or else the least engaged."""
    targets = [int(picked.lstrip("g"))]
    if picked.startswith("g"):
        access, view = await call.services.lookup.access(call.caller, call.at), await board(call)
        groups = ([each.id for each in group] for group in look_alikes(view.combatants))
        targets = next((group for group in groups if targets[0] in group), targets)
        fought = [foe for each in access.fight.these([attacker or 0]) for foe in each.fought]
        targets = [each for each in targets if each not in fought] or targets
    who = (attacker,) if attacker else None
    return await call.play(acting.Attack(kind, tuple(targets), who, None, situation))


async def offer_retreat(call: Call, detail: list[str], picked: str) -> Reply:
    access, view = await call.services.lookup.access(call.caller, call.at), await board(call)
    own = [
        each for each in access.fight.combatants.values() if each.able and access.may_act_for(each)
    ]
    if not picked and len(own) > 1:
        return ask_who("Who retreats?", "Who", "retreat", view, own)
    leaver = access.actors((int(picked),) if picked else None, lambda each: each.able)[0]
    if not leaver.able:
        raise AgainstTheRules(f"{leaver.name} can't retreat ({leaver.out or leaver.helpless}).")
    flee = components.button("Flee", "leave", view.at, f"{leaver.id}.flee", ButtonStyle.danger)
    if not leaver.foes:
        return note(f"{leaver.name} is not engaged. Fleeing leaves the fight for good.", [flee])
    detail_of_fighting = f"{leaver.id}.fighting"
    return note(
        f"How does {leaver.name} leave? A fighting retreat stays in the fight; fleeing is "
        "riskier, and leaves it for good.",
        [
            components.button(
                "Fighting retreat", "leave", view.at, detail_of_fighting, ButtonStyle.primary
            ),
            flee,
        ],
    )


async def leave(call: Call, detail: list[str], picked: str) -> Reply:
    how = "flee" if detail[1] == "flee" else "fighting"
    return await call.play(acting.Retreat((int(detail[0]),), how))  # type: ignore[arg-type]


async def details(call: Call, detail: list[str], picked: str) -> Reply:
    assert call.at
    told, rules = await read_card(
        call.services.channels, call.caller, call.at.fight, int(detail[0])
    )
    return privately(pages("Every roll", story(told, rules), Color.PRIVATE, rules.words.legend))


async def strike(call: Call, order: acting.Attack) -> Reply:
    """With no fight running it is a quick roll, which is kept a while in case of a shield."""
    try:
        return await call.play(order)
    except NoFight:
        report, access = await call.services.quick.roll(call.caller, order)
    key = str(call.caller.interaction_id)
    if report.shields:
        dispatcher_of(call.interaction).unfinished[call.caller.user_id, key] = access
    return reply_to(report, key)


async def quick_shield(call: Call, detail: list[str], picked: str) -> Reply:
    unfinished, key = dispatcher_of(call.interaction).unfinished, (call.caller.user_id, detail[0])
    if key not in unfinished:
        raise NotAllowed("That is for whoever made the quick roll, and only for an hour.")
    report, unfinished[key] = call.services.quick.shield(unfinished[key], int(detail[1]))
    return reply_to(report)
