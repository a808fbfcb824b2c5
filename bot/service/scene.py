"""Where a command takes place: in a party's camp, or in a fight that it is running."""

from dataclasses import dataclass

from bot.engine.party import lending
from bot.engine.state import Fight
from bot.errors import Refusal
from bot.rules import Options, rules_for
from bot.service.access import Access, Expired, NoFight, Stamp, require_running
from bot.service.caller import Caller
from bot.service.requests.request import PartyName, Scope
from bot.service.table_options import options_of
from bot.service.write.channels import Channel, Channels
from bot.storage.history import Revision


class NoParty(Refusal):
    def __init__(self) -> None:
        super().__init__("There is no party here yet. Open one with /party start.")


@dataclass(slots=True)
class Scene:
    """A party between fights."""

    caller: Caller
    party: Revision  # As it is stored. Its version is 0 if it has yet to be.
    camp: Fight

    @property
    def fight_number(self) -> int:
        return 0

    @property
    def options(self) -> Options:
        return options_of(self.camp, self.caller.channel_id)

    @property
    def party_name(self) -> PartyName:
        return PartyName(self.party.number, self.camp.gm)

    def access(self, scope: Scope) -> Access:
        is_fresh = self.camp.usual_system == self.options.system
        rules = rules_for(self.options, self.camp.system if is_fresh else None)
        return Access(self.caller, self.camp, rules, self.party.at)


@dataclass(slots=True)
class FightScene(Scene):
    """A party whose fight is running in the caller's channel."""

    head: Revision  # The fight as it is stored.
    fight: Fight  # With its members up to date.

    @property
    def fight_number(self) -> int:
        return self.head.number

    def access(self, scope: Scope) -> Access:
        rules = rules_for(self.options, self.fight.system)
        if scope == Scope.PARTY:
            return Access(self.caller, self.camp, rules, self.head.at)
        return Access(self.caller, self.fight, rules, self.head.at, self.camp)


async def scenes_of(
    channels: Channels, channel: Channel, caller: Caller, scope: Scope, at: Stamp | None = None
) -> list[Scene]:
    """Returns where a command may be: for someone in several parties, the likeliest first."""
    parties, head, own = channels.parties, channel.head, list[Revision]()
    if at and at.party:
        if not (named := await parties.head(caller.family_id, at.party)):
            raise Expired
        if not channel.running or channel.running.party != at.party:
            return [Scene(caller, named, named.fight)]
        at = None
    elif not channel.running and scope != Scope.FIGHT and not at:
        if meant := await parties.meant_by(caller, head.fight if head else None):
            return [Scene(caller, each, each.fight) for each in meant]
        raise NoParty if scope == Scope.PARTY else NoFight
    elif (
        scope in (Scope.EITHER, Scope.PARTY)
        and not at
        and await channels.is_onlooker(channel, caller)
    ):
        own = await parties.own(caller, channel.latest)
    head = require_running(head, at)
    fight = head.fight
    stored = await parties.of_fight(caller, fight)
    assert stored
    if fight.party_version != stored.version:
        fight = lending.sync_members(fight, stored.fight)
    in_fight = FightScene(caller, stored, stored.fight, head, fight)
    return [*(Scene(caller, each, each.fight) for each in own), in_fight]
