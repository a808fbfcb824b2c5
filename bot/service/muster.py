"""Getting combatants into a fight: from stat lines, from the library, or from the last fight."""

import re
from typing import Literal, NamedTuple

from msgspec.structs import replace

from bot import limits
from bot.engine import commands
from bot.engine.commands import Recruit, Surprise
from bot.engine.options import Options, System
from bot.engine.state import MONSTERS, PARTY, Fight
from bot.errors import AgainstTheRules, Unreadable
from bot.notation.muster import counted, read_count, read_distance, read_groups
from bot.notation.statline import Reading, read_stats
from bot.notation.text import fold, read_name
from bot.service.caller import Caller
from bot.service.combat import Combat
from bot.service.library import Library, Sheets, find_sheet, named_sheet
from bot.service.outcome import Outcome
from bot.service.requests import Request
from bot.service.seat import Seat
from bot.service.views import Step
from bot.storage.journal import Journal

Party = Literal["carry", "rested", "none"]


class Opening(NamedTuple):
    """The options of /encounter start."""

    title: str | None = None
    monsters: str | None = None
    system: System | None = None
    distance: str | None = None
    surprised: Surprise = "roll"
    reaction: int = 0
    party: Party = "carry"


class Muster:
    def __init__(self, combat: Combat, library: Library, journal: Journal) -> None:
        self._combat = combat
        self._library = library
        self._journal = journal

    async def start(self, caller: Caller, opening: Opening) -> Outcome:
        async def ask(options: Options) -> Request:
            recruits: list[Recruit] = []
            if opening.party != "none":
                last = await self._journal.last_party(caller.family_id, caller.user_id)
                recruits += _carried(last, opening.party == "rested") if last else []
            if opening.monsters:
                bestiary = await self._library.readable(caller.user_id, "monster")
                recruits += _monsters(opening.monsters, bestiary, MONSTERS)
            distance, unit = read_distance(opening.distance) if opening.distance else (None, "ft")
            return Request(
                commands.Start(
                    gm=caller.user_id,
                    system=opening.system or options.system,
                    title=read_name(opening.title or "Encounter", limits.TITLE),
                    distance=distance,
                    unit=unit,
                    surprised=opening.surprised,
                    reaction=opening.reaction,
                    recruits=tuple(recruits),
                )
            )

        return await self._combat.start(caller, ask)

    async def add(
        self, caller: Caller, name: str, stats: str | None, count: str | None, side: str | None
    ) -> Outcome:
        bestiary = await self._library.readable(caller.user_id, "monster")

        def ask(seat: Seat) -> Request:
            seat.require_gm("add combatants", "To add your own, use /encounter join.")
            where, remark = read_name(side or MONSTERS), ""
            if stats:
                numbered = re.match(r"[0-9][0-9d+-]* ", name) and not count
                kind, copies = counted(name) if numbered else (name, None)
                reading = _monster_stats(kind, stats, bestiary)
                recruits = [Recruit(read_name(kind), reading.stats, where, count=copies)]
                remark = reading.remark
            else:
                recruits = _monsters(name, bestiary, where)
            if count:
                if len(recruits) > 1 or recruits[0].count:
                    raise Unreadable("Give the number once: in the name, or as count.")
                recruits = [replace(recruits[0], count=read_count(count))]
            return Request(commands.Add(tuple(recruits)), (remark,))

        return await self._combat.play(caller, ask)

    async def join(
        self,
        caller: Caller,
        name: str | None,
        stats: str | None = None,
        side: str | None = None,
        at: Step | None = None,
        fallback_name: str = "",
    ) -> Outcome:
        if stats:
            reading = read_stats(stats)
            name = name or reading.name or fallback_name
        else:
            saved = await self._library.own(caller.user_id, "character")
            name, line = find_sheet(saved, name or "", "character")
            reading = read_stats(line)
        recruit = Recruit(read_name(name), reading.stats, read_name(side or PARTY), caller.user_id)
        request = Request(commands.Add((recruit,)), (reading.remark,))
        return await self._combat.play(caller, lambda seat: request, at)

    async def join_and_save(self, caller: Caller, name: str, stats: str) -> Outcome:
        """The newcomer's form. The sheet and the seat are committed together."""
        saved, write = await self._library.draft(caller.user_id, "character", name, stats)
        recruit = Recruit(saved.sheet.name, saved.sheet.stats, PARTY, caller.user_id)
        remarks = (
            saved.remark,
            f"Hit dice: {', '.join(map(str, saved.hp_dice))}." if saved.hp_dice else "",
            f"Saved over: {saved.old.line}"
            if saved.old
            else "Saved: next time, Join is one click.",
        )
        request = Request(commands.Add((recruit,)), remarks, (write,))
        return await self._combat.play(caller, lambda seat: request)

    async def candidates(self, caller: Caller, at: Step | None = None) -> tuple[list[str], bool]:
        """The user's saved characters who are not in the fight, and whether there is no choice."""
        seat = await self._combat.seat(caller, at)
        saved = await self._library.own(caller.user_id, "character")
        seated = {fold(each.name) for each in seat.mine() if each.player}
        free = [sheet.name for key, sheet in saved.items() if key not in seated]
        alive = [each.name for each in seat.mine() if each.player and each.hp > 0]
        if alive and not free:
            raise AgainstTheRules(
                f"{alive[0]} is already in this fight. To add a hireling, give /encounter join "
                "a name and stats."
            )
        return free, len(saved) == len(free) == 1


def _carried(last: Fight, rested: bool) -> list[Recruit]:
    return [
        Recruit(
            each.name,
            replace(each.sheet, hp=each.max_hp) if rested else each.sheet,
            each.side,
            each.player,
            spent_today=() if rested else each.spent_today,
        )
        for each in last.combatants.values()
        if each.player and each.hp > 0
    ]


def _monster_stats(name: str, stats: str, bestiary: Sheets) -> Reading:
    """`stats` may also be a bestiary name, or only what differs from the entry for `name`."""
    if sheet := named_sheet(bestiary, stats):
        return read_stats(sheet.line)
    try:
        return read_stats(stats)
    except Unreadable:
        if usual := named_sheet(bestiary, name):
            return read_stats(stats, usual.stats)
        raise


def _monsters(text: str, bestiary: Sheets, side: str) -> list[Recruit]:
    recruits = []
    for name, count in read_groups(text, lambda name: bool(named_sheet(bestiary, name))):
        sheet = find_sheet(bestiary, name, "monster")
        recruits.append(Recruit(sheet.name, sheet.stats, side, count=count))
    return recruits
