"""The menus and buttons that attack, retreat and shield."""

from collections.abc import Iterable

from discord import ButtonStyle

from bot.cogs.combat import cards
from bot.cogs.replies import reply_to
from bot.cogs.story import story
from bot.delivery.call import Call
from bot.delivery.messages import Message, Reply, add_buttons, note, privately
from bot.engine.combat.maneuvers import why_no_retreat
from bot.engine.commands import ORDINARY, Situation
from bot.engine.rolls import Kind
from bot.engine.state import PARTY, Combatant
from bot.errors import AgainstTheRules, NotAllowed
from bot.service.access import Access, Expired, Stamp
from bot.service.requests import combat
from bot.service.views.combat import may_attack
from bot.service.views.encounter import FightView, look_alikes
from bot.service.views.logs import read_card
from bot.ui import components as ui_components
from bot.ui import control_ids as ids
from bot.ui.pages import Color, pages


async def board(call: Call) -> FightView:
    caller = call.caller
    view = await call.services.lookup.view(
        caller.channel_id, caller.user_id, True, caller.family_id
    )
    assert view
    return view


def ask(question: str, menus: list[ui_components.Item]) -> Reply:
    rows = ui_components.chunks(menus, ui_components.ROWS_A_MESSAGE)
    return Reply(private=[note(question, row).private[0] for row in rows])


def ask_who(
    question: str, prompt: str, control: ids.Control, view: FightView, among: list[Combatant]
) -> Reply:
    """Asks privately which of `among` is meant.

    Those whose step it is are listed first, and of them those at the front who have yet to act.
    """
    wanted = {each.id for each in among}
    found = [each for each in view.combatants if each.id in wanted]
    found.sort(
        key=lambda combatant: (not combatant.acts, combatant.is_behind, bool(combatant.deed))
    )
    options = [cards.combatant_option(each) for each in found]
    return ask(question, ui_components.menus(prompt, control, view.at, options))


def ask_target(
    prompt: str, control: ids.Control, view: FightView, access: Access, side: str, kind: Kind
) -> Reply:
    sides = {each.side for each in access.fight.foes_of(side)}
    if not sides:
        raise AgainstTheRules("No foe is left to attack.")
    options = cards.target_options(view, kind, sides)
    return ask(prompt, ui_components.menus(prompt, control, view.at, options))


async def order_ahead(call: Call, control: ids.Ahead) -> Reply:
    access, view = await call.services.lookup.access(call.caller, call.at), await board(call)
    return _own_menus(access, view, list(cards.MENUS))


def _own_menus(access: Access, view: FightView, kinds: list[Kind]) -> Reply:
    """Returns private menus of the user's own foes, since everyone shares the tracker's menus."""
    fight, first = access.fight, access.actors(None, lambda actor: actor.able)[0]
    if not first.able:
        raise AgainstTheRules(f"{first.name} can't attack ({first.out or first.helpless}).")
    able = [each for each in access.mine() if each.able]
    own = [each for each in able if not fight.acts(each)] or able
    sides = {foe.side for side in {actor.side for actor in own} for foe in fight.foes_of(side)}
    if not sides:
        raise AgainstTheRules("No foe is left to attack.")
    menus = []
    for kind in kinds:
        if any(may_attack(fight, access.rules, each, kind) for each in own):
            options = cards.target_options(view, kind, sides)
            menus += ui_components.menus(*cards.MENUS[kind], view.at, options)
    if not menus:
        raise AgainstTheRules(f"{own[0].name} is not free to attack that way just now.")
    if fight.acts(own[0]):
        return ask("Pick your foe.", menus)
    return ask("Pick your foe. The order is held for your own step.", menus)


async def pick_target(call: Call, control: ids.Melee | ids.Missile) -> Reply:
    """Attacks the foe that was picked. Whoever could send several against it is asked which."""
    access, view = await call.services.lookup.access(call.caller, call.at), await board(call)
    kind: Kind = "melee" if isinstance(control, ids.Melee) else "missile"
    (prompt, _), picked, fight = cards.MENUS[kind], call.picked, access.fight
    if picked == cards.MORE and access.is_gm:
        return ask_target(prompt, control, view, access, fight.acting or PARTY, kind)
    if picked == cards.MORE:
        return _own_menus(access, view, [kind])
    if not picked.lstrip("g").isdecimal():
        raise Expired
    target = access.one((int(picked.lstrip("g")),))

    def against_it(among: Iterable[Combatant]) -> list[Combatant]:
        """Returns those who may make the attack, or else one whose refusal will say why not."""
        foes = [each for each in among if each.able and fight.are_foes(each.side, target.side)]
        return [each for each in foes if may_attack(fight, access.rules, each, kind)] or foes[:1]

    able = against_it(access.mine())
    if access.is_gm and len(able) != 1:
        able = against_it(fight.combatants.values())
        if not able:
            raise AgainstTheRules(
                f"Nobody can attack {target.name}. Pick a foe of the acting side."
            )
    elif not able:  # A player has picked a friend from another side's menu.
        return _own_menus(access, view, [kind])
    elif len(able) == 1:
        return await attack(call, kind, picked, able[0].id)
    question = f"Who {'fights' if kind == 'melee' else 'shoots'} {target.name}?"
    return ask_who(question, "Attacker", ids.Attacker(kind, picked), view, able)


