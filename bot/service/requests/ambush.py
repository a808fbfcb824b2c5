"""The GM's commands for the hidden. They are kept apart, so that no player's command meets them."""

from dataclasses import dataclass, replace
from typing import Any

from bot.engine import commands
from bot.engine.state import Combatant
from bot.errors import AgainstTheRules, UnknownName
from bot.service.access import Access
from bot.service.names import Names
from bot.service.requests import acting, effects, magic, roster
from bot.service.requests.request import Request, Resolved, ids

# The option of each request that names those it is about.
_DONE_TO = (
    effects.ChangeHp,
    effects.AddCondition,
    effects.RemoveCondition,
    roster.Edit,
    roster.Remove,
    magic.Save,
)
_DONE_BY = {acting.Attack: "attacker", magic.Cast: "caster", magic.Use: "who", magic.Turn: "who"}


@dataclass(frozen=True)
class Reveal:
    who: str | commands.Ids

    def resolve(self, access: Access) -> Resolved:
        access.require_gm("reveal anyone")
        if not access.fight.ambush:
            raise AgainstTheRules("Nobody is hidden. /encounter add has an option for that.")
        who = self.who
        hidden = access.fight.ambush
        found = Names(hidden).find(who) if isinstance(who, str) else hidden.these(who)
        return Resolved(commands.Reveal(ids(found)))


def done_to_the_hidden(access: Access, request: Request) -> Resolved | None:
    if not (isinstance(request, _DONE_TO) and _hidden(access, request.who)):
        return None
    assert access.fight.ambush
    ambush = access.fight.ambush.copy()
    ambush.gm = access.fight.gm
    result = request.resolve(Access(access.caller, ambush, access.rules))
    inner: Any = result.command
    if isinstance(inner, commands.Edit) and inner.player:
        raise AgainstTheRules("Reveal them before you hand them to a player.")
    return result._replace(command=commands.Unseen(inner))


def revealed_by(access: Access, request: Request) -> commands.Reveal | None:
    """The hidden who are told to act."""
    actors = _hidden(access, getattr(request, _DONE_BY.get(type(request), "nobody"), None))
    return commands.Reveal(ids(actors)) if actors else None


def for_the_revealed(request: Any, actors: list[Combatant], acting_side: str | None) -> Request:
    """An ambush does not wait for its step."""
    changes: dict[str, Any] = {_DONE_BY[type(request)]: ids(actors)}
    if isinstance(request, acting.Attack):
        return request._replace(**changes, force=request.force or actors[0].side != acting_side)
    changed: Request = replace(request, **changes)
    return changed


def _hidden(access: Access, who: object) -> list[Combatant]:
    """A name means the hidden only if it fits nobody who can be seen."""
    if not (access.is_gm and access.fight.ambush and isinstance(who, str)):
        return []
    for fight in (access.fight, access.fight.ambush):
        try:
            found = Names(fight).find(who)
        except UnknownName:
            continue
        return [] if fight is access.fight else found
    return []
