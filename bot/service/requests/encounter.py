"""What is asked of an encounter: opening it, changing who is in it, and closing it."""

import dataclasses
import re
from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace

from bot import limits
from bot.engine import commands, events
from bot.engine.commands import Recruit, Surprise
from bot.engine.encounter.opening import reaction_in
from bot.engine.events import AnyEvent
from bot.engine.party.admission import must_be_admitted
from bot.engine.party.lending import recruit_of
from bot.engine.ruleset import RuleSet
from bot.engine.state import MONSTERS, PARTY, Combatant, Fight
from bot.errors import AgainstTheRules, NotAllowed, Unreadable
from bot.notation.expression import Term, read_amount
from bot.notation.meeting import counted, read_count, read_distance, read_groups
from bot.notation.sheet import Sheet
from bot.notation.statline import Block, Reading
from bot.notation.stats import Stats
from bot.notation.text import fold, listed, read_name
from bot.service.access import Access
from bot.service.carried import with_belongings
from bot.service.library import Sheets, block, find_sheet, named_sheet, with_nature
from bot.service.requests.ambush import AmongTheHidden
from bot.service.requests.combat import Retreat
from bot.service.requests.progress import with_wounds_of
from bot.service.requests.request import (
    Aftermath,
    Answer,
    DoneTo,
    Question,
    Request,
    Resolved,
    Scope,
    Secrecy,
    ids,
    names_of_arrivals,
    with_names,
)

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
    is_wanderer: bool = False  # `monsters` is the entry of the expedition's list that was met.

    @property
    def room_notes(self) -> tuple[str, ...]:
        """A note that names the prepared room, and then the room's own."""
        return tuple(filter(None, (self.room and f"Room: {self.room}", self.notes)))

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
        command = commands.Start(
            gm=camp.gm,
            system=access.rules.name,
            title=read_name(self.title or "Encounter", limits.TITLE),
            distance=distance,
            unit=unit,
            surprised=self.surprised,
            reaction=self.reaction,
            recruits=tuple(recruits),
            notes=self.room_notes,
        )
        return Resolved(command, command.notes)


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
        fight = aftermath.after
        rolled: list[AnyEvent] = [
            event for event in aftermath.happened if isinstance(event, events.ReactionRolled)
        ]
        return rolled or [events.Reminded("Reaction", f"{fight.reaction}, {reaction_in(fight)}")]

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
class Reveal(Request):
    action = "Arrival"
    scope = Scope.FIGHT
    secrecy = Secrecy.ALWAYS
    the_hidden = None
    waits_as = None

    who: str | commands.Ids

    def resolve(self, access: Access) -> Resolved:
        access.require_gm("reveal anyone")
        if not access.fight.ambush:
            raise AgainstTheRules("Nobody is hidden. /encounter add has an option for that.")
        return Resolved(commands.Reveal(ids(AmongTheHidden.of(access).find(self.who, bool))))

    def undo_label(self, aftermath: Aftermath) -> str:
        return with_names(self.card_title(aftermath), names_of_arrivals(aftermath))


@dataclass(frozen=True)
class Add(Request):
    action = "Arrival"
    scope = Scope.FIGHT
    secrecy = Secrecy.ALWAYS
    the_hidden = None
    waits_as = None

    bestiary: Sheets
    name: str
    stats: str | None = None
    count: str | None = None
    side: str | None = None
    hidden: bool = False

    def resolve(self, access: Access) -> Resolved:
        access.require_gm("add combatants", "To add your own, use /encounter join.")
        if self.stats:
            recruit, reading = self.typed(access)
            recruits, remark = [recruit], reading.remark
        else:
            recruits, remark = monsters(self.name, self.bestiary, self._side), ""
        if self.count:
            if len(recruits) > 1 or recruits[0].count:
                raise Unreadable("Give the number once: in the name, or as count.")
            recruits = [replace(recruits[0], count=read_count(self.count))]
        add = commands.Add(tuple(recruits))
        return Resolved(commands.Unseen(add) if self.hidden else add, (remark,))

    def typed(self, access: Access) -> tuple[Recruit, Reading]:
        """Returns the recruit that `stats` describes, and how that text was read."""
        numbered = re.match(r"[0-9][0-9d+-]* ", self.name) and not self.count
        kind, copies = counted(self.name) if numbered else (self.name, None)
        reading = _monster_stats(kind, self.stats or "", self.bestiary, access.rules)
        stats = with_nature(kind, reading.stats)
        recruit = Recruit(read_name(kind), stats, self._side, count=copies, notes=reading.notes)
        return with_belongings(recruit), reading

    @property
    def _side(self) -> str:
        return read_name(self.side or MONSTERS)

    def undo_label(self, aftermath: Aftermath) -> str:
        return with_names(self.card_title(aftermath), names_of_arrivals(aftermath))


