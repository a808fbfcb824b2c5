"""Where a command takes place: in the running fight, or in a party's camp."""

from dataclasses import dataclass

from msgspec.structs import replace

from bot.engine import party
from bot.engine.state import Fight
from bot.errors import Refusal
from bot.rules import Options, rules_for
from bot.service.access import Access, Expired, NoFight, Stamp, require_running
from bot.service.caller import Caller
from bot.service.requests.request import Scope
from bot.service.write.channels import Channel, Channels
from bot.service.write.parties import number_of
from bot.storage.history import Change


class NoParty(Refusal):
    def __init__(self) -> None:
        super().__init__("There is no party here yet. Open one with /party start.")


@dataclass(slots=True)
class Scene:
    caller: Caller
    options: Options
    party: Change  # As it is stored. Its version is 0 if it has yet to be.
    camp: Fight
    head: Change | None = None  # The running fight as it is stored, if it is this party's.
    fight: Fight | None = None  # That fight, with its members up to date.

    def access(self, scope: Scope) -> Access:
        if not (self.head and self.fight):
            is_fresh = self.camp.usual_system == self.options.system
            rules = rules_for(self.options, self.camp.system if is_fresh else None)
            return Access(self.caller, self.camp, rules, self.party.at)
        rules = rules_for(self.options, self.fight.system)
        if scope == Scope.PARTY:
            return Access(self.caller, self.camp, rules, self.head.at)
        return Access(self.caller, self.fight, rules, self.head.at, self.camp)


async def scene_of(
    channels: Channels, channel: Channel, caller: Caller, scope: Scope, at: Stamp | None = None
) -> Scene:
    parties, head, options = channels.parties, channel.head, await channels.options(channel, caller)
    named = await parties.head(caller.family_id, at.party) if at and at.party else None
    if at and at.party and not named:
        raise Expired
    if named and at and not (channel.running and channel.running.party == at.party):
        return Scene(caller, options, named, named.fight)
    if not channel.running and scope != Scope.FIGHT and not at:
        if meant := await parties.meant_by(caller, head.fight if head else None):
            return Scene(caller, options, meant, meant.fight)
        raise NoParty if scope == Scope.PARTY else NoFight
    head = require_running(head, None if named else at)
    fight = head.fight
    stored = await parties.of_fight(caller, fight)
    stored = stored or await parties.founded(caller, fight.gm, fight.system)
    if fight.party is None:
        fight = replace(fight.copy(), party=number_of(stored))
        return Scene(
            caller, options, stored, party.give_back(None, fight, stored.fight), head, fight
        )
    if fight.party_version != stored.version:
        fight = party.refreshed(fight, stored.fight)
    return Scene(caller, options, stored, stored.fight, head, fight)
