"""Joining a fight: in one click, from a choice of saved characters, or by a short form."""

from typing import Any

from discord import SelectOption, ui

from bot.cards import components
from bot.cards.markup import clipped
from bot.delivery.dispatcher import Call
from bot.delivery.messages import Reply, note
from bot.errors import Refusal, Unreadable
from bot.notation.reader.form import form_line
from bot.service.requests import roster

FORM_ID = "bc-form:join"
NEW = " new"  # No name starts with a space.
# Each field's id, label, example, and whether it is required.
_FIELDS = (
    ("name", "Name", "Brann", True),
    ("class", "Class and level", "Fighter 1 (or Cleric, Magic-User, Thief, Dwarf, Elf…)", True),
    ("hp", "Hit points", "Leave empty to roll them", False),
    ("armor", "Armor", "chain, shield", False),
    ("more", "Anything else", "STR 15, sword (1d8), bow", False),
)


async def offer_join(call: Call, side: str | None = None) -> Reply:
    characters = await call.sheets("character")
    names = roster.joinable(await call.services.lookup.access(call.caller, call.at), characters)
    if len(characters) == len(names) == 1:
        return await call.play(roster.Join(characters, names[0], side=side))
    if side:
        raise Refusal(
            "To join another side, also give a name: a saved one, or a new one with stats."
        )
    if not names:
        return form()
    shown = names[: components.MENU_SIZE - 1]
    options = [SelectOption(label=clipped(name, 100), value=name) for name in shown]
    options.append(SelectOption(label="Someone new…", value=NEW))
    more = " For one not listed, use /encounter join." if len(names) > len(shown) else ""
    return note(
        f"Who joins?{more}",
        [components.menu("Your characters", "choose", components.NO_FIGHT, options)],
    )


async def choose(call: Call, name: str) -> Reply:
    if name == NEW:
        return form()
    call.at = None  # The menu belongs to no one fight.
    return await call.play(roster.Join(await call.sheets("character"), name))


def form() -> Reply:
    """A form can only be a first response, so a deferred reply offers a button for it instead."""
    modal = ui.Modal(title="Your character", custom_id=FORM_ID)
    for key, label, example, required in _FIELDS:
        box: ui.TextInput[ui.Modal] = ui.TextInput(
            custom_id=key, placeholder=example, required=required
        )
        modal.add_item(ui.Label(text=label, component=box))
    modal.stop()  # Not kept in memory: `submit` reads it, even after a restart.
    reply = note(
        "Make a character to join with.",
        [components.button("New character", "form", components.NO_FIGHT)],
    )
    reply.modal = modal
    return reply


async def submit(call: Call) -> Reply:
    data: Any = call.interaction.data
    boxes = (row.get("component") or row["components"][0] for row in data["components"])
    typed = {box["custom_id"]: (box.get("value") or "").strip() for box in boxes}
    stats = form_line(typed["class"], *(typed.get(key, "") for key in ("hp", "armor", "more")))
    try:
        return await call.play(
            roster.JoinAndSave(await call.draft("character", typed["name"], stats))
        )
    except Refusal as refusal:
        raise Unreadable(
            f"{refusal} Press Join again, or mend and send this: "
            f"/encounter join name:{typed['name']} stats:{stats}"
        ) from None
