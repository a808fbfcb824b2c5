"""Who is in the fight: adding, editing and removing combatants."""

from msgspec.structs import replace

from bot import limits
from bot.engine import weapons
from bot.engine.actions import orders
from bot.engine.actions.blows import take_out
from bot.engine.actions.play import Play
from bot.engine.commands import Add, Edit, Recruit, Remove
from bot.engine.events import Edited, Joined, Removed, Renamed
from bot.engine.hitpoints import with_hit_points
from bot.engine.state import MONSTERS, PARTY, Combatant, Fight
from bot.errors import AgainstTheRules
from bot.notation.expression import roll_amount
from bot.notation.stats import Stats
from bot.notation.text import fold, singulars, split_number
from bot.notation.tidy import stat_line


def add(play: Play, command: Add) -> None:
    for recruit in command.recruits:
        _enlist(play, recruit)


def edit(play: Play, command: Edit) -> None:
    fight = play.fight
    side = _side(fight, command.side) if command.side else None
    for each in fight.these(command.stats):
        stats = command.stats[each.id]
        line = stat_line(stats) if stats != each.sheet else None
        if stats.routines != each.stats.routines:
            chosen = weapons.routine_at(each, each.weapon)
            each.weapon = stats.routines.index(chosen) if chosen in stats.routines else None
            each.dealt = ()
        _take_stats(each, stats)
        if each.hp <= 0:
            take_out(fight, each)
        if side:
            each.side = side
            fight.part(each, [foe.id for foe in fight.these(each.foes) if foe.side == side])
        # A monster handed to the GM stays the GM's, and so keeps its secrets.
        if command.player and (each.player or command.player != fight.gm):
            each.player = command.player
        play.emit(Edited(each.name, line, side, command.player, each.player is None))
    limits.SIDES.check(len(fight.sides()), "Use one of those.")


def remove(play: Play, command: Remove) -> None:
    fight = play.fight
    gone = fight.these(command.who)
    fight.cleared += tuple((each.side, each.out) for each in gone if each.out)
    for each in gone:
        take_out(fight, each)
        del fight.combatants[each.id]
    orders.drop(fight, set(command.who))
    play.emit(Removed(tuple(each.name for each in gone)))


def _enlist(play: Play, recruit: Recruit) -> None:
    fight = play.fight
    if not (recruit.stats.calling or recruit.stats.hit_dice):
        raise AgainstTheRules(f"{recruit.name} has no class or hit dice. Save it again with one.")
    rolled = roll_amount(recruit.count, play.dice) if recruit.count else None
    count = rolled.total if rolled else 1
    if count < 1:
        raise AgainstTheRules(f"The count for {recruit.name} came to {count}. Add at least one.")
    limits.COMBATANTS.check(len(fight.combatants) + count, "Remove the slain, or add fewer.")
    side = _side(fight, recruit.side)
    limits.SIDES.check(len({side, *fight.sides()}), "Use one of those.")
    kind, names = _names(play, recruit, count)
    hit_points = []
    for name in names:
        stats, faces = with_hit_points(recruit.stats, play.rules, play.dice)
        combatant = Combatant(fight.new_id(), name, kind, side, stats, 0, 0, recruit.player)
        combatant.spent_today = recruit.spent_today
        _take_stats(combatant, stats)
        fight.combatants[combatant.id] = combatant
        hit_points.append(combatant.hp)
    play.emit(
        Joined(
            names=tuple(names),
            side=side,
            stats=stat_line(stats if count == 1 else recruit.stats),
            hit_points=tuple(hit_points),
            hp_dice=faces if count == 1 else (),
            count_dice=rolled.faces if rolled else (),
            secret=recruit.player is None,
        )
    )


def _take_stats(combatant: Combatant, stats: Stats) -> None:
    assert stats.hp is not None and stats.max_hp is not None
    combatant.hp, combatant.max_hp = stats.hp, stats.max_hp
    combatant.stats = replace(stats, hp=None, max_hp=None)


def _side(fight: Fight, typed: str) -> str:
    """`monster` or `par` means an existing side. A slip must not found a new, hostile one."""
    key, known = fold(typed), {fold(side): side for side in (*fight.sides(), PARTY, MONSTERS)}
    for name, side in known.items():
        cut_short = len(key) >= 3 and name.startswith(key) and name[len(key) :][:1].isalpha()
        if key not in known and (cut_short or key in singulars(name) or name in singulars(key)):
            return side
    return known.get(key, typed)


def _names(play: Play, recruit: Recruit, count: int) -> tuple[str, list[str]]:
    """The kind, and a name for each copy. No number is given twice, even after a removal."""
    fight, key = play.fight, fold(recruit.name)
    taken = {fold(each.name): each for each in fight.combatants.values()}
    namesake = taken.get(key)
    if namesake and (recruit.player or namesake.player or fold(namesake.kind) != key):
        raise AgainstTheRules(
            f"{namesake.name} is already in this fight. Use another name, or /encounter edit."
        )
    if count == 1 and (recruit.player or key not in fight.numbers):
        kind, number = split_number(recruit.name)
        fight.numbers[fold(kind)] = max(fight.numbers.get(fold(kind), 0), number or 0)
        return kind, [recruit.name]
    kin = (each.kind for each in taken.values() if fold(each.kind) == key)
    kind = next(kin, recruit.name)

    def numbered() -> str:
        fight.numbers[key] = fight.numbers.get(key, 0) + 1
        name = f"{kind} {fight.numbers[key]}"
        return numbered() if fold(name) in taken else name

    if namesake:
        # Left unnumbered, it would hide the group that shares its name.
        old, namesake.name = namesake.name, numbered()
        play.emit(Renamed(old, namesake.name))
    return kind, [numbered() for _ in range(count)]
