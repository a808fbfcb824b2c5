"""What combatants do in a round."""

import dataclasses
from dataclasses import dataclass
from typing import Literal

from bot.engine import commands, events
from bot.engine.actions.encounter import reaction_of
from bot.engine.events import AnyEvent
from bot.engine.state import PARTY
from bot.errors import AgainstTheRules, NotAllowed
from bot.notation.text import listed, round_name
from bot.service.access import Access, Expired, Who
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


@dataclass(frozen=True)
class Initiative(Request):
    action = "Initiative"
    scope = Scope.FIGHT
    secrecy = Secrecy.NEVER
    the_hidden = None
    waits_as = None

    def resolve(self, access: Access) -> Resolved:
        if not access.is_gm and not access.mine():
            raise NotAllowed("Only someone in the fight can roll initiative. Press Join first.")
        ambush = access.fight.ambush
        if access.is_gm and ambush and ambush.combatants and len(access.fight.sides()) < 2:
            raise AgainstTheRules("The party's foes are all hidden. Reveal some in GM view first.")
        return Resolved(commands.Initiative())


@dataclass(frozen=True)
class Next(Request):
    action = "Next"
    scope = Scope.FIGHT
    secrecy = Secrecy.NEVER
    the_hidden = None
    waits_as = None

    def resolve(self, access: Access) -> Resolved:
        access.require_gm("close a step", "Tell them when you are done.")
        return Resolved(commands.Next())

    def undo_label(self, aftermath: Aftermath) -> str:
        fight = aftermath.before
        closed = "the declarations" if fight.declaring else "the spell step"
        if fight.acting:
            closed = fight.places_left()[0].called
        return f"Next (closing {closed} in {round_name(fight.round)})"


@dataclass(frozen=True)
class Pass(Request):
    action = "Done"
    scope = Scope.FIGHT
    secrecy = Secrecy.NEVER
    the_hidden = None
    waits_as = None

    def resolve(self, access: Access) -> Resolved:
        return Resolved(commands.Pass(ids(access.mine())))


@dataclass(frozen=True)
class Wield(Request):
    action = "Weapon"
    scope = Scope.FIGHT
    secrecy = Secrecy.IN_AN_ORDER
    the_hidden = None
    waits_as = None

    who: Who
    routine: int

    def resolve(self, access: Access) -> Resolved:
        (wielder,) = access.own(self.who)
        if self.routine >= len(wielder.stats.routines):
            raise Expired
        return Resolved(commands.Wield((wielder.id,), self.routine))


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


@dataclass(frozen=True)
class AllAttack(Request):
    action = "All attack"
    scope = Scope.FIGHT
    secrecy = Secrecy.NEVER
    the_hidden = None
    waits_as = None

    def resolve(self, access: Access) -> Resolved:
        access.require_gm("order All attack", "Pick your own target under Melee… or Shoot…")
        return Resolved(commands.AllAttack(ids(access.mine())))

    def undo_label(self, aftermath: Aftermath) -> str:
        return self.action


@dataclass(frozen=True)
class Cancel(Request):
    action = "Cancel"
    scope = Scope.EITHER
    secrecy = Secrecy.IN_AN_ORDER
    the_hidden = None
    waits_as = None

    who: Who | None

    def resolve(self, access: Access) -> Resolved:
        waiting = {actor for order in access.fight.held for actor in order.who}
        actors = access.actors(self.who, lambda actor: actor.id in waiting or actor.casting)
        return Resolved(commands.Cancel(ids(actors)))


@dataclass(frozen=True)
class CheckMorale(Request):
    action = "Morale"
    scope = Scope.EITHER
    secrecy = Secrecy.NEVER
    the_hidden = None
    waits_as = None

    who: str | None = None
    modifier: int = 0

    def resolve(self, access: Access) -> Resolved:
        access.require_gm("check morale")
        everyone = access.fight.combatants.values()
        foes = [each for each in everyone if each.side != PARTY] or everyone
        return Resolved(
            commands.CheckMorale(ids(access.find(self.who) if self.who else foes), self.modifier)
        )
