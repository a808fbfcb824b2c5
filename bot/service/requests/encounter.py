"""Opening a fight, handing it over, and closing it."""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from bot import limits
from bot.engine import commands
from bot.engine.commands import Recruit, Surprise
from bot.engine.ruleset import RuleSet
from bot.engine.state import MONSTERS, Fight
from bot.errors import NotAllowed
from bot.notation.meeting import read_distance
from bot.notation.text import read_name
from bot.service.access import Access
from bot.service.caller import Caller
from bot.service.library import Sheets
from bot.service.requests.request import Resolved
from bot.service.requests.roster import monsters

PartyChoice = Literal["carry", "rested", "none"]


class Start(NamedTuple):
    """The one request that comes before there is a fight to resolve it against."""

    bestiary: Sheets
    title: str | None = None
    monsters: str | None = None
    system: str | None = None
    distance: str | None = None
    surprised: Surprise = "roll"
    reaction: int = 0
    party: PartyChoice = "carry"

    def command(self, caller: Caller, rules: RuleSet, last: Fight | None) -> commands.Start:
        recruits = _carried(last, self.party == "rested") if last and self.party != "none" else []
        if self.monsters:
            recruits += monsters(self.monsters, self.bestiary, MONSTERS)
        distance, unit = read_distance(self.distance) if self.distance else (None, "ft")
        return commands.Start(
            gm=caller.user_id,
            system=rules.name,
            title=read_name(self.title or "Encounter", limits.TITLE),
            distance=distance,
            unit=unit,
            surprised=self.surprised,
            reaction=self.reaction,
            recruits=tuple(recruits),
        )


class HandOver(NamedTuple):
    user_id: int

    def resolve(self, access: Access) -> Resolved:
        if not access.caller.manages_channel and not access.is_gm:
            raise NotAllowed(
                "Only the GM, or someone with Manage Channels, can hand the fight over."
            )
        return Resolved(commands.HandOver(self.user_id))


class End:
    def resolve(self, access: Access) -> Resolved:
        if not access.caller.manages_channel and not access.is_abandoned:
            access.require_gm(
                "end the fight",
                "So can someone with Manage Channels, or anyone after 30 idle days.",
            )
        return Resolved(commands.End())


def _carried(last: Fight, rested: bool) -> list[Recruit]:
    return [
        Recruit(
            each.name,
            replace(each.sheet, hp=each.max_hp) if rested else each.sheet,
            each.side,
            each.player,
            spent_today=() if rested else each.spent_today,
            notes=last.notes_on(each),
        )
        for each in last.combatants.values()
        if each.player and each.hp > 0
    ]
