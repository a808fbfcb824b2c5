"""Running a command on loaded dice, to learn what it could do. Nothing of it is kept."""

from collections.abc import Callable
from typing import NamedTuple

from bot.engine import commands
from bot.engine.commands import AnyCommand
from bot.engine.ruleset import RuleSet
from bot.engine.step import step
from bot.notation.dice import Dice


class _Loaded(NamedTuple):
    randint: Callable[[int, int], int]


LOWEST, HIGHEST = Dice(_Loaded(min)), Dice(_Loaded(max))


def rehearse_opening(start: AnyCommand, rules: RuleSet) -> None:
    """Refuses a fight that could fail to open, by the very checks of a real start."""
    assert isinstance(start, commands.Start)
    for dice in (LOWEST, HIGHEST):
        step(None, start, rules, dice)
