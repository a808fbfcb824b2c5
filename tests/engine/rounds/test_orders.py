"""An order is carried out, or its owner is told why not."""

import pytest

from bot.cogs.story import story
from bot.engine import commands, events
from tests.support.skirmish import (
    MONSTERS_FIRST,
    PARTY_FIRST,
    SAFE,
    Skirmish,
    blows,
    duel,
    only,
    recruit,
)

MISS = (1,)


def engaged_with_a_staff():
    """The party's step of round 2, with A engaged and holding the staff."""
    fight = duel("Magic-User 3, staff, dagger", "HD 1, bite", system="bx")
    fight.melee("A", "D")
    fight.next()
    fight.melee("D", "A", MISS)
    fight.next((*MISS, *PARTY_FIRST))
    return fight


class TestSlowWeapons:
    def test_a_spell_held_for_the_next_round_outlasts_a_slow_blow(self):
        fight = duel("Magic-User 3, staff", "HD 1, bite", system="bx", initiative=MONSTERS_FIRST)
        fight.melee("D", "A", (20, 1))
        assert only(events.OrderHeld, fight.cast("A", "shield"))
        fight.next()
        happened = fight.next((*MISS, *MONSTERS_FIRST))
        assert blows(happened) == [("A", "D")]
        assert [each.spell for each in only(events.SpellDeclared, happened)] == ["shield"]

    def test_a_slow_blow_leaves_a_change_of_weapon_standing(self):
        fight = engaged_with_a_staff()
        fight.melee("A", "D")
        fight.run(commands.Wield((fight["A"].id,), 1))
        fight.next()
        happened = fight.next((*MISS, *MISS, *PARTY_FIRST))
        assert only(events.Attacked, happened)[-1].weapon == "staff"
        assert only(events.Attacked, fight.melee("A", "D", MISS))[0].weapon == "dagger"

    def test_only_a_blow_that_was_ordered_is_announced(self):
        fight = engaged_with_a_staff()
        assert not only(events.OrderHeld, fight.next())
        assert blows(fight.next((*MISS, *MISS, *PARTY_FIRST))) == [("D", "A"), ("A", "D")]
        assert story(fight.melee("A", "D"), fight.rules) == [
            "⏳ **A** will melee D as the round closes, since the staff is slow."
        ]


class TestAmbush:
    def revealed(self):
        fight = duel("Fighter 1", "HD 1", system="d20")
        fight.run(commands.Unseen(commands.Add((recruit("Lurker", "HD 1", "Monsters"),))))
        fight.run(commands.Reveal(tuple(fight.fight.ambush.combatants)))
        return fight

    def test_the_first_attack_does_not_wait_for_its_step_and_the_second_does(self):
        fight = self.revealed()
        assert blows(fight.melee("Lurker", "A", MISS)) == [("Lurker", "A")]
        assert only(events.OrderHeld, fight.melee("Lurker", "A"))

    def test_one_who_lets_its_step_pass_has_lost_the_surprise(self):
        fight = self.revealed()
        fight.next()
        fight.next(PARTY_FIRST)
        assert only(events.OrderHeld, fight.melee("Lurker", "A"))


@pytest.mark.parametrize(("advantage", "warnings"), [(0, 0), (1, 1)])
def test_a_held_melee_that_the_foe_began_lapses_only_if_it_asked_for_more(advantage, warnings):
    fight = Skirmish({"A": "Fighter 1"}, {"D": "HD 1"}, MONSTERS_FIRST)
    fight.melee("A", "D", advantage=advantage)
    fight.melee("D", "A", SAFE * 2)
    assert len(only(events.Lapsed, fight.next())) == warnings
    assert not fight.fight.held
