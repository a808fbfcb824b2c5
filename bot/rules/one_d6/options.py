"""The table options of the d6 system."""

from dataclasses import dataclass
from typing import Literal

from bot.engine.options import OffOn, OnOff, SharedOptions, option


@dataclass(frozen=True)
class OneD6Options(SharedOptions):
    shield_block: OnOff = option(
        "on", "A shield turns one hit an encounter into a miss", off="A shield blocks no hits"
    )
    weapon_vs_armor: OffOn = option(
        "off",
        "Against heavy armor, blunt weapons get +1 and light blades −1",
        off="Blunt weapons and light blades hit heavy armor as any other does",
    )
    shield_parry: Literal["off", "on", "ally"] = option(
        "off",
        "Parrying with a shield is −2; with ally, it also covers an ally at −1",
        "Every parry is −1",
        "Parrying with a shield is −2",
        "Parrying with a shield is −2, and /parry can cover an ally at −1",
    )
    heart_opportunity: OffOn = option(
        "off",
        "Opportunity attacks add HEART, a bonus from WIS or CHA",
        off="Opportunity attacks do not add HEART, a bonus from WIS or CHA",
    )
    leather_dodge: OffOn = option(
        "off", "Leather turns one hit an encounter into a miss", off="Leather dodges no hits"
    )
    soak: OffOn = option(
        "off",
        "Leather, chain and plate take 1, 2 and 3 off each hit",
        off="Leather, chain and plate take nothing off a hit",
    )
    crits: Literal["off", "simplest", "simpler", "advanced", "advanced-5"] = option(
        "off",
        "How a natural 6 is confirmed as a critical, for maximum damage",
        "No criticals",
        "A natural 6 does maximum damage if its damage roll is odd",
        "A natural 6 that hits is confirmed by 4 or more on d6 + HEART, a bonus from WIS or CHA",
        "A natural 6 is confirmed by 2d6 of no more than 4 + HEART, a bonus from WIS or CHA",
        "A natural 6 is confirmed by 2d6 of no more than 5 + HEART, a bonus from WIS or CHA",
    )
    crit_tier_bonus: OffOn = option(
        "off",
        "A character's critical does 1 more damage per tier",
        off="A critical does the same damage at every tier",
    )
    magic: Literal["flavor", "daily-hit", "encounter-bonus", "wounds"] = option(
        "flavor",
        "What the plus on a magic weapon or armor does",
        "The plus on a magic weapon or armor does nothing",
        "power:true on an attack is a sure hit, once a day for each plus",
        "power:true on an attack gives +2, once an encounter for each plus",
        "A weapon's plus adds to damage, and armor's takes from it",
    )
