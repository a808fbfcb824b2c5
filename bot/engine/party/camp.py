"""What only a party does: resting, sharing out XP and gold, and gaining levels."""

from msgspec.structs import replace

from bot import limits
from bot.engine import figures
from bot.engine.commands import Award, ChangeGold, Leave, LevelUp, Rest
from bot.engine.conditions import REAR
from bot.engine.effects.lasting import end_conditions, pass_time
from bot.engine.effects.wounds import heal
from bot.engine.events import (
    Awarded,
    GoldChanged,
    Health,
    HpRolled,
    Left,
    Leveled,
    Recovery,
    Rested,
    Share,
)
from bot.engine.options import SharedOptions
from bot.engine.pack import contents
from bot.engine.play import Play
from bot.engine.ruleset import share_of
from bot.engine.state import Combatant, Departure
from bot.errors import AgainstTheRules
from bot.notation.coins import CP, GP, SP, coins_text
from bot.notation.durations import ROUNDS_IN
from bot.notation.expression import roll_amount

_DAYS_DIE = 3
_ROUNDS_IN_A_NIGHT = ROUNDS_IN["day"] // 3


def rest(play: Play, command: Rest) -> None:
    if command.days < 0:
        raise AgainstTheRules("A rest lasts a day or more, or 0 days for a night's sleep.")
    limits.REST.check(command.days, "Use full to heal everyone.")
    camp, recoveries = play.fight, []
    resting = [each for each in camp.combatants.values() if not camp.fights_of(each)]
    for member in resting:
        member.used_today, member.casting = (), None
        if member.lifeless or member.hp >= member.max_hp:
            continue
        if not (command.days or command.full):
            if member.is_subdued:  # A night's sleep heals nobody, but it does bring them round.
                healed = heal(member, 1 - member.hp)
                recoveries.append(Recovery(member.name, (), healed, Health.of(member)))
            continue
        faces: list[int] = []
        while (
            not command.full
            and len(faces) < command.days
            and member.hp + sum(faces) < member.max_hp
        ):
            faces.append(play.dice.die(_DAYS_DIE))
        healed = heal(member, sum(faces) if faces else member.max_hp - member.hp)
        recoveries.append(Recovery(member.name, tuple(faces), healed, Health.of(member)))
    has_gone_dark = bool(camp.expedition and camp.expedition.light)
    play.emit(Rested(None if command.full else command.days, tuple(recoveries), has_gone_dark))
    end_conditions(play, resting, lambda condition: not condition.lasting)
    pass_time(play, resting, command.days * ROUNDS_IN["day"] or _ROUNDS_IN_A_NIGHT)
    camp.returned = ()
    if camp.expedition:
        camp.expedition = replace(camp.expedition, light=0, met="")


def award(play: Play, command: Award) -> None:
    """Gives out XP, coins and things. A treasure may be of things alone."""
    if command.xp or command.gold or command.copper or not command.things:
        _share_out(play, command)
    if command.things:
        contents.change(play, command.things)


def _share_out(play: Play, command: Award) -> None:
    """Shares out XP and whole gold pieces, and keeps the coins that are left in the party's purse.

    The purse goes into the next award of coins. It gives no XP then, having given that already.
    """
    camp, options = play.fight, play.rules.options
    money = command.gold * GP + command.copper
    if min(command.xp, money) < 0 or not (command.xp or money):
        raise AgainstTheRules("Give some xp or gold. To take an award back, use /encounter undo.")
    if not (members := camp.by_ids(command.who)):
        raise AgainstTheRules("Nobody in the party is alive to take a share.")
    limits.XP.check(command.xp, "Award less.")
    limits.GOLD.check(command.gold, "Award less.")
    camp.spoils = tuple(each for each in camp.spoils if each.id != command.spoils)
    gold_xp = command.gold if options.gold_xp == "on" else 0
    from_purse = camp.purse if money else 0
    gold_pool = (money + from_purse) // GP
    shares = []
    xp_over, gold_over = command.xp + gold_xp, gold_pool
    for member in members:
        xp = play.rules.xp_share(command.xp + gold_xp, member, members)
        gold = share_of(gold_pool, member, members)
        xp_over, gold_over, bonus = xp_over - xp, gold_over - gold, member.stats.xp_bonus
        xp = xp * (100 + bonus) // 100
        most = play.rules.most_xp(member.stats)
        room = xp if most is None else max(most - (member.xp or 0), 0)
        xp, is_cut = min(xp, room), xp > room
        member.xp, member.gold = (member.xp or 0) + xp, member.gold + gold
        limits.XP.check(member.xp, f"{member.name} would pass it.")
        limits.GOLD.check(member.gold, f"{member.name} would pass it.")
        earned = next_level(member, options)
        share = Share(
            member.name, member.id, xp, gold, member.stats.hireling, bonus, member.xp, earned
        )
        shares.append(replace(share, secret=member.player is None, is_cut=is_cut))
    if so_far := camp.expedition:
        xp, gold = so_far.xp + command.xp + gold_xp, so_far.gold + command.gold
        camp.expedition = replace(so_far, xp=xp, gold=gold, copper=so_far.copper + command.copper)
    camp.purse += money - (gold_pool - gold_over) * GP
    awarded = Awarded(
        command.reason, command.xp, command.gold, gold_xp, tuple(shares), xp_over, gold_over
    )
    play.emit(replace(awarded, copper=command.copper, from_purse=from_purse, purse=camp.purse))


