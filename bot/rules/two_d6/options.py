"""The table options of the 2d6 system."""

from dataclasses import dataclass
from typing import Literal

from bot.engine.options import OnOff, SharedOptions, option


@dataclass(frozen=True)
class TwoD6Options(SharedOptions):
    prowess_gap: OnOff = option(
        "on", "Prowess 6 or more apart gives ±2, not ±1", off="Prowess gives ±1, however far apart"
    )
    ac_bonus: Literal["table", "formula"] = option(
        "table",
        "The armor bonus comes from the table, or is (9 − AC) / 2",
        "Armor adds +1 for leather, +2 for chain and +3 for plate",
        "Armor adds (9 − AC) / 2, rounded down",
    )
    multi_attack: Literal["each", "spread"] = option(
        "each",
        "Each foe faces every attack, or those after the first are dealt out",
        "Each foe rolls against every attack",
        "Each foe faces the first attack, and the rest are dealt round",
    )
    merge_weak: OnOff = option(
        "on",
        "Two or more attacks of at most 4 damage become one of 1d6",
        off="Every attack is rolled by itself, however weak",
    )
    fumbles: Literal["miss", "stumble"] = option(
        "miss",
        "What a natural 12 does to the attacker",
        "A natural 12 is only a miss",
        "A natural 12 gives the attacker defense −1 until the end of the next round",
    )
