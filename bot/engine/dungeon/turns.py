"""The dungeon turn: setting out, time and light, wandering monsters, and coming home."""

from msgspec.structs import replace

from bot import limits
from bot.engine.commands import CatchUp, Explore, Ids, Light
from bot.engine.conditions import SHINING
from bot.engine.effects.lasting import pass_time
from bot.engine.events import Lit, Returned, SetOut, TurnsPassed, WanderersListed, WanderingChecked
from bot.engine.play import Play, require_able
from bot.engine.state import TURNS_BETWEEN_RESTS, Combatant, Expedition, Fight
from bot.errors import AgainstTheRules
from bot.notation import pack
from bot.notation.durations import ROUNDS_IN
from bot.notation.expression import read_amount, roll_amount
from bot.notation.items import KINDS, Kind
from bot.notation.random_tables.rolling import as_rolled, place_of, row_at
from bot.notation.random_tables.table import RandomTable
from bot.notation.text import listed, plural

_TURNS_BETWEEN_CHECKS = 2
UNFAILING = 9_999  # This stands for the turns of a light that never goes out.
_CATCH_UP = "Their player presses Join to catch up."


def explore(play: Play, command: Explore) -> None:
    camp = play.fight
    if command.turns < 0:
        raise AgainstTheRules("Time only goes forward. /encounter undo takes a turn back.")
    limits.TURNS.check(command.turns, "For a day or more, use /party rest.")
    is_new, expedition = not camp.expedition, camp.expedition or Expedition()
    if command.along is not None:
        at_home = tuple(each for each in camp.combatants if each not in command.along)
        expedition = replace(expedition, at_home=at_home)
    if command.wanderers:
        table, omens = command.wanderers
        expedition = replace(
            expedition,
            wanderers=table.rows,
            numbering=table.numbering,
            omens=omens,
            listed_from=command.listed_from,
        )
        if table.rows:
            play.emit(WanderersListed(table, omens, hidden=True))
    camp.expedition, camp.returned = expedition, ()
    if not (along := [each.name for each in _along(camp) if not each.lifeless]):
        raise AgainstTheRules("Nobody is there to go. Players press Join on /party show.")
    if is_new or not command.turns or command.along is not None:
        play.emit(SetOut(tuple(along)))
    if command.turns:
        _wander(play, command.turns)


def catch_up(play: Play, command: CatchUp) -> None:
    camp = play.fight
    camp.expedition = bring_along(_under_way(camp), command.who)
    play.emit(SetOut(tuple(each.name for each in camp.by_ids(command.who)), is_late=True))


def bring_along(expedition: Expedition, members: tuple[int, ...]) -> Expedition:
    at_home = tuple(each for each in expedition.at_home if each not in members)
    return replace(expedition, at_home=at_home)


def light_of(member: Combatant) -> tuple[Kind, pack.Stack] | None:
    """Returns the member's longest light and what it burns, which is its fuel or else itself."""
    stacks = {stack.item.kind: stack for stack in reversed(member.pack) if stack.count}
    lights = (KINDS[kind] for kind in stacks if kind and KINDS[kind].turns)
    fueled = [(light, fuel) for light in lights if (fuel := stacks.get(light.takes or light.key))]
    return max(fueled, key=lambda pair: pair[0].turns, default=None)


