"""Each check's chance, against the tables of the classic rules."""

import pytest

from bot.engine.dungeon.checks import chance_of, roll_check
from bot.errors import OverLimit, UnknownName, Unreadable
from bot.notation.checks import PlainChance, read_check
from bot.notation.dice import Dice
from bot.notation.statline import read_stats
from bot.notation.tidy import stat_line
from tests.support.dice import Scripted


def check(what, line, *faces, bonus=0):
    return roll_check(read_check(what), "A", read_stats(line).stats, bonus, Dice(Scripted(*faces)))


@pytest.mark.parametrize(
    ("what", "line", "die", "target"),
    [
        ("DEX", "Thief 1, DEX 16", "d20", 16),
        *[
            ("open doors", f"Fighter 1, STR {score}", "d6", target)
            for score, target in {
                3: 1,
                8: 1,
                9: 2,
                12: 2,
                13: 3,
                15: 3,
                16: 4,
                17: 4,
                18: 5,
            }.items()
        ],
        ("open doors", "Fighter 1", "d6", 2),
        ("listen", "Fighter 9", "d6", 1),
        ("listen", "HD 3", "d6", 1),
        ("listen", "Dwarf 1", "d6", 2),
        ("listen", "Halfling 1", "d6", 2),
        ("listen", "Elf 1 as magic-user", "d6", 2),
        ("listen", "Thief 3", "d6", 3),
        ("secret doors", "Elf 1", "d6", 2),
        ("secret doors", "Dwarf 1", "d6", 1),
        ("traps", "Dwarf 1", "d6", 2),
        ("traps", "Thief 9", "d6", 1),
        ("open locks", "Thief 1", "d100", 15),
        ("find traps", "Thief 6", "d100", 40),
        ("remove traps", "Thief 6", "d100", 40),
        ("pick pockets", "Thief 20", "d100", 125),
        ("climb", "Thief 2", "d100", 88),
        ("hide", "Thief 6", "d100", 36),
        ("hide", "Halfling 6", "d6", 2),
        ("move silently", "Thief 4", "d100", 35),
        ("loyalty", "Fighter 1, hireling, loyalty 8, ML 10", "2d6", 8),
        ("loyalty", "Fighter 1, hireling, ML 10", "2d6", 10),
        ("loyalty", "Fighter 1, hireling", "2d6", 7),
        ("2-in-6", "Fighter 1", "d6", 2),
        ("35%", "Fighter 1", "d100", 35),
    ],
)
def test_the_die_and_the_target(what, line, die, target):
    event = check(what, line, 1, 1)
    assert (event.die, event.target) == (die, target)


@pytest.mark.parametrize(
    ("what", "faces", "bonus", "success", "words"),
    [
        ("DEX", [12], 0, True, "12 or under (60%)"),
        ("DEX", [13], 0, False, "12 or under (60%)"),
        ("DEX", [13], 1, True, "13 or under (65%)"),
        ("DEX", [20], 30, False, "19 or under (95%)"),
        ("DEX", [1], -30, True, "1 or under (5%)"),
        ("listen", [1], -2, False, "0 in 6"),
        ("35%", [45], 10, True, "45%"),
        ("loyalty", [4, 4], 1, True, "8 or under (72%)"),
        ("loyalty", [4, 4], 0, False, "7 or under (58%)"),
    ],
)
def test_at_or_under_succeeds_and_a_bonus_helps(what, faces, bonus, success, words):
    event = check(what, "Fighter 1, DEX 12", *faces, bonus=bonus)
    assert (event.success, event.chance) == (success, words)


@pytest.mark.parametrize("what", ["hide", "climb", "find traps", "WIS"])
def test_a_sheet_may_give_no_chance(what):
    assert chance_of(what, read_stats("Dwarf 3").stats) is None


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("Dexterity", "DEX"),
        ("open door", "open doors"),
        ("Hear noise", "listen"),
        ("move-silently", "move silently"),
        ("3 in 8", PlainChance(3, 8)),
        ("35 %", PlainChance(35, 100)),
    ],
)
def test_other_ways_to_name_a_check(typed, read):
    assert read_check(typed) == read


@pytest.mark.parametrize(
    ("typed", "refusal", "words"),
    [
        ("lisen", UnknownName, "Did you mean listen"),
        ("open", UnknownName, "open doors or open locks"),
        ("zzzz", UnknownName, "Try listen, "),
        ("7-in-6", Unreadable, "no chance"),
        ("1-in-0", Unreadable, "no chance"),
        ("101%", Unreadable, "no chance"),
        ("1-in-10001", OverLimit, "10,000"),
    ],
)
def test_what_is_no_check_is_refused(typed, refusal, words):
    with pytest.raises(refusal, match=words):
        read_check(typed)


def test_loyalty_is_read_and_printed():
    stats = read_stats("Fighter 1, Loyalty: 8, hireling").stats
    assert stat_line(stats) == "Fighter 1, hireling, loyalty 8"
    assert read_stats(stat_line(stats)).stats == stats
