"""The tracker's menus and buttons for running a fight, attacking and retreating."""

from bot.delivery.call import Call
from bot.delivery.messages import Reply
from bot.service.requests import acting, encounter
from bot.ui import components as ui_components
from bot.ui import control_ids as ids


async def initiative(call: Call, control: ids.Initiative) -> Reply:
    return await call.play(acting.Initiative())


async def meet(call: Call, control: ids.Meet) -> Reply:
    """Flees, parleys or waits. When a player chooses, the GM has a button for the reaction."""
    reply = await call.play(acting.Meet(control.choice))
    if call.at and control.choice != "flee" and not reply.private:
        reply.public[-1].controls = [
            ui_components.button("GM: reaction", ids.Reaction(), call.at._replace(step=None))
        ]
    return reply


async def done(call: Call, control: ids.Done) -> Reply:
    return await call.play(acting.Pass())


async def next_step(call: Call, control: ids.Next) -> Reply:
    return await call.play(acting.Next())


async def all_attack(call: Call, control: ids.AllAttack) -> Reply:
    return await call.play(acting.AllAttack())


async def end(call: Call, control: ids.End) -> Reply:
    return await call.play(encounter.End())