def light_left(camp: Fight) -> int:
    """Returns for how many turns the party has light, from a flame or a spell."""
    turns = [_under_way(camp).light]
    for member in _along(camp):
        for condition in member.conditions:
            if condition.name in SHINING:
                left = condition.rounds_left
                turns.append(UNFAILING if left is None else left // ROUNDS_IN["turn"] + 1)
    return max(turns)


def require_along(camp: Fight, who: Ids) -> None:
    """Refuses if any of these members stayed at home."""
    for member in camp.by_ids(who):
        if not camp.goes_along(member):
            raise AgainstTheRules(f"{member.name} is at home, and not with the party. {_CATCH_UP}")


def require_together(camp: Fight, who: Ids) -> None:
    """Refuses if some of these members are exploring, and others stayed at home."""
    if camp.expedition and any(map(camp.goes_along, camp.by_ids(who))):
        require_along(camp, who)


def light(play: Play, command: Light) -> None:
    """Lights a torch or a lantern, from the pack of the first of `who` that has the means."""
    camp, expedition = play.fight, _under_way(play.fight)
    bearers = [each for each in _along(camp) if each.able and light_of(each)]
    bearer = next((each for each in bearers if each.id in command.who), None)
    if not (bearer and (lit := light_of(bearer))):
        if not any(map(camp.goes_along, camp.by_ids(command.who))):
            raise AgainstTheRules("You have nobody with the party. Press Join to catch up.")
        others = listed(each.name for each in bearers if each.player)
        advice = f"Ask {others}." if others else "To add some, press My sheet and Add gear…"
        raise AgainstTheRules(f"Nobody you run here has a torch, or a lantern and oil. {advice}")
    require_able(bearer)
    source, fuel = lit
    turns = source.turns
    if expedition.light >= turns:  # Two players may have pressed Light at once.
        raise AgainstTheRules(f"There is light already, for {plural(expedition.light, 'turn')}.")
    bearer.pack = pack.with_fewer(bearer.pack, fuel)
    camp.expedition = replace(expedition, light=turns)
    play.emit(Lit(bearer.name, source.key, turns, fuel.count - 1, bearer.player is None))


def come_home(play: Play) -> None:
    camp, expedition = play.fight, _under_way(play.fight)
    if any(map(camp.fights_of, _along(camp))):
        raise AgainstTheRules("Some of the party are in a fight. End that first.")
    camp.returned, camp.expedition = tuple(each.id for each in _along(camp)), None
    takings = expedition.xp, expedition.gold, expedition.copper
    play.emit(Returned(expedition.turn, expedition.fights, *takings))


def after_a_fight(play: Play, fighters: tuple[int, ...], rounds: int) -> None:
    """Passes the turn that a fight takes, of which its fighters have had `rounds` already."""
    camp = play.fight
    expedition = _under_way(camp)
    camp.expedition = replace(expedition, fights=expedition.fights + 1)
    _go_on(play, 1, [each for each in _free(camp) if each.id not in fighters])
    # This counts from the fight's last round to the next turn's first.
    to_next_turn = ROUNDS_IN["turn"] + 1 - rounds
    pass_time(play, camp.by_ids(fighters), max(to_next_turn, 0))


def _wander(play: Play, most: int) -> None:
    """Passes up to `most` turns, and stops when a row of the GM's table comes up."""
    camp, expedition = play.fight, _under_way(play.fight)
    turns, met, checks = 0, "", []
    while turns < most:
        turns += 1
        if (expedition.turn + turns) % _TURNS_BETWEEN_CHECKS == 0:
            checks.append(check := _wandering_check(play, expedition.turn + turns))
            if check.wanderer:
                met = "" if check.is_omen else check.wanderer
                break
    _go_on(play, turns, _free(camp))
    camp.expedition = replace(_under_way(camp), met=met)
    for check in checks:
        play.emit(check)


def _wandering_check(play: Play, turn: int) -> WanderingChecked:
    """Rolls for wandering monsters, and on a 1 rolls on the GM's table if there is one."""
    expedition = _under_way(play.fight)
    check = WanderingChecked(turn, play.dice.die(), hidden=True)
    if check.die != 1 or not expedition.wanderers:
        return check
    table, place = RandomTable(expedition.wanderers, expedition.numbering), 0
    if len(table.rows) > 1:
        die = read_amount(table.die)
        check.roll = as_rolled(die, roll_amount(die, play.dice))
        place = place_of(table, check.roll.total)
    check.wanderer, check.is_omen = table.rows[place], place in expedition.omens
    # The number of monsters is rolled when their fight opens.
    check.row = row_at(table, place, play.dice if check.is_omen else None)
    return check


def _go_on(play: Play, turns: int, everyone: list[Combatant]) -> None:
    """Moves the clock on by `turns`, which burns down the light and everyone's spells."""
    before, had = _under_way(play.fight), light_left(play.fight)
    turn, light = before.turn + turns, had if had == UNFAILING else max(had - turns, 0)
    flame = max(before.light - turns, 0)
    play.fight.expedition = replace(before, turn=turn, light=flame, met="")
    is_rest_due = turn // TURNS_BETWEEN_RESTS > before.turn // TURNS_BETWEEN_RESTS
    play.emit(TurnsPassed(turns, turn, light, bool(had) and not light, is_rest_due))
    pass_time(play, everyone, turns * ROUNDS_IN["turn"])


def _under_way(camp: Fight) -> Expedition:
    if not camp.expedition:
        raise AgainstTheRules("The party is not exploring. The GM sets out with /party explore.")
    return camp.expedition


def _along(camp: Fight) -> list[Combatant]:
    return [each for each in camp.combatants.values() if camp.goes_along(each)]


def _free(camp: Fight) -> list[Combatant]:
    """Returns those whom the dungeon's clock reaches. Anyone in a fight keeps that fight's time."""
    return [each for each in _along(camp) if not camp.fights_of(each)]
