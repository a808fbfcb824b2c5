"""Check…, a private menu of a member's checks, and the GM's Result under a blind one."""

from discord import SelectOption

from bot.cards.story import story
from bot.delivery.call import Call
from bot.delivery.messages import Reply, note, privately
from bot.engine.checks import chances_of
from bot.engine.state import Combatant
from bot.errors import NotAllowed
from bot.service.access import Stamp
from bot.service.requests.checks import Check
from bot.service.requests.request import Scope
from bot.service.views.blind import read_results
from bot.service.views.check_suggestions import described
from bot.ui import components
from bot.ui import control_ids as ids
from bot.ui.components import MENU_SIZE, NO_FIGHT, ROWS_A_MESSAGE
from bot.ui.markup import clipped
from bot.ui.pages import Color, pages

_MOST_LISTED = ROWS_A_MESSAGE * MENU_SIZE


async def offer(call: Call, control: ids.Checks) -> Reply:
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


async def make(call: Call, control: ids.CheckAs) -> Reply:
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
