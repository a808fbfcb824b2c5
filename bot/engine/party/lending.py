"""A party and the fights that borrow its members.

The camp owns what lasts. A fight takes that afresh before each command and gives it back after,
so a member can be hurt in a thread and paid in its parent, and lose neither.

The camp's `seats` are written afresh from the fight at each command, so they cannot drift.
"""

from msgspec.structs import replace

from bot import limits
from bot.engine import figures, weapons
from bot.engine.combat import ranks
from bot.engine.commands import Recruit
from bot.engine.conditions import CHARGING, OUT
from bot.engine.dungeon import turns
from bot.engine.effects import wounds
from bot.engine.encounter import roster
from bot.engine.events import AnyEvent, Ended, Lapsed, Renamed
from bot.engine.lifetimes import Lasts, fields_lasting
from bot.engine.play import Play
from bot.engine.ruleset import RuleSet
from bot.engine.state import PARTY, Combatant, Fight, Spoils
from bot.errors import AgainstTheRules
from bot.notation.dice import Dice
from bot.notation.text import fold

_LASTING = fields_lasting(Combatant, Lasts.GOOD, Lasts.COUNT)
_MAKE_ROOM = "Make room with /party leave."
_SPOILS_KEPT = 20
_FOES_NAMED = 3
_NO_NEWS = OUT | {CHARGING.name}  # Nobody expects these to outlast a fight.


def new_camp(gm: int | None, system: str) -> Fight:
    return Fight(PARTY, gm, system, is_camp=True)


def recruit_of(member: Combatant) -> Recruit:
    return Recruit(member.name, member.sheet, member.side, member.player, member=member.id)


def sync_members(fight: Fight, camp: Fight) -> Fight:
    """Returns a copy of the fight, with its GMs and its members as the camp now has them."""
    fight = fight.copy().run_like(camp)
    for combatant in [each for each in fight.combatants.values() if each.member]:
        if member := camp.combatants.get(combatant.member or 0):
            _borrow(fight, combatant, member)
        else:
            roster.dismiss(fight, [combatant])
    return fight


def with_present_co_gms(ended: Fight, camp: Fight) -> Fight:
    """Returns a fight that has ended, with whoever is now a co-GM of the GM who ran it."""
    return replace(ended, co_gms=camp.co_gms if camp.gm == ended.gm else ())


def give_back(
    before: Fight | None, fight: Fight, camp: Fight, channel: int
) -> tuple[Fight, list[AnyEvent]]:
    """Returns the camp with what a command did to its members, and any news of those who join it.

    Newcomers are marked as members in `fight`. With no `before`, everyone in it is new.
    """
    camp, news = camp.copy(), list[AnyEvent]()
    camp.seats = {key: seated for key, seated in camp.seats.items() if key != channel}
    for combatant in fight.combatants.values():
        is_new = not before or combatant.id not in before.combatants
        if not combatant.member:
            if before:
                news += _rename_namesake(fight, combatant, camp, is_new)
            if _belongs(combatant, is_new, fight.ended):
                news += _enroll(fight, combatant, camp, may_refuse=bool(before) and is_new)
        elif is_new:
            _borrow(fight, combatant, camp.combatants[combatant.member])
        if combatant.member:
            _keep(combatant, camp.combatants[combatant.member], fight.ended, bool(camp.expedition))
    if not before:
        camp.returned = ()
    if camp.expedition:
        camp.expedition = turns.bring_along(camp.expedition, _members_in(fight))
    if before and before.gm != fight.gm:
        camp = camp.run_like(fight)
    _forget_the_returned(camp)
    return with_seats(camp, fight, channel), news


def with_seats(camp: Fight, fight: Fight, channel: int) -> Fight:
    """Returns the camp with a record of which of its members are in a channel's fight."""
    seats = {key: each for key, each in camp.seats.items() if key != channel}
    if not fight.ended:
        seats[channel] = _members_in(fight)
    return replace(camp, seats=seats)


