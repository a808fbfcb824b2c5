"""Rolling checks and blind rolls. They change nothing, and take nobody's action."""

from itertools import islice

from bot import limits
from bot.engine import commands
from bot.engine.checks import BLIND, chance_of, why_not
from bot.engine.events import BlindResult, Checked, RolledBlind
from bot.engine.play import Play
from bot.errors import AgainstTheRules
from bot.notation.checks import PlainChance
from bot.notation.dice import Dice
from bot.notation.formula.terms import Label, Result, Thrown
from bot.notation.stats import Stats


def check(play: Play, command: commands.Check) -> None:
    what, bonus = command.what, command.bonus
    if not command.who:
        play.emit(roll_check(what, "", Stats(), bonus, play.dice))
    for checker in play.fight.these(command.who):
        event = roll_check(what, checker.name, checker.stats, bonus, play.dice)
        event.blind = what in BLIND and play.fight.gm is not None
        event.secret = checker.player is None and not isinstance(what, PlainChance)
        play.emit(event)


def roll_check(what: str | PlainChance, name: str, stats: Stats, bonus: int, dice: Dice) -> Checked:
    """Rolls an open check, which needs no fight."""
    limits.CHECK_BONUS.check(abs(bonus))
    if not (chance := chance_of(what, stats)):
        raise AgainstTheRules(why_not(str(what), name))
    chance = chance.with_bonus(bonus)
    faces = dice.pool(chance.pool, chance.faces)
    success = sum(faces) <= chance.target
    return Checked(
        name,
        str(what),
        chance.die,
        faces,
        chance.target,
        success,
        chance.words,
        chance.source,
        bonus,
    )


def roll_blind(play: Play, command: commands.RollBlind) -> None:
    name = next((each.name for each in play.fight.these(command.who)), "")
    results = iter(command.expression.roll(play.dice))
    for roll in command.expression.rolls:
        kept = tuple(map(_as_stored, islice(results, roll.repeats)))
        play.emit(RolledBlind(name, roll.formula, roll.comment, kept))


def _as_stored(result: Result) -> BlindResult:
    return BlindResult("".join(map(_plain, result.working)), result.total, result.success)


def _plain(part: str | Thrown | Label) -> str:
    if isinstance(part, str):
        return part
    if isinstance(part, Label):
        return f" {part.words}"
    faces = (
        f"{face} dropped" if place in part.dropped else str(face)
        for place, face in enumerate(part.faces)
    )
    return f"({', '.join(faces)})"
