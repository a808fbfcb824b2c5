"""The buttons of a party that explores, and the GM's Result under a blind roll."""

from discord import ButtonStyle, SelectOption

from bot.cogs.dungeon.cards import described, missed_rest, next_turn_button
from bot.cogs.encounter.controls import open_fight
from bot.cogs.party.cards import is_party_card
from bot.cogs.party.controls import card, last_page, view_of
from bot.cogs.replies import reply_to
from bot.cogs.story import story
from bot.delivery.call import Call
from bot.delivery.messages import Message, Reply, note, privately
from bot.engine import events
from bot.engine.dungeon.checks import chances_of
from bot.engine.state import Combatant, Expedition
from bot.errors import AgainstTheRules, NotAllowed
from bot.service.access import Stamp
from bot.service.requests import dungeon, encounter
from bot.service.requests.dungeon import Check
from bot.service.requests.request import Request, Scope
from bot.service.views.dungeon import read_results
from bot.service.write.report import Report
from bot.ui import components
from bot.ui import control_ids as ids
from bot.ui.components import MENU_SIZE, NO_FIGHT, ROWS_A_MESSAGE, button
from bot.ui.markup import clipped
from bot.ui.pages import Color, pages

_MOST_LISTED = ROWS_A_MESSAGE * MENU_SIZE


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


async def offer_home(call: Call, control: ids.GoHome) -> Reply:
    """Asks first, since the expedition's clock and its wanderers end with it."""
    at = Stamp.of_party(control.party)
    dungeon.Return().resolve(await call.services.lookup.access(call.caller, at, Scope.PARTY))

    async def go_home(click: Call) -> Reply:
        click.at = at
        return await click.play(dungeon.Return())

    return call.ask("Does the party leave the dungeon?", {"End the expedition": go_home})


async def meet_wanderer(call: Call, control: ids.MeetWanderer) -> Reply:
    access = await call.services.lookup.access(
        call.caller, Stamp.of_party(control.party), Scope.PARTY
    )
    access.require_gm("start that fight")
    expedition = access.fight.expedition or Expedition()
    start_button = ids.MeetWanderer.of(control.party, expedition.turn, expedition.met)
    if not expedition.met or control != start_button:
        raise AgainstTheRules("That wanderer has gone by. /encounter start opens any fight.")
    call.at = Stamp.of_party(control.party)
    start = encounter.Start(await call.sheets("monster"), monsters=expedition.met, is_wanderer=True)
    return await open_fight(call, start)


def _for_the_gm(report: Report) -> list[Message]:
    messages = reply_to(report).private
    if not messages and any(report.remarks):
        return note(" ".join(report.remarks)).private
    for event in report.private:
        if isinstance(event, events.WanderingChecked) and event.wanderer and not event.is_omen:
            control = ids.MeetWanderer.of(report.party, event.turn, event.wanderer)
            messages[-1].controls = [button("Start", control, style=ButtonStyle.danger)]
    if messages:  # They repeat Next turn, as they push the party's card off the GM's screen.
        messages[-1].controls = [*messages[-1].controls, next_turn_button(report.party)]
    return messages


def _in_place(call: Call, reply: Reply) -> Reply:
    """Makes the reply redraw the party's card, if the button was pressed on that card."""
    if not is_party_card(call.interaction.message):  # Any other card is a record, and stays.
        return reply
    reply.redrawn, reply.public = last_page(reply), []
    return reply


async def offer_checks(call: Call, control: ids.Checks) -> Reply:
    access = await call.services.lookup.access(
        call.caller, Stamp.of_party(control.party), Scope.PARTY
    )
    if call.picked:
        return _menu_of(access.own((int(call.picked),))[0], control.party)
    everyone = filter(access.fight.goes_along, access.fight.combatants.values())
    members = [each for each in everyone if access.may_act_for(each) and not each.lifeless]
    if not members:
        raise NotAllowed("You have nobody in the party who can make a check. Press Join.")
    if len(members) == 1:
        return _menu_of(members[0], control.party)
    options = [
        SelectOption(label=clipped(member.name, 100), value=str(member.id))
        for member in members[:_MOST_LISTED]
    ]
    words = "Who makes the check?"
    if len(members) > _MOST_LISTED:
        words += " For one who is not listed, use /check."
    return note(words, components.menus("Who…", control, NO_FIGHT, options))


async def make_check(call: Call, control: ids.CheckAs) -> Reply:
    call.at = Stamp.of_party(control.party)
    return await call.play(Check(call.picked, (control.member,), scope=Scope.PARTY))


async def show_result(call: Call, control: ids.BlindResult) -> Reply:
    assert call.at
    results = await read_results(
        call.services.channels, call.caller, control.party, call.at.fight, control.version
    )
    lines = story(results.events, await call.rules())
    if results.is_undone:
        lines.append("↩️ This roll was taken back.")
    return privately(pages("Result · GM only", lines, Color.PRIVATE))


def _menu_of(member: Combatant, party: int) -> Reply:
    options = [
        SelectOption(
            label=name[0].upper() + name[1:],
            value=name,
            description=clipped(described(name, chance), 100),
        )
        for name, chance in chances_of(member.stats).items()
    ]
    menu = components.menu("Check…", ids.CheckAs(party, member.id), NO_FIGHT, options)
    return note(f"What does {member.name} try?", [menu])
