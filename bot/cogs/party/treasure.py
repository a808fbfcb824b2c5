"""The GM's Treasure…, and its form, which shares out a hoard."""

from bot.delivery.call import Call
from bot.delivery.messages import Reply, note
from bot.errors import Unreadable
from bot.notation.coins import GP, read_money
from bot.service.access import Stamp
from bot.service.requests.party import Award
from bot.service.requests.request import Scope
from bot.ui import control_ids as ids
from bot.ui.forms import Box, Form

FORM = Form(
    "treasure",
    "Share out a treasure",
    (
        Box("coins", "Coins, and the worth of any gems", "600 gp, 2,000 sp, 50 cp"),
        Box("reason", "What it is", "The ogre's chest", required=False),
    ),
)


async def open_form(call: Call, control: ids.Treasure) -> Reply:
    at = Stamp.of_party(control.party)
    access = await call.services.lookup.access(call.caller, at, Scope.PARTY)
    access.require_gm("share out a treasure")
    reply = note("I was too slow to open the form. Press Treasure… again.")
    reply.modal = FORM.modal({}, ids.detail_of(control))
    return reply


async def submit(call: Call) -> Reply:
    call.at = Stamp.of_party(ids.decode(ids.Treasure, call.form_detail).party)
    money = read_money(call.typed["coins"])
    if money <= 0:
        raise Unreadable("Give some coins, such as: 600 gp, 2,000 sp.")
    gold, copper = divmod(money, GP)
    return await call.play(Award(gold=gold, copper=copper, reason=call.typed.get("reason")))
