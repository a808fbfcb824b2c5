"""The one way in for a stat line. It goes ahead if it is certain, and is shown first if not.

A preview is stored as a `Pending`. A request knows nothing of previews, so a petition that is read
again raises none.
"""

import dataclasses
from contextlib import suppress
from functools import partial

from discord import ButtonStyle
from msgspec.structs import replace

from bot.cogs.combat import controls as combat_controls
from bot.cogs.combat.odds import odds_card
from bot.cogs.library import controls as library_controls
from bot.cogs.preview import cards, forms
from bot.cogs.questions import asking
from bot.delivery.call import Call
from bot.delivery.messages import Reply, note, paged, privately
from bot.errors import Refusal
from bot.notation.text import fold
from bot.notation.tidy import stat_line
from bot.service.access import NoFight, Stamp
from bot.service.library import Shelf
from bot.service.previews import (
    Adding,
    Editing,
    Gone,
    Joining,
    Pending,
    Purpose,
    Rolling,
    Saving,
)
from bot.service.requests import encounter, joining
from bot.service.requests.combat import Attack
from bot.service.views.preview import Look, form_basis, look_at, saved_over
from bot.ui import control_ids as ids
from bot.ui.components import Item, button
from bot.ui.forms import BOX_SIZE, Typed
from bot.ui.markup import width

_CHANGED = "Things have changed since you typed this. Look again before you accept it."
_TAKEN = "That name is in use. Accept puts this in its place, and Edit can change the name."


async def enter(call: Call, purpose: Purpose, stats: str) -> Reply:
    """Carries out a command whose stat line has just been typed, or else shows its preview."""

    async def work(call: Call, stats: str) -> Reply:
        look = await _look(call, purpose, stats)
        if look and look.reading.doubts:
            return await _preview(call, purpose, stats, look)
        return await _carry_out(call, purpose, stats)

    return await asking(call, stats, work)


async def attack(call: Call, order: Attack, is_odds: bool = False) -> Reply:
    """Plays an attack or gives its odds. With no fight running, its fighters may be stat lines."""
    with suppress(NoFight):
        if not is_odds:
            return await call.play(order)
        await call.services.lookup.access(call.caller)
        return await _roll(call, order, is_odds)
    if isinstance(order.attacker, str):
        return await enter(call, Rolling(order, is_odds, is_attacker=True), order.attacker)
    return await _at_the_target(call, order, is_odds)


async def accept(call: Call, control: ids.Accept) -> Reply:
    """Runs the command with the line that was shown, unless that would now do something else."""
    previews = call.services.previews
    pending = await previews.take(call.caller, control.key)
    purpose, line = pending.purpose, pending.line
    try:
        look = await _look(call, purpose, line)
        if look and (look.basis, stat_line(look.reading.stats)) != (pending.basis, pending.shown):
            return await _preview(call, purpose, line, look, _CHANGED, pending.boxes)
        return await _carry_out(call, purpose, line)
    except Refusal as refusal:
        return note(str(refusal), _buttons(await previews.keep(call.caller, pending), pending))


async def edit(call: Call, control: ids.Mend) -> Reply:
    pending = await call.services.previews.find(call.caller, control.key)
    reply = note("Mend it in a form.", _buttons(control.key, pending))
    reply.modal = forms.mending(pending).modal(pending.boxes, str(control.key))
    return reply


async def old_fix(call: Call, control: ids.Fix | ids.FixForm) -> Reply:
    raise Refusal(
        "That Fix has expired, and nothing was changed. /encounter edit changes someone in play, "
        "and /character save or /bestiary save a sheet."
    )


# Blank forms


def join_form(call: Call, party: int) -> Reply:
    again = button("New character", ids.CharacterForm(str(party)))
    reply = note("Make a character to join with.", [again])
    reply.modal = forms.JOIN.modal({}, str(party))
    return reply


async def save_form(call: Call, shelf: Shelf, name: str | None = None) -> Reply:
    """Opens the form for a sheet. Its id says how the sheet of that name stood as it opened."""
    own = await call.services.library.own(call.caller.user_id, shelf) if name else {}
    basis = form_basis(saved_over(own.get(fold(name or ""))))
    if shelf == "character":
        form, again = forms.CHARACTER, button("New character", ids.SheetForm())
    else:
        form, again = forms.MONSTER, button("Paste a block", ids.MonsterForm())
    reply = note(f"Give the {shelf} in a form.", [again])
    reply.modal = form.modal({"name": name or ""}, basis)
    return reply


async def open_join_form(call: Call, control: ids.CharacterForm) -> Reply:
    return join_form(call, int(control.party or 0))


async def open_save_form(call: Call, control: ids.SheetForm | ids.MonsterForm) -> Reply:
    return await save_form(call, "character" if isinstance(control, ids.SheetForm) else "monster")


# Forms that have been sent


async def submit_join(call: Call) -> Reply:
    purpose = Joining("", party=int(call.form_detail or 0), saves=True)
    return await _submit(call, purpose, form_basis())


