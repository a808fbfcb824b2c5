"""The party's buttons, and keeping a saved sheet and its member in step when asked."""

from collections.abc import Sequence

from discord import ButtonStyle
from msgspec.structs import replace

from bot.cogs.library import cards as library_cards
from bot.cogs.party.cards import is_party_card, party_caption, party_card, party_controls
from bot.delivery.call import Call
from bot.delivery.messages import Message, Reply, add_buttons, note, privately, publicly
from bot.engine.state import Combatant
from bot.errors import NotAllowed, Refusal
from bot.notation.belongings import belongings_notes
from bot.notation.sheet import Sheet
from bot.notation.text import fold
from bot.notation.tidy import stat_line
from bot.service.access import Access, Stamp
from bot.service.requests import party
from bot.service.requests.progress import differs_from, losses
from bot.service.requests.request import Scope
from bot.service.requests.trust import Verdict
from bot.service.views.party import PartyView, party_view
from bot.ui import control_ids as ids
from bot.ui.components import button

_PARTIES_NAMED = 4


def _point_at_party(call: Call, number: int) -> None:
    """Makes the call one for that party, and for no fight."""
    call.at = Stamp.of_party(number)


async def award(call: Call, control: ids.Award) -> Reply:
    _point_at_party(call, control.party)
    reply = await call.play(party.AwardSpoils(control.spoils))
    return await with_card_redrawn(call, control.party, reply)


async def level(call: Call, control: ids.LevelUp) -> Reply:
    _point_at_party(call, control.party)
    reply = await call.play(party.LevelUp((control.member,), None, control.level))
    return await with_card_redrawn(call, control.party, reply)


async def give_verdict(call: Call, control: ids.Grant | ids.Decline) -> Reply:
    assert call.at
    verdict = Verdict(control.petition, call.at.fight, isinstance(control, ids.Grant))
    _point_at_party(call, control.party)
    return await call.play(verdict)


async def update_sheet(call: Call, control: ids.UpdateSheet) -> Reply:
    access, member = await _member(call, control)
    if member.player != call.caller.user_id:
        raise NotAllowed(f"Only {member.name}'s player can save that sheet.")
    stats = replace(member.sheet, hp=member.max_hp, xp=member.xp if member.stats.calling else None)
    notes = (*member.notes, *belongings_notes(member.pack, member.money))
    library, sheet = call.services.library, Sheet(member.name, stats, notes)
    draft = await library.draft_of(call.caller.user_id, "character", sheet)

    async def save(call: Call) -> Reply:
        await library.save(draft)
        reply = privately(library_cards.saved_card(draft, access.rules))
        reply.has_worked = True
        return reply

    if draft.old and (lost := losses(draft.old.stats, stats)):
        return call.ask(f"That costs your saved sheet progress: {lost}.", {"Update anyway": save})
    return await save(call)


async def update_party(call: Call, control: ids.UpdateParty) -> Reply:
    access, member = await _member(call, control)
    if not (sheet := (await call.sheets("character")).get(fold(member.name))):
        raise Refusal(f"You no longer have a saved sheet for {member.name}.")
    if call.caller.channel_id != call.interaction.channel_id and access.is_strict:
        raise NotAllowed("That party's GM confirms changes. Use /character show in its channel.")
    return await call.play(party.Update(member.name, stat_line(replace(sheet.stats, xp=None))))


async def differences(call: Call, sheet: Sheet) -> list[Message]:
    """Returns a message for each of the user's members with the sheet's name and other stats."""
    messages, rules = [], await call.rules()
    for family, head in await call.services.channels.parties.with_user(call.caller.user_id):
        member = head.fight.namesake(sheet.name)
        if not (member and member.player == call.caller.user_id and differs_from(member, sheet)):
            continue
        words = (
            f"The party's {member.name} differs: {rules.line(member.sheet)}. That is who fights."
        )
        buttons = [button("Update the party", ids.UpdateParty(family, head.number, member.id))]
        if losses(member.sheet, sheet.stats):
            words += " Your sheet is the older."
            keep = ids.UpdateSheet(head.number, member.id, family)
            buttons.insert(0, button("Update my sheet", keep, style=ButtonStyle.primary))
        (message,) = note(f"{words} Updating the party keeps wounds and XP.", buttons).private
        if family != call.caller.family_id:
            message.content += f" The party is in <#{family}>."
        messages.append(message)
    return messages[:_PARTIES_NAMED]


async def _member(
    call: Call, control: ids.UpdateSheet | ids.UpdateParty
) -> tuple[Access, Combatant]:
    """Returns the access to a control's party, and the member that the control names.

    A sheet is often saved in another channel than the party's, and then the call moves there.
    """
    if control.channel and control.channel != call.caller.family_id:
        call.caller = call.caller.moved_to(control.channel)
    _point_at_party(call, control.party)
    access = await call.services.lookup.access(call.caller, call.at, Scope.PARTY)
    return access, access.one((control.member,))


async def view_of(call: Call, is_private: bool, who: str | None = None) -> PartyView:
    scene = await call.services.lookup.party_of(call.caller, who, call.at)
    return party_view(scene.party.number, scene.access(Scope.PARTY), is_private, who)


def card(view: PartyView, news: Sequence[str] = ()) -> Reply:
    reply = publicly(party_card(view, news), party_caption(view))
    add_buttons(reply.public, party_controls(view))
    return reply


def last_page(shown: Reply) -> Message:
    """Returns the page that has the buttons, which is all that is drawn again of a long card."""
    return [message for message in shown.public if message.embeds][-1]


async def with_card_redrawn(call: Call, number: int, reply: Reply) -> Reply:
    """Makes the reply bring the party's card up to date, if it answers a button on that card.

    What is routine is then told only to whoever pressed, so that the card stays in sight.
    """
    if reply.has_worked and is_party_card(call.interaction.message):
        _point_at_party(call, number)
        reply.redrawn = last_page(card(await view_of(call, is_private=False)))
        if reply.is_routine:
            reply.private, reply.public = reply.private or reply.public, []
    return reply


async def show_party(call: Call, control: ids.ShowParty) -> Reply:
    call.at = Stamp.of_party(control.party)
    return card(await view_of(call, is_private=False))
