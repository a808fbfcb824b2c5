"""What each may do in a step, whom it waits for, and what outlasts it."""

import random

import pytest

from bot.engine import commands, events
from bot.engine.rounds.pace import awaited
from bot.errors import AgainstTheRules
from bot.notation.dice import Dice
from bot.rules.forecast import forecast
from tests.support.skirmish import MONSTERS_FIRST, SAFE, Skirmish, duel, only

ARCHER = "Fighter 1, sword, bow"
WIGHT = "HD 3, hp 9, AC 9, touch (1d2), only harmed by silver or magic"


def all_attack(fight, who, dice=()):
    return fight.run(commands.AllAttack((fight[who].id,)), dice)


@pytest.mark.parametrize("system", ["d6", "d20"])
@pytest.mark.parametrize("is_charging", [True, False])
def test_a_melee_after_a_shot_takes_a_charge_or_force(system, is_charging):
    fight = duel(ARCHER, "HD 9", system=system)
    fight.shoot("A", "D", (1,))
    with pytest.raises(AgainstTheRules, match="already shot"):
        fight.melee("A", "D")
    if is_charging:
        fight.condition("A", "charging")
    assert only(events.Attacked, fight.melee("A", "D", (1,), force=not is_charging))


@pytest.mark.parametrize("others", [{}, {"E": "HD 1"}])
def test_whoever_has_struck_back_is_not_awaited(others):
    fight = Skirmish({"A": ARCHER}, {"D": "HD 1"} | others, MONSTERS_FIRST)
    fight.melee("D", "A", SAFE * 2)
    fight.next()
    assert not awaited(fight.fight, fight.rules)
    with pytest.raises(AgainstTheRules, match="That counts as Done"):
        fight.melee("A", "D")


def test_whoever_has_a_pair_left_to_fight_is_awaited():
    fight = Skirmish({"A": ARCHER}, {"D": "HD 1", "E": "HD 1"}, MONSTERS_FIRST)
    fight.melee("D", "A", SAFE * 2)
    fight.melee("E", "A", SAFE * 2)
    fight.next()
    fight.next(MONSTERS_FIRST[::-1])
    fight.melee("D", "A", SAFE * 2, force=True)
    assert [each.name for each in awaited(fight.fight, fight.rules)] == ["A"]
    with pytest.raises(AgainstTheRules, match="Pick another foe, or press Done"):
        fight.melee("A", "D")


def test_all_attack_with_nobody_awaited_is_refused_at_auto_pace():
    fight = Skirmish({"A": ARCHER, "B": ARCHER}, {"D": "HD 9"}, system="d6", pace="auto")
    all_attack(fight, "A", (1,))
    with pytest.raises(AgainstTheRules, match="Nobody you run"):
        all_attack(fight, "A")


@pytest.mark.parametrize("closer", ["All attack", "Next"])
def test_a_hit_that_has_outlasted_its_steps_closes_with_the_gms_next(closer):
    fight = duel("Fighter 1, shield", "HD 1", pace="auto")
    fight.melee("A", "D", (1, 3, 3, *SAFE, *MONSTERS_FIRST))
    assert fight.fight.round == 2 and len(fight.fight.hits) == 1
    if closer == "Next":
        fight.next((*SAFE * 2, *MONSTERS_FIRST))
    else:
        all_attack(fight, "D", (*SAFE * 2, *MONSTERS_FIRST))
    assert not fight.fight.hits


@pytest.mark.parametrize(
    ("line", "options", "is_advised"),
    [
        ("Fighter 1, shield", {"system": "d20"}, False),
        ("Fighter 1", {"system": "d20"}, False),
        ("Fighter 1, shield", {"system": "d6", "shield_block": "off"}, False),
        ("Fighter 1", {"system": "2d6"}, True),
    ],
)
def test_a_shield_is_advised_only_where_it_would_help(line, options, is_advised):
    with pytest.raises(AgainstTheRules) as refusal:
        duel(line, "HD 1", **options).shield("A")
    assert ("adds a shield" in str(refusal.value)) == is_advised


@pytest.mark.parametrize(
    ("arms", "chosen", "used"),
    [
        ("sword, silver dagger", None, "silver dagger"),
        ("sword, silver dagger", 0, "sword"),
        ("sword, bow +1", None, "bow"),
        ("sword, dagger", None, "sword"),
    ],
)
def test_all_attack_takes_a_weapon_that_works_unless_one_is_chosen(arms, chosen, used):
    fight = duel(f"Fighter 1, {arms}", WIGHT, system="d20")
    if chosen is not None:
        fight.run(commands.Wield((fight["A"].id,), chosen))
    (blow,) = only(events.Attacked, all_attack(fight, "A", (1,)))
    assert blow.weapon == used


@pytest.mark.parametrize("system", ["2d6", "d6", "d20"])
def test_a_forecast_puts_down_even_a_chosen_weapon_that_cannot_harm(system):
    line = "Fighter 5, hp 60, plate, sword, silver dagger"
    fight = duel(line, WIGHT, initiative=MONSTERS_FIRST, system=system)
    fight.run(commands.Wield((fight["A"].id,), 0))
    result = forecast(fight.fight.copy, fight.rules, Dice(random.Random(1)), 20)
    assert result.wins["Party"] == 20
