"""Joining a fight: in one click, from a choice of saved characters, or by a short form."""

from discord import SelectOption

from bot.cogs.party.cards import roll_button
from bot.cogs.questions import asking
from bot.delivery.call import Call
from bot.delivery.messages import Reply, note
from bot.errors import Refusal
from bot.notation.reader.form import form_line
from bot.service.access import Expired, Stamp
from bot.service.requests import joining
from bot.service.requests.request import Scope
from bot.ui import components
from bot.ui import control_ids as ids
from bot.ui.forms import Box, Form
from bot.ui.markup import clipped

# This menu value is longer than any name, and has no space for Discord to trim.
NEW = "new".ljust(100, "-")
FORM = Form(
    "join",
    "Your character",
    (
        Box("name", "Name", "Brann"),
        Box("class", "Class and level", "Fighter 1 (or Cleric, Magic-User, Thief, Dwarf, Elf…)"),
        Box("hp", "Hit points", "Leave empty to roll them", required=False),
        Box("armor", "Armor", "chain, shield", required=False),
        Box("more", "Anything else", "STR 15, sword (1d8), bow", required=False),
    ),
    ids.CharacterForm(),
)


async def offer_join(call: Call, side: str | None = None) -> Reply:
    characters = await call.sheets("character")
    access = await call.services.lookup.access(call.caller, call.at, Scope.JOINING)
    names, is_plain = joining.joinable(access, characters)
    # The menu and the form belong to no party, so the one that Join was for is remembered.
    call.unfinished[_key(call)] = call.at if call.at and call.at.party else None
    if is_plain:
        return await call.play(joining.Join(characters, names[0], side=side))
    if side:
        raise Refusal(
            "To join another side, also give a name: a saved one, or a new one with stats."
        )
    roll = roll_button(call.at.party if call.at else 0)
    if not names:
        # A form can hold no button, so the choice comes first.
        own = components.button("Type my own", FORM.control)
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
    return await offer_join(call)


async def choose(call: Call, control: ids.ChooseCharacter) -> Reply:
    if call.picked == NEW:
        return form(call)
    _recall_party(call)
    characters = await call.sheets("character")
    camp = (await call.services.lookup.access(call.caller, call.at, Scope.JOINING)).camp
    names = {sheet.name for sheet in characters.values()}
    names |= {member.name for member in camp.combatants.values()}
    # Joining takes the nearest name, so an entry that names nobody would bring in someone else.
    if call.picked not in names:
        raise Expired
    return await call.play(joining.Join(characters, call.picked))


async def open_form(call: Call, control: ids.CharacterForm) -> Reply:
    return form(call)


def form(call: Call) -> Reply:
    return call.open_form(FORM, "Make a character to join with.", "New character")


async def join(call: Call, name: str | None, stats: str | None, side: str | None) -> Reply:
    """Joins with the name or stats that were given, or offers a choice if there are neither.

    Whoever has just had the form refused is still making their character, so it is saved too.
    """
    if not name and not stats:
        return await offer_join(call, side)
    if name and stats and not side and call.remembered(FORM):
        return await asking(call, stats, lambda call, stats: _join_and_save(call, name, stats))
    characters, own_name = await call.sheets("character"), call.interaction.user.display_name
    return await asking(
        call,
        stats,
        lambda call, stats: call.play(joining.Join(characters, name, stats, side, own_name)),
    )


async def submit(call: Call) -> Reply:
    typed = call.typed
    stats = form_line(typed["class"], *(typed.get(key, "") for key in ("hp", "armor", "more")))
    try:
        return await _join_and_save(call, typed["name"], stats)
    except Refusal as refusal:
        again = f"/encounter join name:{typed['name']} stats:{stats}"
        return call.refuse_form(
            FORM, typed, f"{refusal} Press Mend it, or mend and send this: {again}"
        )


async def _join_and_save(call: Call, name: str, stats: str) -> Reply:
    _recall_party(call)
    reply = await call.play(joining.JoinAndSave(await call.draft("character", name, stats)))
    call.forget(FORM)
    return reply


def _recall_party(call: Call) -> None:
    """Points the call at the party whose Join was pressed, if it was a party's."""
    call.at = call.unfinished.get(_key(call))


def _key(call: Call) -> tuple[int, str]:
    return call.caller.user_id, f"party in {call.caller.channel_id}"
