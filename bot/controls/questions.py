"""Asking which value is meant, when a pasted block gives several."""

from collections.abc import Awaitable, Callable

from discord import SelectOption

from bot.cards import components
from bot.cards import control_ids as ids
from bot.cards.markup import clipped
from bot.delivery.dispatcher import Call, dispatcher_of
from bot.delivery.messages import Reply, note
from bot.errors import Refusal, SeveralValues
from bot.notation.statline import settled
from bot.notation.text import one_line

Work = Callable[[Call, str], Awaitable[Reply]]


async def asking(call: Call, stats: str | None, work: Work) -> Reply:
    """Do `work` with the stats. If they leave a value open, it is done once that is picked."""
    try:
        return await work(call, stats or "")
    except SeveralValues as several:
        key, choices = str(call.caller.interaction_id), several.choices[: components.MENU_SIZE]
        unfinished = dispatcher_of(call.interaction).unfinished
        unfinished[call.caller.user_id, key] = stats, several.piece, choices, work
        options = [
            SelectOption(label=clipped(one_line(each), 100), value=str(place))
            for place, each in enumerate(choices)
        ]
        menu = components.menu("Pick one", ids.PickValue(key), components.NO_FIGHT, options)
        return note(str(several), [menu])


async def answer(call: Call, control: ids.PickValue) -> Reply:
    asked = dispatcher_of(call.interaction).unfinished.pop((call.caller.user_id, control.key), None)
    if asked is None:
        raise Refusal("That question has expired, and nothing was saved. Paste the block again.")
    stats, piece, choices, work = asked
    call.at = None  # The menu belongs to no one fight.
    return await asking(call, settled(stats, piece, choices[int(call.picked)]), work)
