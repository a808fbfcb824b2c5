"""The GM's Rest, on the party's card. It asks how long, so that a slip costs no day."""

from discord import ButtonStyle, SelectOption

from bot.delivery.call import Call
from bot.delivery.messages import Message, Reply
from bot.service.access import Stamp
from bot.service.requests.party import Rest
from bot.service.requests.request import Scope
from bot.ui import control_ids as ids
from bot.ui.components import NO_FIGHT, Item, button, menu

_DAYS = (1, 2, 3, 4, 5, 6, 7, 10, 14, 21, 30)
_FULL = "full"
_HOW_LONG = "How long does the party rest? Spells and daily powers return."
_WHILE_EXPLORING = "The light goes out. For the rest in every sixth turn, press **Next turn**."


async def offer_rest(call: Call, control: ids.OfferRest) -> Reply:
    at = Stamp.of_party(control.party)
    access = await call.services.lookup.access(call.caller, at, Scope.EITHER)
    Rest().resolve(access)  # Whoever could not call a rest is not asked how long.
    options = [
        SelectOption(label=f"{days} days" if days > 1 else "1 day", value=str(days))
        for days in _DAYS
    ]
    options.append(SelectOption(label="Until healed", value=_FULL))
    controls: list[Item] = [
        button("A night", ids.Rest(control.party, "night"), style=ButtonStyle.primary),
        menu("Longer…", ids.Rest(control.party, "longer"), NO_FIGHT, options),
    ]
    lines = [_HOW_LONG, "A night heals nothing, and each whole day heals 1d3."]
    if access.fight.expedition:
        lines.append(_WHILE_EXPLORING)
    return Reply(private=[Message("\n".join(lines), controls=controls)])


async def rest(call: Call, control: ids.Rest) -> Reply:
    call.at = Stamp.of_party(control.party)
    if call.picked == _FULL:
        return await call.play(Rest(full=True))
    return await call.play(Rest(int(call.picked) if control.length == "longer" else 0))
