"""Who is in the fight: adding, editing and removing combatants."""

from collections.abc import Iterable
from functools import partial
from itertools import groupby, zip_longest

from msgspec.structs import replace

from bot import limits
from bot.engine import figures
from bot.engine.combat import ranks, splinter
from bot.engine.commands import Add, Edit, Recruit, Remove, Reveal, SetStance
from bot.engine.effects import wounds
from bot.engine.effects.wounds import take_out
from bot.engine.encounter import naming
from bot.engine.events import Edited, Joined, Removed, StanceSet
from bot.engine.pack.contents import stow_ammunition
from bot.engine.play import Play
from bot.engine.rounds import orders
from bot.engine.ruleset import RuleSet
from bot.engine.state import PARTY, Combatant, Fight
from bot.engine.weapons import restat
from bot.errors import AgainstTheRules, Unreadable
from bot.notation.dice import Dice
from bot.notation.expression import roll_amount
from bot.notation.stats import Stats

_NOTES_TOLD = 3


def add(play: Play, command: Add) -> None:
    for recruit in command.recruits:
        _enlist(play, recruit)


def edit(play: Play, command: Edit) -> None:
    fight = play.fight
    side = naming.side_named(fight, command.side) if command.side else None
    for combatant in fight.by_ids(command.stats):
        stats = command.stats[combatant.id]
        if combatant.has_lost_shield and stats.shield is not None:
            combatant.has_lost_shield = False
            if stats.ac == combatant.stats.ac:  # A listed AC lost the old shield's part.
                stats = splinter.with_shield(stats, stats.shield)
        line = play.rules.line(stats) if stats != combatant.sheet else None
        was_up = combatant.hp > 0
        _take_stats(combatant, stats)
        wounds.heal(combatant, 0)
        if was_up and combatant.hp <= 0:
            wounds.fall(play, combatant)
        if side:
            combatant.side = side
            fight.part(
                combatant, [foe.id for foe in fight.by_ids(combatant.foes) if foe.side == side]
            )
        # A monster handed to the GM stays the GM's, and so keeps its secrets.
        if command.player and (combatant.player or not fight.is_run_by(command.player)):
            combatant.player = command.player
        fight.add_notes(combatant, command.notes)
        play.emit(Edited(combatant.name, line, side, command.player, combatant.player is None))
    limits.SIDES.check(len(fight.sides()), "Use one of those.")


def remove(play: Play, command: Remove) -> None:
    fight = play.fight
    gone = fight.by_ids(command.who)
    fight.cleared += tuple((each.side, each.casualty) for each in gone if each.casualty)
    fight.cleared_xp += xp_for(fight, gone)
    dismiss(fight, gone)
    play.emit(Removed(tuple(each.name for each in gone)))


def set_stance(play: Play, command: SetStance) -> None:
    fight = play.fight
    side = naming.side_named(fight, command.side)
    sides = [*fight.sides(), *(fight.ambush.sides() if fight.ambush else ())]
    if side == PARTY or side not in sides:
        others = ", ".join(each for each in fight.sides() if each != PARTY) or "none yet"
        raise AgainstTheRules(f"Name a side other than the party's. There are: {others}.")
    stances = fight.stances | {side: command.stance}
    fight.stances = {name: each for name, each in stances.items() if each != "hostile"}
    for member in fight.members(side):
        friends = (
            foe.id for foe in fight.by_ids(member.foes) if not fight.are_foes(side, foe.side)
        )
        fight.part(member, list(friends))
    play.emit(StanceSet(side, command.stance, hidden=side not in fight.sides()))


def reveal(play: Play, command: Reveal) -> None:
    """Brings hidden combatants into the fight.

    They get their numbers only now, so that no gap tells of those who are still hidden.
    """
    fight = play.fight
    assert fight.ambush
    ambush = fight.ambush.copy()
    for (hidden_kind, hidden_side), run in groupby(
        ambush.by_ids(command.who), lambda lurker: (lurker.kind, lurker.side)
    ):
        group = list(run)
        limits.COMBATANTS.check(len(fight.combatants) + len(group), "Remove the slain first.")
        side = naming.unclaimed(hidden_side, partial(naming.side_named, fight))
        limits.SIDES.check(len({side, *fight.sides()}), "Use one of those.")
        if side not in fight.sides() and hidden_side in fight.stances:
            fight.stances = fight.stances | {side: fight.stances[hidden_side]}
        kind, names = naming.unclaimed(hidden_kind, partial(_names_in_sight, play, group, side))
        for lurker, name in zip(group, names, strict=True):
            seen = replace(
                lurker, id=fight.new_id(), name=name, kind=kind, side=side, was_hidden=True
            )
            seen.is_ambushing = True
            fight.combatants[seen.id] = seen
            del ambush.combatants[lurker.id]
        play.emit(Joined(tuple(names), side, None, (), (), (), secret=True))
    fight.ambush = ambush if ambush.combatants else None


def _names_in_sight(
    play: Play, group: list[Combatant], side: str, kind: str
) -> tuple[str, list[str]]:
    recruit = Recruit(kind, group[0].stats, side)
    naming.admit(play.fight, recruit, side)
    return naming.names_for(play, recruit, len(group))


