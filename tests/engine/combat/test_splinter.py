"""The option splinter, in the bare engine."""

import random

import pytest

from bot.engine import commands, events
from bot.engine.combat.shields import answerable
from bot.engine.rounds import pace
from bot.errors import AgainstTheRules
from bot.notation.dice import Dice
from bot.rules.forecast import forecast
from tests.support.skirmish import MONSTERS_FIRST, PARTY_FIRST, SAFE, Skirmish, only

BRANN = "Fighter 1, hp 6, chain, shield, sword"
ORC = "HD 1, AC 6, axe (1d20)"
WYVERN = "HD 1, claw (1d8) + bite (1d4 + poison)"
SNAKE = "HD 1, bite (1d4 + poison)"


def struck(dice, brann=BRANN, orc=ORC, **options):
    options = {"system": "d20", "splinter": "on"} | options
    table = Skirmish({"Brann": brann}, {"Orc": orc}, MONSTERS_FIRST, **options)
    table.melee("Orc", "Brann", dice)
    return table


def offers(table):
    return [hit.damage for hit, _ in answerable(table.fight, table.rules, table.fight.hits)]


def awaited(table):
    return [each.name for each in pace.awaited_characters(table.fight, table.rules)]


@pytest.mark.parametrize(
    ("gear", "ac"), [("chain, shield", 5), ("chain, shield +2", 5), ("AC 1, shield +1", 3)]
)
def test_the_hit_is_taken_back_and_the_shield_is_gone(gear, ac):
    table = struck((19, 4), f"Fighter 1, hp 6, {gear}")
    table.shield("Brann")
    brann = table["Brann"]
    assert (brann.hp, brann.stats.shield, brann.stats.armor_class) == (6, None, ac)
    with pytest.raises(AgainstTheRules, match="shield is broken"):
        table.shield("Brann")


def test_without_the_option_no_hit_is_open():
    assert offers(struck((19, 4))) == [4] and not struck((19, 4), splinter="off").fight.hits


@pytest.mark.parametrize("pace_option", ["gm", "auto"])
@pytest.mark.parametrize(
    ("death", "dice"),
    [("zero", (19, 9)), ("save", (19, 9, 20)), ("save", (19, 9, 1)), ("-10", (19, 9))],
)
def test_a_killing_blow_waits_for_the_player(pace_option, death, dice):
    table = struck(dice, death=death, pace=pace_option)
    assert table["Brann"].hp <= 0 and table["Brann"].stats.shield == 0
    assert not table.fight.is_decided() and awaited(table) == ["Brann"]
    table.shield("Brann")
    assert table["Brann"].hp == 6 and table["Brann"].able and table.foes("Brann") == {"Orc"}
    assert table.fight.acting == ("Party" if pace_option == "auto" else "Monsters")


def test_done_lets_it_stand():
    table = struck((19, 9), pace="auto")
    table.run(commands.Pass((table["Brann"].id,)))
    assert table.fight.is_decided() and not awaited(table) and table["Brann"].is_slain


def test_a_killing_blow_as_the_step_closes_keeps_it_open_until_the_next_press():
    table = Skirmish({"Brann": BRANN}, {"Orc": ORC}, PARTY_FIRST, system="d20", splinter="on")
    table.melee("Brann", "Orc", (1,))
    table.next()
    assert not only(events.RoundOpened, table.next((19, 9))) and awaited(table) == ["Brann"]
    assert only(events.RoundOpened, table.next((6,))) and table.fight.is_decided()


def test_bleeding_is_taken_back_with_the_blow():
    party = {"Brann": BRANN, "Sera": "Cleric 1"}
    options = {"system": "d20", "splinter": "on", "death": "-10"}
    table = Skirmish(party, {"Orc": ORC}, PARTY_FIRST, **options)
    table.next()
    table.melee("Orc", "Brann", (19, 9))
    table.next((6, 1))
    assert table["Brann"].hp == -4
    table.shield("Brann")
    assert table["Brann"].hp == 6


def test_a_deadly_rider_is_taken_back():
    table = struck((19, 2, 1), orc=SNAKE)
    assert table["Brann"].is_slain and awaited(table) == ["Brann"]
    table.shield("Brann")
    assert table["Brann"].hp == 6


