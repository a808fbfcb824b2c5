"""The round: initiative, a step for each side, and the spell step."""

from collections.abc import Callable

from bot import limits
from bot.engine.actions import maneuvers, orders, pace, shields, spells, supplies, wounds
from bot.engine.actions.blows import resolve_blows
from bot.engine.actions.conditions import pass_time, shorten
from bot.engine.actions.morale import check_morale
from bot.engine.actions.play import Play, among_the_hidden
from bot.engine.commands import AllAttack, AnyCommand, Order, Parry, Pass
from bot.engine.events import Lapsed, RoundOpened, StepOpened
from bot.engine.ruleset import Blow
from bot.engine.state import Combatant, Fight, OpenHit, Place
from bot.errors import AgainstTheRules
from bot.notation.dice import Dice
from bot.notation.text import round_name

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
    if not has_free_round:  # Round 0 is passed over, and counts all the same.
        for each in fight.combatants.values():
            shorten(each, 1)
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
    elif not _close_step(play, fight.acting):
        most = f"{limits.ATTACK_ROLLS.most:,} {limits.ATTACK_ROLLS.what}"
        play.emit(Lapsed(f"That is the limit of {most}. Press Next for the rest.", False))
        return
    # When the last foe falls, the GM may end the fight in the round that it was won in.
    is_won = not was_decided and fight.is_decided()
    if fight.acting and _open_step(play, [] if is_won else sides[sides.index(fight.acting) + 1 :]):
        return
    if not is_won:
        pass_time(play, fight.combatants.values(), 1)
        if fight.ambush:
            with among_the_hidden(play) as hidden:
                pass_time(hidden, hidden.fight.combatants.values(), 1)
        _open_round(play, fight.round + 1)


def note_hits_seen(play: Play, command: AnyCommand, hits: tuple[OpenHit, ...]) -> None:
    """Mark those of `hits`, which were open before the command, that it has let go by."""
    fight = play.fight
    if isinstance(command, AllAttack):
        if not pace.awaited(fight):  # With `pace auto`, that is how the GM closes a step.
            shields.mark_seen(fight, {hit.id for hit in hits})
    elif isinstance(command, Order | Parry | Pass):
        players = {each.player for each in fight.these(command.who)}
        theirs = {each.id for each in fight.combatants.values() if each.player in players}
        shields.mark_seen(fight, {hit.id for hit in hits if hit.victim in theirs})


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
    for each in fight.combatants.values():
        if each.casting and each.casting.waits:
            return True
        is_due = each.casting and not each.casting.is_told
        if is_due and (each.id in savable or not wounds.is_spoiled(each, play.rules.options)):
            return True
    return False


def place_latecomers(fight: Fight) -> None:
    """A side that arrives, or comes back, in mid-round acts last in it."""
    placed = {place.side for place in fight.order}
    if fight.step and {each.side for each in fight.combatants.values()} - placed:
        fight.order += tuple(Place(side) for side in _contenders(fight) if side not in placed)


def describe_order(fight: Fight) -> str:
    places = (f"{each.side} {each.rolls[0]}" if each.rolls else each.side for each in fight.order)
    return f"{round_name(fight.round).capitalize()}: {', then '.join(places)}."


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
    supplies.burn(play)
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


def _close_step(play: Play, side: str) -> bool:
    """The broken flee, and the engaged fight. Returns False if the limit leaves some to go."""
    fight, rules = play.fight, play.rules
    broken = [each for each in fight.members(side) if each.broken and each.able]
    leavers, blows = _within_the_limit(play, broken, lambda each: rules.parting(fight, each, True))
    if leavers:
        maneuvers.leave(play, leavers, "flee", blows)
    engaged = [each for each in fight.members(side) if each.foes]
    fighters, blows = _within_the_limit(play, engaged, lambda each: rules.closing(fight, each))
    resolve_blows(play, blows)
    if len(leavers) < len(broken) or len(fighters) < len(engaged):
        return False
    maneuvers.age_parries(fight, side)
    shields.close_old_hits(fight)
    return True


def _within_the_limit(
    play: Play, everyone: list[Combatant], plan: Callable[[Combatant], list[Blow]]
) -> tuple[list[Combatant], list[Blow]]:
    """Those whose blows were planned before the limit on rolls was reached, and those blows."""
    blows: list[Blow] = []
    for place, each in enumerate(everyone):
        if not play.has_rolls_after(len(blows)):
            return everyone[:place], blows
        blows += plan(each)
    return everyone, blows