def with_spoils(camp: Fight, fight: Fight, xp: int, spoils_id: int) -> Fight:
    """Returns the camp with the XP of a fight that has ended waiting to be awarded."""
    if not (xp and _members_in(fight)):
        return camp
    foes = (each for each in fight.combatants.values() if fight.are_foes(each.side, PARTY))
    kinds = tuple(dict.fromkeys(each.kind for each in foes))[:_FOES_NAMED]
    spoils = Spoils(spoils_id, fight.title, xp, _members_in(fight), kinds)
    return replace(camp, spoils=(*camp.spoils, spoils)[-_SPOILS_KEPT:])


def with_ended_conditions(ending: Ended, fight: Fight, camp: Fight) -> Ended:
    """Returns a fight's closing event, with the conditions that its members do not take home."""
    ended = {}
    for combatant in fight.combatants.values():
        if combatant.member and not combatant.is_slain:
            untold = _NO_NEWS | {each.name for each in camp.combatants[combatant.member].conditions}
            names = (each.name for each in combatant.conditions)
            ended[combatant.name] = tuple(name for name in names if name not in untold)
    fates = (replace(fate, ended=ended.get(fate.name, ())) for fate in ending.fates)
    return replace(ending, fates=tuple(fates))


def after_the_fight(
    camp: Fight, fight: Fight, rules: RuleSet, dice: Dice
) -> tuple[Fight, list[AnyEvent]]:
    """Returns the camp a turn after a fight of its members has ended, and that turn's events.

    No time passes unless the party is exploring.
    """
    if not (camp.expedition and _members_in(fight)):
        return camp, []
    play = Play(camp.copy(), rules, dice)
    turns.after_a_fight(play, _members_in(fight), fight.round)
    return play.fight, [replace(each, round=fight.round) for each in play.events]


def end_party_command(camp: Fight) -> Fight:
    """Clears the camp of what a command of its own left behind, and returns it.

    No round passes in the camp, and no fight is under way there. Refuses a party that has too many
    members.
    """
    limits.MEMBERS.check(len(camp.combatants), _MAKE_ROOM)
    camp.numbers, camp.cleared = {}, ()
    for member in camp.combatants.values():
        waiting = member.casting if member.casting and member.casting.waits else None
        member.open_round()
        member.casting = waiting
        _take_xp(member)
    _forget_the_returned(camp)
    return camp


def _members_in(fight: Fight) -> tuple[int, ...]:
    return tuple([each.member for each in fight.combatants.values() if each.member])


def _borrow(fight: Fight, combatant: Combatant, member: Combatant) -> None:
    """Copies all that lasts from a member to its combatant, which keeps this fight's conditions."""
    names = {each.name for each in member.conditions}
    own = tuple(each for each in combatant.conditions if not (each.goes_home or each.name in names))
    if combatant.stats.level != member.stats.level:
        # The hits that drained it are closed, or a shield would give back a level twice.
        drains = (hit for hit in fight.hits if hit.victim == combatant.id and hit.riders)
        closed = {hit.id for hit in drains if hit.riders and hit.riders.levels}
        fight.hits = tuple(hit for hit in fight.hits if hit.id not in closed)
    was_slain = combatant.is_slain  # Then its killing blow may still be open for a shield.
    weapons.restat(combatant, member.stats)
    _copy_lasting(member, combatant)
    combatant.conditions += own
    if combatant.is_slain and not was_slain:
        wounds.take_out(fight, combatant)
    elif not combatant.able:
        fight.part(combatant)


def _keep(combatant: Combatant, member: Combatant, has_ended: bool, is_exploring: bool) -> None:
    """Copies all that lasts from a combatant to its member, and its side if that is the party."""
    _take_xp(combatant)
    _copy_lasting(combatant, member)
    if combatant.conditions:
        home = (each for each in combatant.conditions if each.goes_home)
        member.conditions = tuple(each for each in home if each.lasting or not has_ended)
    if has_ended and is_exploring:
        # Timed conditions go home too, since the dungeon's clock runs on and will end them.
        timed = (
            condition
            for condition in combatant.conditions
            if condition.rounds_left is not None and not condition.lasting
        )
        member.conditions += tuple(replace(each, until_rest=True) for each in timed)
    if combatant.side == PARTY:
        member.side = PARTY


