"""Table options. Those of every system are declared here, and a rule set adds its own."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple, Self

from bot.errors import UnknownName, quoted
from bot.notation.text import fold

OnOff = Literal["on", "off"]
OffOn = Literal["off", "on"]


def option(default: str, meaning: str, *values: str, off: str = "") -> Any:
    """A field of an options class. Its type lists its values, with the default first.

    `values` says what each of them does. If it is only on or off, `meaning` says what on does,
    and `off` what happens without it.
    """
    if off:
        values = (meaning, off) if default == "on" else (off, meaning)
    return field(default=default, metadata={"meaning": meaning, "values": values})


class Option(NamedTuple):
    attribute: str
    values: tuple[str, ...]
    meaning: str
    system: str | None  # None if it counts in every system.
    explanations: tuple[str, ...] = ()

    def explain(self, value: str) -> str:
        if self.explanations:
            return self.explanations[self.values.index(value)]
        return {"on": self.meaning, "off": "Not used"}.get(value, "")

    @property
    def name(self) -> str:
        return self.attribute.replace("_", "-")


@dataclass(frozen=True)
class SharedOptions:
    system: str = option("2d6", "The system that new fights and quick rolls use")
    secrets: Literal["hidden", "open"] = option(
        "hidden",
        "Whether players see the GM's hit points, stat lines, morale and orders",
        "Players get a word for a monster's health, and none of its numbers",
        "Players see all that the GM does, bar the hidden",
    )
    spoil_spells: OnOff = option(
        "on",
        "Damage spoils a declared spell",
        off="A declared spell goes off even if its caster is hurt",
    )
    damage: Literal["listed", "d6"] = option(
        "listed",
        "Attacks do the dice on their stat line, or always 1d6",
        "Each attack does its own dice",
        "Every attack does 1d6",
    )
    exploding: OffOn = option(
        "off",
        "A damage d6 that shows 6 is rolled again and added",
        off="A 6 on a damage die is only a 6",
    )
    ascending_from: Literal["10", "11"] = option(
        "10",
        "Unarmored AC in the books that you paste from: 11 is for Basic Fantasy",
        "A pasted AC 16 is AC 3",
        "A pasted AC 16 is AC 4",
    )
    trust: Literal["players", "gm"] = option(
        "players",
        "With gm, a player's raising the dead or a maximum, or escaping a fight's conditions, "
        "waits for the GM's click",
        "Players change their own characters freely",
        "Raising the dead or a maximum, and escaping a condition, wait for the GM",
    )
    gold_xp: OnOff = option("on", "A gold piece that is awarded gives 1 XP", off="Gold gives no XP")
    level_cap: Literal["off", "7"] = option(
        "off", "The highest level of all", "Levels go on", "Nobody passes level 7"
    )
    saves: Literal["d20", "2d6", "d6"] = option(
        "d20",
        "The dice of a saving throw. Six-siders get the target with the nearest chance",
        "A save is a d20",
        "A save is two six-siders, against the target with the nearest chance",
        "A save is one six-sider, against the target with the nearest chance",
    )
    death: Literal["zero", "save", "-10"] = option(
        "zero",
        "A character at 0 hp is slain, saves to be unconscious, or bleeds to −10",
        "A character at 0 hp is slain",
        "A character at 0 hp who saves against death is only unconscious",
        "A character is unconscious from 0 to −9 hp, and loses 1 a round until bandaged",
    )
    specials: OnOff = option(
        "on",
        "The bot plays riders, powers, immunities and regeneration",
        off="Riders, powers, immunities and regeneration are left to the GM",
    )
    pace: Literal["gm", "auto"] = option(
        "gm",
        "Who closes a step",
        "The GM presses Next after every step",
        "A step closes when all have acted or pressed Done, and All attack closes the GM's",
    )
    declare: Literal["anytime", "first"] = option(
        "anytime",
        "When spells are declared",
        "A spell can be declared until its caster's step closes",
        "Spells are declared as the round opens, in initiative order. Later ones wait a round",
    )
    initiative: Literal["sides", "individual"] = option(
        "sides",
        "Who rolls initiative",
        "Each side rolls, and has one step",
        "Each character rolls and adds DEX, each kind of monster rolls, and each has a step",
    )
    scores: Literal["3d6", "4d6"] = option(
        "3d6",
        "The dice for each ability score of a character who is rolled up",
        "Each ability score is 3d6, in order",
        "Each ability score is 4d6 with the lowest die dropped, in order",
    )
    first_hp: Literal["rolled", "max"] = option(
        "rolled",
        "Whether a character's first hit die is rolled, or counts as its highest face",
        "A character's first hit die is rolled like the rest",
        "A new character's first hit die counts as its highest face. Monsters still roll",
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
