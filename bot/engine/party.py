"""A party and the fights that borrow its members.

The camp owns what lasts. A fight takes that afresh before each command and gives it back after,
so a member can be hurt in a thread and paid in its parent, and lose neither.
"""

from collections import Counter
from operator import attrgetter
from typing import Any, TypeVar

from msgspec.structs import replace

from bot import limits
from bot.engine import figures
from bot.engine.actions import roster
from bot.engine.actions.wounds import take_out
from bot.engine.commands import Recruit
from bot.engine.events import Renamed
from bot.engine.state import PARTY, Combatant, Fight, Spoils
from bot.errors import AgainstTheRules
from bot.notation.text import fold, visible

T = TypeVar("T", Combatant, Fight)
_LASTING = ("hp", "max_hp", "player", "spent_today", "xp", "gold", "downed")
_lasting = attrgetter(*_LASTING)
_COUNTS = ("hp", "max_hp", "xp", "gold", "away")
_SPOILS_KEPT = 20


def new_camp(gm: int | None, system: str) -> Fight:
    return Fight(PARTY, gm, system, is_camp=True)


def survivors(fight: Fight) -> Fight:
    """The camp of a fight from before there were parties."""
    fight, camp = fight.copy(), new_camp(fight.gm, fight.system)
    fight.combatants = {key: each for key, each in fight.combatants.items() if each.hp > 0}
    camp = give_back(None, fight, camp)
    for each in camp.combatants.values():
        each.away = 0
    return camp


def recruit_of(camp: Fight, member: Combatant) -> Recruit:
    notes = camp.notes_on(member)
    return Recruit(
        member.name, member.sheet, member.side, member.player, notes=notes, member=member.id
    )


def namesake(camp: Fight, name: str) -> Combatant | None:
    return next(
        (one for one in camp.combatants.values() if visible(one.name) == visible(name)), None
    )


def refreshed(fight: Fight, camp: Fight) -> Fight:
    """The fight, with its members as the camp now has them."""
    fight = fight.copy()
    for each in [each for each in fight.combatants.values() if each.member]:
        if member := camp.combatants.get(each.member or 0):
            _borrow(fight, each, member)
        else:
            roster.dismiss(fight, [each])
    return fight


def rename_namesakes(before: Fight, fight: Fight, camp: Fight) -> list[Renamed]:
    """A monster or hireling on the party's side must not be taken for a member who is at home."""
    renamed = []
    for each in fight.combatants.values():
        is_character = each.player and (each.stats.calling or each.id not in before.combatants)
        if each.member or each.side != PARTY or is_character:
            continue
        if (member := namesake(camp, each.name)) and not member.away:
            key, name = fold(each.kind), each.name
            while namesake(camp, name) or namesake(fight, name):
                fight.numbers[key] = max(fight.numbers.get(key, 0), 1) + 1
                name = f"{each.kind} {fight.numbers[key]}"
            renamed.append(Renamed(each.name, name, round=fight.round))
            notes, each.name = fight.notes_on(each), name
            fight.add_notes(each, notes)
    return renamed


def give_back(before: Fight | None, fight: Fight, camp: Fight) -> Fight:
    """The camp, with what a command did to its members. Newcomers are marked in `fight`."""
    camp, old = camp.copy(), before.combatants if before else {}
    for gone in (each for each in old.values() if each.id not in fight.combatants):
        for member in camp.these([gone.member or 0]):
            member.away -= 1
    for each in fight.combatants.values():
        if each.member and each.id not in old:
            _borrow(fight, each, camp.combatants[each.member])
            camp.combatants[each.member].away += 1
        elif not each.member and _belongs(each, each.id not in old, fight.ended):
            _enroll(fight, each, camp)
        if each.member:
            _keep(fight, each, camp)
    if before and before.gm != fight.gm:
        camp.gm = fight.gm
    return camp


def with_spoils(camp: Fight, fight: Fight, xp: int, spoils: int) -> Fight:
    members = tuple(each.member for each in fight.combatants.values() if each.member)
    if not (xp and members):
        return camp
    return replace(
        camp, spoils=(*camp.spoils, Spoils(spoils, fight.title, xp, members))[-_SPOILS_KEPT:]
    )


def tidied(camp: Fight) -> Fight:
    """After a command between fights, in which no round passes."""
    limits.MEMBERS.check(len(camp.combatants), "Make room with /party leave.")
    for each in camp.combatants.values():
        waiting = each.unaimed, each.spell_targets
        each.open_round()
        each.unaimed, each.spell_targets = waiting if waiting[0] else ("", ())
        _take_xp(each)
    return camp


