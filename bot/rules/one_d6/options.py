"""The table options of the d6 system."""

from dataclasses import dataclass
from typing import Literal

from bot.engine.table_options import OffOn, OnOff, SharedOptions, option


@dataclass(frozen=True)
class OneD6Options(SharedOptions):
    shield_block: OnOff = option("on", "A shield turns one hit an encounter into a miss")
    weapon_vs_armor: OffOn = option(
        "off", "Against heavy armor, blunt weapons get +1 and light blades −1"
    )
    shield_parry: Literal["off", "on", "ally"] = option(
        "off",
        "Parrying with a shield is −2; with ally, it also covers an ally at −1",
        "Every parry is −1",
        "Parrying with a shield is −2",
        "That, and /parry can cover an ally at −1",
    )
    heart_opportunity: OffOn = option("off", "Opportunity attacks add HEART")
    leather_dodge: OffOn = option("off", "Leather turns one hit an encounter into a miss")
    soak: OffOn = option("off", "Leather, chain and plate take 1, 2 and 3 off each hit")
    crits: Literal["off", "simplest", "simpler", "advanced", "advanced-5"] = option(
        "off",
        "How a natural 6 is confirmed as a critical, for maximum damage",
        "No criticals",
        "A natural 6 does maximum damage if its damage roll is odd",
        "A natural 6 that hits is confirmed by d6 + HEART of 4 or more",
        "A natural 6 is confirmed by 2d6 of no more than 4 + HEART",
        "A natural 6 is confirmed by 2d6 of no more than 5 + HEART",
    )
    crit_tier_bonus: OffOn = option("off", "A character's critical does 1 more damage per tier")
    magic: Literal["flavor", "daily-hit", "encounter-bonus", "wounds"] = option(
        "flavor",
        "What the plus on a magic weapon or armor does",
        "The plus does nothing",
        "power:true on an attack is a sure hit, once a day for each plus",
        "power:true on an attack gives +2, once an encounter for each plus",
        "A weapon's plus adds to damage, and armor's takes from it",
    )
