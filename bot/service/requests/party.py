"""What is asked of a party."""

import dataclasses
from dataclasses import dataclass

from bot import limits
from bot.engine import commands
from bot.engine.commands import AnyCommand
from bot.engine.party.camp import next_level, xp_needed
from bot.engine.state import Combatant, Fight
from bot.errors import AgainstTheRules, NotAllowed
from bot.notation.coins import read_coins
from bot.notation.statline import read_stats
from bot.notation.text import listed, read_name, visible
from bot.service.access import Access, Who
from bot.service.requests.combat import TakeRank
from bot.service.requests.effects import read_change
from bot.service.requests.privilege import Privilege, privilege_by_effect
from bot.service.requests.progress import costs, with_spells_of, with_wounds_of
from bot.service.requests.request import (
    Request,
    Resolved,
    Scope,
    Secrecy,
    actors_named,
    ask_first,
    ids,
)


@dataclass(frozen=True)
class Rest(Request):
    action = "Rest"
    scope = Scope.EITHER
    secrecy = Secrecy.FOR_THE_GMS_OWN
    the_hidden = None
    waits_as = None

    days: int = 1
    full: bool = False

    def resolve(self, access: Access) -> Resolved:
        access.require_gm("call a rest")
        if access.lender:
            raise AgainstTheRules("Nobody rests in a fight. Close it with /encounter end first.")
        return Resolved(commands.Rest(self.days, self.full), not_resting(access.fight))


@dataclass(frozen=True)
class Award(Request):
    action = "Award"
    scope = Scope.PARTY
    secrecy = Secrecy.FOR_THE_GMS_OWN
    the_hidden = None
    waits_as = None

    xp: int = 0
    gold: int = 0
    who: str | None = None
    reason: str | None = None
    copper: int = 0

    def resolve(self, access: Access) -> Resolved:
        access.require_gm("award XP and gold")
        camp = access.fight
        everyone = camp.by_ids(camp.returned) or filter(camp.goes_along, camp.combatants.values())
        members = access.find(self.who, _lives) if self.who else filter(_lives, everyone)
        reason = read_name(self.reason, limits.TITLE) if self.reason else ""
        return Resolved(
            commands.Award(ids(members), self.xp, self.gold, reason, copper=self.copper)
        )


@dataclass(frozen=True)
class AwardSpoils(Request):
    """The button on the card that ends a fight. It is for those who were there."""

    action = "Award"
    scope = Scope.PARTY
    secrecy = Secrecy.FOR_THE_GMS_OWN
    the_hidden = None
    waits_as = None

    spoils: int

    def resolve(self, access: Access) -> Resolved:
        access.require_gm("award XP")
        for spoils in access.fight.spoils:
            if spoils.id == self.spoils:
                members = ids(filter(_lives, access.fight.by_ids(spoils.members)))
                return Resolved(commands.Award(members, spoils.xp, 0, spoils.title, spoils.id))
        raise AgainstTheRules("That XP is already awarded, or expired. /party award gives more.")


@dataclass(frozen=True)
class MarchInRank(TakeRank):
    """Takes a rank between fights, so that it holds before the next one's first blow."""

    scope = Scope.PARTY

    def resolve(self, access: Access) -> Resolved:
        if any(map(access.fight.fights_of, access.own(self.who))):
            raise AgainstTheRules("In a fight, that is under More… on the tracker.")
        return super().resolve(access)


@dataclass(frozen=True)
class ChangeGold(Request):
    action = "Gold"
    scope = Scope.PARTY
    secrecy = Secrecy.NEVER
    the_hidden = None
    waits_as = None

    change: str
    who: str | None = None

    def resolve(self, access: Access) -> Resolved:
        sign, coins = read_change(
            self.change, read_coins, "spent or gained", "to spend", "to gain", "the gold"
        )
        return Resolved(commands.ChangeGold(ids(named_members(access, self.who)), sign, *coins))


@dataclass(frozen=True)
class LevelUp(Request):
    action = "New level"
    scope = Scope.PARTY
    secrecy = Secrecy.FOR_THE_GMS_OWN
    the_hidden = None
    waits_as = "party level"

    who: Who | None = None
    hp: int | None = None
    level: int | None = None  # A button gives the level that it was for, so that it works once.

    def resolve(self, access: Access) -> Resolved:
        options = access.rules.options
        ready = [each for each in access.mine() if next_level(each, options)]
        members = ready if len(ready) == 1 and not self.who else named_members(access, self.who)
        for member in members:
            if self.level not in (None, member.stats.level + 1):
                raise AgainstTheRules(f"{member.name} is level {member.stats.level} already.")
            if next_level(member, options) or member.lifeless or (access.is_gm and not self.level):
                continue  # The engine says why the lifeless gain none.
            if (needed := xp_needed(member, options)) is None:
                raise NotAllowed(f"XP brings {member.name} no further level here. Ask the GM.")
            raise NotAllowed(
                f"{member.name} has {member.xp:,} XP, and the next level takes {needed:,}."
            )
        return Resolved(commands.LevelUp(ids(members), self.hp))

    def privilege(self, access: Access, command: AnyCommand) -> Privilege | None:
        """Lets a level pass whose hit points are rolled."""
        return None if self.hp is None else privilege_by_effect(access, command)

    def spelled_out(self, fight: Fight, command: AnyCommand) -> Request:
        return dataclasses.replace(self, who=actors_named(fight, command))


@dataclass(frozen=True)
class Update(Request):
    """A saved sheet's line, in place of all that the member has but its wounds, XP and spells.

    A sheet that lists spells of its own replaces those too.
    """

    action = "Edit"
    scope = Scope.PARTY
    secrecy = Secrecy.ALWAYS
    the_hidden = None
    waits_as = "party update"

    who: str
    stats: str
    accepted: str = ""

    def resolve(self, access: Access) -> Resolved:
        member = access.own(self.who)[0]
        stats = with_spells_of(member, read_stats(self.stats).stats)
        if lost := costs(member, stats):
            ask_first(access, self, f"That costs {member.name} progress: {lost}.", "Update anyway")
        return Resolved(commands.Edit({member.id: with_wounds_of(member, stats)}))


@dataclass(frozen=True)
class Leave(Request):
    action = "Leaving"
    scope = Scope.PARTY
    secrecy = Secrecy.NEVER
    the_hidden = None
    waits_as = "party leave"

    who: str

    def resolve(self, access: Access) -> Resolved:
        camp, name = access.camp, visible(self.who)
        users = [each.player for each in camp.absent if each.player and visible(each.name) == name]
        if users and access.is_gm and not camp.namesake(self.who):
            remark = "Their player now counts as a newcomer."
            return Resolved(commands.Leave((), True, tuple(users)), (remark,))
        return Resolved(commands.Leave(ids(access.own(self.who, prefer=bool)), access.is_gm))


def not_resting(camp: Fight) -> tuple[str, ...]:
    away = listed(each.name for each in camp.combatants.values() if camp.fights_of(each))
    return (f"Left out, since they are in another fight: {away}.",) if away else ()


def _lives(member: Combatant) -> bool:
    return not member.lifeless


def named_members(access: Access, who: Who | None) -> list[Combatant]:
    """Returns the members that `who` names, or else the user's only living one.

    With several of their own, the user must say which: gold and levels are not to be guessed.
    """
    living = [each.name for each in access.mine() if not each.is_slain]
    if not who and len(living) > 1:
        raise AgainstTheRules(f"You run {', '.join(living[:10])}. Say which with who.")
    return access.actors(who)
