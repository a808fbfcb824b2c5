"""Joining a fight: in one click, from a choice of saved characters, or by a short form."""

from discord import SelectOption

from bot.cogs.party.cards import roll_button
from bot.cogs.party.controls import with_card_redrawn
from bot.cogs.preview import controls as preview
from bot.delivery.call import Call
from bot.delivery.messages import Reply, note
from bot.errors import Refusal
from bot.service.access import Expired, Stamp
from bot.service.previews import Joining
from bot.service.requests import joining
from bot.service.requests.request import Scope
from bot.ui import components
from bot.ui import control_ids as ids
from bot.ui.markup import clipped

# This menu value is longer than any name, and has no space for Discord to trim.
NEW = "new".ljust(100, "-")


async def offer_join(call: Call, side: str | None = None) -> Reply:
    characters = await call.sheets("character")
    access = await call.services.lookup.access(call.caller, call.at, Scope.JOINING)
    names, is_plain = joining.joinable(access, characters)
    # The menu belongs to no party, so the one that Join was for is remembered.
    call.unfinished[_key(call)] = call.at if call.at and call.at.party else None
    if is_plain:
        return await call.play(joining.Join(characters, names[0], side=side))
    if side:
        raise Refusal(
            "To join another side, also give a name: a saved one, or a new one with stats."
        )
    party = call.at.party if call.at else 0
    roll = roll_button(party)
    if not names:
        # A form can hold no button, so the choice comes first.
        own = components.button("Type my own", ids.CharacterForm(str(party)))
        return note("You need a character. Roll one up, or type in your own.", [roll, own])
    shown = names[: components.MENU_SIZE - 1]
    options = [SelectOption(label=clipped(name, 100), value=name) for name in shown]
    options.append(SelectOption(label="Someone new…", value=NEW))
    more = " For one not listed, use /encounter join." if len(names) > len(shown) else ""
    menu = components.menu("Your characters", ids.ChooseCharacter(), components.NO_FIGHT, options)
    return note(f"Who joins?{more}", [menu, roll])


async def join_fight(call: Call, control: ids.Join) -> Reply:
    return await offer_join(call)


async def join_party(call: Call, control: ids.JoinParty) -> Reply:
    call.at = Stamp.of_party(control.party)
    return await with_card_redrawn(call, control.party, await offer_join(call))


async def choose(call: Call, control: ids.ChooseCharacter) -> Reply:
    call.at = call.unfinished.get(_key(call))
    if call.picked == NEW:
        return preview.join_form(call, call.at.party if call.at else 0)
    characters = await call.sheets("character")
    camp = (await call.services.lookup.access(call.caller, call.at, Scope.JOINING)).camp
    names = {sheet.name for sheet in characters.values()}
    names |= {member.name for member in camp.combatants.values()}
    # Joining takes the nearest name, so an entry that names nobody would bring in someone else.
    if call.picked not in names:
        raise Expired
    return await call.play(joining.Join(characters, call.picked))


async def join(call: Call, name: str | None, stats: str | None, side: str | None) -> Reply:
    """Joins with the name or stats that were given, or offers a choice if there are neither."""
    if stats:
        return await preview.enter(call, Joining(name or "", side), stats)
    if not name:
        return await offer_join(call, side)
    return await call.play(joining.Join(await call.sheets("character"), name, side=side))


def _key(call: Call) -> tuple[int, str]:
    return call.caller.user_id, f"party in {call.caller.channel_id}"