def test_only_a_hit_that_would_save_the_fallen_is_offered():
    claws = "HD 1, 2 × claw (1d20)"
    assert offers(struck((19, 2, 19, 9), orc=claws)) == [9]
    hopeless = struck((19, 8, 19, 9), orc=claws)
    assert not offers(hopeless) and hopeless.fight.is_decided()
    assert offers(struck((19, 2, 19, 1, 1), orc=WYVERN)) == [1]


@pytest.mark.parametrize(("save", "hp"), [(20, 5), (1, 0)])
def test_a_rider_on_the_dead_is_played_only_if_another_hit_is_taken_back(save, hp):
    table = struck((19, 5, 19, 1), orc=WYVERN)
    table.shield("Brann", (save,), hit=str(table.fight.hits[0].id))
    assert table["Brann"].hp == hp


def test_unless_a_hit_is_named_the_one_whose_rider_waits_is_taken_back():
    table = struck((19, 5, 19, 1), orc=WYVERN)
    table.shield("Brann")
    assert table["Brann"].hp == 1


def test_a_shield_can_leave_the_dead_only_bleeding():
    table = struck((19, 9, 19, 12), orc="HD 1, 2 × claw (1d20)", death="-10")
    assert table["Brann"].is_slain
    table.shield("Brann")
    assert table["Brann"].hp == -3 and table["Brann"].downed


def test_the_shield_must_be_in_hand():
    two_handed = "Fighter 1, hp 6, chain, shield, two-handed sword"
    assert not offers(struck((19, 4), two_handed, system="bx"))
    assert not offers(struck((19, 4), f"{two_handed}, AC 5", system="bx"))
    assert offers(struck((19, 4), system="bx"))
    table = Skirmish({"Brann": BRANN}, {"Orc": ORC}, MONSTERS_FIRST, system="d20", splinter="on")
    table.condition("Brann", "asleep")
    table.melee("Orc", "Brann", (19, 4))
    assert not table.fight.hits


def test_odds_give_the_chance_once_it_is_broken():
    table = struck((19, 4))
    before = table.odds("Orc", "Brann")[0]
    table.shield("Brann")
    after = table.odds("Orc", "Brann")[0]
    assert before.hit_once_broken == after.chances.hit > before.chances.hit
    assert after.hit_once_broken is None


def test_a_forecast_breaks_the_characters_shields_and_not_the_monsters():
    def run(splinter, brann, orc):
        table = Skirmish({"Brann": brann}, {"Orc": orc}, None, system="d20", splinter=splinter)
        return forecast(table.fight.copy, table.rules, Dice(random.Random(1)), 300)

    plain, shielded = "HD 1, hp 3, AC 6", "HD 1, hp 3, AC 6, shield"
    off, on = run("off", BRANN, plain), run("on", BRANN, plain)
    assert on.deaths["Brann"] < off.deaths["Brann"] * 0.7 and "splintering" in on.played[-1]
    assert run("on", "Fighter 1, hp 6", shielded) == run("off", "Fighter 1, hp 6", shielded)


def test_a_forecast_begins_by_answering_an_open_killing_blow():
    table = struck((19, 9))
    assert forecast(table.fight.copy, table.rules, Dice(random.Random(1)), 50).wins["Party"]


def test_one_who_is_slain_in_flight_and_splinters_gets_away():
    table = struck((1,))
    table.next()
    table.retreat("Brann", "flee", (19, 9))
    assert table["Brann"].is_slain
    assert only(events.Retreated, table.shield("Brann"))
    assert (table["Brann"].hp, table["Brann"].out, table.foes("Orc")) == (6, "fled", set())


def test_a_rider_that_is_taken_back_does_not_undo_a_retreat():
    table = Skirmish({"Brann": BRANN}, {"Ghoul": "HD 2, claw (1d3, paralysis)"}, MONSTERS_FIRST)
    table.melee("Ghoul", "Brann", SAFE * 2)
    table.next()
    table.retreat("Brann", dice=(1, 2, 1, 1))
    assert table["Brann"].helpless
    table.shield("Brann", (6,))
    assert table["Brann"].able and not table.foes("Brann")


def test_one_who_is_paralyzed_in_flight_gets_away_only_by_a_shield():
    table = struck((1,), orc="HD 2, claw (1d3, paralysis)")
    table.next()
    table.retreat("Brann", "flee", (19, 1, 1))
    assert (table["Brann"].helpless, table["Brann"].out) == ("paralyzed", "")
    table.shield("Brann")
    assert (table["Brann"].out, table.foes("Orc")) == ("fled", set())
