"""Getting combatants into a fight, changing them, and taking them out."""

import re
from dataclasses import dataclass

from msgspec.structs import replace

from bot.engine import commands, events, party
from bot.engine.commands import AnyCommand, Recruit
from bot.engine.ruleset import RuleSet
from bot.engine.state import MONSTERS, PARTY, Combatant, Fight
from bot.errors import AgainstTheRules, Unreadable
from bot.notation.belongings import read_belongings
from bot.notation.expression import Term, read_amount
from bot.notation.meeting import counted, read_count, read_groups
from bot.notation.pack import item_text
from bot.notation.sheet import Sheet
from bot.notation.statline import Reading, read_stats
from bot.notation.stats import Stats
from bot.notation.text import fold, read_name, visible
from bot.notation.tidy import stat_line
from bot.service.access import Access
from bot.service.library import Draft, Sheets, block, find_sheet, named_sheet, with_nature
from bot.service.requests.privilege import Privilege, try_out
from bot.service.requests.progress import differs_from, losses, with_wounds_of
from bot.service.requests.request import (
    Aftermath,
    DoneTo,
    Doubted,
    Request,
    Resolved,
    Scope,
    Secrecy,
    ask_first,
    ids,
    names_of_arrivals,
    with_names,
)

_SAVED = "Saved: next time, Join is one click."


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
        name, side, remark = self.name, read_name(self.side or MONSTERS), ""
        doubted = None
        if self.stats:
            numbered = re.match(r"[0-9][0-9d+-]* ", name) and not self.count
            kind, copies = counted(name) if numbered else (name, None)
            reading = _monster_stats(kind, self.stats, self.bestiary, access.rules)
            recruits = [
                Recruit(
                    read_name(kind),
                    with_nature(kind, reading.stats),
                    side,
                    count=copies,
                    notes=reading.notes,
                )
            ]
            remark, doubted = reading.remark, _doubted(recruits[0].name, reading)
        else:
            recruits = monsters(name, self.bestiary, side)
        if self.count:
            if len(recruits) > 1 or recruits[0].count:
                raise Unreadable("Give the number once: in the name, or as count.")
            recruits = [replace(recruits[0], count=read_count(self.count))]
        add = commands.Add(tuple(recruits))
        return Resolved(commands.Unseen(add) if self.hidden else add, (remark,), doubted=doubted)

    def undo_label(self, aftermath: Aftermath) -> str:
        return with_names(self.card_title(aftermath), names_of_arrivals(aftermath))


class _Joining(Request):
    """What every way of bringing in one's own character has in common."""

    action = "Arrival"
    scope = Scope.EITHER
    secrecy = Secrecy.ALWAYS
    the_hidden = None
    waits_as = "encounter join"

    def privilege(self, access: Access, command: AnyCommand) -> Privilege | None:
        if not isinstance(command, commands.Add):
            return None
        try_out(access, command)
        return _of_joining(access, command.recruits[0])

    def spelled_out(self, fight: Fight, command: AnyCommand) -> Request:
        assert isinstance(command, commands.Add)
        (recruit,) = command.recruits
        return Rejoin(
            recruit.name, stat_line(recruit.stats), recruit.side, "\n".join(recruit.notes)
        )

    def card_title(self, aftermath: Aftermath) -> str:
        return "Catching up" if isinstance(aftermath.command, commands.CatchUp) else self.action

    def undo_label(self, aftermath: Aftermath) -> str:
        told = (
            event for event in aftermath.public if isinstance(event, events.Joined | events.SetOut)
        )
        return with_names(
            self.card_title(aftermath), [name for event in told for name in event.names]
        )


@dataclass(frozen=True)
class Join(_Joining):
    characters: Sheets
    name: str | None
    stats: str | None = None
    side: str | None = None
    user_name: str = ""  # For a stat line that comes with no name.
    accepted: str = ""

    def resolve(self, access: Access) -> Resolved:
        side, user = read_name(self.side or PARTY), access.caller.user_id
        if self.stats:
            reading = block(self.stats, access.rules).reading()
            given = self.name or reading.name
            name = read_name(given or self.user_name)
            result = _arrival(
                access, self, Recruit(name, reading.stats, side, user, notes=reading.notes)
            )
            remarks = _remark(access, name, reading), *result.remarks
            return result._replace(
                remarks=remarks, display_name="" if given else name, doubted=_doubted(name, reading)
            )
        own = {
            fold(member.name): Sheet(member.name, member.stats)
            for member in access.camp.combatants.values()
            if access.may_act_for(member)
        }
        sheet = find_sheet(own | self.characters, self.name or "", "character")
        member = access.camp.namesake(sheet.name)
        if not (member and access.may_act_for(member)):
            return _arrival(
                access, self, Recruit(sheet.name, sheet.stats, side, user, notes=sheet.notes)
            )
        if member.is_slain:
            raise AgainstTheRules(
                f"{member.name} is dead. Press Join for someone new, or have them raised with /hp "
                "between fights."
            )
        if not access.fight.goes_along(member):
            return Resolved(commands.CatchUp((member.id,)))
        recruit, remark = party.recruit_of(member), ""
        if fold(sheet.name) in self.characters and differs_from(member, sheet):
            remark = f"{member.name} comes as the party has them. Your saved sheet differs."
        return Resolved(
            commands.Add((replace(recruit, side=side) if self.side else recruit,)), (remark,)
        )


