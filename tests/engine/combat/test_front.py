"""The front, in the bare engine."""

import random
from collections import defaultdict

import pytest

from bot.engine import commands, events
from bot.engine.rounds import pace
from bot.engine.step import step
from bot.errors import AgainstTheRules, OverLimit, Refusal
from bot.notation.dice import Dice
from bot.rules import SYSTEMS
from bot.rules.forecast import forecast
from tests.support.skirmish import MONSTERS_FIRST, PARTY_FIRST, SAFE, Skirmish, blows, only

PARTY = {"A": "Fighter 1, sword (1d8)", "B": "Fighter 1, sword (1d8)"}
ORC = "HD 1, hp 3, AC 6"


def doorway(width, party=PARTY, monsters=None, initiative=MONSTERS_FIRST, system="d20", **options):
    orcs = dict.fromkeys("WXYZ", ORC) | (monsters or {})
    fight = Skirmish(party, orcs, initiative, system=system, **options)
    fight.run(commands.SetFront(width))
    return fight


def all_attack(fight, dice=()):
    theirs = (each.id for each in fight.fight.combatants.values() if not each.player)
    return fight.run(commands.AllAttack(tuple(theirs)), dice)


def moves(happened):
    return {each.move: "".join(each.names) for each in only(events.AtTheFront, happened)}


def strikers(happened):
    return "".join(attacker for attacker, _ in blows(happened))


def test_those_behind_shoot_or_wait():
    fight = doorway(2, monsters={"Z": f"{ORC}, sword, bow"})
    happened = all_attack(fight, (1, 1, 1))
    kinds = [(each.attacker, each.kind) for each in only(events.Attacked, happened)]
    assert kinds == [("W", "melee"), ("X", "melee"), ("Z", "missile")]
    assert moves(happened) == {"waits": "Y"}
    with pytest.raises(AgainstTheRules, match="Nobody you run has an attack left"):
        all_attack(fight)


def test_the_engaged_hold_the_front_first():
    fight = doorway(1, initiative=PARTY_FIRST)
    fight.melee("A", "Y", (1,))
    fight.next()
    assert strikers(all_attack(fight, (1,))) == "Y"


@pytest.mark.parametrize("fate", ["slain", "asleep", "fled"])
def test_the_next_steps_up(fate):
    fight = doorway(1, initiative=PARTY_FIRST)
    fight.melee("A", "W", (1,))
    fight.hp("W", "-9") if fate == "slain" else fight.condition("W", fate)
    fight.next()
    assert strikers(all_attack(fight, (1,))) == "X"


def test_narrowing_parts_the_surplus_and_lifting_lets_all_in():
    fight = doorway(None)
    all_attack(fight, (1,) * 4)
    fight.next()
    assert moves(fight.run(commands.SetFront(1))) == {"falls back": "XYZ"}
    fight.next((1, *MONSTERS_FIRST))
    assert strikers(fight.next((1,))) == "W"
    fight.next((1, *MONSTERS_FIRST))
    fight.run(commands.SetFront(None))
    assert strikers(all_attack(fight, (1,) * 4)) == "WXYZ"


def test_the_party_fights_those_at_the_front():
    fight = doorway(1, initiative=PARTY_FIRST, system="2d6")
    fight.melee("A", "X", SAFE * 2)
    with pytest.raises(AgainstTheRules, match=r"Z is behind the front\. Fight X, or shoot"):
        fight.melee("B", "Z")
    assert strikers(fight.melee("B", "W, X, Y, Z", SAFE * 2)) == "XB"


def test_a_place_strikes_once_a_round():
    fight = doorway(1, initiative=PARTY_FIRST, system="2d6")
    fight.melee("A", "W", (*SAFE, 1, 2, 8))
    happened = fight.melee("B", "X", SAFE)
    assert strikers(happened) == "B" and moves(happened) == {"steps up": "X"}
    fight.next()
    assert not blows(fight.next(MONSTERS_FIRST))
    assert strikers(all_attack(fight, SAFE * 2)) == "BX"


def test_the_gms_order_passes_the_front_until_it_is_set_again():
    fight = doorway(1)
    all_attack(fight, (1,))
    assert moves(fight.melee("Z", "B", (1,))) == {"passes": "Z"}
    fight.next()
    fight.next((1, 1, *MONSTERS_FIRST))
    assert strikers(all_attack(fight, (1, 1))) == "WZ"
    assert moves(fight.run(commands.SetFront(1))) == {"falls back": "Z"}


