"""Where two rules meet."""

import pytest

from bot.engine import events
from bot.errors import AgainstTheRules
from bot.service.requests import encounter, rounds
from tests.support.skirmish import MONSTERS_FIRST, PARTY_FIRST, SAFE, Skirmish, blows, duel, only

MISS = (1,)


def spoiled(happened):
    return {each.caster: each.spoiled for each in only(events.SpellResolved, happened)}


@pytest.mark.parametrize("harm", ["-3", "-30"])
def test_a_spell_can_spoil_a_later_sides_spell_but_not_an_earlier_ones(harm):
    fight = duel("Magic-User 1", "Cleric 1")
    fight.cast("A, D")
    fight.next()
    fight.next()
    fight.hp("A, D", harm)
    assert spoiled(fight.next(PARTY_FIRST if harm == "-3" else ())) == {"A": False, "D": True}


def test_a_caster_who_retreats_loses_the_spell():
    fight = duel("Magic-User 1", "HD 1", initiative=MONSTERS_FIRST, system="d6")
    fight.cast("A")
    fight.melee("D", "A", MISS)
    fight.next()
    fight.retreat("A")
    fight.next()
    assert spoiled(fight.next(PARTY_FIRST)) == {"A": True}


def test_a_bare_cast_goes_to_the_caster_and_a_bare_shot_to_the_archer():
    fight = Skirmish({}, {"Porter": "NH", "Mira": "MU 1", "Wick": "T1, bow"}, initiative=None)
    fight.add("Cal", "Fighter 1", "Party")
    for spell in ("sleep", "web"):
        assert fight.cast(None, spell)[-1].names == ("Mira",)
    assert fight.shoot(None, "Cal")[0].names == ("Wick",)


def test_a_group_keeps_to_the_foes_that_it_is_fighting():
    fight = Skirmish({"A": "F1", "B": "F1"}, {f"Orc {n}": "HD 1" for n in (1, 2, 3)}, system="d6")
    fight.melee("A", "Orc 2", MISS)
    fight.melee("B", "Orc 1", MISS)
    fight.next()
    happened = fight.melee("Orc", "Party", MISS * 3)
    assert blows(happened) == [("Orc 1", "B"), ("Orc 2", "A"), ("Orc 3", "A")]


def test_being_parted_by_the_gm_keeps_a_held_order():
    fight = duel("Thief 1, bow", "HD 1", initiative=MONSTERS_FIRST)
    fight.melee("D", "A", SAFE * 2)
    fight.shoot("A", "D")
    fight.retreat("A", "free")
    assert blows(fight.next(SAFE)) == [("A", "D")]


def test_a_parry_after_the_enemys_attacks_covers_their_next_step():
    fight = duel("Fighter 1, chain", "HD 1", initiative=MONSTERS_FIRST, system="d6")
    fight.melee("D", "A", MISS)
    fight.parry("A")
    fight.next()
    fight.next(MONSTERS_FIRST)
    assert fight.next(MISS)[0].total == 0 and not fight["A"].parry


def test_a_retreat_does_not_pay_for_a_parry():
    fight = duel("Fighter 1", "HD 1", initiative=MONSTERS_FIRST, system="d6")
    fight.melee("D", "A", MISS)
    fight.next()
    fight.retreat("A")
    fight.parry("A")
    fight.next(PARTY_FIRST)
    with pytest.raises(AgainstTheRules, match="gave up this attack"):
        fight.melee("A", "D")


def test_the_slain_count_for_morale_after_they_are_removed():
    fight = Skirmish({"A": "F1"}, {f"Orc {n}": "HD 1, ML 8" for n in (1, 2, 3)})
    fight.hp("Orc 1", "-20")
    fight.ask(encounter.Remove("Orc 1"))
    assert only(events.MoraleChecked, fight.next((6, 6)))[0].broke


def test_a_new_bow_does_not_change_the_melee_weapon_in_hand():
    fight = duel("Fighter 1, sword, mace", "HD 1")
    fight.melee("A", "D", SAFE * 2, weapon="mace")
    fight.ask(encounter.Edit("A", "bow", None, None))
    assert fight.odds("A", "D")[0].weapon == "mace"


def test_there_is_no_free_round_against_a_side_that_is_not_there():
    fight = Skirmish({"A": "F1"}, {}, initiative=None, surprised="monsters")
    fight.add("Orc", "HD 1", "Orcs")
    fight.ask(rounds.Initiative(), dice=PARTY_FIRST)
    assert fight.fight.round == 1


@pytest.mark.parametrize(
    ("typed", "side"),
    [
        ("monster", "Monsters"),
        ("par", "Party"),
        ("red elf", "Red Elves"),
        ("Red", "Red"),
        ("P", "P"),
    ],
)
def test_a_side_that_is_nearly_named_is_no_new_side(typed, side):
    fight = duel("Fighter 1", "HD 1")
    fight.add("Scout", "HD 1", "Red Elves")
    assert fight.add("Orc", "HD 1", typed)[0].side == side
