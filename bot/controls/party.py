"""The party's buttons, and keeping a saved sheet and its member in step when asked."""

from msgspec.structs import replace

from bot.cards import components, sheets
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


def aim(call: Call, number: str) -> None:
    call.at = Stamp(0, None, int(number))


async def award(call: Call, detail: list[str], picked: str) -> Reply:
    aim(call, detail[0])
    return await call.play(party.AwardSpoils(int(detail[1])))


async def level(call: Call, detail: list[str], picked: str) -> Reply:
    aim(call, detail[0])
    return await call.play(party.LevelUp((int(detail[1]),), None, int(detail[2])))


async def grant(call: Call, detail: list[str], picked: str) -> Reply:
    in_fight = bool(call.at and call.at.fight)
    if not in_fight:
        aim(call, detail[0])
    return await call.play(Grant(int(detail[1]), Scope.FIGHT if in_fight else Scope.PARTY))


async def update_sheet(call: Call, detail: list[str], picked: str) -> Reply:
    aim(call, detail[0])
    access = await call.services.lookup.access(call.caller, call.at, Scope.PARTY)
    member = access.one((int(detail[1]),))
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
            detail = f"{family}.{number_of(head)}.{member.id}"
            update = components.button("Update the party", "update", components.NO_FIGHT, detail)
            (message,) = note(
                f"The party's {member.name} differs: {stat_line(member.sheet)}. "
                "That is who fights. Updating keeps wounds and XP.",
                [update],
            ).private
            message.content += f" The party is in <#{family}>." * (family != call.caller.family_id)
            messages.append(message)
    return messages[:_PARTIES_NAMED]


async def update_party(call: Call, detail: list[str], picked: str) -> Reply:
    """A sheet is often saved in another channel than the party's, and then nothing is posted."""
    is_elsewhere = int(detail[0]) != call.caller.family_id
    if is_elsewhere:
        call.caller = replace(call.caller, channel_id=int(detail[0]), parent_id=None)
    aim(call, detail[1])
    scene = await call.services.lookup.scene(call.caller, Scope.PARTY, call.at)
    member = scene.access(Scope.PARTY).one((int(detail[2]),))
    if not (sheet := (await call.sheets("character")).get(fold(member.name))):
        raise Refusal(f"You no longer have a saved sheet for {member.name}.")
    if is_elsewhere and scene.options.trust == "gm":
        raise NotAllowed("That party's GM confirms changes. Use /character show in its channel.")
    reply = await call.play(party.Update(member.name, stat_line(replace(sheet.stats, xp=None))))
    return Reply(private=reply.private or reply.public) if is_elsewhere else reply
