import pytest

from bot.engine import commands
from bot.engine.commands import Recruit
from bot.engine.encounter.roster import with_hit_points
from bot.errors import AgainstTheRules, OverLimit, Unreadable
from bot.notation.dice import Dice
from bot.notation.expression import read_amount
from bot.notation.statline import read_stats
from bot.notation.tidy import stat_line
from bot.rules import Options, rules_for
from bot.service.requests import encounter
from tests.support.dice import Scripted
from tests.support.skirmish import SAFE, duel

RULES = rules_for(Options())


def goblins(count):
    stats = read_stats("HD 1, hp 3").stats
    return commands.Add((Recruit("Goblin", stats, "Monsters", count=read_amount(str(count))),))


def names(fight):
    return [each.name for each in fight.fight.members("Monsters")][1:]


@pytest.mark.parametrize(
    ("calling", "table"),
    [
        ("Dwarf {}", "1+1, 2, 3, 4, 5+1, 6, 7+1, 8+2, 9+3, 10+1, 10+2, 10+3"),
        ("Cleric {}", "1, 2, 3, 4, 4+1, 5, 6, 7, 7+1, 7+2, 7+3"),
        ("Thief {}", "1, 1+1, 2, 2+1, 3, 3+1, 4, 5, 6+1, 7, 7+1"),
        ("Elf {} as magic-user", "1, 1+1, 2"),
        ("Normal Human", "1"),
        ("HD 4+1", "4+1"),
    ],
)
def test_hit_dice(calling, table):
    for level, dice in enumerate(table.split(", "), 1):
        count, _, pips = dice.partition("+")
        rng = Scripted(*[6] * int(count))
        stats, faces = with_hit_points(read_stats(calling.format(level)).stats, RULES, Dice(rng))
        assert (len(faces), stats.hp) == (int(count), 6 * int(count) + int(pips or 0))


def test_hit_points_are_at_least_one_and_less_than_a_die_is_a_d3():
    assert with_hit_points(read_stats("HD 1-1").stats, RULES, Dice(Scripted(1)))[0].hp == 1
    dice, half = Dice(Scripted(seed=1)), read_stats("HD ½").stats
    assert {with_hit_points(half, RULES, dice)[0].hp for _ in range(50)} == {1, 2, 3}


def test_no_number_repeats():
    fight = duel("HD 1", "HD 1")
    fight.run(goblins(3))
    fight.ask(encounter.Remove("Goblin 2"))
    fight.run(goblins(1))
    assert names(fight) == ["Goblin 1", "Goblin 3", "Goblin 4"]
    fight.ask(encounter.Remove("Goblin"))
    fight.run(goblins(1))
    assert names(fight) == ["Goblin 5"]


def test_a_lone_monster_is_numbered_when_a_second_arrives():
    fight = duel("HD 1", "HD 1")
    fight.run(goblins(1))
    assert names(fight) == ["Goblin"]
    fight.run(goblins(1))
    assert names(fight) == ["Goblin 1", "Goblin 2"]


def test_nobody_joins_twice():
    with pytest.raises(AgainstTheRules, match="already in this fight"):
        duel("HD 1", "HD 1").add("a", "Fighter 1", "Party")


def test_the_limits_on_combatants_and_sides():
    fight = duel("HD 1", "HD 1")
    for side in range(6):
        fight.add(f"Wolf {side + 1}", "HD 1", f"Pack {side}")
    with pytest.raises(OverLimit, match="8 sides"):
        fight.add("Rat", "HD 1", "Rats")
    fight.run(goblins(192))
    with pytest.raises(OverLimit, match="200 combatants"):
        fight.run(goblins(1))


def test_an_edit_changes_only_what_is_given():
    fight = duel("Fighter 2, hp 5/9, STR 15, leather, shield, sword, bow", "HD 1")
    fight.ask(encounter.Edit("A", "plate, axe (1d8)", None, None))
    assert stat_line(fight["A"].sheet) == "Fighter 2, hp 5/9, STR 15, plate, shield, axe (1d8), bow"


def test_changing_sides_ends_pairs_with_the_new_allies():
    fight = duel("HD 1", "HD 1")
    fight.melee("A", "D", SAFE * 2)
    fight.ask(encounter.Edit("D", None, "party", None))
    assert (fight["D"].side, fight.foes("A")) == ("Party", set())


def test_hp_rolls_once_for_all_and_halves_rounding_down():
    fight = duel("HD 1", "HD 1, shield")
    fight.hp("A, D", "−2d6", (3, 4), half="D")
    assert (fight["A"].hp, fight["D"].hp, fight.fight.hits) == (13, 17, ())
    fight.hp("A", "+100")
    assert fight["A"].hp == 20
    with pytest.raises(Unreadable, match="damage or healing"):
        fight.hp("A", "5")
