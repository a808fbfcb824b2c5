import random

import pytest

from bot.engine.commands import Recruit, Start
from bot.engine.step import step
from bot.notation.bestiary import built_in, built_in_named
from bot.notation.dice import Dice
from bot.notation.effects import power_text, read_power
from bot.notation.spells import known_spells
from bot.notation.statline import read_stats
from bot.notation.stats import Power
from bot.notation.tidy import stat_line
from bot.rules import SYSTEMS, Options, rules_for
from bot.rules.forecast import forecast

# Each tidy form, after `HD 3, `, with other ways of typing it.
FORMS = {
    "bite (1d8, poison)": [
        "bite 1d8 + poison",
        "Att 1 × bite (1d8 + poison)",
        "Attacks: 1 bite, Damage: 1d8 + poison",
        "Attacks: 1 bite + poison, Damage: 1d8",
        "bite (1d8, save vs. poison or die)",
    ],
    "bite (1d8, poison +2)": [],
    "bite (1d8, poison 2d6)": [],
    "2 × claw (1d3, paralysis), bite (1d3, paralysis)": [
        "Attacks: 2 claws/1 bite, Damage: 1d3 + paralysis/1d3 + paralysis"
    ],
    "2 × claw (1d10), sting (1d4, poison)": [
        "Att: 2 claws/1 sting, Damage: 1d10/1d10/1d4 + poison"
    ],
    "claw (1d3, paralysis not elves)": [],
    "8 × tentacle (paralysis)": ["Attacks: 8 tentacles, Damage: Paralysis"],
    "1 × lash (paralysis)": ["lash (paralysis)"],
    "beak (1d6, petrify)": ["Att 1 × beak (1d6 + petrification)"],
    "touch (drain 1)": ["Att 1 × touch (energy drain)"],
    "dagger (1d6, poison)": ["dagger (poison)"],
    "sting (1d4, save poison or sickened 3 rounds)": [],
    "bite (1d6), breath (hp, fire, 3/day)": ["breath (hp, fire, 3/day) or bite (1d6)"],
    "breath (3d6, cold)": ["Breath (3d6 cold)"],
    "bite (1d10), gaze (petrify)": ["Att 1 × bite (1d10), 1 × gaze (petrification)"],
    "song (charm)": [],
    "wail (power, 2d6, save spells half)": [],
    "regenerates 3": ["Special: Regenerates 3 hp/round"],
    "regenerates 3 (after 3 rounds, not fire, not acid)": [],
    "harmed only by silver or magic, undead": [
        "Special: undead, only hit by silver or magic weapons"
    ],
    "immune fire/sleep": ["immune fire, immune sleep", "immune to fire and sleep"],
    "silver dagger, immune fire": ["immune fire, silver dagger"],
    "half damage": [],
    "half damage from silver, person": [],
    "torch (1d4, fire)": [],
    "mace, spells: sleep, 2 × cure light wounds": ["spells: Sleep, cure light wounds x2, mace"],
    "spells: acid arrow (2d4, acid, save spells half)": [],
}


@pytest.mark.parametrize(
    ("tidy", "typed"), [(tidy, typed) for tidy in FORMS for typed in (tidy, *FORMS[tidy])]
)
def test_forms(tidy, typed):
    reading = read_stats(f"HD 3, {typed}")
    assert (stat_line(reading.stats), reading.notes) == (f"HD 3, {tidy}", ())


@pytest.mark.parametrize("spell", known_spells().values(), ids=lambda spell: spell.name)
def test_every_spell_can_be_written_as_a_power(spell):
    power = Power("rite", spell.effect)
    assert read_power("rite", power_text(power)[6:-1].split(",")) == (power, [])


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_built_in_monster_finishes_a_forecast(system):
    rules, dice = rules_for(Options(system)), Dice(random.Random(1))
    hero = Recruit(
        "Cal", read_stats("Fighter 9, hp 40, shield, torch +2 (4d6, fire)").stats, "Party", 1
    )
    for sheet in built_in().values():
        opening = Start(1, system, recruits=(hero, Recruit(sheet.name, sheet.stats, "Monsters")))
        result = forecast(step(None, opening, rules, dice)[0].copy, rules, dice, 1)
        assert result.runs == 1 and not result.stalemates, sheet.name


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("giant scorpions", "Giant Scorpion"),
        ("Scorpion, Giant", "Giant Scorpion"),
        ("normal wolf", "Wolf"),
        ("hydra (5)", "Hydra"),
        ("Air Elemental (Greater)", "Greater Air Elemental"),
    ],
)
def test_monsters_go_by_several_names(typed, name):
    assert built_in_named(typed).name == name