def test_allies_are_not_limited_and_nor_is_a_fight_among_others():
    fight = doorway(1, initiative=None)
    for name in "PQR":
        fight.add(name, ORC, "Dogs")
    fight.run(commands.Initiative(), (1, 6, 3))
    assert strikers(all_attack(fight, (1,) * 4)) == "WXYZ"
    fight = doorway(1, initiative=None)
    for name in "PQR":
        fight.add(name, ORC, "Dogs")
    fight.run(commands.SetStance("Dogs", "ally"))
    fight.run(commands.Initiative(), (1, 3, 6))
    assert blows(all_attack(fight, (1,) * 3)) == [("P", "W"), ("Q", "W"), ("R", "W")]


def test_a_slow_blow_keeps_its_targets_place():
    fight = doorway(1, {"A": "Fighter 1, two-handed sword"}, initiative=PARTY_FIRST, system="bx")
    fight.melee("A", "Y")
    fight.next()
    assert strikers(all_attack(fight, (1,))) == "Y"
    assert blows(fight.next((1, *PARTY_FIRST))) == [("A", "Y")]


@pytest.mark.parametrize("line", [ORC, f"{ORC}, sword, bow", "MU 3, hp 5"])
def test_the_wait_does_not_tell_what_those_behind_can_do(line):
    fight = doorway(1, monsters={"Z": line}, pace="auto")
    fight.melee("W", "A", (1,))
    assert [each.name for each in pace.awaited(fight.fight, fight.rules)] == ["X", "Y", "Z"]
    all_attack(fight, (1,) * ("bow" in line))
    assert fight.fight.acting == "Party"


def test_a_width_out_of_bounds_is_refused():
    with pytest.raises(OverLimit, match="10 places"):
        doorway(11)
    with pytest.raises(AgainstTheRules, match="at least 1"):
        doorway(0)


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_forecast_keeps_to_it(system):
    def run(width):
        horde = {f"O{letter}": ORC for letter in "abcdef"}
        hero = {"A": "Fighter 4, hp 24, plate, sword (1d8)"}
        fight = doorway(width, hero, horde, None, system)
        return forecast(fight.fight.copy, fight.rules, Dice(random.Random(1)), 60)

    narrow, wide = run(1), run(None)
    assert narrow.wins["Party"] > wide.wins["Party"]
    assert set(narrow.played) - set(wide.played) == {"a front of 1"}


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("seed", range(12))
def test_no_more_strike_or_are_engaged_than_the_front_allows(system, seed):
    """The players do as they like, and the GM gives no order by name."""
    rng, width = random.Random(seed), seed % 3 + 1
    party = {
        "A": "Fighter 3, hp 60, shield, sword",
        "B": "Fighter 3, hp 60, two-handed sword",
        "C": "HD 3, hp 60, shield, 2 × claw (1d3, paralysis)",
    }
    lines = [ORC, f"{ORC}, ML 9, shield", f"{ORC}, sword, bow", "Fighter 1, hp 4, pole arm"]
    lines += ["HD 2, hp 7, 2 × claw (1d3, paralysis)"]
    horde = {f"O{letter}": rng.choice(lines) for letter in "abcdefgh"}
    options = {"pace": rng.choice(["gm", "auto"]), "individual": seed % 4 == 0}
    table = doorway(width, party, horde, None, system, **options)
    dice, struck = Dice(rng), defaultdict(set)
    fight, _ = step(table.fight, commands.Initiative(), table.rules, dice)
    ours = [each.id for each in fight.members("Party")]
    theirs = tuple(each.id for each in fight.members("Monsters"))
    for _ in range(120):
        who, foes = (rng.choice(ours),), tuple(rng.sample(theirs, rng.choice([1, 1, 5])))
        melee = commands.Attack("melee", who, foes, subdue=rng.random() < 0.3)
        others = [commands.Retreat(who), commands.Shield(who), commands.Shield(theirs)]
        others += [commands.RemoveCondition(who, "paralyzed"), commands.SetFront(width)]
        usual = [melee, melee, commands.AllAttack(theirs), commands.Next()]
        try:
            fight, happened = step(fight, rng.choice(usual * 2 + others), table.rules, dice)
        except Refusal:
            continue
        for blow in only(events.Attacked, happened):
            if blow.kind == "melee" and blow.defender in party:
                struck[blow.round].add(blow.attacker)
        assert sum(bool(each.foes) for each in fight.by_ids(theirs)) <= width
    assert 0 < max(map(len, struck.values())) <= width
