"""Bringing one's own character into a fight or a party."""

from dataclasses import dataclass

from msgspec.structs import replace

from bot import limits
from bot.engine import commands, events
from bot.engine.commands import AnyCommand, Recruit
from bot.engine.encounter import naming
from bot.engine.party import lending
from bot.engine.party.admission import has_played, must_be_admitted
from bot.engine.state import PARTY, Fight
from bot.errors import AgainstTheRules, quoted
from bot.notation.belongings import read_belongings
from bot.notation.coins import coins_text
from bot.notation.item_text import item_text
from bot.notation.sheet import Sheet
from bot.notation.statline import Reading, read_stats
from bot.notation.stats import Stats
from bot.notation.text import fold, read_name, visible
from bot.notation.tidy import stat_line
from bot.service.access import Access
from bot.service.library import Draft, Sheets, block, find_sheet
from bot.service.requests.privilege import Privilege, try_out
from bot.service.requests.progress import costs, differs_from, with_spells_of
from bot.service.requests.request import (
    Aftermath,
    Request,
    Resolved,
    Scope,
    Secrecy,
    ask_first,
    with_names,
)

_SAVED = "Saved: next time, Join is one click."


class _Joining(Request):
    """What every way of bringing in one's own character has in common."""

    action = "Arrival"
    scope = Scope.JOINING
    secrecy = Secrecy.ALWAYS
    the_hidden = None
    waits_as = "encounter join"

    def trespass(self, access: Access, command: AnyCommand) -> Privilege | None:
        if not must_be_admitted(access.camp, access.caller.user_id):
            return None
        try_out(access, command)
        return Privilege("seats someone who is new to the party", is_admission=True)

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
            return result._replace(remarks=remarks, display_name="" if given else name)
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
        recruit, remark = lending.recruit_of(member), ""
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
        faces = [str(face) for face in hp_dice]
        if faces and access.rules.is_first_die_max(sheet.stats):
            faces[0] += " (maximum)"
        remarks = (
            _remark(access, sheet.name, reading),
            f"Hit dice: {', '.join(faces)}." if hp_dice else "",
            *result.remarks,
            f"Saved over: {access.rules.line(old.stats)}" if old else _SAVED,
        )
        return result._replace(remarks=remarks, also=(write,))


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


def _with_belongings(access: Access, recruit: Recruit) -> Recruit:
    """Returns a recruit with its gear. New notes for a member keep the gear among the old ones.

    That gear was never packed, and the recruit's own has left its notes.
    """
    own, member = read_belongings(recruit.notes), access.camp.namesake(recruit.name)
    if own.notes and member and not (member.is_slain or access.camp.fights_of(member)):
        others = read_belongings(member.notes).notes
        gear = (note for note in member.notes if note not in others and access.may_act_for(member))
        own = replace(own, notes=(*own.notes, *gear))
    return replace(recruit, belongings=own)


def _arrival(access: Access, request: _Joining, recruit: Recruit) -> Resolved:
    """Resolves the joining of a character who does not come from the party.

    It may have the name of one who is or was in it, so the user is told, or asked first.
    """
    name, stats = recruit.name, recruit.stats
    command = commands.Add((_with_belongings(access, recruit),))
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
        stats = with_spells_of(member, stats)
        command = commands.Add((_with_belongings(access, replace(recruit, stats=stats)),))
        if access.may_act_for(member) and (lost := costs(member, replace(stats, xp=None))):
            ask_first(access, request, f"That costs {member.name} progress: {lost}.", "Join anyway")
        remark = f"{member.name} keeps their XP and gold."
        if stats.calling and stats.xp not in (None, member.xp):
            remark += f" That is {member.xp:,} XP, not {stats.xp:,}; /encounter edit changes it."
        remark += f" They were: {access.rules.line(member.sheet)}"
    return Resolved(command, (remark,))


def _of_joining(access: Access, recruit: Recruit) -> Privilege | None:
    """Judges a new character. An old name would heal, and any could bring a full pack."""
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
    if has_played(access.camp, access.caller.user_id):
        return Privilege(f"adds {recruit.name} to the party, with all that the sheet carries")
    return None


def _remark(access: Access, name: str, reading: Reading) -> str:
    """Returns a remark on how a character's line was read.

    Only a new member takes the gear and gold that are on the line.
    """
    own = read_belongings(reading.notes)
    packed, money, notes = own.pack, own.money, own.notes
    if notes == reading.notes:
        return reading.remark
    rest, member = replace(reading, notes=notes), access.camp.namesake(name)
    if member and not (member.is_slain or access.camp.fights_of(member)):
        return f"{rest.remark} The pack is as it was; /pack change adds to it.".strip()
    things = [item_text(each) for each in packed]
    if money:
        things.append(coins_text(money))
    return f"{rest.remark} Carries: {', '.join(things) or 'nothing'}.".strip()


def _died(access: Access) -> set[str]:
    """Returns the names of the user's characters who left the party dead."""
    theirs = (each for each in access.camp.departed if each.player == access.caller.user_id)
    return {visible(each.name) for each in theirs if each.was_slain}


def require_room(own: Sheets) -> None:
    limits.SHEETS.check(len(own) + 1, "Delete one with /character delete.")


def unused_name(typed: str, own: Sheets, access: Access | None) -> str:
    """Reads a name, and refuses one that a saved sheet has or the party here cannot take in."""
    name = read_name(typed)
    if visible(name) in map(visible, own):
        raise AgainstTheRules(
            f"You already have a character called {quoted(name)}. Use another name, or "
            "/character delete the old one."
        )
    if access:
        camp, fight = access.camp, access.fight
        known = [each.name for each in (*camp.combatants.values(), *fight.combatants.values())]
        known += [each.name for each in camp.departed]
        if visible(name) in map(visible, known):
            raise AgainstTheRules(f"{quoted(name)} is taken at this table. Use another name.")
        naming.admit(fight, Recruit(name, Stats(), PARTY, access.caller.user_id), PARTY)
    return name
