import pytest

from bot.engine import commands, events
from bot.engine.encounter.opening import reaction_in
from bot.engine.state import Fight
from bot.engine.step import step
from bot.errors import AgainstTheRules
from bot.notation.dice import Dice
from bot.rules import Options, rules_for
from bot.service.requests import effects
from tests.support.dice import Scripted
from tests.support.skirmish import (
    MONSTERS_FIRST,
    PARTY_FIRST,
    SAFE,
    Skirmish,
    blows,
    duel,
    named,
    only,
)


def order(fight):
    return [place.side for place in fight.fight.order]


@pytest.mark.parametrize(
    ("faces", "surprised"), [((2, 3), "Party"), ((3, 1), "Monsters"), ((1, 2), ""), ((3, 3), "")]
)
def test_the_opening_rolls_distance_surprise_and_reaction(faces, surprised):
    dice = Dice(Scripted(2, 3, 4, *faces, 4, 4))
    fight, (_, reaction) = step(
        None, commands.Start(1, "2d6", reaction=1), rules_for(Options()), dice
    )
    assert (fight.distance, fight.surprised, reaction.result) == ("90 ft", surprised, "will talk")


def test_the_reaction_table():
    words = ["attacks"] * 2 + ["hostile"] * 3 + ["uncertain"] * 3 + ["will talk"] * 3
    fights = [Fight("", 1, "2d6", reaction=total) for total in range(1, 14)]
    assert list(map(reaction_in, fights)) == [*words, "friendly", "friendly"]


def test_the_surprised_do_not_strike_back_but_keep_their_defenses_and_their_orders_wait():
    fight = duel("HD 1", "HD 2, chain, shield", surprised="monsters", initiative=())
    assert (fight.fight.round, order(fight)) == (0, ["Party"])
    (blow,) = fight.melee("A", "D", (1, 2, 3))
    assert named(blow.modifiers) == {"prowess": 1, "chain": 2}
    assert fight.shield("D", (6,))[0].restored == 3
    with pytest.raises(AgainstTheRules, match="surprised"):
        fight.melee("D", "A", force=True)
    assert only(events.OrderHeld, fight.melee("D", "A"))
    assert len(blows(fight.next(MONSTERS_FIRST + SAFE * 2))) == 2
    assert fight.fight.round == 1


def test_several_sides_with_the_free_round_roll_for_it():
    fight = duel("HD 1", "HD 1", surprised="party", initiative=None)
    fight.add("Wolf", "HD 1", "Wolves")
    fight.run(commands.Initiative(), (2, 5))
    assert (fight.fight.round, order(fight)) == (0, ["Wolves", "Monsters"])


def test_only_the_tied_reroll_and_they_keep_their_place_among_the_rest():
    fight = duel("HD 1", "HD 1", initiative=None)
    fight.add("Wolf", "HD 1", "Wolves")
    fight.run(commands.Initiative(), (3, 4, 3, 2, 2, 5, 6))
    assert order(fight) == ["Monsters", "Wolves", "Party"]


def test_initiative_is_rolled_each_round_and_never_on_request():
    fight = duel("HD 1", "HD 1")
    with pytest.raises(AgainstTheRules, match="Party 6, then Monsters 1"):
        fight.run(commands.Initiative())
    fight.next()
    fight.next(MONSTERS_FIRST)
    assert (fight.fight.round, fight.fight.acting) == (2, "Monsters")


def test_a_new_side_acts_last_reinforcements_change_nothing_and_the_helpless_are_skipped():
    fight = duel("HD 1", "HD 1")
    fight.add("Wolf", "HD 1", "Wolves")
    fight.add("Rat", "HD 1", "Monsters")
    assert order(fight) == ["Party", "Monsters", "Wolves"]
    fight.condition("Monsters", "asleep")
    fight.next()
    assert fight.fight.acting == "Wolves"


def test_a_condition_ends_when_the_nth_round_after_this_one_closes():
    fight = duel("HD 1", "HD 1")
    fight.condition("A", "Prone", rounds=1)
    for expected in (["prone"], []):
        fight.next()
        fight.next(PARTY_FIRST)
        assert [each.name for each in fight["A"].conditions] == expected


