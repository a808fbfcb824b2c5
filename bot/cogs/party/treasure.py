"""The GM's Treasure…, and its form, which shares out a hoard."""

from functools import partial

import discord

from bot.cogs.party.controls import with_card_redrawn
from bot.delivery.call import Call
from bot.delivery.messages import Message, Reply, note
from bot.engine.state import Fight
from bot.errors import Refusal, Unreadable
from bot.notation.coins import GP, read_money
from bot.service.access import Stamp
from bot.service.requests.pack import Hoard
from bot.service.requests.request import Scope
from bot.ui import control_ids as ids
from bot.ui.components import button
from bot.ui.forms import Box, Form, Menu, Typed

FORM_NAME = "treasure"
_COINS = Box("coins", "Coins, and the worth of any gems", "600 gp, 2,000 sp, 50 cp", required=False)
_THINGS = Box("things", "Things", "potion of healing, 6 torches", required=False)
_REASON = Box("reason", "Where it was found", "The ogre's chest", required=False)


async def open_form(call: Call, control: ids.Treasure) -> Reply:
    return await _form(control, {}, call)


async def submit(call: Call) -> Reply:
    control, typed = ids.decode(ids.Treasure, call.form_detail), call.typed
    call.at, notes = Stamp.of_party(control.party), _notes(call)
    try:
        reply = await call.play(_hoard(typed))
    except Refusal as refusal:
        reply = call.ask(str(refusal), {"Mend it": partial(_form, control, typed)})
        reply.private[0].embeds = notes
        return reply
    if notes:  # The answer takes their place, and they may tell of more than treasure.
        reply.private.insert(0, Message(embeds=notes))
        reply.discreet = True
    return await with_card_redrawn(call, control.party, reply)


async def _form(control: ids.Treasure, typed: Typed, call: Call) -> Reply:
    """Opens the form, which repeats any notes that it is opened from, since it covers them."""
    at = Stamp.of_party(control.party)
    access = await call.services.lookup.access(call.caller, at, Scope.PARTY)
    access.require_gm("share out a treasure")
    bearer = Menu("bearer", "Who carries the things?", _bearers(access.fight), required=False)
    boxes = (_COINS, _THINGS, bearer, _REASON) if bearer.entries else (_COINS, _REASON)
    preface = "".join(page.description or "" for page in _notes(call))
    form = Form(FORM_NAME, "Share out a treasure", boxes, preface)
    reply = note("I was too slow to open the form.", [button("Treasure…", control)])
    reply.private[0].embeds = _notes(call)
    reply.modal = form.modal(typed, ids.detail_of(control))
    return reply


def _bearers(camp: Fight) -> dict[str, str]:
    along = filter(camp.goes_along, camp.combatants.values())
    return {str(member.id): member.name for member in along if not member.lifeless}


def _notes(call: Call) -> list[discord.Embed]:
    """Returns the GM's private card of a room, if the button was pressed on one."""
    pressed = call.interaction.message
    return pressed.embeds if pressed and pressed.flags.ephemeral else []


def _hoard(typed: Typed) -> Hoard:
    coins, things, bearer = (typed.get(key, "") for key in ("coins", "things", "bearer"))
    money = read_money(coins) if coins else 0
    if money < 0 or not (money or things):
        raise Unreadable("Give some coins, such as 600 gp, 2,000 sp, or some things.")
    gold, copper = divmod(money, GP)
    who = (int(bearer),) if bearer else ()
    return Hoard(gold=gold, copper=copper, reason=typed.get("reason"), things=things, bearer=who)
