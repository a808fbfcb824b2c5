"""What goes with a level, and what a passing condition leaves undecided."""

import pytest

from bot.engine import commands, events, figures
from bot.notation.statline import read_stats
from bot.notation.stats import Effect
from tests.support.skirmish import duel, only

WIGHT, HIT = "HD 3, touch (drain 1)", (6,)
MAGE = "Magic-User 3, shield, spells: sleep, light, web"


def test_a_drained_caster_forgets_the_spells_that_have_no_slot():
    fight = duel(WIGHT, MAGE, system="d6")
    fight.melee("A", "D", HIT)
    assert fight["D"].stats.spells == ("sleep", "light")
    fight.shield("D")
    assert fight["D"].stats.spells == ("sleep", "light", "web")


@pytest.mark.parametrize(("player", "told"), [(2, ("web",)), (None, ())])
def test_only_a_players_forgotten_spells_are_named(player, told):
    fight = duel(WIGHT, MAGE, system="d6")
    fight["D"].player = player
    assert only(events.Drained, fight.melee("A", "D", HIT))[0].spells == told


@pytest.mark.parametrize(("xp", "left"), [(0, 0), (500, 500), (4_500, 2_000)])
def test_a_drain_never_raises_xp(xp, left):
    fight = duel(WIGHT, "Fighter 3", system="d6")
    fight["D"].xp = xp
    fight.melee("A", "D", HIT)
    assert fight["D"].xp == left


@pytest.mark.parametrize(("levels", "prowess", "tier"), [(1, 7, 2), (-1, 6, 2), (4, 8, 3)])
def test_a_typed_prowess_and_tier_move_with_the_level(levels, prowess, tier):
    stats = figures.with_levels(read_stats("Fighter 4, CP 6, tier 2").stats, levels)
    assert (stats.prowess, stats.tier) == (prowess, tier - (levels < 0))


@pytest.mark.parametrize("condition", ["entangled", "asleep"])
@pytest.mark.parametrize(("rounds", "xp"), [(2, 0), (None, 175), (120, 175)])
def test_what_wears_off_within_the_fight_decides_nothing(condition, rounds, xp):
    fight = duel("Fighter 1", "HD 5")
    fight.condition("D", condition, rounds)
    assert fight.fight.is_decided() == bool(xp)
    assert only(events.Ended, fight.run(commands.End()))[0].xp == xp


def test_a_backstab_doubles_the_weapons_dice_and_not_those_of_striking():
    fight = duel("Thief 1, dagger", "HD 5", system="bx")
    fight.run(commands.Cast((fight["A"].id,), "striking", (fight["A"].id,)))
    fight["A"].casting = None
    fight.next()
    fight.next((6, 1))
    (blow,) = only(events.Attacked, fight.melee("A", "D", (20, 3, 3, 5), backstab=True, times=2))
    assert blow.damage == 3 + 3 + 5


def test_a_spell_that_is_drained_away_as_it_is_cast_is_spoiled():
    fight = duel(WIGHT, "Magic-User 3, spells: web", system="d6")
    fight.cast("D", "web")
    fight.melee("A", "D", HIT)
    fight.next()
    fight.next()
    assert only(events.SpellResolved, fight.next((6, 1)))[0].spoiled


def test_the_paralyzed_are_not_asked_to_save_against_it_by_hand():
    fight = duel("HD 1", "Fighter 1")
    save = commands.Save((fight["D"].id,), Effect("paralysis", condition="paralyzed"))
    assert only(events.Saved, fight.run(save, (1,)))
    assert only(events.Unaffected, fight.run(save))
