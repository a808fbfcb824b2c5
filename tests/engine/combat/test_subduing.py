"""Blows to subdue, in the bare engine."""

import random

import pytest

from bot.engine import commands, events
from bot.engine.step import step
from bot.errors import AgainstTheRules
from bot.notation.dice import Dice
from bot.rules import SYSTEMS
from bot.rules.forecast import forecast
from bot.service.requests import combat
from tests.support.skirmish import MONSTERS_FIRST, PARTY_FIRST, SAFE, Skirmish, blows, duel, only

FIGHTER, ORC = "Fighter 1, sword (1d8)", "HD 1, hp 3, AC 6"
# The dice of a melee in which only its attacker hits, for 6.
HIT = {"2d6": (*SAFE, 1, 2, 6), "d6": (5, 6), "d20": (19, 6), "bx": (19, 6)}
MISS = {"2d6": SAFE * 2, "d6": (1,), "d20": (1,), "bx": (1,)}


def subdue(fight, attacker, target=None, dice=()):
    return fight.ask(combat.Attack("melee", target, attacker, subdue=True), dice)


def is_knocked_out(victim):
    return (victim.hp, victim.helpless, victim.casualty) == (0, "unconscious", "subdued")


@pytest.mark.parametrize("system", SYSTEMS)
def test_whoever_it_brings_to_0_is_unconscious_and_defeated(system):
    fight = duel(FIGHTER, ORC, system=system)
    blow = only(events.Attacked, subdue(fight, "A", "D", HIT[system]))[-1]
    assert blow.subdues and (blow.health.word, blow.health.hp) == ("unconscious", 0)
    assert is_knocked_out(fight["D"]) and fight.fight.is_decided() and not fight.foes("A")
    (ended,) = only(events.Ended, fight.run(commands.End()))
    assert ended.xp == 10 and ended.fates[-1].out == "subdued"


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("death", ["zero", "save", "-10"])
def test_a_subdued_character_neither_saves_nor_bleeds_and_any_healing_wakes_it(system, death):
    party = {"A": "Fighter 1, hp 2", "B": FIGHTER}
    fight = Skirmish(party, {"D": ORC}, MONSTERS_FIRST, system=system, death=death)
    subdue(fight, "D", "A", HIT[system])
    fight.next()
    fight.next(PARTY_FIRST)
    assert fight.fight.round == 2 and is_knocked_out(fight["A"])
    fight.hp("A", "+1")
    assert fight["A"].able and not fight["A"].is_subdued


def test_the_engaged_go_on_subduing_until_a_plain_order():
    for is_plain in (False, True):
        fight = duel(FIGHTER, ORC, system="d20")
        subdue(fight, "A", "D", MISS["d20"])
        fight.next()
        fight.next((1, *PARTY_FIRST))
        fight.melee("A", dice=HIT["d20"]) if is_plain else fight.next(HIT["d20"])
        assert fight["D"].casualty == ("slain" if is_plain else "subdued")


def test_a_held_order_subdues_in_an_exchange_that_the_foe_begins():
    fight = Skirmish({"A": FIGHTER}, {"D": ORC, "E": ORC}, MONSTERS_FIRST)
    assert only(events.OrderHeld, subdue(fight, "A", "D"))[0].order == "subdue D"
    fight.melee("D", "A", (1, 2, 6, *SAFE))
    assert is_knocked_out(fight["D"])
    fight.next()
    assert fight["A"].is_subduing and not fight.fight.held


def test_a_cancelled_order_leaves_the_blows_plain():
    fight = duel(FIGHTER, ORC, initiative=MONSTERS_FIRST)
    subdue(fight, "A", "D")
    fight.run(commands.Cancel((fight["A"].id,)))
    fight.melee("D", "A", (1, 2, 6, *SAFE))
    assert fight["D"].is_slain


def test_one_who_has_fought_this_round_can_still_begin_to_subdue():
    fight = duel(FIGHTER, ORC, initiative=MONSTERS_FIRST)
    fight.melee("D", "A", MISS["2d6"])
    fight.next()
    assert not blows(subdue(fight, "A", "D"))
    fight.next(MONSTERS_FIRST)
    fight.next((1, 2, 6, *SAFE))
    assert is_knocked_out(fight["D"])


def test_a_slow_weapon_subdues_when_ordered_and_when_it_swings_by_itself():
    fight = duel("Fighter 1, two-handed sword", ORC, system="bx")
    assert only(events.OrderHeld, subdue(fight, "A", "D"))[0].order == "subdue D"
    fight.next()
    assert only(events.Attacked, fight.next((1, *PARTY_FIRST)))[0].subdues
    fight.next()
    fight.next((1, *HIT["bx"]))
    assert is_knocked_out(fight["D"])


def test_several_attacks_all_subdue():
    fight = duel("HD 4, 2 × claw (1d6)", ORC, system="d20")
    subdue(fight, "A", "D", HIT["d20"] * 2)
    assert is_knocked_out(fight["D"])


def test_a_shot_never_subdues():
    fight = Skirmish({"A": f"{FIGHTER}, bow"}, {"D": ORC, "E": ORC}, system="d20")
    subdue(fight, "A", "D", HIT["d20"])
    fight.shoot("A", "E", HIT["d20"], force=True)
    assert fight["E"].is_slain and fight["A"].is_subduing


def pair_with_one_down(second=FIGHTER, **options):
    fight = Skirmish({"A": FIGHTER, "B": second}, {"D": ORC, "E": ORC}, **options)
    subdue(fight, "A", "D", HIT[options["system"]])
    return fight


