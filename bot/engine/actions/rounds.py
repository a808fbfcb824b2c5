"""The round: initiative, a step for each side, and the spell step."""

from bot.engine.actions import maneuvers, orders, pace, shields, spells, wounds
from bot.engine.actions.blows import resolve_blows
from bot.engine.actions.morale import check_morale
from bot.engine.actions.play import Play
from bot.engine.events import ConditionEnded, RoundOpened, StepOpened
from bot.engine.state import Fight, Place
from bot.errors import AgainstTheRules
from bot.notation.dice import Dice

# Only loaded dice tie this often; the order of arrival then decides.
_MOST_REROLLS = 20


def roll_initiative(play: Play) -> None:
    fight = play.fight
    if fight.step:
        raise AgainstTheRules(f"Initiative is already rolled. {describe_order(fight)}")
    if len(fight.sides()) < 2:
        raise AgainstTheRules(
            "A fight needs two sides. Players press Join, and the GM uses /encounter add."
        )
    has_free_round = fight.members(fight.surprised) and fight.fighting_sides() - {fight.surprised}
    _open_round(play, 0 if has_free_round else 1)


def next_step(play: Play) -> None:
    fight = play.fight
    if not fight.step:
        raise AgainstTheRules("The fight has not begun. Press Initiative, or use /init.")
    was_decided = fight.is_decided()
    sides = [place.side for place in fight.order]
    if fight.declaring:
        _end_declarations(play)
        return
    if fight.acting is None:
        spells.go_off(play, closing=True)
        shields.close_old_hits(fight)
    else:
        _close_step(play, fight.acting)
    # When the last foe falls, the GM may end the fight in the round that it was won in.
    is_won = not was_decided and fight.is_decided()
    if fight.acting and _open_step(play, [] if is_won else sides[sides.index(fight.acting) + 1 :]):
        return
    if not is_won:
        _expire_conditions(play)
        _open_round(play, fight.round + 1)


def keep_pace(play: Play) -> None:
    """With the option `pace` on `auto`, close each step that has nothing left to wait for."""
    fight = play.fight
    while play.rules.options.pace == "auto" and fight.step and not fight.ended:
        if fight.is_decided() and not spells.casters(fight):
            return
        if pace.awaited(fight) or (fight.is_spell_step and _spells_wait(play)):
            return
        before = fight.step
        next_step(play)
        spells.go_off(play)
        if fight.step == before or not fight.fighting_sides():
            return


def _spells_wait(play: Play) -> bool:
    """For a target, for the GM to apply one, or for a shield that could save one."""
    fight = play.fight
    savable = {hit.victim for hit, _ in shields.answerable(fight, play.rules, fight.hits)}
    return any(
        each.unaimed or each.id in savable or not wounds.is_spoiled(each, play.rules.options)
        for each in spells.casters(fight)
        if each.unaimed or not each.spell_told
    )


def place_latecomers(fight: Fight) -> None:
    """A side that arrives, or comes back, in mid-round acts last in it."""
    placed = {place.side for place in fight.order}
    if fight.step and {each.side for each in fight.combatants.values()} - placed:
        fight.order += tuple(Place(side) for side in _contenders(fight) if side not in placed)


def describe_order(fight: Fight) -> str:
    places = (f"{each.side} {each.rolls[0]}" if each.rolls else each.side for each in fight.order)
    return f"Round {fight.round}: {', then '.join(places)}."


def _contenders(fight: Fight) -> list[str]:
    standing = {each.side for each in fight.combatants.values() if not each.out}
    return [side for side in fight.sides() if side in standing and not fight.is_surprised(side)]


def _open_round(play: Play, number: int) -> None:
    fight = play.fight
    fight.round = number
    for each in fight.combatants.values():
        each.open_round()
    sides = _contenders(fight)
    alone = number == 0 and len(sides) == 1
    fight.order = (Place(sides[0]),) if alone else _initiative(sides, play.dice)
    play.emit(RoundOpened(fight.order))
    wounds.as_a_round_opens(play)
    fight.declaring = play.rules.options.declare == "first"
    orders.release(play, None)
    if fight.declaring and pace.awaited(fight):
        fight.step, fight.acting = fight.step + 1, None
        play.emit(StepOpened(None, declaring=True))
    else:
        _end_declarations(play)


def _end_declarations(play: Play) -> None:
    fight = play.fight
    fight.declaring = False
    for each in fight.combatants.values():
        each.passed = False
    if not _open_step(play, [place.side for place in fight.order]):
        _begin(play, None)


def _initiative(sides: list[str], dice: Dice) -> tuple[Place, ...]:
    rolls: dict[str, tuple[int, ...]] = dict.fromkeys(sides, ())
    tied = sides
    for _ in range(1 + _MOST_REROLLS):
        for side in tied:
            rolls[side] += (dice.die(),)
        rolled = list(rolls.values())
        if not (tied := [side for side in sides if rolled.count(rolls[side]) > 1]):
            break
    return tuple(
        Place(side, rolls[side]) for side in sorted(sides, key=rolls.__getitem__, reverse=True)
    )


def _open_step(play: Play, sides: list[str]) -> bool:
    """Open the step of the first of `sides` that can act, or else the spell step, if any."""
    fighting = play.fight.fighting_sides()
    for side in sides:
        if side in fighting and not _stands_by(play.fight, side):
            _begin(play, side)
            check_morale(play, side)
            orders.release(play, side)
            return True
    if spells.casters(play.fight):
        _begin(play, None)
        return True
    return False


def _stands_by(fight: Fight, side: str) -> bool:
    """A neutral side has no step, unless it has been drawn in or given an order."""
    if fight.stances.get(side) != "neutral":
        return False
    held = orders.held_orders(fight)
    return not any(each.foes or each.id in held or each.broken for each in fight.members(side))


def _begin(play: Play, side: str | None) -> None:
    play.fight.step += 1
    play.fight.acting = side
    casters = () if side else tuple(each.name for each in spells.casters(play.fight))
    play.emit(StepOpened(side, casters))


def _close_step(play: Play, side: str) -> None:
    fight = play.fight
    if broken := [each for each in fight.members(side) if each.broken and each.able]:
        maneuvers.leave(play, broken, "flee")
    resolve_blows(play, play.rules.closing(fight, side))
    maneuvers.age_parries(fight, side)
    shields.close_old_hits(fight)


def _expire_conditions(play: Play) -> None:
    ended: dict[str, tuple[str, ...]] = {}
    for each in play.fight.combatants.values():
        for condition in each.conditions:
            if condition.until is not None and condition.until <= play.fight.round:
                each.conditions = tuple(kept for kept in each.conditions if kept is not condition)
                ended[condition.name] = (*ended.get(condition.name, ()), each.name)
    for name, names in ended.items():
        play.emit(ConditionEnded(names, name))
