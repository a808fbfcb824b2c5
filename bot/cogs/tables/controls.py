"""Saving a table, from a command or a form. What is refused is kept, for Mend it."""

from bot.cogs.tables.cards import table_card
from bot.delivery.call import Call, list_messages
from bot.delivery.messages import Message, Reply, note
from bot.errors import Refusal
from bot.notation.random_tables.table import SavedTable
from bot.service.previews import RefusedTable
from bot.ui import control_ids as ids
from bot.ui.components import button
from bot.ui.forms import BOX_SIZE, Box, Form, Typed
from bot.ui.markup import clipped, width

FORM = Form(
    "table",
    "Save a table",
    (
        Box("name", "Name", "omens"),
        Box("rows", "Rows", "1-2 A cold wind\n3-5 1d4 crows\n6 A bell", paragraph=True),
        Box("more", "More rows, if that box is full", "", required=False, paragraph=True),
    ),
)


async def save(call: Call, name: str, rows: str, boxes: Typed | None = None) -> Reply:
    """Saves a table and shows how it was read, and then the one that it replaces."""
    try:
        saved, old = await call.services.tables.save(call.caller.user_id, name, rows)
    except Refusal as refusal:
        refused = RefusedTable(boxes or _boxes(name, rows))
        key = await call.services.previews.keep(call.caller, refused)
        return note(str(refusal), [button("Mend it", ids.MendTable(key))])
    messages = shown(call, "Table saved", saved, "Give its name to /roll, or to wanderers.")
    if old and old.table != saved.table:
        messages += shown(call, "It was", old)
    return Reply(private=messages)


def shown(call: Call, heading: str, saved: SavedTable, footer: str = "") -> list[Message]:
    return list_messages(call, table_card(heading, saved, footer), "table.txt")


async def open_form(call: Call, name: str) -> Reply:
    """Opens the form, with the rows of the table that has that name, if one has."""
    old = await call.services.tables.named(call.caller.user_id, name)
    reply = note("Give the table in a form.", [button("Paste a table", ids.TableForm())])
    reply.modal = FORM.modal(_boxes(name, old.typed if old else ""), "")
    return reply


async def open_blank_form(call: Call, control: ids.TableForm) -> Reply:
    return await open_form(call, "")


async def mend(call: Call, control: ids.MendTable) -> Reply:
    refused = await call.services.previews.find_as(RefusedTable, call.caller, control.key)
    reply = note("Mend it in a form.", [button("Mend it", control)])
    reply.modal = FORM.modal(refused.boxes, str(control.key))
    return reply


async def submit(call: Call) -> Reply:
    typed = call.typed
    rows = "\n".join(filter(None, (typed.get("rows"), typed.get("more"))))
    reply = await save(call, typed.get("name", ""), rows, typed)
    if call.form_detail:
        await call.services.previews.drop(call.caller, int(call.form_detail))
    return reply


def _boxes(name: str, rows: str) -> Typed:
    """Fills the form's boxes. Rows that overflow the first go on in the second."""
    if width(rows) <= BOX_SIZE:
        return {"name": clipped(name, BOX_SIZE), "rows": rows}
    if "\n" not in rows:  # The boxes are joined as lines, so semicolons would no longer part rows.
        rows = "\n".join(row.strip() for row in rows.split(";"))
    fitting = clipped(rows, BOX_SIZE + 1)[:-1]
    first = fitting.rpartition("\n")[0]
    if not first or width(rows[len(first) + 1 :]) > BOX_SIZE:
        first = fitting
    return {"name": clipped(name, BOX_SIZE), "rows": first, "more": rows[len(first) :].lstrip("\n")}
