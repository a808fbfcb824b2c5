"""Individual initiative: a step belongs to some combatants, and a side is only the usual case."""

import pytest

from bot.engine import commands, events
from bot.engine.rounds import pace
from bot.rules import SYSTEMS
from tests.support.skirmish import Skirmish, blows, only

PARTY = {"Brann": "Fighter 1, sword", "Sera": "Thief 1, DEX 16, sword"}
ORCS = {"Orc": "HD 1, ML 8"}


def fight(dice, party=PARTY, monsters=ORCS, system="d20", **options):
    return Skirmish(party, monsters, dice, system=system, individual=True, **options)


def order(skirmish):
    return [place.called for place in skirmish.fight.order]


def test_each_adds_dexterity_and_has_a_step_in_order():
    skirmish = fight((2, 5, 4))
    assert order(skirmish) == ["Sera", "Orc", "Brann"]
    assert [each.name for each in pace.awaited(skirmish.fight, skirmish.rules)] == ["Sera"]
    assert only(events.StepOpened, skirmish.next())[0].name == "Orc"


def test_a_tie_goes_to_the_higher_dexterity_and_then_to_another_roll():
    assert order(fight((4, 3, 4, 1, 2))) == ["Sera", "Orc", "Brann"]


def test_a_kind_rolls_once_and_a_latecomer_acts_last():
    skirmish = fight(None, monsters={"Ogre": "HD 4"})
    skirmish.add("Orc", "HD 1", "Monsters")
    skirmish.add("Orc", "HD 1", "Monsters")
    skirmish.run(commands.Initiative(), (1, 1, 3, 6))
    skirmish.add("Wolf", "HD 2", "Monsters")
    assert order(skirmish) == ["Orc", "Ogre", "Sera", "Brann", "Wolf"]
    assert len(skirmish.fight.acting_now()) == 2


def test_an_order_waits_for_its_givers_step_though_a_friend_is_acting():
    skirmish = fight((4, 5, 1))
    assert "next Brann step" in only(events.OrderHeld, skirmish.melee("Brann", "Orc"))[0].why
    assert blows(skirmish.next((1,))) == [("Brann", "Orc")]


def test_the_engaged_fight_only_as_their_own_step_closes():
    skirmish = fight((4, 5, 1))
    skirmish.melee("Sera", "Orc", (1,))
    assert not blows(skirmish.next()) and not blows(skirmish.next())
    assert blows(skirmish.next((1, 4, 5, 1))) == [("Orc", "Sera")]


def test_with_automatic_pace_each_deed_opens_the_next_step():
    skirmish = fight((4, 5, 1), pace="auto")
    assert only(events.StepOpened, skirmish.melee("Sera", "Orc", (1,)))[0].name == "Brann"


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_spell_can_be_declared_until_the_casters_own_step_closes(system):
    skirmish = fight((6, 5, 1), {"Mab": "MU 1", "Zed": "MU 1"}, system=system)
    skirmish.next()
    assert only(events.OrderHeld, skirmish.cast("Mab"))
    assert only(events.SpellDeclared, skirmish.cast("Zed"))
