"""Opening a fight, handing it over, and closing it."""

from dataclasses import dataclass
from typing import Literal

from bot import limits
from bot.engine import commands
from bot.engine.commands import Surprise
from bot.engine.party import recruit_of
from bot.engine.state import MONSTERS
from bot.errors import NotAllowed
from bot.notation.meeting import read_distance
from bot.notation.text import read_name
from bot.service.access import Access
from bot.service.library import Sheets
from bot.service.requests.request import Aftermath, Request, Resolved, Scope, Secrecy
from bot.service.requests.roster import monsters

PartyChoice = Literal["carry", "rested", "none"]


@dataclass(frozen=True)
class Start(Request):
    """Opens a fight. It is resolved against the camp whose members will come."""

    action = "Opening"
    scope = Scope.PARTY
    secrecy = Secrecy.ALWAYS
    the_hidden = None
    waits_as = None

    bestiary: Sheets
    title: str | None = None
    monsters: str | None = None
    system: str | None = None
    distance: str | None = None
    surprised: Surprise = "roll"
    reaction: int = 0
    party: PartyChoice = "carry"
    notes: str = ""
    room: str = ""  # The name of a prepared one. It may give away what is in it, so it is no title.

    def resolve(self, access: Access) -> Resolved:
        camp = access.fight
        living = (each for each in camp.combatants.values() if not each.is_slain)
        living = (each for each in living if camp.goes_along(each))
        if self.party == "rested":
            living = (each for each in living if not camp.fights_of(each))
        recruits = [recruit_of(each) for each in living if self.party != "none"]
        if self.monsters:
            recruits += monsters(self.monsters, self.bestiary, MONSTERS)
        distance, unit = read_distance(self.distance) if self.distance else (None, "ft")
        notes = [f"Room: {self.room}"] if self.room else []
        if self.notes:
            notes.append(self.notes)
        command = commands.Start(
            gm=access.caller.user_id,
            system=access.rules.name,
            title=read_name(self.title or "Encounter", limits.TITLE),
            distance=distance,
            unit=unit,
            surprised=self.surprised,
            reaction=self.reaction,
            recruits=tuple(recruits),
            notes=tuple(notes),
        )
        return Resolved(command, command.notes)


@dataclass(frozen=True)
class HandOver(Request):
    action = "New GM"
    scope = Scope.EITHER
    secrecy = Secrecy.NEVER
    the_hidden = None
    waits_as = None

    user_id: int

    def resolve(self, access: Access) -> Resolved:
        may_name_one = access.fight.gm is None and access.caller.user_id in access.camp.users()
        if not (access.caller.manages_channel or access.is_gm or may_name_one):
            raise NotAllowed(
                "Only the GM, or someone with Manage Channels, can hand the fight over. "
                "With no GM, so can a player in the party."
            )
        return Resolved(commands.HandOver(self.user_id))


@dataclass(frozen=True)
class SetStance(Request):
    action = "Sides"
    scope = Scope.FIGHT
    secrecy = Secrecy.NEVER
    the_hidden = None
    waits_as = None

    side: str
    stance: commands.Stance

    def resolve(self, access: Access) -> Resolved:
        access.require_gm("set a side's stance")
        return Resolved(commands.SetStance(read_name(self.side), self.stance))


@dataclass(frozen=True)
class End(Request):
    action = "End"
    scope = Scope.FIGHT
    secrecy = Secrecy.NEVER
    the_hidden = None
    waits_as = None

    def resolve(self, access: Access) -> Resolved:
        if not access.caller.manages_channel and not access.is_abandoned:
            access.require_gm(
                "end the fight",
                "So can someone with Manage Channels, or anyone after 30 idle days.",
            )
        return Resolved(commands.End())


@dataclass(frozen=True)
class React(Request):
    action = "Reaction"
    scope = Scope.EITHER
    secrecy = Secrecy.ALWAYS
    the_hidden = None
    waits_as = None

    modifier: int = 0

    def resolve(self, access: Access) -> Resolved:
        access.require_gm("roll a reaction")
        return Resolved(commands.React(self.modifier))

    def undo_label(self, aftermath: Aftermath) -> str:
        return self.action
