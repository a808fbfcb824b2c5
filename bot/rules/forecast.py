"""Playing a fight out many times, with the real engine and the tactic of All attack."""

from collections.abc import Callable
from contextlib import suppress
from math import sqrt

from msgspec import Struct, field

from bot.engine.combat.killing_blows import save_the_fallen
from bot.engine.combat.missiles import ammunition_of
from bot.engine.commands import AllAttack, Initiative, Next, Use
from bot.engine.conditions import OUT
from bot.engine.defenses import has_proofs
from bot.engine.encounter.roster import dismiss
from bot.engine.magic.slots import ready_powers, spells_left
from bot.engine.play import Play
from bot.engine.ruleset import RuleSet
from bot.engine.state import PARTY, Combatant, Fight
from bot.engine.step import apply
from bot.engine.weapons import better_against
from bot.errors import AgainstTheRules
from bot.notation.dice import Dice
from bot.notation.stats import Power

STALEMATE_ROUNDS = 100


class Forecast(Struct):
    """How the runs of a fight ended, as counts of runs."""

    runs: int = 0
    wins: dict[str, int] = field(default_factory=dict)
    no_winner: int = 0
    stalemates: int = 0
    party_wiped: int = 0
    deaths: dict[str, int] = field(default_factory=dict)
    rounds: dict[int, int] = field(default_factory=dict)  # Stalemates are not counted here.
    # These are each side's wins over a foe that ran.
    routs: dict[str, int] = field(default_factory=dict)
    played: list[str] = field(default_factory=list)  # The rules that bear on it, beside blows.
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
    """Plays a fight `runs` times, or until time runs out, and counts how the runs ended.

    `setup` gives each run a fight of its own. A run that time cuts short is not counted.
    """
    result = Forecast()
    while result.runs < runs:
        fight = _contest(setup())
        save_the_fallen(Play(fight, rules, dice, attack_rolls=None))
        require_contest(fight)
        living = [each for each in fight.combatants.values() if not each.is_slain]
        if not result.runs:
            result.played, result.left_out = _played(fight, rules), _left_out(fight, rules)
        for side in fight.sides():
            result.wins.setdefault(side, 0)
        _shuffle(fight, dice)
        rounds = _play_out(fight, rules, dice, out_of_time)
        if rounds is None:
            break
        _count(result, fight, living, rounds)
        on_run()
    result.rounds = dict(sorted(result.rounds.items()))
    return result


def require_contest(fight: Fight) -> None:
    """Refuses a fight that does not have two sides that can fight."""
    contest = _contest(fight.copy()) if fight.stances else fight
    if len(contest.contending_sides() | {each.side for each in contest.fallen_to_answer()}) < 2:
        raise AgainstTheRules(
            "A forecast needs two sides that can fight. Add the other one, or wake it, first."
        )


def _contest(fight: Fight) -> Fight:
    """Moves allies into the party and dismisses the neutral, in the fight that it is given."""
    for combatant in list(fight.combatants.values()) if fight.stances else ():
        if fight.stances.get(combatant.side) == "neutral":
            dismiss(fight, [combatant])
        elif combatant.side in fight.stances:
            combatant.side = PARTY
    return fight


def _shuffle(fight: Fight, dice: Dice) -> None:
    """Puts the combatants in a random order, since targets are dealt in the order of arrival."""
    waiting = list(fight.combatants.values())
    if len({(each.side, each.kind) for each in waiting}) > len(fight.sides()):
        drawn = [waiting.pop(dice.die(left) - 1) for left in range(len(waiting), 1, -1)]
        fight.combatants = {each.id: each for each in (*drawn, *waiting)}


def _played(fight: Fight, rules: RuleSet) -> list[str]:
    shielded = [each for each in fight.combatants.values() if rules.shield_uses(each)]
    breaks = rules.breaks_shields
    bearing = {
        "morale": True,
        "specials": rules.options.specials == "on",
        "shields against killing blows": bool(shielded) and not breaks,
        "characters splintering their shields against killing blows": breaks
        and any(each.is_character for each in shielded),
        f"a front of {fight.front}": bool(fight.front),
    }
    return [rule for rule, bears in bearing.items() if bears]


