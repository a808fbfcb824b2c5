"""Opening a fight, handing it over, and closing it."""

import dataclasses
from dataclasses import dataclass
from typing import Literal

from bot import limits
from bot.engine import commands, events
from bot.engine.actions.encounter import reaction_of
from bot.engine.commands import Surprise
from bot.engine.events import AnyEvent
from bot.engine.party import recruit_of
from bot.engine.state import MONSTERS, PARTY
from bot.errors import NotAllowed
from bot.notation.meeting import read_distance
from bot.notation.text import listed, read_name
from bot.service.access import Access
from bot.service.library import Sheets
from bot.service.requests.combat import Retreat
from bot.service.requests.request import (
    Aftermath,
    Answer,
    Question,
    Request,
    Resolved,
    Scope,
    Secrecy,
    ids,
)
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


@dataclass(frozen=True)
class Meet(Request):
    """The party's choice before initiative, when it is not to fight."""

    scope = Scope.FIGHT
    secrecy = Secrecy.NEVER
    the_hidden = None
    waits_as = None

    choice: Literal["flee", "parley", "wait"]
    is_agreed: bool = False  # The presser has said that the whole party flees.

    @property
    def action(self) -> str:
        return self.choice.capitalize()

    def resolve(self, access: Access) -> Resolved:
        """Returns the party's choice as a command. The GM's click lets its best speaker speak."""
        if not access.is_gm and not access.mine():
            raise NotAllowed("Only someone in the fight can choose that. Press Join first.")
        if self.choice == "flee" and not (access.is_gm or self.is_agreed):
            self._ask_who_runs(access)
        speakers = access.fight.members(PARTY) if access.is_gm else access.mine()
        return Resolved(commands.Meet(self.choice, ids(speakers)))

    def for_the_gm(self, aftermath: Aftermath) -> list[AnyEvent]:
        """Returns the monsters' reaction, unless the party is running from them."""
        if self.choice == "flee":
            return super().for_the_gm(aftermath)
        reaction = aftermath.after.reaction
        rolled: list[AnyEvent] = [
            event for event in aftermath.happened if isinstance(event, events.ReactionRolled)
        ]
        return rolled or [events.Reminded("Reaction", f"{reaction}, {reaction_of(reaction)}")]

    def _ask_who_runs(self, access: Access) -> None:
        """Keeps one player's click from deciding for the others."""
        party = [each for each in access.fight.members(PARTY) if each.able]
        own = [each for each in party if access.may_act_for(each)]
        if len(own) == len(party):
            return
        answers = [Answer("All have agreed", dataclasses.replace(self, is_agreed=True))]
        if own:
            names = listed(each.name for each in own)
            answers.append(Answer(f"Only {names}", Retreat(ids(own), "flee")))
        raise Question("Who flees? The whole party goes only if all have agreed.", answers)
