"""The option natural-20: its damage, its card and its odds."""

from fractions import Fraction

import pytest

from bot.engine import events
from bot.engine.chance import chances
from bot.engine.commands import Attack
from bot.engine.step import step
from bot.notation.stats import Damage
from tests.support.skirmish import duel, only

FIGHTER = "Fighter 3, STR 16, sword +1 (1d8+1)"
OGRE = "HD 4, hp 90, AC 5"


def blow(rule, dice, attacker=FIGHTER, system="d20", options=None, **situation):
    table = duel(attacker, OGRE, system=system, natural_20=rule, **options or {})
    return only(events.Attacked, table.melee("A", "D", dice, **situation))[0]


@pytest.mark.parametrize("system", ["d20", "bx"])
@pytest.mark.parametrize(
    ("rule", "dice", "damage", "outcome"),
    [
        ("hit", (20, 3), 7, "hit"),
        ("double", (20, 3, 5), 12, "critical"),
        ("max", (20,), 12, "critical"),
        ("double", (19, 3), 7, "hit"),
        ("max", (19, 3), 7, "hit"),
    ],
)
def test_only_the_dice_of_a_natural_20_grow(system, rule, dice, damage, outcome):
    hit = blow(rule, dice, system=system)
    assert (hit.damage, hit.outcome) == (damage, outcome)


@pytest.mark.parametrize(("rule", "dice", "damage"), [("double", (1, 3), 8), ("max", (), 8)])
def test_a_multiple_applies_to_the_result(rule, dice, damage):
    assert blow(rule, (20, *dice), "Thief 3, dagger", "bx", backstab=True, times=2).damage == damage
    assert blow(rule, (20, *dice), "Thief 3, dagger", "bx", times=2).damage == damage


def test_the_other_options_for_damage_count():
    options = {"damage": "d6", "exploding": "on"}
    assert blow("double", (20, 6, 2, 3), "Fighter 1, sword (1d8)", options=options).damage == 11
    assert blow("max", (20,), "Fighter 1, sword (1d8)", options=options).damage == 6


@pytest.mark.parametrize("rule", ["double", "max"])
def test_damage_with_no_dice_is_no_critical(rule):
    hit = blow(rule, (20,), "Fighter 1", damage=Damage(bonus=3))
    assert (hit.damage, hit.outcome) == (3, "hit")


def test_a_hit_with_no_roll_is_no_critical():
    table = duel("Fighter 1, mace", OGRE, system="bx", natural_20="max")
    table.condition("D", "paralyzed")
    assert only(events.Attacked, table.melee("A", "D", (2,)))[0].damage == 2


@pytest.mark.parametrize("system", ["d20", "bx"])
@pytest.mark.parametrize("rule", ["hit", "double", "max"])
@pytest.mark.parametrize("weapon", ["sword (1d8+1)", "club (1d4-3)", "axe (1d3+1d4)", "rod (2)"])
@pytest.mark.parametrize("defense", ["", ", half damage"])
def test_odds_agree_with_every_way_that_play_can_go(system, rule, weapon, defense):
    table = duel(f"Fighter 1, {weapon}", OGRE + defense, system=system, natural_20=rule)
    attack = Attack("melee", (table["A"].id,), (table["D"].id,))

    def played(dice):
        (hit,) = only(events.Attacked, step(table.fight, attack, table.rules, dice)[1])
        return hit.outcome, hit.damage

    ends = chances(played).items()
    assert table.odds("A", "D")[0].chances == (
        sum(chance for (outcome, _), chance in ends if outcome != "miss"),
        sum(chance for (outcome, _), chance in ends if outcome == "critical"),
        sum(chance * damage for (_, damage), chance in ends),
    )


def test_the_mean_of_a_sword_by_hand():
    table = duel("Fighter 1, sword (1d8)", "HD 1, AC 0", system="d20", natural_20="double")
    assert table.odds("A", "D")[0].chances == tuple(Fraction(each, 40) for each in (4, 2, 27))


@pytest.mark.parametrize(
    ("rule", "dice", "words"),
    [
        ("double", (20, 3, 5), "sword 2d8 (double dice): 3 + 5 +1 STR"),
        ("max", (20,), "sword 1d8: maximum +1 STR"),
    ],
)
async def test_the_card_of_a_quick_roll_shows_the_working(room, rule, dice, words):
    await room.do(room.gm, "rules set", option="system", value="d20")
    await room.do(room.gm, "rules set", option="natural-20", value=rule)
    await room.save_party()
    card = (await room.do(room.brann, "melee", target="ogre", faces=dice)).public
    assert "takes 9 (critical)" in card and "natural 20" in card and words in card


async def test_the_most_damage_dice_are_doubled_and_fit_on_cards(room):
    await room.do(room.gm, "rules set", option="natural-20", value="double")
    await room.open({"Brann": "Fighter 1, hp 5, sword (100d4)"}, {"Ogre": OGRE}, system="d20")
    assert "critical 5.0% (1/20)" in (await room.do(room.brann, "odds", target="Ogre")).private
    card = await room.do(room.brann, "melee", target="Ogre", faces=(20, *[1] * 200))
    assert "takes 200 (critical)" in card.public


async def test_a_spells_dice_are_doubled_and_each_is_resisted(room):
    await room.do(room.gm, "rules set", option="natural-20", value="double")
    await room.open({"Brann": "Fighter 1, hp 5, sword (1d8, fire)"}, {"Ogre": OGRE}, system="d20")
    await room.do(room.gm, "condition add", who="Brann", name="keen", effect="damage +1d6")
    await room.do(room.gm, "condition add", who="Ogre", name="damp", effect="resists fire")
    card = await room.do(room.brann, "melee", target="Ogre", faces=(20, 5, 5, 3, 3))
    assert "takes 12 (critical)" in card.public and "2d8+2d6 (double dice)" in card.public


async def test_a_flask_doubles_its_hit_and_not_its_second_round(room):
    await room.do(room.gm, "rules set", option="natural-20", value="double")
    await room.open({"Brann": "Fighter 1, hp 5, 2 oil"}, {"Ogre": OGRE}, system="d20")
    card = await room.do(room.brann, "use", power="oil", target="Ogre", faces=(20, 2, 3))
    assert "takes 5 (critical)" in card.public
    await room.do(room.gm, "next")
    assert "Ogre takes 4" in (await room.do(room.gm, "next", faces=(6, 1, 4))).public