@dataclass(frozen=True)
class JoinAndSave(_Joining):
    """The newcomer's form. The sheet and the combatant are committed together."""

    draft: Draft
    accepted: str = ""

    def resolve(self, access: Access) -> Resolved:
        sheet, old, hp_dice, reading, write = self.draft
        recruit = Recruit(sheet.name, sheet.stats, PARTY, access.caller.user_id, notes=sheet.notes)
        result = _arrival(access, self, recruit)
        remarks = (
            _remark(access, sheet.name, reading),
            f"Hit dice: {', '.join(map(str, hp_dice))}." if hp_dice else "",
            *result.remarks,
            f"Saved over: {access.rules.line(old.stats)}" if old else _SAVED,
        )
        doubted = _doubted(sheet.name, reading, is_saved=True)
        return result._replace(remarks=remarks, also=(write,), doubted=doubted)


@dataclass(frozen=True)
class Rejoin(_Joining):
    """Either kind of joining, as it waits for the GM's word."""

    name: str
    stats: str
    side: str
    notes: str = ""
    accepted: str = ""

    def resolve(self, access: Access) -> Resolved:
        stats, notes = read_stats(self.stats).stats, tuple(self.notes.splitlines())
        recruit = Recruit(self.name, stats, self.side, access.caller.user_id, notes=notes)
        return _arrival(access, self, recruit)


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
    misread: str = ""  # From Fix: `stats` takes the place of this line, in those who have it.

    def resolve(self, access: Access) -> Resolved:
        everyone, stats = access.own(self.who), self.stats
        if self.misread:
            everyone = _having(everyone, self.misread)
        if not (stats or self.side or self.player):
            raise Unreadable("Say what to change: give stats, a side or a player.")
        if self.side:
            access.require_gm("move a combatant to another side")
        changed, remark, notes = {each.id: each.sheet for each in everyone}, "", tuple[str, ...]()
        doubted = None
        if stats:
            changes = block(stats, access.rules)
            readings = {
                line: changes.reading(_kept_by_fix(line) if self.misread else line)
                for line in set(map(_line_of, everyone))
            }
            changed = _edited(everyone, readings, changes.gives_wounds)
            first = readings[_line_of(everyone[0])]
            remark, notes, doubted = first.remark, first.notes, _doubted(self.who, first)
        side = read_name(self.side) if self.side else None
        return Resolved(
            commands.Edit(changed, side, self.player, notes), (remark,), doubted=doubted
        )


@dataclass(frozen=True)
class Remove(Request):
    action = "Removal"
    scope = Scope.FIGHT
    secrecy = Secrecy.NEVER
    the_hidden = DoneTo("who")
    waits_as = "encounter remove"

    who: str

    def resolve(self, access: Access) -> Resolved:
        return Resolved(commands.Remove(ids(access.own(self.who, prefer=bool))))


def joinable(access: Access, characters: Sheets) -> tuple[list[str], bool]:
    """Returns the user's characters who could join, saved or not, and whether the pick is clear."""
    user, here = access.caller.user_id, access.fight.combatants.values()
    members = [each for each in access.camp.combatants.values() if each.player == user]
    present = [each for each in here if each.player == user and access.fight.goes_along(each)]
    taken = {
        fold(character.name)
        for character in present + [member for member in members if member.is_slain]
    }
    names = {key: sheet.name for key, sheet in characters.items()}
    names = {fold(each.name): each.name for each in members} | names
    free = [name for key, name in names.items() if key not in taken]
    free = [name for name in free if visible(name) not in _died(access)]
    if not free and (alive := [each.name for each in present if not each.is_slain]):
        raise AgainstTheRules(
            f"{alive[0]} is already in {access.fight.called}. To add a hireling, give "
            "/encounter join a name and stats."
        )
    waiting = [each for each in members if fold(each.name) not in taken]
    return free, len(names) == len(free) == 1 or (len(waiting) == 1 and not present)


