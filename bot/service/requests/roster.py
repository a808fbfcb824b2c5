"""Getting combatants into a fight, changing them, and taking them out."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from bot.engine import commands
from bot.engine.commands import Recruit
from bot.engine.ruleset import RuleSet
from bot.engine.state import MONSTERS, PARTY, Combatant
from bot.errors import AgainstTheRules, Unreadable
from bot.notation.meeting import counted, read_count, read_groups
from bot.notation.statline import Reading
from bot.notation.stats import Stats
from bot.notation.text import fold, read_name
from bot.service.access import Access
from bot.service.library import Draft, Sheets, block, find_sheet, named_sheet
from bot.service.requests.request import Resolved, ids


@dataclass(frozen=True)
class Add:
    bestiary: Sheets
    name: str
    stats: str | None = None
    count: str | None = None
    side: str | None = None

    def resolve(self, access: Access) -> Resolved:
        access.require_gm("add combatants", "To add your own, use /encounter join.")
        name, side, remark = self.name, read_name(self.side or MONSTERS), ""
        if self.stats:
            numbered = re.match(r"[0-9][0-9d+-]* ", name) and not self.count
            kind, copies = counted(name) if numbered else (name, None)
            reading = _monster_stats(kind, self.stats, self.bestiary, access.rules)
            recruits = [
                Recruit(read_name(kind), reading.stats, side, count=copies, notes=reading.notes)
            ]
            remark = reading.remark
        else:
            recruits = monsters(name, self.bestiary, side)
        if self.count:
            if len(recruits) > 1 or recruits[0].count:
                raise Unreadable("Give the number once: in the name, or as count.")
            recruits = [replace(recruits[0], count=read_count(self.count))]
        return Resolved(commands.Add(tuple(recruits)), (remark,))


class Join(NamedTuple):
    characters: Sheets
    name: str | None
    stats: str | None = None
    side: str | None = None
    user_name: str = ""  # For a stat line that comes with no name.

    def resolve(self, access: Access) -> Resolved:
        if self.stats:
            reading = block(self.stats, access.rules).reading()
            name = self.name or reading.name or self.user_name
            stats, notes, remark = reading.stats, reading.notes, reading.remark
        else:
            sheet = find_sheet(self.characters, self.name or "", "character")
            name, stats, notes, remark = sheet.name, sheet.stats, sheet.notes, ""
        side = read_name(self.side or PARTY)
        recruit = Recruit(read_name(name), stats, side, access.caller.user_id, notes=notes)
        return Resolved(commands.Add((recruit,)), (remark,))


class JoinAndSave(NamedTuple):
    """The newcomer's form. The sheet and the combatant are committed together."""

    draft: Draft

    def resolve(self, access: Access) -> Resolved:
        sheet, old, hp_dice, reading, write = self.draft
        remarks = (
            reading.remark,
            f"Hit dice: {', '.join(map(str, hp_dice))}." if hp_dice else "",
            f"Saved over: {old.line}" if old else "Saved: next time, Join is one click.",
        )
        recruit = Recruit(sheet.name, sheet.stats, PARTY, access.caller.user_id, notes=sheet.notes)
        return Resolved(commands.Add((recruit,)), remarks, (write,))


class Edit(NamedTuple):
    who: str
    stats: str | None = None
    side: str | None = None
    player: int | None = None

    def resolve(self, access: Access) -> Resolved:
        everyone, stats = access.own(self.who), self.stats
        if not (stats or self.side or self.player):
            raise Unreadable("Say what to change: give stats, a side or a player.")
        if self.side:
            access.require_gm("move a combatant to another side")
        changed, remark, notes = {each.id: each.sheet for each in everyone}, "", tuple[str, ...]()
        if stats:
            changes = block(stats, access.rules)
            readings = {each: changes.reading(each) for each in {one.stats for one in everyone}}
            changed, first = _edited(everyone, readings), readings[everyone[0].stats]
            remark, notes = first.remark, first.notes
        side = read_name(self.side) if self.side else None
        return Resolved(commands.Edit(changed, side, self.player, notes), (remark,))


class Remove(NamedTuple):
    who: str

    def resolve(self, access: Access) -> Resolved:
        return Resolved(commands.Remove(ids(access.own(self.who, prefer=bool))))


def joinable(access: Access, characters: Sheets) -> list[str]:
    """The user's saved characters who are not in the fight."""
    present = [each for each in access.mine() if each.player]
    taken = {fold(each.name) for each in present}
    free = [sheet.name for key, sheet in characters.items() if key not in taken]
    if not free and (alive := [each.name for each in present if each.hp > 0]):
        raise AgainstTheRules(
            f"{alive[0]} is already in this fight. To add a hireling, give /encounter join "
            "a name and stats."
        )
    return free


def monsters(text: str, bestiary: Sheets, side: str) -> list[Recruit]:
    recruits = []
    for name, count in read_groups(text, lambda name: bool(named_sheet(bestiary, name))):
        sheet = find_sheet(bestiary, name, "monster")
        recruits.append(Recruit(sheet.name, sheet.stats, side, count=count, notes=sheet.notes))
    return recruits


def _monster_stats(name: str, stats: str, bestiary: Sheets, rules: RuleSet) -> Reading:
    """`stats` may also be a bestiary name, or only what differs from the entry for `name`."""
    if sheet := named_sheet(bestiary, stats):
        reading = Reading(sheet.stats, "", ())
        reading.notes = sheet.notes
        return reading
    given = block(stats, rules)
    usual = None if given.is_whole else named_sheet(bestiary, name)
    return given.reading(usual.stats if usual else None)


def _edited(everyone: list[Combatant], readings: dict[Stats, Reading]) -> dict[int, Stats]:
    """Each keeps its own hit points, unless the edit gives some."""
    changed = {}
    for place, each in enumerate(everyone):
        stats = readings[each.stats].stats
        if listed := stats.hp_each:
            if len(listed) != len(everyone):
                raise Unreadable(f"That gives hit points for {len(listed)}, not {len(everyone)}.")
            stats = replace(stats, hp=listed[place], max_hp=listed[place], hp_each=())
        changed[each.id] = stats if stats.max_hp else replace(stats, hp=each.hp, max_hp=each.max_hp)
    return changed