def dismiss(fight: Fight, gone: list[Combatant]) -> None:
    for combatant in gone:
        take_out(fight, combatant)
        del fight.combatants[combatant.id]
    orders.drop(fight, {each.id for each in gone})


def xp_for(fight: Fight, combatants: Iterable[Combatant]) -> int:
    """Returns the XP for those of the combatants who are the party's foes, and are beaten."""
    foes = (each for each in combatants if fight.are_foes(each.side, PARTY) and not each.member)
    return sum(figures.worth(each.stats) for each in foes if each.beaten)


def _enlist(play: Play, recruit: Recruit) -> None:
    fight = play.fight
    if not (recruit.stats.calling or recruit.stats.hit_dice):
        raise AgainstTheRules(f"{recruit.name} has no class or hit dice. Save it again with one.")
    rolled = roll_amount(recruit.count, play.dice) if recruit.count else None
    listed = recruit.stats.hp_each
    count = rolled.total if rolled else len(listed) or 1
    if listed and count != len(listed):
        raise AgainstTheRules(
            f"{recruit.name} has hit points for {len(listed)}, but the count is {count}. "
            "Give one value, or one for each."
        )
    if count < 1:
        raise AgainstTheRules(f"The count for {recruit.name} came to {count}. Add at least one.")
    limits.COMBATANTS.check(len(fight.combatants) + count, "Add fewer, or remove some first.")
    side = naming.side_named(fight, recruit.side)
    limits.SIDES.check(len({side, *fight.sides()}), "Use one of those.")
    if not recruit.member:
        _make_way(fight, recruit)
        naming.admit(fight, recruit, side)
    kind, names = naming.names_for(play, recruit, count)
    hit_points = []
    is_character = bool(recruit.player) or side == PARTY
    for name, hp in zip_longest(names, listed):
        given = replace(recruit.stats, hp=hp, max_hp=hp, hp_each=()) if hp else recruit.stats
        stats, faces = with_hit_points(given, play.rules, play.dice, is_character)
        combatant = Combatant(fight.new_id(), name, kind, side, stats, 0, 0, player=recruit.player)
        combatant.used_today, combatant.member = recruit.used_today, recruit.member
        _take_stats(combatant, stats)
        _take_belongings(fight, combatant, recruit)
        fight.combatants[combatant.id] = combatant
        hit_points.append(combatant.hp)
    play.emit(
        Joined(
            names=tuple(names),
            side=side,
            stats=play.rules.line(stats if count == 1 else recruit.stats),
            hit_points=tuple(hit_points),
            hp_dice=faces if count == 1 else (),
            count_dice=rolled.faces if rolled else (),
            secret=recruit.player is None,
            notes=() if recruit.player or recruit.member else recruit.notes[:_NOTES_TOLD],
            is_member=bool(recruit.member),
            is_first_die_max=bool(faces) and play.rules.is_first_die_max(stats, is_character),
            count_formula=str(recruit.count) if rolled and rolled.faces else "",
        )
    )


def _take_belongings(fight: Fight, combatant: Combatant, recruit: Recruit) -> None:
    """Gives a newcomer its notes, and fills its pack from them.

    A member's gear and gold leave its notes. A foe keeps its notes whole, but can use a wand.
    """
    notes, own = recruit.notes, recruit.belongings
    if own and (combatant.player or combatant.side == PARTY):
        combatant.pack, combatant.money, notes = own.pack, own.money, own.notes
        stow_ammunition(combatant)
    elif own and combatant.stats.calling:
        combatant.pack = tuple(stack for stack in own.pack if stack.item.detail)
    fight.add_notes(combatant, notes)


def _make_way(fight: Fight, recruit: Recruit) -> None:
    """Dismisses a dead character whose name the recruit takes.

    Only its player, or the GM, may bring in someone new under that name.
    """
    dead = fight.namesake(recruit.name)
    is_replaceable = dead and dead.is_slain and (dead.player or dead.side == PARTY)
    if not (dead and is_replaceable and recruit.player):
        return
    if recruit.player == dead.player or fight.is_run_by(recruit.player):
        fight.cleared += ((dead.side, dead.out),)
        dismiss(fight, [dead])


def _take_stats(combatant: Combatant, stats: Stats) -> None:
    assert stats.hp is not None and stats.max_hp is not None
    combatant.hp, combatant.max_hp = stats.hp, stats.max_hp
    ranks.set_rank(combatant, stats.rear)
    restat(combatant, replace(stats, hp=None, max_hp=None, rear=False))


def with_hit_points(
    stats: Stats, rules: RuleSet, dice: Dice, is_character: bool = True
) -> tuple[Stats, tuple[int, ...]]:
    """Returns the stats with hit points, rolled if they gave none, and any faces rolled."""
    if stats.hp_each:
        raise Unreadable("That gives several values for hit points. Give one, such as hp 12.")
    if stats.max_hp is not None:
        return stats, ()
    faces, hp = rules.hit_point_dice(stats).roll(dice, rules.is_first_die_max(stats, is_character))
    limits.HIT_POINTS.check(hp, "Give it fewer hit dice.")
    return replace(stats, hp=hp, max_hp=hp), faces
