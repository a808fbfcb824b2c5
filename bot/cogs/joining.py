"""Joining a fight: in one click, from a choice of saved characters, or by a short form."""

from typing import Any

from discord import SelectOption, ui

from bot.cards.markup import clipped
from bot.cogs import controls
from bot.cogs.desk import Visit
from bot.cogs.messages import Reply, note, reply_to
from bot.errors import Refusal, Unreadable
from bot.notation.form import form_line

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


async def offer_join(visit: Visit, side: str | None = None) -> Reply:
    muster = visit.services.muster
    names, no_choice = await muster.candidates(visit.caller, visit.at)
    if no_choice:
        return reply_to(await muster.join(visit.caller, names[0], side=side, at=visit.at))
    if side:
        raise Refusal(
            "To join another side, also give a name: a saved one, or a new one with stats."
        )
    if not names:
        return form()
    shown = names[: controls.MENU_SIZE - 1]
    options = [SelectOption(label=clipped(name, 100), value=name) for name in shown]
    options.append(SelectOption(label="Someone new…", value=NEW))
    more = " For one not listed, use /encounter join." if len(names) > len(shown) else ""
    return note(
        f"Who joins?{more}",
        [controls.menu("Your characters", "choose", controls.NO_FIGHT, options)],
    )


async def choose(visit: Visit, name: str) -> Reply:
    return form() if name == NEW else reply_to(await visit.services.muster.join(visit.caller, name))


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
        [controls.button("New character", "form", controls.NO_FIGHT)],
    )
    reply.modal = modal
    return reply


async def submit(visit: Visit) -> Reply:
    data: Any = visit.interaction.data
    boxes = (row.get("component") or row["components"][0] for row in data["components"])
    typed = {box["custom_id"]: (box.get("value") or "").strip() for box in boxes}
    stats = form_line(typed["class"], *(typed.get(key, "") for key in ("hp", "armor", "more")))
    try:
        return reply_to(
            await visit.services.muster.join_and_save(visit.caller, typed["name"], stats)
        )
    except Refusal as refusal:
        raise Unreadable(
            f"{refusal} Press Join again, or mend and send this: "
            f"/encounter join name:{typed['name']} stats:{stats}"
        ) from None
