from collections import Counter

import pytest

from bot.engine import events
from bot.errors import AgainstTheRules, OverLimit
from bot.service.requests import encounter, rounds
from tests.support.skirmish import MONSTERS_FIRST, PARTY_FIRST, SAFE, Skirmish, blows, duel, only

HIT = (2, 2)


@pytest.mark.parametrize(
    ("attack", "options", "faces", "damage"),
    [
        ("bow (1d10)", {"damage": "listed"}, (9,), 9),
        ("bow (2d10+3)", {"damage": "d6"}, (5,), 5),
        ("bow (1d4-3)", {}, (1,), 1),
        ("bow", {"exploding": "off"}, (6,), 6),
        ("bow", {"exploding": "on"}, (6, 6, 3), 15),
        ("bow (1d8)", {"exploding": "on"}, (8,), 8),
    ],
)
def test_damage(attack, options, faces, damage):
    (blow,) = duel(f"HD 1, {attack}", "HD 1", **options).shoot("A", "D", HIT + faces)
    assert blow.damage == damage


def test_explosions_stop_at_the_dice_limit():
    (blow,) = duel("HD 1", "HD 1", exploding="on").shoot("A", "D", HIT + (6,) * 1000)
    assert blow.damage == 6000


def test_the_weapon_last_chosen_is_used_for_automatic_blows():
    fight = duel("Fighter 1, bow, sword (1d8), axe (1d10)", "HD 1")
    assert fight.odds("A", "D")[0].weapon == "sword"
    fight.melee("A", "D", SAFE * 2, weapon="AX")
    fight.next()
    fight.next(MONSTERS_FIRST)
    assert [each.weapon for each in only(events.Attacked, fight.next(SAFE * 2))] == ["axe", "blow"]


def test_a_bowman_in_melee_strikes_for_a_d6():
    assert duel("HD 1, bow (2d8)", "HD 1").melee("A", "D", (*SAFE, *HIT, 1))[1].wound.dice == "1d6"


def test_one_shot_a_round_then_a_charge_but_no_shot_while_engaged():
    fight = duel("Fighter 1", "HD 1")
    assert blows(fight.shoot("A", "D", SAFE)) == [("A", "D")]
    with pytest.raises(AgainstTheRules, match="already shot"):
        fight.shoot("A", "D")
    fight.melee("A", "D", SAFE * 2)
    fight.next()
    with pytest.raises(AgainstTheRules, match="engaged"):
        fight.shoot("D", "A")


def test_a_retreat_is_the_whole_action():
    fight = duel("Fighter 1", "HD 1")
    fight.melee("A", "D", SAFE * 2)
    with pytest.raises(AgainstTheRules, match="attacked in this step"):
        fight.retreat("A")
    fight.next()
    fight.retreat("D", dice=SAFE)
    with pytest.raises(AgainstTheRules, match="retreated"):
        fight.shoot("D", "A")


def test_the_gm_parts_fighters_without_dice_at_any_time():
    fight = duel("Fighter 1", "HD 1")
    fight.melee("A", "D", SAFE * 2)
    fight.retreat("D", "free")
    assert not fight.foes("A")


def test_force_rolls_now_and_counts_as_the_rounds_blow():
    fight = duel("Fighter 1", "HD 1")
    for _ in range(2):
        assert len(blows(fight.melee("D", "A", SAFE * 2, force=True))) == 2
    assert not blows(fight.next())


def test_a_group_is_spread_evenly_over_a_group():
    fight = Skirmish(
        dict.fromkeys("ABC", "HD 1"), {f"Orc {n}": "HD 1" for n in range(1, 8)}, MONSTERS_FIRST
    )
    fight.melee("orcs", "party", SAFE * 14)
    assert sorted(len(fight.foes(name)) for name in "ABC") == [2, 2, 3]


def test_all_attack_keeps_the_engaged_spreads_the_rest_and_lets_bowmen_shoot():
    monsters = {"Ogre": "HD 4", "Orc": "HD 1", "Archer": "HD 1, bow"}
    fight = Skirmish({"A": "HD 1", "B": "HD 1"}, monsters)
    fight.melee("A", "Ogre", SAFE * 2)
    fight.next()
    happened = fight.ask(rounds.AllAttack(), dice=SAFE * 3)
    assert Counter(each.kind for each in happened) == {"melee": 2, "missile": 1}
    assert (fight.foes("A"), fight.foes("B")) == ({"Ogre"}, {"Orc"})
    with pytest.raises(AgainstTheRules, match="Press Next"):
        fight.ask(rounds.AllAttack())


def test_too_many_rolls_are_refused_before_any_is_made():
    hydras = {f"Hydra {n}": "HD 1, 20 bites" for n in range(1, 49)}
    fight = Skirmish({"A": "HD 1"}, hydras, MONSTERS_FIRST)
    with pytest.raises(OverLimit, match="1,000 attack rolls"):
        fight.melee("Hydra", "A")


def test_too_many_rolls_never_stop_the_fight():
    hydras = {f"Hydra {n}": "HD 1, 20 bites" for n in range(1, 61)}
    fight = Skirmish({"A": "HD 1"}, hydras, system="d20")
    fight.melee("Hydra", "A")
    (lapsed,) = only(events.Lapsed, fight.next())
    assert "1,000 attack rolls" in lapsed.reason and not fight["A"].foes
    for name in hydras:
        fight.fight.engage(fight[name], fight["A"])
    assert "Press Next for the rest" in fight.next((1,) * 1_000)[-1].reason
    assert len(blows(fight.next((1,) * 200 + PARTY_FIRST))) == 200


class TestOrders:
    @pytest.fixture
    def fight(self):
        party = {"A": "Fighter 1", "B": "Fighter 1"}
        return Skirmish(party, {"Orc": "HD 1, hp 1", "Rat": "HD 1"}, MONSTERS_FIRST)

    def test_they_are_carried_out_in_the_order_given_and_a_later_one_replaces(self, fight):
        fight.shoot("A", "Orc")
        fight.shoot("B", "Orc")
        fight.shoot("A", "Rat")
        assert blows(fight.next(SAFE * 2)) == [("B", "Orc"), ("A", "Rat")]
        assert not fight.fight.held

    def test_each_is_a_command_of_its_own_and_one_that_is_no_longer_legal_lapses(self, fight):
        fight.shoot("A", "Orc")
        fight.shoot("B", "Orc")
        (lapse,) = only(events.Lapsed, fight.next((*HIT, 1)))
        assert "B: the order to shoot Orc lapses" in lapse.reason
        assert "slain" in lapse.reason

    def test_cancel_withdraws_an_order_or_a_spell(self, fight):
        fight.melee("A", "Orc")
        fight.cast("B")
        assert len(only(events.Withdrawn, fight.ask(rounds.Cancel("Party")))) == 2
        fight.next()
        assert not only(events.SpellResolved, fight.next(PARTY_FIRST))
        with pytest.raises(AgainstTheRules, match="no held order"):
            fight.ask(rounds.Cancel("A"))

    def test_those_of_the_removed_go_with_them(self, fight):
        fight.melee("A", "Orc")
        fight.melee("B", "Rat")
        fight.ask(encounter.Remove("A, Rat"))
        (lapse,) = only(events.Lapsed, fight.next())
        assert "removed" in lapse.reason
