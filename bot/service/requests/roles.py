"""What is asked about who runs a party: handing it over, and sharing it with co-GMs."""

from dataclasses import dataclass

from bot.engine import commands
from bot.errors import NotAllowed
from bot.service.access import Access
from bot.service.requests.privilege import try_out
from bot.service.requests.request import Aftermath, Request, Resolved, Scope, Secrecy

STEPPING_DOWN = "Stepping down"


@dataclass(frozen=True)
class HandOver(Request):
    action = "New GM"
    scope = Scope.EITHER
    secrecy = Secrecy.NEVER
    the_hidden = None
    waits_as = None

    user_id: int

    def resolve(self, access: Access) -> Resolved:
        camp, user = access.camp, access.caller.user_id
        if camp.gm is not None:
            is_allowed = camp.belongs_to(user)
        else:
            is_allowed = access.is_gm if camp.has_a_gm else user in camp.users()
        if not (is_allowed or access.caller.manages_channel):
            raise NotAllowed(
                "A co-GM can't hand the party over. Ask the GM."
                if access.is_gm
                else "Only the GM, or someone with Manage Channels, can hand the fight over. "
                "With no GM, so can a co-GM, or failing that a player in the party."
            )
        return Resolved(commands.HandOver(self.user_id))


@dataclass(frozen=True)
class Appoint(Request):
    """Makes a user a co-GM. That lends them the GM's library, so nobody else may ask it."""

    action = "New co-GM"
    scope = Scope.PARTY
    secrecy = Secrecy.NEVER
    the_hidden = None
    waits_as = None

    user_id: int

    def resolve(self, access: Access) -> Resolved:
        if access.is_co_gm:
            raise NotAllowed("A co-GM can't appoint another. Ask the GM.")
        access.require_gm("appoint a co-GM")
        return Resolved(commands.GiveRole(self.user_id, "co-gm"))


@dataclass(frozen=True)
class Relieve(Request):
    """Makes a co-GM a player again."""

    action = "Change of role"
    scope = Scope.PARTY
    secrecy = Secrecy.NEVER
    the_hidden = None
    waits_as = None

    user_id: int
    is_own_wish: bool

    def resolve(self, access: Access) -> Resolved:
        caller = access.caller
        if not (
            self.is_own_wish or caller.manages_channel or access.camp.belongs_to(caller.user_id)
        ):
            raise NotAllowed(
                "Only the GM, or someone with Manage Channels, can end another's time as co-GM."
            )
        # Someone in several parties means the one in which there is such a co-GM.
        command = commands.GiveRole(self.user_id, "player")
        try_out(access, command)
        return Resolved(command)

    def card_title(self, aftermath: Aftermath) -> str:
        return STEPPING_DOWN if self.is_own_wish else self.action
