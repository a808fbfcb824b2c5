"""The party's card, and the buttons that it has while the party explores."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.cards.dungeon import missed_rest
from bot.cards.party import (
    is_party_card,
    next_turn_button,
    party_caption,
    party_card,
    party_controls,
)
from bot.cards.story import story
from bot.controls.opening import open_fight
from bot.delivery.call import Call
from bot.delivery.messages import Message, Reply, add_buttons, note, publicly, reply_to
from bot.engine import events
from bot.engine.state import Expedition
from bot.errors import AgainstTheRules
from bot.service.access import Stamp
from bot.service.requests import dungeon, encounter
from bot.service.requests.request import Request, Scope
from bot.service.views.party import PartyView, party_view
from bot.service.write.report import Report
from bot.ui import control_ids as ids
from bot.ui.components import button


async def view_of(call: Call, is_private: bool, who: str | None = None) -> PartyView:
    scene = await call.services.lookup.party_of(call.caller, who, call.at)
    return party_view(scene.party.number, scene.access(Scope.PARTY), is_private, who)


def card(view: PartyView, news: Sequence[str] = ()) -> Reply:
    reply = publicly(party_card(view, news), party_caption(view))
    add_buttons(reply.public, party_controls(view))
    return reply


async def show_party(call: Call, control: ids.ShowParty) -> Reply:
    call.at = Stamp.of_party(control.party)
    return card(await view_of(call, is_private=False))


async def explore(call: Call, request: Request) -> Reply:
    """Plays an expedition's request, and replies with the party's card.

    The GM alone hears of wanderers.
    """
    report = await call.services.combat.play(call.caller, request, call.at)
    call.at = Stamp.of_party(report.party)
    # The card's own lines say who is out, and what the turn and the light are.
    said = events.SetOut | events.TurnsPassed
    news: list[events.AnyEvent] = [each for each in report.public if not isinstance(each, said)]
    lines = [*missed_rest(report.public), *story(news, report.rules)]
    reply = card(await view_of(call, is_private=False), lines)
    reply.private = _for_the_gm(report)
    reply.discreet = bool(reply.private)
    reply.other_fights = report.other_fights
    return reply


async def next_turn(call: Call, control: ids.NextTurn) -> Reply:
    call.at = Stamp.of_party(control.party)
    return _in_place(call, await explore(call, dungeon.NextTurn()))


async def light(call: Call, control: ids.Light) -> Reply:
    call.at = Stamp.of_party(control.party)
    return _in_place(call, await explore(call, dungeon.Light()))


async def meet_wanderer(call: Call, control: ids.MeetWanderer) -> Reply:
    access = await call.services.lookup.access(
        call.caller, Stamp.of_party(control.party), Scope.PARTY
    )
    access.require_gm("start that fight")
    expedition = access.fight.expedition or Expedition()
    start_button = ids.MeetWanderer.of(control.party, expedition.turn, expedition.met)
    if not expedition.met or control != start_button:
        raise AgainstTheRules("That wanderer has gone by. /encounter start opens any fight.")
    call.at = None
    start = encounter.Start(await call.sheets("monster"), monsters=expedition.met)
    return await open_fight(call, start)


def _for_the_gm(report: Report) -> list[Message]:
    messages = reply_to(report).private
    if not messages and any(report.remarks):
        return note(" ".join(report.remarks)).private
    for event in report.private:
        if isinstance(event, events.WanderingChecked) and event.wanderer:
            control = ids.MeetWanderer.of(report.party, event.turn, event.wanderer)
            messages[-1].controls = [button("Start", control, style=ButtonStyle.danger)]
    if messages:  # They repeat Next turn, as they push the party's card off the GM's screen.
        messages[-1].controls = [*messages[-1].controls, next_turn_button(report.party)]
    return messages


def _in_place(call: Call, reply: Reply) -> Reply:
    """Makes the reply redraw the party's card, if the button was pressed on that card.

    Of a card too long for one message, only the page with the buttons is drawn again.
    """
    if not is_party_card(call.interaction.message):  # Any other card is a record, and stays.
        return reply
    pages = [each for each in reply.public if each.embeds]
    reply.redrawn, reply.public = pages[-1], []
    return reply