async def pick_attacker(call: Call, control: ids.Attacker) -> Reply:
    return await attack(call, control.kind, control.target, int(call.picked))


async def attack(
    call: Call,
    kind: Kind,
    picked: str,
    attacker: int | None,
    situation: Situation = ORDINARY,
    weapon: str | None = None,
    subdue: bool = False,
) -> Reply:
    """Attacks the foe that was picked from a menu.

    An entry for several foes means the attacker's own foe among them, or else the least engaged.
    Those whom it has fought in this round are left out, unless that leaves none.
    """
    targets = [int(picked.lstrip("g"))]
    if picked.startswith("g"):
        access, view = await call.services.lookup.access(call.caller, call.at), await board(call)
        groups = ([foe.id for foe in group] for group in look_alikes(view.combatants))
        targets = next((group for group in groups if targets[0] in group), targets)
        fought = [foe for fighter in access.fight.by_ids([attacker or 0]) for foe in fighter.fought]
        targets = [each for each in targets if each not in fought] or targets
    who = (attacker,) if attacker else None
    order = combat.Attack(
        kind, tuple(targets), who, weapon, situation, subdue=subdue, is_picked=True
    )
    return await call.play(order)


async def set_front(call: Call, control: ids.Front) -> Reply:
    if not call.picked.isdecimal():
        raise Expired
    return await call.play(combat.SetFront(int(call.picked) or None))


async def offer_retreat(call: Call, control: ids.Retreat) -> Reply:
    access, view = await call.services.lookup.access(call.caller, call.at), await board(call)
    own = [
        combatant
        for combatant in access.fight.combatants.values()
        if combatant.able and access.may_act_for(combatant)
    ]
    own = [each for each in own if not why_no_retreat(access.fight, each)] or own[:1]
    if not call.picked and len(own) > 1:
        return ask_who("Who retreats?", "Who", control, view, own)
    picked = (int(call.picked),) if call.picked else tuple(each.id for each in own) or None
    leaver = access.actors(picked, lambda actor: actor.able)[0]
    if not leaver.able:
        raise AgainstTheRules(f"{leaver.name} can't retreat ({leaver.out or leaver.helpless}).")
    if why := why_no_retreat(access.fight, leaver):
        raise AgainstTheRules(why)
    flee = ui_components.button("Flee", ids.Leave(leaver.id, "flee"), view.at, ButtonStyle.danger)
    if not leaver.foes:
        return note(f"{leaver.name} is not engaged. Fleeing leaves the fight for good.", [flee])
    fighting = ids.Leave(leaver.id, "fighting")
    return note(
        f"How does {leaver.name} leave? A fighting retreat stays in the fight; fleeing is "
        "riskier, and leaves it for good.",
        [ui_components.button("Fighting retreat", fighting, view.at, ButtonStyle.primary), flee],
    )


async def leave(call: Call, control: ids.Leave) -> Reply:
    return await call.play(combat.Retreat((control.leaver,), control.how))


async def details(call: Call, control: ids.Details) -> Reply:
    assert call.at
    told, rules = await read_card(
        call.services.channels, call.caller, call.at.fight, control.version
    )
    return privately(pages("Every roll", story(told, rules), Color.PRIVATE, rules.words.legend))


async def quick_roll(call: Call, order: combat.Attack) -> Reply:
    """Rolls an attack outside any fight. It is kept for a while, in case a shield answers it."""
    report, access, private = await call.services.quick.roll(call.caller, order)
    key = str(call.caller.interaction_id)
    if report.shields or private:
        call.unfinished[call.caller.user_id, key] = access
    reply = reply_to(report, key)
    if private:
        reply.private.append(Message("Only you can see these shields:"))
        add_buttons(reply.private, cards.shield_buttons(private, Stamp(0, None), key))
    return reply


async def shield(call: Call, control: ids.Shield) -> Reply:
    return await call.play(combat.Shield(None, str(control.hit)))


async def any_shield(call: Call, control: ids.AnyShield) -> Reply:
    return await call.play(combat.Shield(None))


async def quick_shield(call: Call, control: ids.QuickShield) -> Reply:
    unfinished, key = call.unfinished, (call.caller.user_id, control.key)
    if key not in unfinished:
        raise NotAllowed("That is for whoever made the quick roll, and only for an hour.")
    report, unfinished[key] = call.services.quick.shield(unfinished[key], control.hit)
    return reply_to(report)
