"""What is asked of a round: initiative, passing, closing a step, and morale."""

from dataclasses import dataclass

from bot.engine import commands
from bot.engine.state import PARTY
from bot.errors import AgainstTheRules, NotAllowed
from bot.notation.text import round_name
from bot.service.access import Access, Expired, Who
from bot.service.requests.request import Aftermath, Request, Resolved, Scope, Secrecy, ids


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
        fight = access.fight
        waiting = {actor for each in fight.held for actor in each.who}
        waiting |= {actor for stunt in fight.stunts for actor in stunt.who}
        actors = access.actors(self.who, lambda actor: actor.id in waiting or actor.casting)
        return Resolved(commands.Cancel(ids(actors)))


@dataclass(frozen=True)
class CheckMorale(Request):
    action = "Morale"
    scope = Scope.EITHER
    secrecy = Secrecy.FOR_THE_GMS_OWN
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
