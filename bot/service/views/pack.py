"""Members' packs, as one reader may see them."""

from typing import NamedTuple

from bot.engine.state import Combatant
from bot.errors import NotAllowed
from bot.notation.pack import Pack
from bot.service.access import Access
from bot.service.views.secrets import Audience


class PackView(NamedTuple):
    member: int
    name: str
    pack: Pack
    money: int
    is_own: bool  # The reader is its player, and so can save it as a sheet.


def pack_views(access: Access, who: str | None) -> list[PackView]:
    """Returns the packs of those named, leaving out any that are secret from the audience.

    By default they are the reader's own members, or everyone for a reader who runs none.
    """
    user = access.caller.user_id
    audience = Audience.of(access.fight, access.rules.options, user)
    everyone: list[Combatant] = list(access.fight.combatants.values())
    if who:
        asked = access.find(who, bool)
    else:
        asked = [each for each in everyone if each.player == user] or everyone
    known = [each for each in asked if audience.knows(each)]
    if asked and not known:
        raise NotAllowed(f"What {asked[0].name} carries is the GM's secret. Ask them.")
    return [
        PackView(member.id, member.name, member.pack, member.money, member.player == user)
        for member in known
    ]
