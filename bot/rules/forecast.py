"""Playing a fight out many times, with the real engine and the tactic of All attack."""

from collections.abc import Callable
from contextlib import suppress
from math import sqrt

from msgspec import Struct, field

from bot.engine.actions.play import Play
from bot.engine.actions.roster import dismiss
from bot.engine.commands import AllAttack, Initiative, Next, Use
from bot.engine.conditions import HELPLESS, OUT, Condition
from bot.engine.defenses import has_proofs
from bot.engine.ruleset import RuleSet
from bot.engine.slots import ready_powers, spells_left
from bot.engine.state import PARTY, Combatant, Fight
from bot.engine.step import apply
from bot.engine.weapons import better_against
from bot.errors import AgainstTheRules
from bot.notation.dice import Dice
from bot.notation.durations import ROUNDS_IN
from bot.notation.stats import Power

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
    # Of each side's wins, those over a foe that ran.
    routs: dict[str, int] = field(default_factory=dict)
    left_out: list[str] = field(default_factory=list)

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
        fight = _contest(setup())
        require_contest(fight)
        living = [each for each in fight.combatants.values() if not each.is_slain]
        if not result.runs:
            result.left_out = _left_out(fight, rules)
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
    if len(_unbeaten(_contest(fight.copy()) if fight.stances else fight)) < 2:
        raise AgainstTheRules(
            "A forecast needs two sides that can fight. Add the other one, or wake it, first."
        )


def _unbeaten(fight: Fight) -> set[str]:
    """The sides with someone who can fight, now or when a condition wears off."""
    free, charmed = set(), []
    for each in fight.combatants.values():
        if each.side in free or not _can_fight(each):
            continue
        if each.conditions and any(condition.side for condition in each.conditions):
            charmed.append(each)
        else:
            free.add(each.side)
    if not charmed:
        return free
    sides = free | {each.side for each in charmed}
    return free | {
        each.side
        for each in charmed
        if len(sides) != 2 or not any(map(each.is_charmed_by, sides - {each.side}))
    }


def _contest(fight: Fight) -> Fight:
    """Allies fight as part of the party, and the neutral are left out."""
    for each in list(fight.combatants.values()) if fight.stances else ():
        if fight.stances.get(each.side) == "neutral":
            dismiss(fight, [each])
        elif each.side in fight.stances:
            each.side = PARTY
    return fight


def _breath_of(user: Combatant) -> Power | None:
    return next((each for each in ready_powers(user) if "breath" in each.name.lower()), None)


def _left_out(fight: Fight, rules: RuleSet) -> list[str]:
    """What these combatants have that a forecast does not play."""
    found = []
    for each in fight.combatants.values():
        things = [one.name for one in each.stats.powers if "breath" not in one.name.lower()]
        if spells_left(each):
            things.append("spells")
        if each.pack:
            things.append("items")
        if each.notes:
            things.append("notes")
        found += [f"{each.notes_key}'s {thing}" for thing in things if not each.out]
    if rules.options.specials == "off":
        found.insert(0, "specials, since that option is off")
    if fight.ambush:
        found.insert(0, "the hidden")
    return [*dict.fromkeys(found)]


def _breathe(play: Play, users: list[Combatant]) -> None:
    """Each breathes whenever it can, and catches half its foes."""
    fight = play.fight
    for user in users:
        if user.able and not fight.is_busy(user) and (power := _breath_of(user)):
            foes = [
                each.id
                for each in fight.combatants.values()
                if each.side != user.side and each.able
            ]
            caught = [foes.pop(play.dice.die(len(foes)) - 1) for _ in range((len(foes) + 1) // 2)]
            with suppress(AgainstTheRules):
                apply(play, Use((user.id,), power.name, tuple(caught)))


def _arm(play: Play, usual: dict[int, int | None], proof: list[Combatant]) -> None:
    """Each takes the weapon that works, in time to strike back with it in another's step.

    `usual` has the weapon that each began with, and `proof` those whom some weapons cannot harm.
    """
    fight = play.fight
    for each in fight.these(usual):
        each.weapon = usual[each.id]
        foes = fight.these(each.foes) or [e for e in proof if e.side != each.side and not e.out]
        if (better := better_against(each, "melee", foes, play.rules.options)) is not None:
            each.weapon = better


def _can_fight(combatant: Combatant) -> bool:
    """Now, or when its conditions wear off."""
    if combatant.out or combatant.hp <= 0:
        return False
    if not combatant.conditions:
        return True
    lasting = (each.name for each in combatant.conditions if _outlasts_the_fight(each))
    return HELPLESS.isdisjoint(lasting)


def _outlasts_the_fight(condition: Condition) -> bool:
    left = condition.rounds_left
    return left is None or (condition.from_spell and left >= ROUNDS_IN["turn"] - 1)


def _play_out(
    fight: Fight, rules: RuleSet, dice: Dice, out_of_time: Callable[[], bool]
) -> int | None:
    """How many rounds it took, with the present one. Spells, items and held orders are left out."""
    fight.held = ()
    for each in fight.combatants.values():
        each.casting, each.notes, each.pack = None, (), ()
    plays_specials = rules.options.specials == "on"
    breathers = [each for each in fight.combatants.values() if plays_specials and _breath_of(each)]
    proof = [each for each in fight.combatants.values() if has_proofs(each.stats)]
    usual = {key: e.weapon for key, e in fight.combatants.items() if len(e.stats.routines) > 1}
    play = Play(fight, rules, dice, attack_rolls=None)
    everyone, close = AllAttack(tuple(fight.combatants)), Next()
    if not fight.step:
        apply(play, Initiative())
    first = fight.round
    while not out_of_time():
        rounds = fight.round - first + 1
        play.events.clear()
        if proof and plays_specials:
            _arm(play, usual, proof)
        if breathers:
            _breathe(play, breathers)
        with suppress(AgainstTheRules):
            apply(play, everyone)
        if len(_unbeaten(fight)) < 2:
            return rounds
        apply(play, close)
        if len(_unbeaten(fight)) < 2 or fight.round - first >= STALEMATE_ROUNDS:
            return rounds
    return None


def _count(result: Forecast, end: Fight, living: list[Combatant], rounds: int) -> None:
    """`living` were alive when the run began. The helpless of a side that has lost do not live."""
    result.runs += 1
    left = _unbeaten(end)
    if len(left) > 1:
        result.stalemates += 1
    else:
        result.rounds[rounds] = result.rounds.get(rounds, 0) + 1
        result.no_winner += not left
        for side in left:
            result.wins[side] += 1
            if any(each.side != side and each.out in OUT for each in living):
                result.routs[side] = result.routs.get(side, 0) + 1
    lost = (each for each in living if len(left) == 1 and each.side not in left)
    dead = {each.id for each in lost if each.helpless and not each.out}
    dead |= {each.id for each in living if each.is_slain}
    for each in living:
        if each.side == PARTY or each.player:
            result.deaths[each.name] = result.deaths.get(each.name, 0) + (each.id in dead)
    party = [each for each in living if each.side == PARTY]
    result.party_wiped += bool(party) and all(each.id in dead for each in party)
