"""Table options. Those of every system are declared here, and a rule set adds its own."""

from dataclasses import dataclass, field, replace
from importlib import import_module
from typing import Any, Literal, NamedTuple, Self

from bot.errors import UnknownName, quoted
from bot.notation.text import fold

OnOff = Literal["on", "off"]
OffOn = Literal["off", "on"]


def option(default: str, meaning: str, kw_only: bool = False) -> Any:
    """A field of an options class. Its type lists its values, with the default first.

    `kw_only` is for one added since a release, so that the older keep their places as arguments.
    """
    return field(default=default, kw_only=kw_only, metadata={"meaning": meaning})


class Option(NamedTuple):
    attribute: str
    values: tuple[str, ...]
    meaning: str
    system: str | None  # None if it counts in every system.

    @property
    def name(self) -> str:
        return self.attribute.replace("_", "-")


@dataclass(frozen=True)
class SharedOptions:
    system: str = option("2d6", "The system that new fights and quick rolls use")
    secrets: Literal["hidden", "open"] = option(
        "hidden", "Whether players see the GM's hit points, stat lines, morale and orders"
    )
    spoil_spells: OnOff = option("on", "Damage spoils a declared spell")
    damage: Literal["listed", "d6"] = option(
        "listed", "Attacks do the dice on their stat line, or always 1d6"
    )
    exploding: OffOn = option("off", "A damage d6 that shows 6 is rolled again and added")
    ascending_from: Literal["10", "11"] = option(
        "10", "Unarmored AC in the books that you paste from: 11 is for Basic Fantasy", kw_only=True
    )
    trust: Literal["players", "gm"] = option(
        "players",
        "With gm, a player's raising the dead or a maximum, or escaping a fight's conditions, "
        "waits for the GM's click",
        kw_only=True,
    )
    gold_xp: OnOff = option("on", "A gold piece that is awarded gives 1 XP", kw_only=True)
    level_cap: Literal["off", "7"] = option("off", "The highest level of all", kw_only=True)
    saves: Literal["d20", "2d6", "d6"] = option(
        "d20",
        "The dice of a saving throw. Six-siders get the target with the nearest chance",
        kw_only=True,
    )
    death: Literal["zero", "save", "-10"] = option(
        "zero",
        "A character at 0 hp is slain, saves to be unconscious, or bleeds to −10",
        kw_only=True,
    )
    specials: OnOff = option(
        "on", "The bot plays riders, powers, immunities and regeneration", kw_only=True
    )

    def value(self, option: Option) -> str:
        return str(getattr(self, option.attribute))

    def with_value(self, option: Option, text: str) -> Self:
        value = hyphenated(text)
        if value not in option.values:
            raise UnknownName(
                f"{option.name} can't be {quoted(text)}. Choose from: {', '.join(option.values)}."
            )
        changes: dict[str, Any] = {option.attribute: value}
        return replace(self, **changes)


def hyphenated(text: str) -> str:
    return fold(text).replace("_", "-").replace(" ", "-")


def __getattr__(name: str) -> Any:
    """These were released under this module's name, but only the registry knows every system."""
    if name in ("Options", "OPTIONS", "System", "find_option"):
        return getattr(import_module("bot.rules"), name)
    raise AttributeError(name)
