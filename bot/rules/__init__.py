"""The registry of combat systems. Commands, help, the command line and the demo all read it."""

from dataclasses import dataclass, fields, replace
from functools import lru_cache
from typing import TYPE_CHECKING, Literal, get_args

from bot.engine.options import Option, SharedOptions, hyphenated
from bot.engine.ruleset import RuleSet
from bot.errors import UnknownName, quoted
from bot.rules.bx.system import BX
from bot.rules.d20.system import D20
from bot.rules.one_d6.system import OneD6
from bot.rules.two_d6.system import TwoD6

RULE_SETS: tuple[type[RuleSet], ...] = (TwoD6, OneD6, D20, BX)

SYSTEMS = {each.name: each for each in RULE_SETS}
if TYPE_CHECKING:
    System = str
else:
    System = Literal[tuple(SYSTEMS)]  # Discord and the command line offer these as choices.


_OPTION_TYPES = dict.fromkeys(each.options_type for each in reversed(RULE_SETS))


@dataclass(frozen=True)
class Options(*_OPTION_TYPES, SharedOptions):  # type: ignore[misc]
    """A table's options: the shared ones, then those of each system."""

    system: System = SharedOptions.system


def _declared() -> tuple[Option, ...]:
    """Returns every table option, each belonging to the first class that has it."""
    owners = {None: SharedOptions} | {each.name: each.options_type for each in RULE_SETS}
    types = {each.name: each.type for each in fields(Options)}
    options: dict[str, Option] = {}
    for system, owner in owners.items():
        for declared in fields(owner):
            found = Option(
                declared.name,
                get_args(types[declared.name]),
                declared.metadata["meaning"],
                system,
                declared.metadata["values"],
            )
            options.setdefault(declared.name, found)
    summaries = tuple(each.words.summary for each in RULE_SETS)
    options["system"] = options["system"]._replace(explanations=summaries)
    return tuple(options.values())


OPTIONS = _declared()


def counts_in(option: Option, system: str) -> bool:
    """Does the option apply in this system?

    A system that is built on another has that one's options too.
    """
    return hasattr(SYSTEMS[system].options_type, option.attribute)


def find_option(text: str) -> Option:
    for option in OPTIONS:
        if option.name == hyphenated(text):
            return option
    names = ", ".join(option.name for option in OPTIONS)
    raise UnknownName(f"There is no option {quoted(text)}. Choose from: {names}.")


@lru_cache(maxsize=256)
def rules_for(options: SharedOptions, system: System | None = None) -> RuleSet:
    """Returns the rule set that plays by these options.

    `system` is a running fight's own, which outranks the table's.
    """
    options = replace(options, system=system or options.system)
    owners = {feature: rule_set.name for rule_set in RULE_SETS for feature in rule_set.features}
    return SYSTEMS[options.system](options, owners)
