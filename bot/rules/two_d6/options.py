"""The table options of the 2d6 system."""

from dataclasses import dataclass
from typing import Literal

from bot.engine.options import OnOff, SharedOptions, option


@dataclass(frozen=True)
class TwoD6Options(SharedOptions):
    prowess_gap: OnOff = option("on", "Prowess 6 or more apart gives ±2, not ±1")
    ac_bonus: Literal["table", "formula"] = option(
        "table", "The armor bonus comes from the table, or is (9 − AC) / 2"
    )
    multi_attack: Literal["each", "spread"] = option(
        "each", "Each foe faces every attack, or those after the first are dealt out"
    )
    merge_weak: OnOff = option("on", "Two or more attacks of at most 4 damage become one of 1d6")
