"""The buttons that open, end and undo a fight, and those that show the GM its secrets."""

from discord import ButtonStyle

from bot.cogs.combat import controls as combat_controls
from bot.cogs.combat.cards import front_menu
from bot.cogs.encounter import tracker
from bot.cogs.encounter.tracker import gm_view
from bot.cogs.magic.cards import power_buttons
from bot.cogs.replies import private_shields
from bot.cogs.stunts.cards import MOST_SHOWN, ruling_buttons
from bot.delivery.call import Call
from bot.delivery.messages import Reply, note, offer_buttons, privately
from bot.service.access import Expired, Stamp
from bot.service.requests import encounter
from bot.service.requests.encounter import Reveal, Start
from bot.service.views.encounter import look_alikes
from bot.service.write.combat import Undo
from bot.ui import components
from bot.ui import control_ids as ids


async def open_fight(call: Call, start: Start) -> Reply:
    reply = await call.play(start)
    reply.repost = bool(reply.public)  # A room with no monsters opens no fight.
    return reply


async def meet(call: Call, control: ids.Meet) -> Reply:
    """Flees, parleys or waits. When a player chooses, the GM has a button for the reaction."""
    reply = await call.play(encounter.Meet(control.choice))
    if call.at and control.choice != "flee" and not reply.private:
        reply.public[-1].controls = [
            components.button("GM: reaction", ids.Reaction(), call.at._replace(step=None))
        ]
    return reply


async def end(call: Call, control: ids.End) -> Reply:
    return await call.play(encounter.End())


async def show_view(call: Call, control: ids.GmView) -> Reply:
    access = await call.services.lookup.access(call.caller, call.at)
    access.require_gm("see that", "The tracker shows all that you know.")
    view = await combat_controls.board(call)
    reply = privately(gm_view(view))
    rulings = ruling_buttons(view.stunts[:MOST_SHOWN], view.at.fight)
    menus = [*tracker.reveal_menu(view), front_menu(view)]
    reply.private[-1].controls = [*rulings, *menus]
    room = components.buttons_beside(menus) - len(rulings)
    offer_buttons(reply, power_buttons(view.powers[:room], view.at))
    own = {combatant.name for combatant in view.combatants if not combatant.player}
    offers = [offer for offer in view.shields() if offer.victim in own]
    reply.private += private_shields(offers, view.at._replace(step=None))
    return reply


async def reveal(call: Call, control: ids.Reveal) -> Reply:
    await call.services.lookup.access(call.caller, call.at)
    groups = look_alikes((await combat_controls.board(call)).hidden)
    picked = call.picked.lstrip("g")
    who = [lurker.id for group in groups if str(group[0].id) == picked for lurker in group]
    if not who:
        raise Expired
    return await call.play(Reveal(tuple(who)))


async def reaction(call: Call, control: ids.Reaction) -> Reply:
    (await call.services.lookup.access(call.caller, call.at)).require_gm("see the reaction")
    return note(f"Reaction: {(await combat_controls.board(call)).reaction}")


async def offer_undo(call: Call, control: ids.Undo) -> Reply:
    assert call.at
    view = await call.services.lookup.view(call.caller.channel_id)
    if not view or call.at not in (view.at, view.at._replace(step=None)):
        raise Expired
    if not view.ended:  # Another GM's click must not reach their own party.
        (await call.services.lookup.access(call.caller)).require_gm("undo")
    label, undo = await call.services.lookup.last_change(call.caller)
    yes = ids.ConfirmUndo(undo.basis, "party" if undo.is_partys else None)
    button = components.button("Undo it", yes, Stamp(undo.number, None), ButtonStyle.danger)
    return note(f"Take back {label}, and all that it set off?", [button])


async def confirm_undo(call: Call, control: ids.ConfirmUndo) -> Reply:
    assert call.at
    return await call.play(Undo(call.at.fight, control.basis, control.scope == "party"))