def _breath_of(user: Combatant) -> Power | None:
    return next((each for each in ready_powers(user) if each.kind == "breath"), None)


def _left_out(fight: Fight, rules: RuleSet) -> list[str]:
    """Lists what these combatants have that a forecast does not play."""
    found = []
    for combatant in fight.combatants.values():
        things = [power.name for power in combatant.stats.powers if power.kind != "breath"]
        if spells_left(combatant):
            things.append("spells")
        if len(combatant.pack) > len(ammunition_of(combatant)):
            things.append("items")
        if combatant.notes:
            things.append("notes")
        found += [f"{combatant.notes_key}'s {thing}" for thing in things if not combatant.out]
    if rules.options.specials == "off":
        found.insert(0, "specials, since that option is off")
    if fight.ambush:
        found.insert(0, "the hidden")
    return [*dict.fromkeys(found)]


def _breathe(play: Play, users: list[Combatant]) -> None:
    """Uses the breath of each of `users` that can breathe now, on half its foes."""
    fight = play.fight
    for user in users:
        if user.able and not fight.is_busy(user) and (power := _breath_of(user)):
            foes = [
                foe.id for foe in fight.combatants.values() if foe.side != user.side and foe.able
            ]
            caught = [foes.pop(play.dice.die(len(foes)) - 1) for _ in range((len(foes) + 1) // 2)]
            with suppress(AgainstTheRules):
                apply(play, Use((user.id,), power.name, tuple(caught)))


def _arm(play: Play, usual: dict[int, int | None], proof: list[Combatant]) -> None:
    """Gives each fighter a weapon that works, in time to strike back with it in another's step.

    `usual` has the weapon that each began with, and `proof` those whom some weapons cannot harm.
    """
    fight = play.fight
    for fighter in fight.by_ids(usual):
        fighter.weapon = usual[fighter.id]
        foes = fight.by_ids(fighter.foes) or [
            foe for foe in proof if foe.side != fighter.side and not foe.out
        ]
        if (better := better_against(fighter, "melee", foes, play.rules.options)) is not None:
            fighter.weapon = better


def _play_out(
    fight: Fight, rules: RuleSet, dice: Dice, out_of_time: Callable[[], bool]
) -> int | None:
    """Plays a fight to its end or a stalemate, leaving out spells, items and held orders.

    Returns how many rounds it took, with the present one, or None if time ran out.
    """
    fight.held = ()
    for combatant in fight.combatants.values():
        combatant.casting, combatant.notes = None, ()
        combatant.pack = tuple(ammunition_of(combatant))
    plays_specials = rules.options.specials == "on"
    breathers = [each for each in fight.combatants.values() if plays_specials and _breath_of(each)]
    proof = [each for each in fight.combatants.values() if has_proofs(each.stats)]
    usual = {
        key: fighter.weapon
        for key, fighter in fight.combatants.items()
        if len(fighter.stats.routines) > 1
    }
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
        if len(fight.contending_sides()) < 2:
            return rounds
        apply(play, close)
        if len(fight.contending_sides()) < 2 or fight.round - first >= STALEMATE_ROUNDS:
            return rounds
    return None


def _count(result: Forecast, end: Fight, living: list[Combatant], rounds: int) -> None:
    """Adds the end of one run to the result.

    `living` were alive when the run began. The helpless of a side that has lost count as dead,
    unless they were subdued.
    """
    result.runs += 1
    left = end.contending_sides()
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
    dead = {each.id for each in lost if each.helpless and not each.casualty}
    dead |= {each.id for each in living if each.is_slain}
    for combatant in living:
        if combatant.side == PARTY or combatant.player:
            result.deaths[combatant.name] = result.deaths.get(combatant.name, 0) + (
                combatant.id in dead
            )
    party = [each for each in living if each.side == PARTY]
    result.party_wiped += bool(party) and all(each.id in dead for each in party)
