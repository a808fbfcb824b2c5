"""The two combat systems, and what can be foretold about them."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

from bot.engine.options import Options, System
from bot.engine.ruleset import RuleSet
from bot.rules.one_d6.system import OneD6
from bot.rules.two_d6.system import TwoD6

_SYSTEMS: dict[System, Callable[[Options], RuleSet]] = {"2d6": TwoD6, "d6": OneD6}


@lru_cache(maxsize=256)
def rules_for(options: Options, system: System | None = None) -> RuleSet:
    """`system` is a running fight's own, which outranks the table's."""
    options = replace(options, system=system or options.system)
    return _SYSTEMS[options.system](options)