def test_a_later_plain_blow_kills_and_one_to_subdue_does_not():
    fight = pair_with_one_down(system="d20")
    subdue(fight, "B", "D", HIT["d20"])
    assert is_knocked_out(fight["D"])
    fight.melee("B", "D", HIT["d20"], force=True)
    assert fight["D"].is_slain and not fight["D"].is_subdued


def test_a_touch_that_does_no_damage_does_not_kill_the_subdued():
    fight = pair_with_one_down("HD 2, touch (0, paralysis)", system="d20")
    fight.melee("B", "D", (19, 20))
    assert is_knocked_out(fight["D"])


def test_a_slow_weapon_can_finish_off_the_subdued():
    fight = pair_with_one_down("Fighter 1, two-handed sword", system="bx")
    fight.melee("B", "D")
    fight.next()
    fight.next((6, *PARTY_FIRST))
    assert fight["D"].is_slain


def test_an_order_at_a_group_and_all_attack_pass_over_the_subdued():
    fight = pair_with_one_down(system="d20")
    assert blows(fight.melee("B", "D, E", MISS["d20"])) == [("B", "E")]
    fight = Skirmish({"A": "Fighter 1, hp 2"}, {"D": ORC, "E": ORC}, MONSTERS_FIRST, system="d20")
    subdue(fight, "D", "A", HIT["d20"])
    with pytest.raises(AgainstTheRules, match="Nobody you run has an attack left"):
        fight.run(commands.AllAttack((fight["E"].id,)))


def test_a_held_or_slow_blow_does_not_fall_on_one_who_has_been_subdued_since():
    party = {"A": FIGHTER, "B": FIGHTER, "C": "Fighter 1, two-handed sword"}
    fight = Skirmish(party, {"D": ORC, "E": ORC}, system="bx")
    fight.melee("C", "D")
    fight.next()
    fight.melee("B", "D")
    fight.ask(combat.Attack("melee", "D", "A", force=True, subdue=True), HIT["bx"])
    assert len(only(events.Lapsed, fight.next(PARTY_FIRST))) == 2
    assert is_knocked_out(fight["D"])


def test_morale_counts_the_subdued_as_a_first_death_even_once_removed():
    monsters = dict.fromkeys("DEF", f"{ORC}, ML 8")
    fight = Skirmish({"A": FIGHTER}, monsters, system="d20")
    subdue(fight, "A", "D", HIT["d20"])
    fight.run(commands.Remove((fight["D"].id,)))
    assert len(only(events.MoraleChecked, fight.next((1, 1) * 2))) == 2


def test_a_shield_takes_back_a_knockout_blow():
    fight = duel(FIGHTER, f"{ORC}, shield", system="d6")
    happened = subdue(fight, "A", "D", HIT["d6"])
    assert only(events.Attacked, happened)[0].health.word == "knockout blow"
    assert only(events.Shielded, happened)[0].is_against_knockout
    assert fight["D"].hp == 3 and fight["D"].able


def test_a_shield_that_fails_tells_of_no_death():
    fight = duel(FIGHTER, "HD 1, hp 3, shield")
    happened = subdue(fight, "A", "D", (*SAFE, 1, 4, 6, 1))
    assert only(events.Shielded, happened)[0].health.word == "unconscious"
    assert is_knocked_out(fight["D"])


@pytest.mark.parametrize(("save", "fate"), [(20, "subdued"), (1, "slain")])
def test_poison_still_kills(save, fate):
    fight = duel("HD 2, bite (1d6, poison)", ORC, system="d20")
    subdue(fight, "A", "D", (*HIT["d20"], save))
    assert fight["D"].casualty == fate


def test_a_blow_to_subdue_does_not_steady_the_dying():
    party = {"A": "Fighter 1, hp 2", "B": FIGHTER}
    fight = Skirmish(party, {"D": ORC}, MONSTERS_FIRST, system="d20", death="-10")
    fight.hp("A", "-5")
    subdue(fight, "D", "A", HIT["d20"])
    assert (fight["A"].hp, fight["A"].downed, fight["A"].is_subdued) == (-3, True, False)


def test_regeneration_brings_the_subdued_round():
    fight = Skirmish({"A": FIGHTER}, {"D": f"{ORC}, regenerates 2", "E": ORC}, system="d20")
    subdue(fight, "A", "D", HIT["d20"])
    fight.next()
    fight.next(PARTY_FIRST)
    assert fight["D"].able and fight["D"].hp == 2


@pytest.mark.parametrize("system", SYSTEMS)
def test_nobody_dies_in_a_forecast_against_foes_who_subdue(system):
    fight = duel("Fighter 1, hp 7", "HD 9, hp 90", system=system, initiative=MONSTERS_FIRST)
    order = commands.Attack("melee", (fight["D"].id,), (fight["A"].id,), subdue=True)
    dice = Dice(random.Random(1))
    fight.hp("A", "=40")
    begun, _ = step(fight.fight, order, fight.rules, dice)
    result = forecast(begun.copy, fight.rules, dice, 20)
    assert result.wins["Monsters"] == 20 and result.deaths == {"A": 0}


@pytest.mark.parametrize(("dice", "fate"), [((19, 1, 19, 6), "subdued"), ((19, 6, 19, 1), "slain")])
def test_of_blows_that_land_together_a_plain_one_kills_only_if_it_leaves_0(dice, fate):
    fight = Skirmish({"A": FIGHTER, "B": FIGHTER}, {"D": ORC}, system="d20")
    fight.melee("A", "D", MISS["d20"])
    subdue(fight, "B", "D", MISS["d20"])
    fight.next()
    fight.next((1, *PARTY_FIRST))
    fight.next(dice)
    assert fight["D"].casualty == fate
