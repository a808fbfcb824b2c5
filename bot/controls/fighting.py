"""The tracker's menus and buttons for running a fight, attacking and retreating."""

from bot.delivery.call import Call
from bot.delivery.messages import Reply
from bot.service.requests import encounter
from bot.ui import components as ui_components
from bot.ui import control_ids as ids


async def meet(call: Call, control: ids.Meet) -> Reply:
    """Flees, parleys or waits. When a player chooses, the GM has a button for the reaction."""
    reply = await call.play(encounter.Meet(control.choice))
    if call.at and control.choice != "flee" and not reply.private:
        reply.public[-1].controls = [
            ui_components.button("GM: reaction", ids.Reaction(), call.at._replace(step=None))
        ]
    return reply


async def end(call: Call, control: ids.End) -> Reply:
    return await call.play(encounter.End())
