"""Playing a fight out many times, with the real engine and the tactic of All attack."""

from collections.abc import Callable
from contextlib import suppress
from math import sqrt

from msgspec import Struct, field

from bot.engine.actions.play import Play
from bot.engine.commands import AllAttack, Initiative, Next
from bot.engine.conditions import HELPLESS
from bot.engine.ruleset import RuleSet
from bot.engine.state import PARTY, Combatant, Fight
from bot.engine.step import apply
from bot.errors import AgainstTheRules
from bot.notation.dice import Dice

STALEMATE_ROUNDS = 100


class Forecast(Struct):
    """Counts of runs."""

    runs: int = 0
    wins: dict[str, int] = field(default_factory=dict)
    no_winner: int = 0
    stalemates: int = 0
    party_wiped: int = 0
    deaths: dict[str, int] = field(default_factory=dict)
    rounds: dict[int, int] = field(default_factory=dict)  # Of the runs that came to an end.

    @property
    def margin(self) -> float:
        """The widest 95% margin of error of any share: that of an even chance."""
        return min(0.98 / sqrt(self.runs), 1.0)


def forecast(
    setup: Callable[[], Fight],
    rules: RuleSet,
    dice: Dice,
    runs: int,
    out_of_time: Callable[[], bool] = lambda: False,
    on_run: Callable[[], object] = lambda: None,
) -> Forecast:
    """`setup` gives each run a fight of its own. A run that time cuts short is not counted."""
    result = Forecast()
    while result.runs < runs:
        fight = setup()
        require_contest(fight)
        living = [each for each in fight.combatants.values() if each.hp > 0]
        for side in fight.sides():
            result.wins.setdefault(side, 0)
        rounds = _play_out(fight, rules, dice, out_of_time)
        if rounds is None:
            break
        _count(result, fight, living, rounds)
        on_run()
    result.rounds = dict(sorted(result.rounds.items()))
    return result


def require_contest(fight: Fight) -> None:
    if len(_unbeaten(fight)) < 2:
        raise AgainstTheRules(
            "A forecast needs two sides that can fight. Add the other one, or wake it, first."
        )


def _unbeaten(fight: Fight) -> set[str]:
    """The sides with someone who can fight, now or when a condition wears off."""
    return {each.side for each in fight.combatants.values() if each.able or _recovers(each)}


def _recovers(combatant: Combatant) -> bool:
    lasting = (each.name for each in combatant.conditions if each.until is None)
    return not combatant.out and HELPLESS.isdisjoint(lasting)


def _play_out(
    fight: Fight, rules: RuleSet, dice: Dice, out_of_time: Callable[[], bool]
) -> int | None:
    """How many rounds it took, the present one included. Spells and held orders are left out."""
    fight.held = ()
    for each in fight.combatants.values():
        each.spell = ""
    play = Play(fight, rules, dice, attack_rolls=None)
    everyone, close = AllAttack(tuple(fight.combatants)), Next()
    if not fight.step:
        apply(play, Initiative())
    first = fight.round
    while not out_of_time():
        rounds = fight.round - first + 1
        play.events.clear()
        with suppress(AgainstTheRules):
            apply(play, everyone)
        if len(_unbeaten(fight)) > 1:
            apply(play, close)
        if len(_unbeaten(fight)) < 2 or fight.round - first >= STALEMATE_ROUNDS:
            return rounds
    return None


def _count(result: Forecast, end: Fight, living: list[Combatant], rounds: int) -> None:
    """`living` are those who were alive when the run began."""
    result.runs += 1
    left = _unbeaten(end)
    if len(left) > 1:
        result.stalemates += 1
    else:
        result.rounds[rounds] = result.rounds.get(rounds, 0) + 1
        result.no_winner += not left
        for side in left:
            result.wins[side] += 1
    for each in living:
        if each.side == PARTY or each.player:
            result.deaths[each.name] = result.deaths.get(each.name, 0) + (each.hp <= 0)
    party = [each for each in living if each.side == PARTY]
    result.party_wiped += bool(party) and all(each.hp <= 0 for each in party)
