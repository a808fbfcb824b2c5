"""A character that is rolled up is legal, whatever the dice."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.engine.party.rolling_up import CLASSES, allowed_classes, buy_kit, cost, roll_up, xp_bonus
from bot.errors import AgainstTheRules
from bot.notation.belongings import read_belongings
from bot.notation.dice import Dice
from bot.notation.statline import read_stats
from bot.notation.stats import ABILITIES, is_missile
from bot.rules import SYSTEMS, Options, rules_for
from tests.support.dice import Scripted

AVERAGE = dict.fromkeys(ABILITIES, 10)
ONLY_WEAPONS = {
    "Cleric": {"club", "mace", "sling", "staff", "war hammer"},
    "Magic-User": {"dagger"},
}
ONLY_ARMOR = {"Magic-User": set(), "Thief": {"leather"}}
TOOLS = {"Cleric": "holy symbol", "Thief": "thieves' tools"}


def check(rolled, calling, rules):
    stats, kit = rolled.sheet.stats, rolled.kit
    weapons = [each.name for each in kit if each.kind.category == "weapon"]
    armor = {each.name for each in kit if each.kind.category in ("armor", "shield")}
    assert set(weapons) <= ONLY_WEAPONS.get(calling, set(weapons))
    assert armor <= ONLY_ARMOR.get(calling, armor)
    if calling in ("Dwarf", "Halfling"):
        assert not {"long bow", "two-handed sword"} & set(weapons)
    if calling in TOOLS:
        assert TOOLS[calling] in rolled.sheet.notes[0]
    elif calling != "Magic-User":
        assert stats.armor
    assert len(kit) == len(set(kit))
    assert 0 <= rolled.change == read_belongings(rolled.sheet.notes).gold == rolled.gold - cost(kit)
    assert (stats.calling, stats.level) == (calling, 1) and stats.hp == stats.max_hp >= 1
    assert len(stats.routines) == len(weapons) and not is_missile(stats.routines[0])
    assert bool(stats.armor) + (stats.shield is not None) == len(armor)
    assert bool(stats.spells) == (calling in ("Elf", "Magic-User"))
    again = read_stats(rules.line(stats))
    assert again.stats == stats and not again.notes


@pytest.mark.parametrize("calling", CLASSES)
def test_every_class_with_every_amount_of_gold(calling):
    rules = rules_for(Options())
    for total in range(3, 19):
        faces = [(total + place) // 3 for place in range(3)]
        rolled = roll_up("Nib", calling, AVERAGE, rules, Dice(Scripted(1, *faces)))
        assert rolled.gold == total * 10
        check(rolled, calling, rules)


@given(
    st.fixed_dictionaries({each: st.integers(3, 18) for each in ABILITIES}),
    st.sampled_from(list(SYSTEMS)),
    st.integers(),
)
def test_any_scores_in_any_system(scores, system, seed):
    rules = rules_for(Options(), system)
    for calling in allowed_classes(scores):
        rolled = roll_up("Nib", calling, scores, rules, Dice(random.Random(seed)))
        check(rolled, calling, rules)
        stats = rolled.sheet.stats
        assert stats.xp_bonus == xp_bonus(calling, scores)
        assert all(f"{name} {score}" in rules.line(stats) for name, score in scores.items())


@pytest.mark.parametrize(
    ("low", "ruled_out"),
    [("CON", {"Dwarf", "Halfling"}), ("DEX", {"Halfling"}), ("INT", {"Elf"}), ("STR", set())],
)
def test_a_score_under_nine_rules_classes_out(low, ruled_out):
    assert set(CLASSES) - set(allowed_classes(AVERAGE | {low: 8})) == ruled_out
    assert allowed_classes(AVERAGE | {low: 9}) == list(CLASSES)
    for calling in ruled_out:
        with pytest.raises(AgainstTheRules):
            roll_up("Nib", calling, AVERAGE | {low: 8}, rules_for(Options()), Dice(Scripted()))


@pytest.mark.parametrize(
    ("calling", "scores", "bonus"),
    [
        ("Fighter", {"STR": 16}, 10),
        ("Cleric", {"WIS": 15}, 5),
        ("Thief", {"DEX": 8}, -10),
        ("Magic-User", {"INT": 5}, -20),
        ("Elf", {"INT": 16, "STR": 13}, 10),
        ("Elf", {"INT": 18, "STR": 3}, 0),
        ("Halfling", {"STR": 13}, 5),
        ("Halfling", {"STR": 13, "DEX": 13}, 10),
    ],
)
def test_the_xp_bonus(calling, scores, bonus):
    assert xp_bonus(calling, AVERAGE | scores) == bonus


def test_the_poorest_fighter_still_has_armor_and_a_light():
    names = [each.name for each in buy_kit("Fighter", 30)]
    assert names[:2] == ["spear", "leather"] and "6 torches" in names
