"""What is asked of a party in the dungeon."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from msgspec.structs import replace

from bot import limits
from bot.engine import commands, events
from bot.engine.events import AnyEvent
from bot.engine.state import MONSTERS
from bot.errors import AgainstTheRules, Refusal, quoted
from bot.notation.text import fold, one_line
from bot.service.access import Access
from bot.service.library import Sheets
from bot.service.names import Names
from bot.service.requests.request import Aftermath, Request, Resolved, Scope, Secrecy, ids
from bot.service.requests.roster import monsters


@dataclass(frozen=True)
class Explore(Request):
    action = "Exploring"
    scope = Scope.PARTY
    secrecy = Secrecy.ALWAYS
    the_hidden = None
    waits_as = None

    turns: int | None = None
    who: str | None = None
    wanderers: str | None = None
    bestiary: Sheets = field(default_factory=dict)
    rooms: Mapping[str, object] = field(default_factory=dict)  # The GM's rooms, by folded name.

    def resolve(self, access: Access) -> Resolved:
        """Returns the command to explore. With no options it sets out, or lets one turn pass."""
        access.require_gm("keep the turns")
        _require_no_fight(access)
        is_bare = access.fight.expedition and not (self.who or self.wanderers)
        turns = (1 if is_bare else 0) if self.turns is None else self.turns
        along = None
        if self.who:
            everyone = Names(
                replace(access.fight, expedition=None)
            )  # This finds those at home too.
            along = ids(everyone.find(self.who))
        wanderers = self._wanderers(self.wanderers) if self.wanderers else None
        remark = "" if wanderers is None else f"Wanderers: {'; '.join(wanderers) or 'none'}."
        return Resolved(commands.Explore(turns, along, wanderers), (remark,))

    def undo_label(self, aftermath: Aftermath) -> str:
        if not aftermath.before.expedition:
            return "Setting out"
        for event in aftermath.public:
            if isinstance(event, events.TurnsPassed):
                first = event.turn - event.turns + 1
                return f"Turn {first}" if event.turns == 1 else f"Turns {first} to {event.turn}"
        return "A change to the expedition"

    def for_the_gm(self, aftermath: Aftermath) -> list[AnyEvent]:
        """Returns the checks for wanderers, since the party's card tells the rest."""
        return [event for event in aftermath.happened if event.hidden]

    def _wanderers(self, typed: str) -> tuple[str, ...]:
        """Reads the list of wanderers. Each is tried now, so that it does not fail in play."""
        entries = [one_line(each) for each in typed.split(";") if each.strip()]
        limits.WANDERERS.check(len(entries), "List fewer.")
        if [fold(each) for each in entries] == ["none"]:
            return ()
        for entry in entries:
            limits.TITLE.check(len(entry), "Make that wanderer a prepared room.")
            try:
                if fold(entry) not in self.rooms:
                    monsters(entry, self.bestiary, MONSTERS)
            except Refusal as refusal:
                raise Refusal(f"The wanderer {quoted(entry)} is no use. {refusal}") from refusal
        return tuple(entries)


@dataclass(frozen=True)
class NextTurn(Explore):
    """The button that lets one turn pass. It never sets out afresh."""

    turns: int | None = 1

    def resolve(self, access: Access) -> Resolved:
        access.require_gm("keep the turns")
        if not access.fight.expedition:
            raise AgainstTheRules("The party has come home. /party explore sets out again.")
        return super().resolve(access)


@dataclass(frozen=True)
class Light(Request):
    action = "Light"
    scope = Scope.PARTY
    secrecy = Secrecy.NEVER
    the_hidden = None
    waits_as = None

    def resolve(self, access: Access) -> Resolved:
        """Returns the command to take a light from the user's own packs, or for the GM anyone's."""
        everyone = access.fight.combatants.values()
        return Resolved(commands.Light(ids(everyone if access.is_gm else access.mine())))


@dataclass(frozen=True)
class Return(Request):
    action = "Return"
    scope = Scope.PARTY
    secrecy = Secrecy.NEVER
    the_hidden = None
    waits_as = None

    def resolve(self, access: Access) -> Resolved:
        access.require_gm("end the expedition")
        return Resolved(commands.Return())


def _require_no_fight(access: Access) -> None:
    """Refuses if the party is fighting in this channel, or if all of it is fighting anywhere.

    Time goes on for a party that has split.
    """
    camp = access.fight
    along = [each for each in camp.combatants.values() if each.able and camp.goes_along(each)]
    if access.caller.channel_id in camp.seats or (along and all(map(camp.fights_of, along))):
        raise AgainstTheRules(
            "The party is in a fight, which takes a turn by itself. End it first."
        )
