"""The Undo button, which asks first, and the button that confirms it."""

from discord import ButtonStyle

from bot.delivery.call import Call
from bot.delivery.messages import Reply, note
from bot.service.access import Expired, Stamp
from bot.service.write.combat import Undo
from bot.ui import components
from bot.ui import control_ids as ids


async def offer(call: Call, control: ids.Undo) -> Reply:
    assert call.at
    view = await call.services.lookup.view(call.caller.channel_id)
    if not view or call.at not in (view.at, view.at._replace(step=None)):
        raise Expired
    label, undo = await call.services.lookup.last_change(call.caller)
    yes = ids.ConfirmUndo(undo.basis, "party" if undo.is_partys else None)
    button = components.button("Undo it", yes, Stamp(undo.number, None), ButtonStyle.danger)
    return note(f"Take back {label}, and all that it set off?", [button])


async def confirm(call: Call, control: ids.ConfirmUndo) -> Reply:
    assert call.at
    return await call.play(Undo(call.at.fight, control.basis, control.scope == "party"))
