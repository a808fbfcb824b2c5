import pytest

from bot.engine import events
from bot.engine.combat.shields import uses_left
from bot.errors import AgainstTheRules
from tests.support.skirmish import PARTY_FIRST, SAFE, duel, only


@pytest.mark.parametrize(
    ("gear", "uses"),
    [("shield", 1), ("shield +1", 2), ("shield +5", 3), ("ring of protection +2", 2), ("chain", 0)],
)
def test_uses(gear, uses):
    fight = duel("HD 1", f"HD 1, {gear}")
    assert len(uses_left(fight.rules, fight["D"])) == uses


@pytest.mark.parametrize(
    ("roll", "reroll", "dice", "outcome", "hp"),
    [
        ((5, 2, 4), 3, (5, 3), "miss", 20),
        ((2, 5, 4), 2, (2, 5), "hit", 16),
        ((6, 1, 4), 6, (6, 6), "fumble", 20),
        ((1, 1, 2, 6), 4, (4, 1), "hit", 18),
        ((1, 1, 2, 6), 1, (1, 1), "critical", 12),
    ],
)
def test_the_lower_die_is_rerolled(roll, reroll, dice, outcome, hp):
    fight = duel("HD 1", "HD 1, shield")
    fight.melee("A", "D", SAFE + roll)
    (event,) = fight.shield("D", (reroll,))
    assert (event.dice, event.outcome, fight["D"].hp) == (dice, outcome, hp)


def test_a_hit_is_open_through_its_own_step_and_the_next_and_is_answered_once():
    fight = duel("HD 1", "HD 1, shield +1")
    fight.melee("A", "D", (*SAFE, 3, 3, 4))
    fight.next()
    open_hit = fight.fight
    fight.shield("D", (1,))
    with pytest.raises(AgainstTheRules, match="no such hit"):
        fight.shield("D")
    fight.fight = open_hit
    fight.next(PARTY_FIRST)
    with pytest.raises(AgainstTheRules, match="no such hit"):
        fight.shield("D")


def test_damage_comes_back_only_up_to_the_maximum():
    fight = duel("HD 1", "HD 1, shield")
    fight.melee("A", "D", (*SAFE, 3, 3, 6))
    fight.hp("D", "+4")
    fight.shield("D", (6,))
    assert fight["D"].hp == 20


@pytest.mark.parametrize(("faces", "healing"), [((1, 2), "+0"), ((3, 3), "+6")])
def test_a_use_that_could_change_nothing_is_kept(faces, healing):
    fight = duel("HD 2", "HD 1, shield")
    fight.melee("A", "D", (*SAFE, *faces, 6))
    fight.hp("D", healing)
    with pytest.raises(AgainstTheRules, match="could change nothing"):
        fight.shield("D")


def test_a_bare_shield_picks_the_hit_with_the_most_to_gain():
    fight = duel("HD 1, 3 claws", "HD 1, shield")
    fight.melee("A", "D", (*SAFE, 1, 6, 1, 1, 5, 5, 1, 2, 6))
    assert fight.shield("D", (6,))[0].restored == 5


def test_a_killing_blow_spends_a_use_on_the_best_chance_to_live():
    fight = duel("HD 1, 3 claws", "HD 1, hp 8, shield")
    happened = fight.melee("A", "D", (*SAFE, 1, 6, 1, 1, 5, 3, 1, 3, 6, 3))
    (event,) = only(events.Shielded, happened)
    assert (event.automatic, event.old_dice, fight["D"].hp) == (True, (1, 5), 1)
    assert fight.foes("D") == {"A"}


def test_uses_are_spent_while_they_can_help_and_no_longer():
    fight = duel("HD 1, 2 claws", "HD 1, hp 4, shield +2")
    start, hits = fight.fight, (*SAFE, 3, 3, 5, 3, 3, 5)
    assert len(only(events.Shielded, fight.melee("A", "D", (*hits, 6, 6)))) == 2
    assert fight["D"].hp == 4
    fight.fight = start
    assert len(only(events.Shielded, fight.melee("A", "D", (*hits, 1)))) == 1
    assert fight["D"].out == "slain"


def test_the_slain_have_no_open_hits_even_if_healed():
    fight = duel("HD 1", "HD 1, shield")
    fight.melee("A", "D", (*SAFE, 3, 3, 6))
    fight.hp("D", "=0")
    fight.hp("D", "+1")
    assert fight["D"].able
    with pytest.raises(AgainstTheRules, match="no such hit"):
        fight.shield("D")


def test_a_shield_reports_only_the_hit_points_that_came_back():
    fight = duel("HD 1", "Fighter 1, shield", system="d6")
    fight.melee("A", "D", (6, 5))
    fight.hp("D", "+4")
    assert fight.shield("D")[0].restored == 1