def reverted(camp: Fight, after: Fight, before: Fight) -> Fight:
    """The camp without one change, from `before` to `after`. What has happened since stays."""
    camp = _without_change(camp.copy(), after, before, ("gm", "spoils", "petitions", "notes"))
    for key in after.combatants.keys() - before.combatants.keys():
        camp.combatants.pop(key, None)
    for key, old in before.combatants.items():
        if key not in after.combatants and not namesake(camp, old.name):
            camp.combatants[key] = replace(old)
        elif key in camp.combatants and old != after.combatants[key]:
            fields = (*_LASTING, "name", "side", "stats", "conditions", "away")
            member = _without_change(camp.combatants[key], after.combatants[key], old, fields)
            member.max_hp, member.gold = max(member.max_hp, 1), max(member.gold, 0)
            member.hp, member.xp = min(member.hp, member.max_hp), max(member.xp or 0, 0)
    camp.combatants = dict(sorted(camp.combatants.items()))
    return camp


def _without_change(now: T, after: T, before: T, fields: tuple[str, ...]) -> T:
    for name in fields:
        present, new, old = (getattr(each, name) for each in (now, after, before))
        value: Any = old if present == new else present
        if present != new != old and name in _COUNTS:
            value = present - new + old
        elif present != new != old and isinstance(present, tuple):
            value = _listed_without(present, new, old)
        setattr(now, name, value)
    return now


def _listed_without(present: tuple[Any, ...], new: tuple[Any, ...], old: tuple[Any, ...]) -> Any:
    """By how they print, since a petition cannot be hashed."""
    things = {repr(each): each for each in (*present, *old)}
    counts = Counter(map(repr, present)) + Counter(map(repr, old)) - Counter(map(repr, new))
    return tuple(things[each] for each in counts.elements())


def _belongs(combatant: Combatant, is_new: bool, has_ended: bool) -> bool:
    """A monster that comes over to the party's side is a member if it stays to the end."""
    if is_new:
        return bool(combatant.player) or combatant.side == PARTY
    return has_ended and combatant.side == PARTY and combatant.hp > 0


def _enroll(fight: Fight, newcomer: Combatant, camp: Fight) -> None:
    """One with a member's name is that member, with new stats; or, if it is away, a guest."""
    member = namesake(camp, newcomer.name)
    if member and (member.away or fight.ended):
        return
    if member and newcomer.player not in (member.player, camp.gm):
        raise AgainstTheRules(f"The party has a {member.name} already. Use another name.")
    if member and member.out == "slain":
        del camp.combatants[member.id]
    elif member:
        newcomer.player = member.player
        if newcomer.stats.calling:
            newcomer.stats = replace(newcomer.stats, xp=None)
    if not member or member.out == "slain":
        limits.MEMBERS.check(len(camp.combatants) + 1, "Make room with /party leave.")
        member = Combatant(camp.new_id(), newcomer.name, newcomer.kind, "", newcomer.stats, 0, 0)
        camp.combatants[member.id] = member
    newcomer.member, newcomer.xp, newcomer.gold = member.id, member.xp, member.gold
    newcomer.conditions += member.conditions
    member.side, member.away = newcomer.side, 1


def _borrow(fight: Fight, each: Combatant, member: Combatant) -> None:
    roster.restat(each, member.stats)
    for name in _LASTING:
        setattr(each, name, getattr(member, name))
    if tuple(one for one in each.conditions if one.is_the_partys) != member.conditions:
        names = {one.name for one in member.conditions}
        own = (one for one in each.conditions if not (one.is_the_partys or one.name in names))
        each.conditions = (*member.conditions, *own)
    if each.out == "slain":
        take_out(fight, each)
    elif not each.able:
        fight.part(each)


def _keep(fight: Fight, each: Combatant, camp: Fight) -> None:
    """A side is not kept unless it is the party's: a charm ends with the fight."""
    member = camp.combatants[each.member or 0]
    _take_xp(each)
    member.stats, member.side = each.stats, PARTY if each.side == PARTY else member.side
    if _lasting(member) != _lasting(each):
        for name in _LASTING:
            setattr(member, name, getattr(each, name))
    member.conditions = each.conditions and tuple(
        one for one in each.conditions if one.is_the_partys
    )
    if fight.notes:
        camp.add_notes(member, fight.notes_on(each))
    if fight.ended:
        member.away -= 1
        member.conditions = tuple(
            one if one.until is None else replace(one, until=max(one.until - fight.round, 0))
            for one in member.conditions
            if one.lasting
        )


def _take_xp(member: Combatant) -> None:
    """XP on a character's line is its own, and on a monster's what it is worth."""
    if member.stats.calling and member.stats.xp is not None:
        member.xp, member.stats = member.stats.xp, replace(member.stats, xp=None)
    elif member.xp is None:
        member.xp = figures.xp_at(member.stats)
