"""Opening a fight, with monsters that are named or with a prepared room."""

from dataclasses import replace

from bot.delivery.call import Call
from bot.delivery.messages import Reply
from bot.service.requests.encounter import Start
from bot.service.rooms import opening


async def open_fight(call: Call, start: Start) -> Reply:
    typed = start.monsters
    if typed and (room := await call.services.rooms.named(call.caller.user_id, typed)):
        start = replace(start, monsters=room.monsters, notes=room.notes, room=room.name)
        with opening(room):
            reply = await call.play(start)
    else:
        reply = await call.play(start)
    reply.repost = True
    return reply