def _arrival(access: Access, request: _Joining, recruit: Recruit) -> Resolved:
    """Resolves the joining of a character who does not come from the party.

    It may have the name of one who is or was in it, so the user is told, or asked first.
    """
    name, stats, command = recruit.name, recruit.stats, commands.Add((recruit,))
    member, present = access.camp.namesake(name), access.fight.namesake(name)
    if present and not present.is_slain:
        return Resolved(command)  # The engine refuses a name that is taken.
    if not member:
        if visible(name) in _died(access):
            warning = f"{name} died in this party. Joining makes a new {name}, alive and unhurt."
            ask_first(access, request, warning, f"Join as a new {name}")
        return Resolved(command)
    if member.is_slain:
        remark = f"This takes the place of the dead {member.name}."
    elif access.camp.fights_of(member):
        remark = f"The party's {member.name} is in another fight, so this one is here only."
    else:
        if access.may_act_for(member) and (lost := losses(member.sheet, replace(stats, xp=None))):
            ask_first(access, request, f"That costs {member.name} progress: {lost}.", "Join anyway")
        remark = f"{member.name} keeps their XP and gold."
        if stats.calling and stats.xp not in (None, member.xp):
            remark += f" That is {member.xp:,} XP, not {stats.xp:,}; /encounter edit changes it."
        remark += f" They were: {access.rules.line(member.sheet)}"
    return Resolved(command, (remark,))


def _of_joining(access: Access, recruit: Recruit) -> Privilege | None:
    """Judges a joining by its name, since joining again under an old one would heal."""
    if recruit.member:
        return None
    member = access.camp.namesake(recruit.name)
    if member and member.is_slain:
        return Privilege(f"puts a new {member.name} in the place of the dead", (member.id,))
    if member and not access.camp.fights_of(member):
        return Privilege(f"gives {member.name} a new sheet", (member.id,))
    for departure in access.camp.departed:
        if visible(departure.name) == visible(recruit.name):
            how = "dead" if departure.was_slain else "the worse for wear"
            return Privilege(f"brings back {departure.name} as new, who left the party {how}")
    return None


def _remark(access: Access, name: str, reading: Reading) -> str:
    """Returns a remark on how a character's line was read.

    Only a new member takes the gear and gold that are on the line.
    """
    packed, gold, notes = read_belongings(reading.notes)
    if notes == reading.notes:
        return reading.remark
    rest, member = replace(reading, notes=notes), access.camp.namesake(name)
    if member and not (member.is_slain or access.camp.fights_of(member)):
        return f"{rest.remark} The pack is as it was; /pack change adds to it.".strip()
    things = [item_text(each) for each in packed]
    if gold:
        things.append(f"{gold:,} gp")
    return f"{rest.remark} Carries: {', '.join(things) or 'nothing'}.".strip()


def _doubted(name: str, reading: Reading, is_saved: bool = False) -> Doubted | None:
    return Doubted(name, reading, is_saved) if reading.doubts else None


def _having(everyone: list[Combatant], line: str) -> list[Combatant]:
    """Returns those whose attacks, AC and hit dice are the line's, and refuses if there are none.

    Others of the same name may have come in with other stats.
    """
    misread = read_stats(line).stats
    same = [
        combatant
        for combatant in everyone
        if (combatant.stats.routines, combatant.stats.ac, combatant.stats.hit_dice)
        == (misread.routines, misread.ac, misread.hit_dice)
    ]
    if not same:
        raise Unreadable("Those stats have been changed since. Use /encounter edit.")
    return same


def _line_of(combatant: Combatant) -> Stats:
    """Returns the stats that an edit is read over.

    They have no hit points, so that copies share one reading.
    """
    return replace(combatant.stats, rear=combatant.is_in_rear)


def _kept_by_fix(stats: Stats) -> Stats:
    """Returns the stats that Fix keeps.

    They were rolled, ordered or known by name, and so are not in the line that is mended.
    """
    return Stats(
        hp=stats.hp, max_hp=stats.max_hp, undead=stats.undead, person=stats.person, rear=stats.rear
    )


def _died(access: Access) -> set[str]:
    """Returns the names of the user's characters who left the party dead."""
    theirs = (each for each in access.camp.departed if each.player == access.caller.user_id)
    return {visible(each.name) for each in theirs if each.was_slain}


def monsters(text: str, bestiary: Sheets, side: str) -> list[Recruit]:
    recruits = []
    for name, count in read_groups(text, lambda name: bool(named_sheet(bestiary, name))):
        is_some = not count and fold(name).startswith("some ") and not named_sheet(bestiary, name)
        sheet = find_sheet(bestiary, name[5:] if is_some else name, "monster")
        count = _appearing(sheet) if is_some else count
        recruits.append(Recruit(sheet.name, sheet.stats, side, count=count, notes=sheet.notes))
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
    return given.reading(usual.stats if usual else None)


def _edited(
    everyone: list[Combatant], readings: dict[Stats, Reading], gives_wounds: bool
) -> dict[int, Stats]:
    """Returns the new stats by id. Each keeps its wounds, unless the edit gives those too."""
    changed = {}
    for place, combatant in enumerate(everyone):
        stats = readings[_line_of(combatant)].stats
        if listed := stats.hp_each:
            if len(listed) != len(everyone):
                raise Unreadable(f"That gives hit points for {len(listed)}, not {len(everyone)}.")
            stats = replace(stats, hp=listed[place], max_hp=listed[place], hp_each=())
        changed[combatant.id] = stats if gives_wounds else with_wounds_of(combatant, stats)
    return changed