def test_the_helpless_leave_their_pairs_and_neither_strike_nor_shield():
    fight = duel("HD 1", "HD 1, shield")
    fight.melee("A", "D", SAFE * 2)
    fight.condition("D", "paralyzed")
    assert not fight.foes("A")
    assert blows(fight.melee("A", "D", (2, 2, 1), force=True)) == [("A", "D")]
    with pytest.raises(AgainstTheRules, match="paralyzed"):
        fight.shield("D")


class TestSpells:
    def test_they_go_off_after_the_last_step_in_initiative_order(self):
        fight = duel("Magic-User 1", "Magic-User 1", initiative=MONSTERS_FIRST)
        fight.cast("A")
        fight.cast("D", "web")
        fight.next()
        assert fight.next()[0].casters == ("D", "A")
        resolved = only(events.SpellResolved, fight.next(PARTY_FIRST))
        assert [(each.spell, each.spoiled) for each in resolved] == [
            ("web", False),
            ("sleep", False),
        ]

    @pytest.mark.parametrize(("option", "spoiled"), [("on", True), ("off", False)])
    def test_a_caster_does_not_strike_and_damage_spoils(self, option, spoiled):
        fight = duel("Magic-User 1", "HD 1", spoil_spells=option)
        fight.cast("A")
        with pytest.raises(AgainstTheRules, match="casting"):
            fight.melee("A", "D", force=True)
        fight.next()
        assert blows(fight.melee("D", "A", (2, 2, 1))) == [("D", "A")]
        fight.next()
        assert fight.next(PARTY_FIRST)[0].spoiled is spoiled

    def test_a_shield_saves_one_until_the_spell_step_closes(self):
        fight = duel("Cleric 1, shield", "HD 2", initiative=MONSTERS_FIRST)
        fight.cast("A")
        fight.shoot("D", "A", (1, 4, 3))
        fight.next()
        fight.next()
        fight.shield("A", (6,))
        assert fight.next(PARTY_FIRST)[0].spoiled is False

    @pytest.mark.parametrize("why", ["step closed", "hurt", "struck"])
    def test_a_late_one_is_declared_as_the_next_round_opens(self, why):
        fight = duel("Magic-User 1", "HD 1")
        if why == "hurt":
            fight.hp("A", "-1")
        elif why == "struck":
            fight.shoot("A", "D", SAFE)
        else:
            fight.next()
        assert only(events.OrderHeld, fight.cast("A"))
        if why != "step closed":
            fight.next()
        assert only(events.SpellDeclared, fight.next(MONSTERS_FIRST))
        assert fight["A"].casting.spell == "sleep"


class TestMorale:
    @pytest.fixture
    def fight(self):
        monsters = {f"Orc {n}": "HD 1, ML 7" for n in range(1, 5)}
        return Skirmish({"A": "HD 1"}, monsters | {"Ogre": "HD 4, ML 10", "Golem": "HD 4"})

    def test_each_kind_checks_after_the_first_death_and_again_at_half(self, fight):
        fight.hp("Orc 1", "=0")
        checks = only(events.MoraleChecked, fight.next((3, 4, 5, 5)))
        assert [(each.kind, each.broke) for each in checks] == [("Orc", False), ("Ogre", False)]
        fight.hp("Orc 2", "=0")
        assert not only(events.MoraleChecked, fight.next(MONSTERS_FIRST))
        fight.condition("Orc 3", "surrendered")
        fight.next()
        fight.next((*MONSTERS_FIRST, 4, 4, 1, 1))
        assert (fight["Orc 4"].broken, fight["Ogre"].broken) == (True, False)

    def test_both_causes_make_two_checks(self, fight):
        fight.hp("Orc", "=0")
        assert len(only(events.MoraleChecked, fight.next((1, 1, 1, 1)))) == 2
        assert not only(events.MoraleChecked, fight.next(MONSTERS_FIRST))

    def test_the_broken_start_no_attack_and_flee_unless_the_gm_steps_in(self, fight):
        fight.hp("Orc 1", "=0")
        fight.melee("A", "Orc 2", SAFE * 2)
        fight.next((6, 6, 1, 1))
        with pytest.raises(AgainstTheRules, match="broken"):
            fight.melee("Orc 2", "A")
        fight.ask(effects.RemoveCondition("Orc 3", "broken"))
        fight.condition("Orc 4", "surrendered")
        assert blows(fight.next(SAFE + PARTY_FIRST)) == [("A", "Orc 2")]
        assert [fight[f"Orc {n}"].out for n in (2, 3, 4)] == ["fled", "", "surrendered"]
