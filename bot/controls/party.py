"""The party's buttons, and keeping a saved sheet and its member in step when asked."""

from msgspec.structs import replace

from bot.cards import components, sheets
from bot.cards import control_ids as ids
from bot.delivery.dispatcher import Call
from bot.delivery.messages import Message, Reply, note, privately
from bot.engine.party import namesake
from bot.errors import NotAllowed, Refusal
from bot.notation.sheet import Sheet
from bot.notation.text import fold
from bot.notation.tidy import stat_line
from bot.service.access import Stamp
from bot.service.requests import party, roster
from bot.service.requests.request import Scope
from bot.service.requests.trust import Grant
from bot.service.write.parties import number_of

_PARTIES_NAMED = 4


def _point_at_party(call: Call, number: int) -> None:
    """Makes the call one for that party, and for no fight."""
    call.at = Stamp(0, None, number)


async def award(call: Call, control: ids.Award) -> Reply:
    _point_at_party(call, control.party)
    return await call.play(party.AwardSpoils(control.spoils))


async def level(call: Call, control: ids.LevelUp) -> Reply:
    _point_at_party(call, control.party)
    return await call.play(party.LevelUp((control.member,), None, control.level))


async def grant(call: Call, control: ids.Grant) -> Reply:
    in_fight = bool(call.at and call.at.fight)
    if not in_fight:
        _point_at_party(call, control.party)
    return await call.play(Grant(control.petition, Scope.FIGHT if in_fight else Scope.PARTY))


async def update_sheet(call: Call, control: ids.UpdateSheet) -> Reply:
    _point_at_party(call, control.party)
    access = await call.services.lookup.access(call.caller, call.at, Scope.PARTY)
    member = access.one((control.member,))
    if member.player != call.caller.user_id:
        raise NotAllowed(f"Only {member.name}'s player can save that sheet.")
    stats = replace(member.sheet, hp=member.max_hp, xp=member.xp if member.stats.calling else None)
    library, notes = call.services.library, access.fight.notes_on(member)
    draft = await library.draft_of(
        call.caller.user_id, "character", Sheet(member.name, stats, notes)
    )
    await library.save(draft)
    return privately(sheets.saved_card(draft))


async def differences(call: Call, sheet: Sheet) -> list[Message]:
    """A word on each member that has a saved sheet's name and other stats."""
    messages = []
    for family, head in await call.services.channels.parties.with_user(call.caller.user_id):
        member = namesake(head.fight, sheet.name)
        if member and member.player == call.caller.user_id and roster.differs_from(member, sheet):
            control = ids.UpdateParty(family, number_of(head), member.id)
            update = components.button("Update the party", control)
            (message,) = note(
                f"The party's {member.name} differs: {stat_line(member.sheet)}. "
                "That is who fights. Updating keeps wounds and XP.",
                [update],
            ).private
            if family != call.caller.family_id:
                message.content += f" The party is in <#{family}>."
            messages.append(message)
    return messages[:_PARTIES_NAMED]


async def update_party(call: Call, control: ids.UpdateParty) -> Reply:
    """A sheet is often saved in another channel than the party's, and then nothing is posted."""
    is_elsewhere = control.channel != call.caller.family_id
    if is_elsewhere:
        call.caller = replace(call.caller, channel_id=control.channel, parent_id=None)
    _point_at_party(call, control.party)
    scene = await call.services.lookup.scene(call.caller, Scope.PARTY, call.at)
    member = scene.access(Scope.PARTY).one((control.member,))
    if not (sheet := (await call.sheets("character")).get(fold(member.name))):
        raise Refusal(f"You no longer have a saved sheet for {member.name}.")
    if is_elsewhere and scene.options.trust == "gm":
        raise NotAllowed("That party's GM confirms changes. Use /character show in its channel.")
    reply = await call.play(party.Update(member.name, stat_line(replace(sheet.stats, xp=None))))
    return Reply(private=reply.private or reply.public) if is_elsewhere else reply
