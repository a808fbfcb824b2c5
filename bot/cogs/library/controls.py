"""Saving a sheet, from a command's option or from the form for a block of several lines."""

from bot.cogs.library import cards
from bot.cogs.party import controls as party_controls
from bot.cogs.questions import asking
from bot.delivery.call import Call, Misread
from bot.delivery.messages import Reply, privately
from bot.errors import Refusal
from bot.service.library import Shelf
from bot.ui import control_ids as ids
from bot.ui.forms import Box, Form

FORM = Form(
    "monster",
    "Save a monster",
    (
        Box("stats", "Stat block", "Paste it, with its description if you like", paragraph=True),
        Box("name", "Name", "Cave Lynx", required=False),
    ),
    ids.MonsterForm(),
)


async def save(call: Call, shelf: Shelf, name: str, stats: str) -> Reply:
    async def work(call: Call, stats: str) -> Reply:
        draft = await call.draft(shelf, name, stats)
        await call.services.library.save(draft)
        reply = privately(cards.saved_card(draft, await call.rules()))
        reply.private += (
            await party_controls.differences(call, draft.sheet) if shelf == "character" else []
        )
        call.doubt(reply, Misread(draft.sheet.name, draft.reading, shelf, is_in_play=False))
        return reply

    return await asking(call, stats, work)


async def open_form(call: Call, control: ids.MonsterForm) -> Reply:
    return form(call)


def form(call: Call, name: str | None = None) -> Reply:
    if name:
        call.remember(FORM, {"name": name})
    return call.open_form(FORM, "Paste the block in a form.", "Paste a block")


async def submit(call: Call) -> Reply:
    typed = call.typed
    typed["name"] = typed.get("name") or call.remembered(FORM).get("name", "")
    try:
        reply = await save(call, "monster", typed["name"], typed["stats"])
    except Refusal as refusal:
        return call.refuse_form(FORM, typed, str(refusal))
    call.forget(FORM)
    return reply