@dataclass(frozen=True)
class Edit(Request):
    action = "Edit"
    scope = Scope.EITHER
    secrecy = Secrecy.ALWAYS
    the_hidden = DoneTo("who")
    waits_as = "encounter edit"

    who: str
    stats: str | None = None
    side: str | None = None
    player: int | None = None
    is_unseen: bool = True  # It is stored as False, unless it has waited since before previews.

    def resolve(self, access: Access) -> Resolved:
        everyone, stats = access.own(self.who), self.stats
        if not (stats or self.side or self.player):
            raise Unreadable("Say what to change: give stats, a side or a player.")
        if self.side:
            access.require_gm("move a combatant to another side")
        if self.player and must_be_admitted(access.camp, self.player):
            access.require_gm("hand a character to someone who is new to the party")
        changed, remark, notes = {each.id: each.sheet for each in everyone}, "", tuple[str, ...]()
        if stats:
            changes = block(stats, access.rules)
            readings = readings_over(everyone, changes)
            is_doubted = any(reading.doubts for reading in readings.values())
            if is_doubted and access.is_confirmed and self.is_unseen:
                raise Unreadable("Its player must see a preview of those stats.")
            changed = _edited(everyone, readings, changes.gives_wounds)
            first = readings[everyone[0].id]
            remark, notes = first.remark, first.notes
        side = read_name(self.side) if self.side else None
        return Resolved(commands.Edit(changed, side, self.player, notes), (remark,))

    def spelled_out(self, fight: Fight, command: commands.AnyCommand) -> Request:
        return dataclasses.replace(self, is_unseen=False)


@dataclass(frozen=True)
class Remove(Request):
    action = "Removal"
    scope = Scope.FIGHT
    secrecy = Secrecy.NEVER
    the_hidden = DoneTo("who")
    waits_as = "encounter remove"

    who: str

    def resolve(self, access: Access) -> Resolved:
        gone = access.own(self.who, prefer=bool)
        members = listed(each.name for each in gone if each.member and not each.is_slain)
        remark = members and f"Still in the party, with no share of this fight's XP: {members}."
        return Resolved(commands.Remove(ids(gone)), (remark,) if remark else ())


def readings_over(everyone: list[Combatant], changes: Block) -> dict[int, Reading]:
    """Returns an edit as it reads over each combatant's stats, by id.

    Those stats have no hit points, so copies share one reading.
    """
    lines = {each.id: replace(each.stats, rear=each.is_in_rear) for each in everyone}
    readings = {line: changes.reading(line) for line in set(lines.values())}
    return {key: readings[line] for key, line in lines.items()}


def monsters(text: str, bestiary: Sheets, side: str) -> list[Recruit]:
    recruits = []
    for name, count in read_groups(text, lambda name: bool(named_sheet(bestiary, name))):
        is_some = not count and fold(name).startswith("some ") and not named_sheet(bestiary, name)
        sheet = find_sheet(bestiary, name[5:] if is_some else name, "monster")
        count = _appearing(sheet) if is_some else count
        stats = with_nature(sheet.name, sheet.stats)
        recruit = Recruit(sheet.name, stats, side, count=count, notes=sheet.notes)
        recruits.append(with_belongings(recruit))
    return recruits


def _appearing(sheet: Sheet) -> Term:
    """Returns the number that is met wandering, or in its lair for one that never wanders."""
    for amount in sheet.stats.appearing:
        if amount != "0":
            return read_amount(amount)
    raise Unreadable(f"{sheet.name} has no number appearing. Give one, such as 1d6.")


def _monster_stats(name: str, stats: str, bestiary: Sheets, rules: RuleSet) -> Reading:
    """Reads the stats that are given for a monster.

    `stats` may be a whole line, a bestiary name, or only what differs from the entry for `name`.
    """
    if sheet := named_sheet(bestiary, stats):
        return Reading(sheet.stats, notes=sheet.notes)
    given = block(stats, rules)
    usual = None if given.is_whole else named_sheet(bestiary, name)
    return given.reading(usual.stats if usual else None, name)


def _edited(
    everyone: list[Combatant], readings: dict[int, Reading], gives_wounds: bool
) -> dict[int, Stats]:
    """Returns the new stats by id. Each keeps its wounds, unless the edit gives those too."""
    changed = {}
    for place, combatant in enumerate(everyone):
        stats = readings[combatant.id].stats
        if listed := stats.hp_each:
            if len(listed) != len(everyone):
                raise Unreadable(f"That gives hit points for {len(listed)}, not {len(everyone)}.")
            stats = replace(stats, hp=listed[place], max_hp=listed[place], hp_each=())
        changed[combatant.id] = stats if gives_wounds else with_wounds_of(combatant, stats)
    return changed
