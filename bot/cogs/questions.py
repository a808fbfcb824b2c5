"""Questions that a command waits on, such as which value a pasted block means."""

from collections.abc import Awaitable, Callable
from functools import partial

from discord import SelectOption

from bot.delivery.call import Call
from bot.delivery.messages import Reply, note
from bot.errors import SeveralValues
from bot.notation.statline import settled
from bot.notation.text import one_line
from bot.ui import components
from bot.ui import control_ids as ids
from bot.ui.markup import clipped

Work = Callable[[Call, str], Awaitable[Reply]]


async def asking(call: Call, stats: str | None, work: Work) -> Reply:
    """Does `work` with the stats. If they leave a value open, it is done once that is picked."""
    try:
        return await work(call, stats or "")
    except SeveralValues as several:
        piece, choices = several.piece, several.choices[: components.MENU_SIZE]
        key = call.keep([partial(_settle, stats or "", piece, each, work) for each in choices])
        options = [
            SelectOption(label=clipped(one_line(choice), 100), value=str(place))
            for place, choice in enumerate(choices)
        ]
        menu = components.menu("Pick one", ids.PickValue(key), components.NO_FIGHT, options)
        return note(str(several), [menu])


async def pick_value(call: Call, control: ids.PickValue) -> Reply:
    return await call.resume(control.key, int(call.picked))


async def answer(call: Call, control: ids.Answer) -> Reply:
    return await call.resume(control.key, control.place)


async def _settle(stats: str, piece: str, choice: str, work: Work, call: Call) -> Reply:
    return await asking(call, settled(stats, piece, choice), work)
