"""Some of a player's requests wait for the GM's click.

At any table those are a newcomer's joining, and harm to another's character between fights.
With the option `trust` on `gm`, so are those by which players help themselves.
A hand-over or a co-GM's appointment can wait in the same way, for the click of its receiver.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple, get_args

from msgspec import structs

from bot.engine import commands
from bot.engine.commands import Origin, Petition
from bot.engine.party import petitions
from bot.errors import AgainstTheRules, NotAllowed, Refusal
from bot.service.access import Access
from bot.service.requests import ambush, effects, encounter, joining, magic, pack, party, roles
from bot.service.requests.privilege import Privilege, try_out
from bot.service.requests.request import Request, Resolved, Scope, Secrecy
from bot.service.scene import Scene

# The requests that a petition can hold. Their fields are stored, so a rename needs an upgrade.
Waiting = (
    effects.ChangeHp
    | effects.AddCondition
    | effects.RemoveCondition
    | effects.Save
    | magic.Cast
    | magic.Memorize
    | magic.Use
    | pack.ChangePack
    | joining.Rejoin
    | encounter.Edit
    | encounter.Remove
    | party.LevelUp
    | party.Update
    | party.Leave
)
WAITING: dict[str, type[Request]] = {kind.waits_as: kind for kind in get_args(Waiting)}


class Judged(NamedTuple):
    """The request that is to be carried out, what it is carried out on, and its command."""

    request: Request
    access: Access
    resolved: Resolved


@dataclass(frozen=True)
class Ask(Request):
    """Puts a player's request to the GM, in place of carrying it out."""

    action = "For the GM"
    scope = Scope.PARTY
    secrecy = Secrecy.NEVER
    the_hidden = None
    waits_as = None

    request: Request
    reason: str
    origin: Origin

    def resolve(self, access: Access) -> Resolved:
        assert self.request.waits_as
        fields = vars(self.request).items()
        options = {key: value for key, value in fields if value not in (None, "")}
        if options.pop("player", None):
            raise AgainstTheRules(
                "That needs the GM. Hand the character over in a command of its own."
            )
        options.pop("accepted", None)
        return Resolved(commands.Ask(self.request.waits_as, options, self.reason, self.origin))


@dataclass(frozen=True)
class Offer(Request):
    """Puts a hand-over or an appointment to its receiver, in place of carrying it out."""

    action = "For the new GM"
    scope = Scope.PARTY
    secrecy = Secrecy.NEVER
    the_hidden = None
    waits_as = None

    offered: roles.HandOver | roles.Appoint
    fight: int  # The one that it is made in, or 0.

    def resolve(self, access: Access) -> Resolved:
        try_out(access, self.offered.resolve(access).command)
        receiver, channel = self.offered.user_id, access.caller.channel_id
        origin = Origin(receiver, channel, self.fight, is_offer=True)
        if isinstance(self.offered, roles.Appoint):
            return Resolved(commands.Ask("encounter gm", {"role": "co-gm"}, "", origin))
        return Resolved(commands.Ask("encounter gm", {}, "", origin))


@dataclass(frozen=True)
class Verdict(Request):
    """The button that grants or declines. On a yes, `judge` puts what was asked in its place."""

    action = "Declined"
    scope = Scope.PARTY
    secrecy = Secrecy.NEVER
    the_hidden = None
    waits_as = None

    petition: int
    fight: int  # The one that it was asked in, or 0.
    is_granted: bool

    def resolve(self, access: Access) -> Resolved:
        petition = self.find(access)
        if access.caller.user_id != petition.origin.asker:
            access.require_gm("decline that")
            if petition.origin.is_offer and access.is_co_gm:
                raise NotAllowed("A co-GM can't withdraw that offer. Ask the GM.")
        return Resolved(commands.Decline(petition))

    def find(self, access: Access) -> Petition:
        for petition in access.camp.petitions:
            is_here = not self.fight or petition.origin.channel == access.caller.channel_id
            if (petition.id, petition.origin.fight) == (self.petition, self.fight) and is_here:
                return petition
        raise AgainstTheRules("That request is already confirmed or declined, or has expired.")


def judge(scene: Scene, request: Request) -> Judged:
    """Resolves a request. If it needs the GM's word, a petition takes its place."""
    if isinstance(request, Verdict) and request.is_granted:
        petition = request.find(scene.access(Scope.PARTY))
        return _accepted(scene, petition) if petition.origin.is_offer else _granted(scene, petition)
    access = scene.access(request.scope)
    result = ambush.done_to_the_hidden(access, request) or request.resolve(access)
    if not (privilege := _needs_the_gm(request, access, result.command)):
        return Judged(request, access, result)
    caller, of_party = scene.caller, scene.access(Scope.PARTY)
    origin = Origin(
        caller.user_id,
        caller.channel_id,
        scene.fight_number,
        privilege.members,
        privilege.is_admission,
    )
    ask = Ask(request.spelled_out(access.fight, result.command), privilege.reason, origin)
    return Judged(ask, of_party, result._replace(command=ask.resolve(of_party).command, remarks=()))


def _needs_the_gm(
    request: Request, access: Access, command: commands.AnyCommand
) -> Privilege | None:
    if access.is_gm or not request.waits_as:
        return None
    trespass = request.trespass(access, command)
    return trespass or (request.privilege(access, command) if access.is_strict else None)


def _accepted(scene: Scene, offer: Petition) -> Judged:
    user = scene.caller.user_id
    if user != offer.origin.asker:
        raise NotAllowed("Only the user who is offered the party can accept it.")
    if "role" in offer.options:
        access = scene.access(Scope.PARTY)
        if access.camp.gm is None:
            raise AgainstTheRules("That offer has lapsed, since the GM who made it has gone.")
        return Judged(roles.Appoint(user), access, Resolved(commands.GiveRole(user, "co-gm")))
    access = scene.access(Scope.EITHER)
    return Judged(roles.HandOver(user), access, Resolved(commands.HandOver(user)))


def _granted(scene: Scene, petition: Petition) -> Judged:
    """Reads a petition afresh as its player's. It must still do just what the GM was told.

    The petition leaves the scene, so that it goes with the commit that carries it out.
    """
    request = WAITING[petition.command](**petition.options)
    origin, scope = petition.origin, request.scope
    # A newcomer is seated in whatever is being played by now.
    is_same_fight = origin.is_newcomer or (origin.fight and origin.fight == scene.fight_number)
    scene.camp = scene.camp.copy()
    petitions.drop(scene.camp, petition)
    access = scene.access(scope if is_same_fight else Scope.PARTY)
    access.require_gm("admit anyone" if origin.is_newcomer else "confirm that")
    if origin.is_newcomer and not origin.asker:
        raise _out_of_date("Its player has been forgotten.")
    if scope == Scope.FIGHT and not is_same_fight:
        raise _out_of_date("Its fight is over.")
    caller = structs.replace(access.caller, user_id=origin.asker or access.caller.user_id)
    as_asker = replace(access, caller=caller, is_confirmed=True)
    try:
        result = request.resolve(as_asker)
        does = [test(as_asker, result.command) for test in (request.trespass, request.privilege)]
    except Refusal as refusal:
        raise _out_of_date(str(refusal)) from None
    # An older format did not keep the reason.
    if (
        petition.reason
        and Privilege(petition.reason, origin.members, origin.is_newcomer) not in does
    ):
        raise _out_of_date("Things have changed since it was asked.")
    return Judged(request, access, result)


def _out_of_date(why: str) -> AgainstTheRules:
    return AgainstTheRules(
        f"That request is out of date. {why} Decline it, and they can ask again."
    )
