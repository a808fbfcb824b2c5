"""With `pace auto`, a step waits for a player's character that has been hurt."""

import pytest

from bot.engine import commands
from bot.engine.rounds import pace
from tests.support.skirmish import MONSTERS_FIRST, PARTY_FIRST, SAFE, Skirmish, duel

SHIELDED = "Fighter 1, shield"
HIT_FOR_3 = (1, 3, 3)  # In 2d6.


def awaited(fight):
    return [each.name for each in pace.awaited(fight.fight, fight.rules)]


def all_attack(fight, dice):
    return fight.run(commands.AllAttack((fight["D"].id,)), dice)


def done(fight, dice=()):
    return fight.run(commands.Pass((fight["A"].id,)), dice)


def struck_first(line=SHIELDED, individual=False, pace="auto"):
    """A has been hit in the monsters' step, and has struck back."""
    fight = duel(line, "HD 1", initiative=MONSTERS_FIRST, pace=pace, individual=individual)
    all_attack(fight, (*SAFE, *HIT_FOR_3))
    assert fight["A"].hp == 17
    return fight


@pytest.mark.parametrize("individual", [False, True])
@pytest.mark.parametrize("line", [SHIELDED, "Fighter 1"])
def test_the_step_waits_until_they_pass_and_not_again_unless_they_are_hurt_again(line, individual):
    fight = struck_first(line, individual)
    assert (fight.fight.round, awaited(fight)) == (1, ["A"])
    done(fight, MONSTERS_FIRST)
    all_attack(fight, (*SAFE, *SAFE, *MONSTERS_FIRST))
    assert (fight.fight.round, awaited(fight)) == (3, ["D"])


def test_they_can_shield_and_then_retreat():
    fight = struck_first()
    fight.shield("A", (6,))
    assert (fight["A"].hp, awaited(fight)) == (20, ["A"])
    fight.retreat("A", dice=(*SAFE, *MONSTERS_FIRST))
    assert fight.fight.round == 2 and not fight.foes("A")


def test_a_step_that_the_gm_closes_asks_for_no_further_click():
    fight = struck_first(pace="gm")
    fight.next()
    assert not awaited(fight)
    assert pace.newly_hurt(fight.fight, fight.rules) == [fight["A"]]


def test_a_blow_taken_in_ones_own_attack_holds_nothing_up():
    fight = duel(SHIELDED, "HD 1", pace="auto")
    fight.melee("A", "D", (*HIT_FOR_3, *SAFE, *MONSTERS_FIRST))
    assert (fight["A"].hp, fight.fight.round) == (17, 2)


@pytest.mark.parametrize(("line", "waits"), [(SHIELDED, True), ("Fighter 1", False)])
def test_after_a_held_attack_it_waits_only_if_a_shield_could_answer(line, waits):
    fight = duel(line, "HD 1", initiative=MONSTERS_FIRST, system="d6", pace="auto")
    fight.melee("A", "D")
    all_attack(fight, (6, 3, 1, *(() if waits else MONSTERS_FIRST)))
    assert awaited(fight) == (["A"] if waits else ["D"])
    if waits:
        fight.shield("A", MONSTERS_FIRST)
        assert (fight["A"].hp, fight.fight.round) == (20, 2)


def test_it_waits_for_one_who_gave_up_the_attack_to_parry():
    fight = duel("Fighter 1", "HD 1", initiative=MONSTERS_FIRST, system="d6", pace="auto")
    fight.parry("A")
    fight.hp("A", "-3")
    fight.next()
    assert (fight.fight.round, awaited(fight)) == (1, ["A"])


@pytest.mark.parametrize("system", ["2d6", "d6", "d20", "bx"])
def test_it_waits_for_a_hireling_in_the_rear_once_it_is_hurt(system):
    party = {"A": "Fighter 1", "Boy": "NH, hireling, rear"}
    fight = Skirmish(party, {"D": "HD 1"}, PARTY_FIRST, system=system, pace="auto")
    assert awaited(fight) == ["A"]
    fight.hp("Boy", "-1")
    assert awaited(fight) == ["A", "Boy"]


def test_the_paralyzed_get_a_step_in_which_to_answer_the_hit():
    party, ghoul = {"A": SHIELDED, "B": "Fighter 1"}, "HD 2, 1 × claw (1d4 + paralysis)"
    fight = Skirmish(party, {"D": ghoul}, (3, 1, 6), system="d6", pace="auto", individual=True)
    fight.melee("D", "A", (6, 3, 1))
    assert fight["A"].helpless and awaited(fight) == ["A"]
    fight.shield("A")
    assert fight["A"].able


def test_a_caster_hurt_after_their_step_is_awaited_in_the_spell_step_and_may_pass():
    fight = duel("Cleric 3, shield", "HD 1", system="d6", pace="auto")
    fight.cast("A", "cure light wounds")
    all_attack(fight, (6, 3))
    assert fight.fight.is_spell_step and awaited(fight) == ["A"]
    done(fight, MONSTERS_FIRST)
    assert fight.fight.round == 2
