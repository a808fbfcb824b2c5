"""The GM's commands for the hidden. They are kept apart, so that no player's command meets them."""

import dataclasses
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

from msgspec import structs

from bot.engine import commands
from bot.engine.events import AnyEvent
from bot.engine.personal import renamed, reworded
from bot.engine.state import Combatant, Fight
from bot.errors import AgainstTheRules, UnknownName
from bot.notation.text import fold
from bot.service.access import Access, Who, is_standing
from bot.service.names import Filter
from bot.service.requests import combat
from bot.service.requests.request import DoneBy, DoneTo, Request, Resolved, ids


@dataclass
class AmongTheHidden(Access):
    """The GM's access to the hidden, whose names may be typed with their mark or without."""

    mark: str = ""

    @classmethod
    def of(cls, access: Access) -> "AmongTheHidden":
        assert access.fight.ambush
        ambush = access.fight.ambush.run_like(access.fight)
        return cls(access.caller, ambush, access.rules, mark=fold(_mark(access.fight)) + " ")

    def find(self, who: Who, prefer: Filter = is_standing) -> list[Combatant]:
        if isinstance(who, str) and fold(who).startswith(self.mark):
            who = ", ".join(each.strip().removeprefix(self.mark) for each in fold(who).split(","))
        return super().find(who, prefer)


def marked(fight: Fight) -> list[Combatant]:
    """Returns copies of the hidden, named apart from those in sight, as in `Hidden Goblin 1`."""
    mark = _mark(fight)
    hidden = fight.ambush.combatants.values() if fight.ambush else ()
    return [
        structs.replace(
            combatant,
            name=f"{mark} {combatant.name}",
            kind=f"{mark} {combatant.kind}",
            side=f"{mark} {combatant.side}",
        )
        for combatant in hidden
    ]


def marked_events(happened: list[AnyEvent], before: Fight, after: Fight) -> list[AnyEvent]:
    """Returns the events, with the hidden under the names that tell them from those in sight."""
    if not (before.ambush or after.ambush):
        return happened
    names = _marked_names(before) | _marked_names(after)
    return [renamed(event, names) if event.hidden else event for event in happened]


@contextmanager
def marked_refusals(fight: Fight, command: commands.AnyCommand) -> Iterator[None]:
    """Gives the hidden their marked names, in the refusal of a command that is done to them."""
    try:
        yield
    except AgainstTheRules as refusal:
        if not isinstance(command, commands.Unseen):
            raise
        raise AgainstTheRules(reworded(str(refusal), _marked_names(fight))) from None


def _marked_names(fight: Fight) -> dict[str, str]:
    hidden = fight.ambush.combatants.values() if fight.ambush else ()
    return {old.name: new.name for old, new in zip(hidden, marked(fight), strict=True)}


def access_to(access: Access, who: object) -> Access:
    """Returns the access in which to look a name up: that to the hidden, if the GM means them.

    A name with no mark means them only if it fits nobody who can be seen.
    """
    if not (access.is_gm and access.fight.ambush and isinstance(who, str)):
        return access
    hidden = AmongTheHidden.of(access)
    if fold(who).startswith(hidden.mark):
        return hidden
    for candidate in (access, hidden):
        with suppress(UnknownName):
            candidate.find(who)
            return candidate
    return access


def done_to_the_hidden(access: Access, request: Request) -> Resolved | None:
    """Resolves a request among the hidden, if it can be done to them and names them."""
    if not isinstance(request.the_hidden, DoneTo):
        return None
    hidden = access_to(access, getattr(request, request.the_hidden.option))
    if hidden is access:
        return None
    result = request.resolve(hidden)
    inner: Any = result.command
    if isinstance(inner, commands.Edit) and inner.player:
        raise AgainstTheRules("Reveal them before you hand them to a player.")
    return result._replace(command=commands.Unseen(inner))


def revealed_by(access: Access, request: Request) -> commands.Reveal | None:
    """Returns the command that reveals the hidden whom a request tells to act, if any."""
    if not isinstance(request.the_hidden, DoneBy):
        return None
    actors = _hidden(access, getattr(request, request.the_hidden.option))
    return commands.Reveal(ids(actors)) if actors else None


def for_the_revealed(request: Any, actors: list[Combatant]) -> Request:
    """Returns the request, naming its actors as they are once revealed."""
    changed: Request = dataclasses.replace(request, **{request.the_hidden.option: ids(actors)})
    return changed


def as_if_revealed(access: Access, strike: combat.Attack) -> tuple[Access, combat.Attack]:
    """Returns the access and the attack as they would be with the hidden whom it names in sight.

    It is for the GM's odds, and changes only a copy of the fight.
    """
    named = {role: _hidden(access, getattr(strike, role)) for role in ("attacker", "target")}
    if not any(named.values()):
        return access, strike
    fight, mark = access.fight.copy(), _mark(access.fight)
    changes: dict[str, Any] = {}
    for role, group in named.items():
        # The able go first, since the first of a group stands for it in the odds.
        for combatant in sorted(group, key=lambda combatant: not combatant.able):
            seen = structs.replace(combatant, id=fight.new_id(), name=f"{mark} {combatant.name}")
            fight.combatants[seen.id] = seen
            changes[role] = (*changes.get(role, ()), seen.id)
        if not group and (who := getattr(strike, role)):
            # Those in sight are found now, or `Monsters` would take in the hidden too.
            changes[role] = ids(sorted(access.find(who), key=lambda combatant: not combatant.able))
    return dataclasses.replace(access, fight=fight), dataclasses.replace(strike, **changes)


def _hidden(access: Access, who: Any) -> list[Combatant]:
    hidden = access_to(access, who)
    return [] if hidden is access else hidden.find(who, bool)


def _mark(fight: Fight) -> str:
    """Returns the word put before the names of the hidden. No name in sight starts with it."""
    everyone = fight.combatants.values()
    taken = {
        fold(name).partition(" ")[0]
        for combatant in everyone
        for name in (combatant.name, combatant.side)
    }
    mark = "Hidden"
    while fold(mark) in taken:
        mark += "!"
    return mark
