"""The controls that show the GM what the players can't see, and that reveal it."""

from bot.cards import components
from bot.cards.tracker import gm_view
from bot.cogs.combat import controls as combat_controls
from bot.delivery.call import Call
from bot.delivery.messages import Reply, note, privately
from bot.service.access import Expired
from bot.service.requests.ambush import Reveal
from bot.service.views.fight import look_alikes
from bot.ui import control_ids as ids


async def show_view(call: Call, control: ids.GmView) -> Reply:
    access = await call.services.lookup.access(call.caller, call.at)
    access.require_gm("see that", "The tracker shows all that you know.")
    view = await combat_controls.board(call)
    reply = privately(gm_view(view))
    reply.private[-1].controls = components.reveal_menu(view)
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