async def submit_save(shelf: Shelf, call: Call) -> Reply:
    return await _submit(call, Saving("", shelf), call.form_detail)


async def submit_mended(call: Call) -> Reply:
    try:
        pending = await call.services.previews.take(call.caller, int(call.form_detail))
    except Gone as gone:
        return note(f"{gone} What you sent is attached.", file=_as_file(call.typed))
    return await _submit(call, pending.purpose, pending.basis)


async def _submit(call: Call, purpose: Purpose, basis: str) -> Reply:
    """Reads a form afresh. `basis` says what its sender knew that it would replace."""
    typed = call.typed
    if isinstance(purpose, Adding | Joining | Saving):
        purpose = replace(purpose, name=typed.get("name", ""))
    work = partial(_from_a_form, purpose, basis, typed)
    try:
        return await asking(call, forms.text_of(typed), work)
    except Refusal as refusal:
        pending = Pending(purpose, typed, basis)
        key = await call.services.previews.keep(call.caller, pending)
        return note(str(refusal), _buttons(key, pending))


async def _from_a_form(purpose: Purpose, basis: str, typed: Typed, call: Call, stats: str) -> Reply:
    if not stats:
        raise Refusal("Give at least a class and level, such as Fighter 1.")
    if not (look := await _look(call, purpose, stats)):
        return await _carry_out(call, purpose, stats)
    is_blank_form = "stats" not in typed or isinstance(purpose, Saving)
    if basis in (look.basis, look.form_basis) or (is_blank_form and not look.replaces):
        news = ""
    else:
        news = _TAKEN if is_blank_form else _CHANGED
    if news or look.reading.doubts:
        return await _preview(call, purpose, stats, look, news)
    reply = await _carry_out(call, purpose, stats)
    if "stats" not in typed:
        # A newcomer cannot be expected to read a stat line.
        reply.private[:0] = paged(cards.sheet_card(look), "")
        reply.discreet = True  # So the sheet takes the place of the prompt, above any public card.
    return reply


def _as_file(typed: Typed) -> tuple[str, bytes]:
    return "sheet.txt", forms.text_of(typed).encode()


# Showing a line, and playing it


async def _look(call: Call, purpose: Purpose, stats: str) -> Look | None:
    user_name = call.interaction.user.display_name
    return await look_at(call.services, call.caller, purpose, stats, user_name)


async def _preview(
    call: Call, purpose: Purpose, stats: str, look: Look, news: str = "", boxes: Typed | None = None
) -> Reply:
    reply = privately(cards.preview_card(look, news))
    if isinstance(purpose, Joining) and not purpose.name:
        purpose = replace(purpose, name=look.reading.name)  # The tidy line holds no name.
    editable = look.editable if width(look.editable) <= BOX_SIZE else stats
    boxes = boxes or forms.boxes_for(purpose, editable)
    pending = Pending(purpose, boxes, look.basis, look.line, stat_line(look.reading.stats))
    key = await call.services.previews.keep(call.caller, pending)
    reply.private[-1].controls = _buttons(key, pending)
    return reply


def _buttons(key: int, pending: Pending) -> list[Item]:
    if not pending.line:
        return [button("Mend it", ids.Mend(key))]
    buttons: list[Item] = [button("Accept", ids.Accept(key), style=ButtonStyle.success)]
    if width(pending.boxes["stats"]) <= BOX_SIZE:
        buttons.append(button("Edit", ids.Mend(key)))
    return buttons


async def _carry_out(call: Call, purpose: Purpose, stats: str) -> Reply:
    """Runs a command with a stat line that is certain, or that its owner has accepted."""
    call.at = None  # A preview's button belongs to no fight.
    match purpose:
        case Adding(name, count, side, hidden):
            bestiary = await call.sheets("monster")
            return await call.play(encounter.Add(bestiary, name, stats, count, side, hidden))
        case Joining(name, side, party, saves):
            call.at = Stamp.of_party(party) if party else None
            if saves:
                draft = await call.draft("character", name, stats)
                return await call.play(joining.JoinAndSave(draft))
            user_name = call.interaction.user.display_name
            return await call.play(joining.Join({}, name, stats, side, user_name))
        case Editing(who, side, player):
            return await call.play(encounter.Edit(who, stats, side, player))
        case Saving(name, shelf):
            return await library_controls.save(call, shelf, name, stats)
        case Rolling(order, is_odds, is_attacker):
            if is_attacker:
                order = dataclasses.replace(order, attacker=stats)
                return await _at_the_target(call, order, is_odds)
            return await _roll(call, dataclasses.replace(order, target=stats), is_odds)


async def _at_the_target(call: Call, order: Attack, is_odds: bool) -> Reply:
    """Goes on with a quick roll whose attacker is settled."""
    if isinstance(order.target, str):
        return await enter(call, Rolling(order, is_odds, is_attacker=False), order.target)
    return await _roll(call, order, is_odds)


async def _roll(call: Call, order: Attack, is_odds: bool) -> Reply:
    if is_odds:
        return privately(odds_card(*await call.services.quick.odds(call.caller, order)))
    return await combat_controls.quick_roll(call, order)
