"""The table options. Each is declared here once; its first value is its default."""

from dataclasses import dataclass, field, fields, replace
from typing import Any, Literal, NamedTuple, Self, get_args

from bot.errors import UnknownName, quoted
from bot.notation.text import fold

System = Literal["2d6", "d6"]
OnOff = Literal["on", "off"]
OffOn = Literal["off", "on"]


def _option(default: str, meaning: str, system: System | None = None) -> Any:
    return field(default=default, metadata={"meaning": meaning, "system": system})


@dataclass(frozen=True, slots=True)
class Options:
    system: System = _option("2d6", "The system that new fights and quick rolls use")
    secrets: Literal["hidden", "open"] = _option(
        "hidden", "Whether players see the GM's hit points, stat lines, morale and orders"
    )
    spoil_spells: OnOff = _option("on", "Damage spoils a declared spell")
    damage: Literal["listed", "d6"] = _option(
        "listed", "Attacks do the dice on their stat line, or always 1d6"
    )
    exploding: OffOn = _option("off", "A damage d6 that shows 6 is rolled again and added")

    prowess_gap: OnOff = _option("on", "Prowess 6 or more apart gives ±2, not ±1", "2d6")
    ac_bonus: Literal["table", "formula"] = _option(
        "table", "The armor bonus comes from the table, or is (9 − AC) / 2", "2d6"
    )
    multi_attack: Literal["each", "spread"] = _option(
        "each", "Each foe faces every attack, or those after the first are dealt out", "2d6"
    )
    merge_weak: OnOff = _option(
        "on", "Two or more attacks of at most 4 damage become one of 1d6", "2d6"
    )

    shield_block: OnOff = _option("on", "A shield turns one hit an encounter into a miss", "d6")
    weapon_vs_armor: OffOn = _option(
        "off", "Against heavy armor, blunt weapons get +1 and light blades −1", "d6"
    )
    shield_parry: Literal["off", "on", "ally"] = _option(
        "off", "Parrying with a shield is −2; with ally, it also covers an ally at −1", "d6"
    )
    heart_opportunity: OffOn = _option("off", "Opportunity attacks add HEART", "d6")
    leather_dodge: OffOn = _option("off", "Leather turns one hit an encounter into a miss", "d6")
    soak: OffOn = _option("off", "Leather, chain and plate take 1, 2 and 3 off each hit", "d6")
    crits: Literal["off", "simplest", "simpler", "advanced", "advanced-5"] = _option(
        "off", "How a natural 6 is confirmed as a critical, for maximum damage", "d6"
    )
    crit_tier_bonus: OffOn = _option(
        "off", "A character's critical does 1 more damage per tier", "d6"
    )
    magic: Literal["flavor", "daily-hit", "encounter-bonus", "wounds"] = _option(
        "flavor", "What the plus on a magic weapon or armor does", "d6"
    )

    def value(self, option: "Option") -> str:
        return str(getattr(self, option.attribute))

    def with_value(self, option: "Option", text: str) -> Self:
        value = _key(text)
        if value not in option.values:
            raise UnknownName(
                f"{option.name} can't be {quoted(text)}. Choose from: {', '.join(option.values)}."
            )
        changes: dict[str, Any] = {option.attribute: value}
        return replace(self, **changes)


class Option(NamedTuple):
    attribute: str
    values: tuple[str, ...]
    meaning: str
    system: System | None

    @property
    def name(self) -> str:
        return self.attribute.replace("_", "-")


OPTIONS = tuple(Option(each.name, get_args(each.type), **each.metadata) for each in fields(Options))


def find_option(text: str) -> Option:
    for option in OPTIONS:
        if option.name == _key(text):
            return option
    names = ", ".join(option.name for option in OPTIONS)
    raise UnknownName(f"There is no option {quoted(text)}. Choose from: {names}.")


def _key(text: str) -> str:
    return fold(text).replace("_", "-").replace(" ", "-")