def _copy_lasting(source: Combatant, target: Combatant) -> None:
    for name in _LASTING:
        setattr(target, name, getattr(source, name))


def _belongs(combatant: Combatant, is_new: bool, has_ended: bool) -> bool:
    """Should this combatant become a member of the party?

    A newcomer does if it has a player or is on the party's side. A monster that comes over to that
    side does if it stays to the end.
    """
    if is_new:
        return bool(combatant.player) or combatant.side == PARTY
    return has_ended and combatant.side == PARTY and combatant.hp > 0


def _rename_namesake(
    fight: Fight, combatant: Combatant, camp: Fight, is_new: bool
) -> list[AnyEvent]:
    """Renames a monster or hireling on the party's side that has the name of a member at home.

    Otherwise it would be taken for that member.
    """
    is_character = combatant.player and (combatant.stats.calling or is_new)
    if combatant.side != PARTY or is_character:
        return []
    member = camp.namesake(combatant.name)
    if not member or camp.fights_of(member):
        return []
    key, old, name = fold(combatant.kind), combatant.name, combatant.name
    while camp.namesake(name) or fight.namesake(name):
        fight.numbers[key] = max(fight.numbers.get(key, 0), 1) + 1
        name = f"{combatant.kind} {fight.numbers[key]}"
    combatant.name = name
    return [Renamed(old, name, round=fight.round)]


def _enroll(fight: Fight, newcomer: Combatant, camp: Fight, may_refuse: bool) -> list[AnyEvent]:
    """Makes a newcomer a member of the party, and returns any news of why it could not.

    A newcomer with a member's name is that member with new stats, or else stays a guest.
    """
    member = camp.namesake(newcomer.name)
    if member and (fight.ended or (camp.fights_of(member) and not member.is_slain)):
        return []
    if member and newcomer.player != member.player and not camp.is_run_by(newcomer.player):
        if may_refuse:
            raise AgainstTheRules(f"The party has a {member.name} already. Use another name.")
        return []
    if member and not member.is_slain:
        _take_place_of(member, newcomer)
    else:
        if member:
            del camp.combatants[member.id]
        if may_refuse:
            limits.MEMBERS.check(len(camp.combatants) + 1, _MAKE_ROOM)
        elif len(camp.combatants) >= limits.MEMBERS.most:
            why = f"The party is full, so {newcomer.name} does not become a member."
            return [Lapsed(why, False, round=fight.round)]
        member = Combatant(camp.new_id(), newcomer.name, newcomer.kind, "", newcomer.stats, 0, 0)
        camp.combatants[member.id] = member
    newcomer.member, member.side = member.id, newcomer.side
    return []


def _take_place_of(member: Combatant, newcomer: Combatant) -> None:
    """Gives a newcomer all that lasts of a member, except the stats, hit points and rank."""
    typed = replace(newcomer)
    _copy_lasting(member, newcomer)
    newcomer.stats = replace(typed.stats, xp=None) if typed.stats.calling else typed.stats
    newcomer.conditions += tuple(each for each in typed.conditions if not each.goes_home)
    newcomer.notes = typed.notes or member.notes
    ranks.set_rank(newcomer, typed.is_in_rear)
    newcomer.hp, newcomer.max_hp = typed.hp, typed.max_hp
    wounds.heal(newcomer, 0)


def _forget_the_returned(camp: Fight) -> None:
    if camp.departed:
        camp.departed = tuple(each for each in camp.departed if not camp.namesake(each.name))


def _take_xp(member: Combatant) -> None:
    """Moves the XP on a character's stat line to its total, or starts a missing total by level.

    XP on a character's line is its own, whereas XP on a monster's line is what the monster is
    worth.
    """
    if member.stats.calling and member.stats.xp is not None:
        member.xp, member.stats = member.stats.xp, replace(member.stats, xp=None)
    elif member.xp is None:
        member.xp = figures.xp_at(member.stats)
