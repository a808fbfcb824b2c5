"""The menus and buttons that aim a spell or a power."""

from typing import Any

from bot.cards import components
from bot.delivery.dispatcher import Call
from bot.delivery.messages import Reply, note
from bot.engine.state import Combatant
from bot.errors import UnknownName
from bot.notation.stats import Power
from bot.service.access import Access, Expired, Stamp
from bot.service.requests import magic
from bot.service.requests.request import Scope
from bot.service.views.offers import chosen, target_choices


async def aim(call: Call, detail: list[str], picked: str) -> Reply:
    access = await _access(call, int(detail[1]))
    return await call.play(magic.Aim(int(detail[0]), targets(call, access)))


async def person(call: Call, detail: list[str], picked: str) -> Reply:
    await _access(call, int(detail[1]))
    return await call.play(magic.Aim(int(detail[0]), person=detail[2] == "yes"))


async def power(call: Call, detail: list[str], picked: str) -> Reply:
    """The button asks for targets, and its menu uses the power."""
    access = await _access(call, 0)
    user = access.own((int(detail[0]),))[0]
    used = _power_at(user, int(detail[1]))
    if picked:
        return await call.play(magic.Use(used.name, (user.id,), targets(call, access)))
    assert call.at
    choices = target_choices(access.fight, user, used.effect)
    menu = components.targets_menu("Targets", "power", call.at, choices, ".".join(detail))
    return note(f"Whom does {user.name}'s {used.name} catch?", [menu])


def _power_at(user: Combatant, place: int) -> Power:
    if place >= len(user.stats.powers):
        raise Expired
    return user.stats.powers[place]


async def _access(call: Call, party: int) -> Access:
    """A menu that was offered between fights names its party, and is no good in a fight."""
    if party:
        call.at = Stamp(0, None, party)
    access = await call.services.lookup.access(call.caller, call.at, Scope.EITHER)
    if party and not access.fight.is_camp:
        raise Expired
    return access


def picks(call: Call) -> list[str]:
    data: Any = call.interaction.data
    return list(data["values"])


def targets(call: Call, access: Access) -> tuple[int, ...]:
    if found := chosen(access.fight, picks(call)):
        return found
    raise UnknownName("Those targets have left the fight. Pick others.")