def change_gold(play: Play, command: ChangeGold) -> None:
    amount = 0
    for count, worth in ((command.amount, GP), (command.silver, SP), (command.copper, CP)):
        rolled = roll_amount(count, play.dice)
        if rolled.faces:
            play.emit(HpRolled(str(count), rolled.faces, rolled.total, secret=False))
        amount += max(rolled.total, 0) * worth
    for member in play.fight.by_ids(command.who):
        change = {"+": amount, "-": -amount, "=": amount - member.money}[command.change]
        if member.money + change < 0:
            raise AgainstTheRules(f"{member.name} has only {coins_text(member.money)}. Spend less.")
        member.money += change
        limits.GOLD.check(member.gold, f"{member.name} would pass it.")
        sign = -1 if change < 0 else 1
        gold, copper = divmod(abs(change), GP)
        play.emit(GoldChanged(member.name, sign * gold, member.gold, sign * copper, member.copper))


def level_up(play: Play, command: LevelUp) -> None:
    """Gives each member a level and its hit points, leaving it as wounded as before."""
    options = play.rules.options
    for member in play.fight.by_ids(command.who):
        _admit_level(member, options)
        member.stats = figures.with_levels(member.stats, 1)
        dice, faces, total, max_hp = "", tuple[int, ...](), None, command.max_hp
        if max_hp is None:
            growth = play.rules.level_up(member.stats, member.max_hp, play.dice)
            dice, faces, max_hp = str(growth.dice), growth.faces, growth.max_hp
            total = growth.dice.total(faces)
        elif max_hp < member.max_hp:
            raise AgainstTheRules(f"hp is the new maximum, so give {member.max_hp} or more.")
        limits.HIT_POINTS.check(max_hp, "Give it fewer.")
        gained = max_hp - member.max_hp
        member.max_hp = max_hp
        heal(member, gained)
        level, health, earned = member.stats.level, Health.of(member), next_level(member, options)
        play.emit(
            Leveled(member.name, member.id, level, dice, faces, gained, health, earned, total)
        )


def leave(play: Play, command: Leave) -> None:
    camp = play.fight
    gone = [camp.combatants.pop(each) for each in command.who]
    worn = filter(_is_worn, gone)
    camp.departed += tuple(Departure(each.name, each.player, each.is_slain) for each in worn)
    camp.departed = camp.departed[-limits.MEMBERS.most :]
    barred = [each for each in camp.absent if each.player in command.absentees]
    camp.absent = tuple(each for each in camp.absent if each not in barred)
    play.emit(Left((*(each.name for each in gone), *(each.name for each in barred))))


def _is_worn(member: Combatant) -> bool:
    """Would the member gain by leaving and joining again as new?"""
    is_afflicted = any(each.name != REAR.name for each in member.conditions)
    return bool(member.hp < member.max_hp or is_afflicted or member.used_today)


def xp_needed(member: Combatant, options: SharedOptions) -> int | None:
    """Returns the total XP that the member's next level takes, or None if XP brings it none."""
    return None if _is_capped(member, options) else figures.xp_for_next(member.stats)


def next_level(member: Combatant, options: SharedOptions) -> int | None:
    """Returns the level that the member has earned and not yet taken, if there is one."""
    needed = xp_needed(member, options)
    is_ready = needed is not None and (member.xp or 0) >= needed and not member.lifeless
    return member.stats.level + 1 if is_ready else None


def _is_capped(member: Combatant, options: SharedOptions) -> bool:
    return options.level_cap != "off" and member.stats.level >= int(options.level_cap)


def _admit_level(member: Combatant, options: SharedOptions) -> None:
    if member.lifeless:
        raise AgainstTheRules(f"{member.name} is {member.lifeless}, and so gains no level.")
    if not figures.levels_of(member.stats.calling):
        raise AgainstTheRules(
            f"{member.name} has no class. Give one with /encounter edit, such as Fighter 1."
        )
    if _is_capped(member, options):
        raise AgainstTheRules(
            f"Levels stop at {options.level_cap} here. /rules set level-cap off lifts that."
        )
    limits.HIT_DICE.check(member.stats.level + 1)
