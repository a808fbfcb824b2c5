"""Memorizing and forgetting spells, from the menus under a member's sheet."""

from bot.cards.memorizing import spell_menus
from bot.delivery.call import Call
from bot.delivery.messages import Message, Reply
from bot.service.access import Stamp
from bot.service.requests.magic import Memorize
from bot.service.requests.request import Scope
from bot.service.views.party import PartyView, party_view
from bot.ui import control_ids as ids
from bot.ui.components import ROWS_A_MESSAGE, chunks
from bot.ui.markup import text


def offers(view: PartyView) -> list[Message]:
    """Returns the spell menus for one member's sheet.

    A group's sheets get none, since they would fill the screen.
    """
    if len(view.members) != 1:
        return []
    member = view.members[0]
    words = text(f"{member.name}'s spells: {member.spells or 'none'}")
    rows = chunks(spell_menus(view.number, member), ROWS_A_MESSAGE)
    return [Message(words[:2_000], controls=each) for each in rows]


async def pick(call: Call, control: ids.Memorize | ids.ForgetSpell) -> Reply:
    """Memorizes or forgets the spells that were picked.

    Fresh menus follow each change, so that a spell can be picked a second time.
    """
    call.at = at = Stamp.of_party(control.party)
    who, names = (control.member,), "; ".join(call.picks)
    is_adding = isinstance(control, ids.Memorize)
    reply = await call.play(Memorize(who, add=names) if is_adding else Memorize(who, forget=names))
    if reply.has_worked:
        access = await call.services.lookup.access(call.caller, at, Scope.PARTY)
        reply.private += offers(party_view(control.party, access, True, who))
    return reply
