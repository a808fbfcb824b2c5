"""What the Basic/Expert book adds to d20."""

import pytest

from bot.engine import commands, events
from bot.engine.commands import Situation
from bot.engine.effects.saves import roll_save
from bot.errors import AgainstTheRules
from bot.notation.dice import Dice
from bot.service.requests import effects, magic
from tests.support.dice import Scripted
from tests.support.skirmish import MONSTERS_FIRST, Skirmish, blows, duel, named, only


def bx(attacker, defender, **options):
    return duel(attacker, defender, system="bx", **options)


def attack(happened):
    return only(events.Attacked, happened)[0]


def test_winning_initiative_gets_a_spell_off_at_once_and_there_is_no_spell_step():
    fight = bx("MU 1", "HD 2")
    fight.ask(magic.Cast("magic missile", "A", "D"), (3,))
    assert fight["D"].hp == 16
    assert only(events.OrderHeld, fight.cast("A"))
    fight.run(commands.Cancel((fight["A"].id,)))
    fight.next()
    assert only(events.RoundOpened, fight.next((6, 1)))


def test_a_spell_declared_by_the_loser_waits_for_its_step():
    fight = bx("MU 1", "HD 2", initiative=MONSTERS_FIRST)
    fight.ask(magic.Cast("magic missile", "A", "D"))
    fight.next((3,))
    assert fight["D"].hp == 16


@pytest.mark.parametrize("mishap", ["hit", "failed save"])
def test_a_hit_or_a_failed_save_before_then_spoils_it(mishap):
    fight = bx("MU 1", "HD 2", initiative=MONSTERS_FIRST)
    fight.ask(magic.Cast("magic missile", "A", "D"))
    if mishap == "hit":
        fight.melee("D", "A", (20, 1))
    else:
        fight.ask(effects.Save("wands", "A"), (1,))
    fight.next()
    assert only(events.SpellResolved, fight.next((6, 1)))[0].spoiled and fight["D"].hp == 20


def test_a_caster_who_is_left_with_no_step_loses_the_spell_as_the_round_closes():
    fight = Skirmish({"A": "MU 1"}, {"D": "HD 2"}, MONSTERS_FIRST, system="bx")
    fight.cast("A")
    fight.condition("A", "paralyzed")
    assert only(events.SpellResolved, fight.next((6, 1)))[0].spoiled


@pytest.mark.parametrize(
    ("weapon", "dice"),
    {"sword": "1d8", "silver short sword": "1d6", "dagger +1": "1d4", "sword (2d4)": "2d4"}.items(),
)
def test_a_familiar_weapon_with_no_dice_does_the_books(weapon, dice):
    faces = (20, *[1] * int(dice[0]))
    assert attack(bx(f"Fighter 1, {weapon}", "HD 2").melee("A", "D", faces)).wound.dice == dice


def test_a_characters_slow_weapon_strikes_by_itself_as_each_round_closes():
    fight = bx("Fighter 1, two-handed sword", "HD 2, halberd")
    assert "slow" in only(events.OrderHeld, fight.melee("A", "D"))[0].why
    assert not blows(fight.next())
    assert blows(fight.melee("D", "A", (1,))) == [("D", "A")]
    assert blows(fight.next((20, 10, 6, 1))) == [("A", "D")] and fight["D"].hp == 10
    assert not blows(fight.next())
    assert blows(fight.next((1, 1, 6, 1))) == [("D", "A"), ("A", "D")]


@pytest.mark.parametrize(("weapon", "left"), [("dagger", 0), ("club", 19)])
def test_the_helpless_are_hit_with_no_roll_and_a_blade_kills_a_sleeper(weapon, left):
    fight = bx(f"Fighter 1, {weapon}", "HD 2")
    fight.condition("D", "asleep")
    assert attack(fight.melee("A", "D", (1,))).dice == () and fight["D"].hp == left


def test_the_blind_cannot_attack():
    fight = bx("Fighter 1, sword", "HD 2")
    fight.melee("A", "D", (1,))
    fight.condition("D", "blinded")
    fight.next()
    with pytest.raises(AgainstTheRules, match="blinded"):
        fight.melee("D", "A")
    assert not blows(fight.next((6, 1)))


def test_whoever_flees_loses_their_shield_as_well():
    fight = bx("Fighter 1, shield +1, sword", "HD 2", initiative=MONSTERS_FIRST)
    fight.melee("D", "A", (1,))
    fight.next()
    assert named(attack(fight.retreat("A", "flee", (1,))).modifiers) == {
        "fleeing": 2,
        "no shield": 2,
    }


def test_a_halfling_shoots_well_and_is_hard_for_the_large_to_hit():
    assert named(bx("Halfling 1, sling", "HD 4").odds("A", "D", "missile")[0].modifiers) == {
        "halfling": 1
    }
    assert named(bx("HD 4", "Halfling 1").odds("A", "D")[0].modifiers) == {"small target": -2}
    assert not bx("HD 3+1", "Halfling 1").odds("A", "D")[0].modifiers


def test_a_backstab_is_a_thiefs_and_is_bx():
    hit = attack(bx("Thief 1, sword", "HD 2").melee("A", "D", (6, 5), backstab=True, times=2))
    assert (named(hit.modifiers), hit.damage) == ({"backstab": 4}, 10)
    with pytest.raises(AgainstTheRules, match="Only a thief"):
        bx("Fighter 1", "HD 2").melee("A", "D", backstab=True)
    with pytest.raises(AgainstTheRules, match="belongs to the bx system"):
        duel("Thief 1", "HD 2", system="d20").rules.admit_situation(Situation(backstab=True))


@pytest.mark.parametrize(
    ("vs", "bonus"), [("petrification", 2), ("spells", 2), ("breath", 0), ("poison", 0)]
)
def test_wisdom_counts_against_magic_and_gazes(vs, bonus):
    fight = bx("Cleric 1, WIS 16", "HD 2")
    assert roll_save(fight.rules, fight["A"], vs, 0, Dice(Scripted(10))).bonus == bonus


@pytest.mark.parametrize(("charisma", "total"), [(18, 9), (13, 8), (10, 7), (3, 5)])
def test_a_parley_adds_the_speakers_charisma(charisma, total):
    fight = bx(f"Fighter 1, CHA {charisma}", "HD 2", initiative=None)
    fight.run(commands.Meet("parley", (fight["A"].id,)), (3, 4))
    assert fight.fight.reaction == total


def test_xp_is_shared_evenly_and_stops_short_of_a_second_level():
    party = {"A": "Thief 1", "B": "Fighter 5", "C": "Fighter 3, hireling"}
    fight = Skirmish(party, {}, None, system="bx")
    everyone = tuple(fight.fight.combatants)
    shares = only(events.Awarded, fight.run(commands.Award(everyone, 8_500, 500)))[0].shares
    assert [(each.xp, each.gold) for each in shares] == [(2_399, 200), (3_000, 200), (1_500, 100)]


@pytest.mark.parametrize(("system", "bonus"), [("bx", 2), ("d20", 0)])
def test_wisdom_counts_against_a_spell_that_is_saved_against_as_death(system, bonus):
    fight = duel("Cleric 9", "Cleric 1, WIS 16", system=system)
    happened = fight.ask(magic.Cast("finger of death", "A", "D"), (20,) if bonus else ())
    if not bonus:
        fight.next()
        happened = fight.next((20,))
    assert only(events.Saved, happened)[0].bonus == bonus
