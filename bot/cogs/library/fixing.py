"""Fix: a stat line that may have been misread opens in a form, and is played as it is mended."""

from bot.cogs.library import controls
from bot.delivery.call import Call, Misread
from bot.delivery.messages import Reply
from bot.errors import Refusal, quoted
from bot.notation.statline import NOTE
from bot.notation.tidy import stat_line
from bot.service.requests import encounter
from bot.ui import control_ids as ids
from bot.ui.forms import Box, Form

FORM = Form(
    "fix",
    "Fix the stat line",
    (Box("stats", "What will be played", "Fighter 1, chain, shield, sword (1d8)", paragraph=True),),
    ids.FixForm(),
)
_OPEN = "open in the form"


async def start(call: Call, control: ids.Fix) -> Reply:
    misread = _kept(call, f"fix {control.key}")
    call.unfinished[call.caller.user_id, _OPEN] = misread
    call.remember(FORM, {"stats": (await call.rules()).line(misread.reading.likeliest)})
    return await open_form(call, ids.FixForm())


async def open_form(call: Call, control: ids.FixForm) -> Reply:
    return call.open_form(FORM, "Mend the line in a form.", "Open it")


async def submit(call: Call) -> Reply:
    typed = call.typed
    try:
        reply = await _mend(call, _kept(call, _OPEN), typed["stats"])
    except Refusal as refusal:
        return call.refuse_form(FORM, typed, str(refusal))
    call.forget(FORM)
    return reply


async def _mend(call: Call, misread: Misread, line: str) -> Reply:
    name, reading, shelf, is_in_play, call.at = misread
    # A note that was doubted is dropped, since the mended line is its answer.
    notes = (each for each in reading.notes if quoted(each) not in reading.warning)
    with_notes = "\n".join([line, *(NOTE + each for each in notes)])
    if shelf and not is_in_play:
        return await controls.save(call, shelf, name, with_notes)
    draft = await call.draft(shelf, name, with_notes) if shelf else None
    reply = await call.play(encounter.Edit(name, line, misread=stat_line(reading.stats)))
    if draft:
        await call.services.library.save(draft)
    return reply


def _kept(call: Call, key: str) -> Misread:
    misread: Misread | None = call.unfinished.get((call.caller.user_id, key))
    if not misread:
        raise Refusal(
            "That Fix has expired, and nothing was changed. /encounter edit changes someone in "
            "play, and /character save or /bestiary save a sheet."
        )
    return misread
