"""Getting combatants into a fight, changing them, and taking them out."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from bot.engine import commands
from bot.engine.commands import Recruit
from bot.engine.state import MONSTERS, PARTY
from bot.errors import AgainstTheRules, Unreadable
from bot.notation.meeting import counted, read_count, read_groups
from bot.notation.statline import Reading, read_stats
from bot.notation.text import fold, read_name
from bot.service.access import Access
from bot.service.library import Draft, Sheets, find_sheet, named_sheet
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
            reading = _monster_stats(kind, self.stats, self.bestiary)
            recruits = [Recruit(read_name(kind), reading.stats, side, count=copies)]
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
            reading = read_stats(self.stats)
            name = self.name or reading.name or self.user_name
            stats, remark = reading.stats, reading.remark
        else:
            sheet = find_sheet(self.characters, self.name or "", "character")
            name, stats, remark = sheet.name, sheet.stats, ""
        side = read_name(self.side or PARTY)
        recruit = Recruit(read_name(name), stats, side, access.caller.user_id)
        return Resolved(commands.Add((recruit,)), (remark,))


class JoinAndSave(NamedTuple):
    """The newcomer's form. The sheet and the combatant are committed together."""

    draft: Draft

    def resolve(self, access: Access) -> Resolved:
        sheet, old, hp_dice, remark, write = self.draft
        remarks = (
            remark,
            f"Hit dice: {', '.join(map(str, hp_dice))}." if hp_dice else "",
            f"Saved over: {old.line}" if old else "Saved: next time, Join is one click.",
        )
        recruit = Recruit(sheet.name, sheet.stats, PARTY, access.caller.user_id)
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
        readings = {each.id: read_stats(stats, each.sheet) for each in everyone if stats}
        changed = {each.id: readings[each.id].stats if stats else each.sheet for each in everyone}
        remarks = tuple({reading.remark for reading in readings.values()})
        side = read_name(self.side) if self.side else None
        return Resolved(commands.Edit(changed, side, self.player), remarks)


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
        recruits.append(Recruit(sheet.name, sheet.stats, side, count=count))
    return recruits


def _monster_stats(name: str, stats: str, bestiary: Sheets) -> Reading:
    """`stats` may also be a bestiary name, or only what differs from the entry for `name`."""
    if sheet := named_sheet(bestiary, stats):
        return Reading(sheet.stats, "", ())
    try:
        return read_stats(stats)
    except Unreadable:
        if usual := named_sheet(bestiary, name):
            return read_stats(stats, usual.stats)
        raise
