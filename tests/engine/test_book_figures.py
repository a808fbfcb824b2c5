"""The edges of the classic tables: morale, XP and who turns the undead."""

import pytest

from bot.cogs.rounds.cards import morale
from bot.engine import commands, events, figures
from bot.errors import AgainstTheRules
from bot.notation.statline import read_stats
from bot.service.requests import magic
from tests.support.skirmish import duel, only


@pytest.mark.parametrize(
    ("score", "modifier", "dice", "broke", "why"),
    [
        (12, -4, (), False, "morale 12 never breaks"),
        (11, -1, (6, 5), True, ""),
        (2, 4, (), True, "morale 2 never holds"),
        (2, 0, (), True, "morale 2 never holds"),
        (3, 1, (2, 2), False, ""),
    ],
)
def test_morale_12_never_breaks_and_2_never_holds(score, modifier, dice, broke, why):
    fight = duel("Fighter 1", f"HD 1, ML {score}")
    (check,) = fight.run(commands.CheckMorale((fight["D"].id,), modifier), dice)
    assert check.broke == fight["D"].broken == broke
    assert morale(check).endswith(why) and ("never" in morale(check)) == bool(why)


@pytest.mark.parametrize(
    ("dice", "xp"),
    [("20", 2_000), ("21", 2_500), ("21*", 4_500), ("22", 2_750), ("25**", 9_500)],
)
def test_each_hit_die_past_21_adds_250_to_the_base_and_the_bonus(dice, xp):
    assert figures.worth(read_stats(f"HD {dice}").stats) == xp


@pytest.mark.parametrize(
    ("turner", "need"),
    [("Cleric 1", "9"), ("Priest 2", "7"), ("Paladin 3", "9"), ("paladin 4", "7")],
)
def test_a_paladin_turns_as_a_cleric_two_levels_lower(turner, need):
    happened = duel(turner, "HD 2, undead").ask(magic.Turn("A"), dice=(1, 1))
    assert only(events.Turned, happened)[0].needs == (("D", need),)


@pytest.mark.parametrize("turner", ["Paladin 2", "Druid 9", "Fighter 9"])
def test_a_druid_or_a_young_paladin_does_not_turn(turner):
    with pytest.raises(AgainstTheRules, match="can't turn the undead"):
        duel(turner, "HD 1, undead").ask(magic.Turn("A"))
