"""Saves, specials and spells, in d20 unless the system matters: a 20 hits and a 1 misses."""

import pytest

from bot.engine import commands, events
from bot.engine.effects.saves import nearest_target
from bot.engine.magic.slots import spells_left
from bot.errors import AgainstTheRules, Refusal
from bot.service.requests import effects, magic, rounds
from tests.support.skirmish import MONSTERS_FIRST, PARTY_FIRST, SAFE, Skirmish, blows, duel, only

HIT, FAIL, PASS = 20, 1, 20


def d20(party, monsters, initiative=PARTY_FIRST, **options):
    return Skirmish(party, monsters, initiative, system="d20", **options)


def conditions(fight, name):
    return [each.name for each in fight[name].conditions]


def cast(fight, caster, spell, target, dice=()):
    """Declare it, and close both steps so that it goes off."""
    fight.ask(magic.Cast(spell, caster, target))
    fight.next()
    return fight.next(dice)


class TestSaves:
    @pytest.mark.parametrize(
        ("line", "vs", "bonus", "target"),
        [
            ("Fighter 1", "poison", 0, 12),
            ("Dwarf 4, ring of protection +1", "petrification", 1, 8),
            ("Magic-User 1, WIS 16", "spells", 2, 15),
            ("Magic-User 1, WIS 16", "breath", 0, 16),
            ("Elf 1 as magic-user", "wands", 0, 13),
            ("Normal Human", "death", 0, 14),
            ("HD 4+1", "breath", 0, 13),
            ("HD 30", "spells", 0, 2),
            ("HD 9, SV F1", "breath", 0, 15),
            ("HD 9, ST 16", "breath", 0, 16),
            ("HD 1, SV D2 W3 P4 B5 S6", "paralysis", 0, 4),
        ],
    )
    def test_the_target_comes_from_the_line_the_class_or_the_hit_dice(
        self, line, vs, bonus, target
    ):
        fight = d20({"A": line}, {"D": "HD 1"})
        for face, saved in ((target - bonus, True), (target - bonus - 1, False)):
            (save,) = fight.ask(effects.Save(vs, "A"), (face,))
            assert (save.bonus, save.target, save.saved) == (bonus, target, saved)

    @pytest.mark.parametrize(
        ("on_d20", "on_2d6", "on_d6"), [(12, 8, 4), (16, 9, 5), (11, 7, 4), (-3, 3, 2), (30, 12, 6)]
    )
    def test_six_siders_get_the_nearest_chance_and_never_a_sure_one(self, on_d20, on_2d6, on_d6):
        assert (nearest_target(on_d20, 2), nearest_target(on_d20, 1)) == (on_2d6, on_d6)

    def test_a_bonus_is_counted_before_the_target_is_turned(self):
        fight = duel("Fighter 1", "HD 1", saves="2d6")
        (save,) = fight.ask(effects.Save("spells", "A", bonus=4), (4, 4))
        assert (save.target, save.saved) == (8, True)

    def test_damage_is_rolled_once_and_a_failure_brings_its_condition(self):
        fight = d20({"A": "Fighter 1", "B": "Fighter 1"}, {"D": "HD 1"})
        fight.ask(
            effects.Save("breath", "Party", "2d6", fail="Sleep", rounds=1), (3, 4, PASS, FAIL)
        )
        assert (fight["A"].hp, fight["B"].hp, conditions(fight, "B")) == (17, 13, ["asleep"])
        fight.ask(effects.Save("death", "Party", "5", success="none", fail="death"), (PASS, FAIL))
        assert (fight["A"].hp, fight["B"].out) == (17, "slain")


class TestDeath:
    def test_a_save_leaves_a_character_unconscious_at_0_until_healed(self):
        fight = d20({"A": "Fighter 1", "B": "Fighter 1"}, {"D": "HD 1"}, death="save")
        fight.hp("Party, D", "-25", (PASS, FAIL))
        assert (fight["A"].hp, conditions(fight, "A")) == (0, ["unconscious"])
        assert (fight["A"].out, fight["B"].out, fight["D"].out) == ("", "slain", "slain")
        with pytest.raises(AgainstTheRules, match="until healed"):
            fight.ask(effects.RemoveCondition("A", "unconscious"))
        fight.hp("A", "+1")
        assert fight["A"].able and not conditions(fight, "A")

    def test_the_dying_bleed_to_minus_10_unless_bandaged(self):
        fight = d20(dict.fromkeys("ABC", "Fighter 1"), {"D": "HD 1"}, death="-10")
        fight.hp("A, B", "-28")
        fight.condition("B", "bandaged")
        for hp, out in ((-9, ""), (-10, "slain")):
            fight.next()
            fight.next(PARTY_FIRST)
            assert (fight["A"].hp, fight["A"].out, fight["B"].hp) == (hp, out, -8)

    def test_poison_kills_whatever_the_option_says(self):
        fight = d20({"A": "HD 1, bite (1d4, poison)"}, {"D": "Fighter 1"}, death="-10")
        fight.melee("A", "D", (HIT, 1, FAIL))
        assert fight["D"].out == "slain"


class TestRiders:
    @pytest.mark.parametrize(
        ("rider", "victim", "dice", "hp", "left"),
        [
            ("1d4, poison +2", "Fighter 1", (1, 10), 19, []),
            ("1d4, poison", "Fighter 1", (1, 11), 0, []),
            ("1d4 + poison", "HD 1, undead", (1,), 19, []),
            ("1d4, poison 2d6", "Fighter 1", (1, FAIL, 2, 3), 14, []),
            ("paralysis", "Fighter 1", (FAIL,), 20, ["paralyzed"]),
            ("paralysis not elves", "Elf 1", (), 20, []),
            ("1d4, petrify", "Fighter 1", (1, FAIL), 19, ["petrified"]),
            ("1d4, save poison or sickened 3 rounds", "Fighter 1", (1, FAIL), 19, ["sickened"]),
            ("drain 1", "Fighter 4", (), 15, []),
            ("drain 2", "Fighter 2", (), 0, []),
        ],
    )
    def test_on_a_hit(self, rider, victim, dice, hp, left):
        fight = d20({"A": f"HD 1, bite ({rider})"}, {"D": victim})
        fight.melee("A", "D", (HIT, *dice))
        assert (fight["D"].hp, conditions(fight, "D")) == (hp, left)

    def test_an_effect_alone_does_no_damage_even_when_all_damage_is_d6(self):
        fight = duel("HD 1, touch (paralysis)", "Fighter 1", system="d6", damage="d6")
        fight.melee("A", "D", (6, PASS))
        assert fight["D"].hp == 20

    def test_a_merged_attack_carries_each_rider_once(self):
        fight = duel("HD 2, 2 claws (1d3, paralysis), bite (1d3, paralysis)", "Fighter 1")
        assert len(only(events.Saved, fight.melee("A", "D", (*SAFE, 2, 2, 1, PASS)))) == 1

    @pytest.mark.parametrize("rider", ["paralysis", "drain 1"])
    def test_a_shield_undoes_the_rider(self, rider):
        fight = duel(f"HD 1, claw (1d4, {rider})", "Fighter 4, shield", system="d6")
        before = fight["D"].sheet
        fight.melee("A", "D", (6, 2, FAIL)[: 2 + (rider == "paralysis")])
        assert fight.shield("D")[0].undoes
        assert (fight["D"].sheet, conditions(fight, "D"), fight.foes("D")) == (before, [], {"A"})

    def test_the_paralyzed_roll_no_more_saves_against_paralysis(self):
        fight = duel("HD 1, 3 claws (1d4, paralysis)", "Fighter 1", system="d6")
        happened = fight.melee("A", "D", (5, 1, FAIL, 5, 1, 5, 1))
        assert [save.saved for save in only(events.Saved, happened)] == [False]

    @pytest.mark.parametrize(("save", "left"), [(FAIL, ["paralyzed"]), (20, [])])
    def test_a_second_hit_has_its_save_once_a_shield_undoes_the_first(self, save, left):
        fight = duel("HD 1, 2 claws (1d4, paralysis)", "Fighter 1, shield", system="d6")
        fight.melee("A", "D", (6, 1, FAIL, 6, 1))
        fight.shield("D", (save,))
        assert conditions(fight, "D") == left

    @pytest.mark.parametrize(("reroll", "hp"), [(6, 20), (2, 0)])
    def test_a_rider_that_kills_is_a_killing_blow(self, reroll, hp):
        fight = duel("HD 1, bite (1d4, poison)", "Fighter 1, shield")
        happened = fight.melee("A", "D", (*SAFE, 1, 3, 2, FAIL, reroll))
        assert only(events.Shielded, happened)[0].automatic and fight["D"].hp == hp

    def test_with_specials_off_the_gm_is_only_reminded(self):
        fight = d20({"A": "HD 1, bite (1d4, poison)"}, {"D": "HD 1, half damage"}, specials="off")
        assert only(events.Reminded, fight.melee("A", "D", (HIT, 4))) and fight["D"].hp == 16

    def test_odds_give_each_riders_chance(self):
        fight = d20({"A": "HD 1, bite (1d4, poison)"}, {"D": "Fighter 1"})
        assert float(fight.odds("A", "D")[0].riders[0][1]) == 121 / 400


class TestDefenses:
    @pytest.mark.parametrize(
        ("defense", "weapon", "damage"),
        [
            ("harmed only by silver or magic", "sword", 0),
            ("harmed only by silver or magic", "silver dagger", 4),
            ("harmed only by silver or magic", "sword +1", 5),
            ("harmed only by fire or cold", "torch (1d4, fire)", 4),
            ("harmed only by fire or cold", "sword +1", 0),
            ("immune fire", "torch (1d4, fire)", 0),
            ("half damage", "sword", 2),
            ("half damage from silver", "silver dagger", 2),
            ("half damage from silver", "sword +1", 5),
        ],
    )
    def test_what_gets_through(self, defense, weapon, damage):
        fight = d20({"A": f"Fighter 1, {weapon}"}, {"D": f"HD 1, {defense}"})
        assert fight.melee("A", "D", (HIT, 4))[0].damage == damage == 20 - fight["D"].hp

    def test_a_troll_mends_after_three_rounds_all_but_its_burns(self):
        fight = d20({"A": "Fighter 1"}, {"D": "HD 6, regenerates 3 (after 3 rounds, not fire)"})
        fight.hp("D", "-5")
        fight.ask(effects.ChangeHp("D", "-4", type="fire"))
        seen = []
        for _ in range(5):
            fight.next()
            fight.next(PARTY_FIRST)
            seen.append(fight["D"].hp)
        assert seen == [11, 11, 14, 16, 16]

    @pytest.mark.parametrize("system", ["2d6", "d6", "d20"])
    def test_what_has_no_armor_class_is_always_hit(self, system):
        fight = duel("Fighter 1", "HD 2, no attack, always hit", system=system)
        assert fight.melee("A", "D", (3,))[0].damage == 3


class TestSpells:
    def test_fireball(self):
        foes = {"Orc": "HD 1", "Imp": "HD 1", "Newt": "HD 1, immune fire"}
        fight = d20({"A": "Magic-User 5"}, foes)
        cast(fight, "A", "Fire ball", "Monsters", (3, 3, 3, 4, 4, PASS, FAIL, FAIL))
        assert [20 - fight[name].hp for name in foes] == [8, 17, 0]

    def test_sleep_takes_the_weakest_first(self):
        foes = {"Big 1": "HD 2", "Big 2": "HD 2", "Bones": "HD 1, undead"}
        fight = d20({"A": "Magic-User 1"}, foes | {f"Imp {n}": "HD 1-1" for n in range(1, 5)})
        cast(fight, "A", "sleep", "Monsters", (3, 4, 1, 1, 1, 1))
        awake = [each.name for each in fight.fight.members("Monsters") if each.able]
        assert awake == ["Big 2", "Bones"]

    @pytest.mark.parametrize(
        ("targets", "dice", "sleeps"), [("D", (), True), ("Monsters", (8, 8), False)]
    )
    def test_sleep_takes_one_of_4_plus_1_only_alone(self, targets, dice, sleeps):
        fight = d20({"A": "Magic-User 1"}, {"D": "HD 4+1", "Rat": "HD 4"})
        cast(fight, "A", "sleep", targets, (*dice, 1, 1, 1, 1))
        assert bool(fight["D"].helpless) == sleeps

    @pytest.mark.parametrize(("level", "lost"), [(5, [2, 0]), (6, [4, 2]), (11, [6, 4])])
    def test_magic_missiles_are_dealt_round(self, level, lost):
        fight = d20({"A": f"Magic-User {level}"}, {"B": "HD 1, harmed only by magic", "C": "HD 1"})
        cast(fight, "A", "magic missile", "B, C", (1,) * (sum(lost) // 2))
        assert [20 - fight[name].hp for name in "BC"] == lost

    def test_a_cure_heals_or_else_lifts_paralysis(self):
        for condition, dice, hp in (("paralysed", (), 10), ("prone", (3,), 14)):
            fight = d20({"A": "Cleric 2", "B": "Fighter 1, hp 10/20"}, {"D": "HD 1"})
            fight.condition("B", condition)
            cast(fight, "A", "cure light wounds", "B", dice)
            assert (fight["B"].hp, fight["B"].able) == (hp, True)

    def test_hold_person_takes_one_at_minus_2_or_several(self):
        foes = {"B": "HD 1, person", "C": "Thief 1", "D": "HD 1, not a person"}
        alone = cast(d20({"A": "Cleric 4"}, foes), "A", "hold person", "B", (17,))
        assert not only(events.Saved, alone)[0].saved
        fight = d20({"A": "Cleric 4"}, foes)
        cast(fight, "A", "hold person", "Monsters", (4, FAIL, FAIL))
        assert [fight[name].helpless for name in foes] == ["held", "held", ""]

    def test_the_gm_is_asked_who_is_a_person_and_the_charmed_attack_no_more(self):
        fight = d20({"A": "Magic-User 1"}, {"Zib": "HD 1"})
        assert only(events.SpellWaits, cast(fight, "A", "charm person", "Zib"))[0].doubted == (
            "Zib",
        )
        fight.ask(magic.Aim(fight["A"].id, person=True), (FAIL,))
        fight.next(MONSTERS_FIRST)
        with pytest.raises(AgainstTheRules, match="charmed"):
            fight.melee("Zib", "A")

    def test_the_strong_break_out_of_a_web(self):
        fight = d20({"A": "Magic-User 3"}, {"B": "HD 3", "C": "HD 4", "D": "HD 8"})
        cast(fight, "A", "web", "Monsters")
        left = [fight[name].conditions[0].rounds_left for name in "BCD"]
        assert [fight.fight.round + rounds for rounds in left] == [48 * 60, 5, 3]

    @pytest.mark.parametrize(("system", "dice", "damage"), [("d6", (6, 2), 3), ("d20", (9, 2), 3)])
    def test_bless(self, system, dice, damage):
        fight = Skirmish({"A": "Cleric 4"}, {"D": "HD 1"}, system=system)
        cast(fight, "A", "bless", "Party")
        fight.next(PARTY_FIRST)
        assert fight.melee("A", "D", dice)[0].damage == damage

    def test_a_spell_of_ones_own(self):
        fight = d20({"A": "Magic-User 3"}, {"D": "HD 1"})
        cast(fight, "A", "Acid arrow (2d4, acid, save spells half)", "D", (3, 4, PASS))
        assert fight["D"].hp == 17
        with pytest.raises(Refusal, match="“melts”"):
            fight.cast("A", "Acid arrow (2d4, melts)")

    def test_spells_are_counted_against_the_list_or_the_slots_even_if_spoiled(self):
        party = {
            "A": "Magic-User 3",
            "B": "Magic-User 9, spells: sleep, 2 × light",
            "C": "Cleric 1",
        }
        fight = d20(party, {"D": "HD 1"})
        for caster, spell in (("A", "web"), ("B", "Light"), ("C", "bless")):
            fight.cast(caster, spell)
        fight.hp("A", "-1")
        fight.next(), fight.next()
        told = only(events.SpellResolved, fight.next(PARTY_FIRST))
        assert [(each.spoiled, each.had_none) for each in told] == [(1, 0), (0, 0), (0, 1)]
        assert [spells_left(fight[name]) for name in "AB"] == ["2 first-level", "sleep, light"]

    def test_a_later_spell_spoils_none_that_has_gone_off_and_an_earlier_one_does(self):
        fight = d20({"A": "Magic-User 1"}, {"B": "Magic-User 1", "C": "Magic-User 1"})
        for caster, target in ("AB", "BA", "CA"):
            fight.ask(magic.Cast("magic missile", caster, target))
        fight.next()
        told = only(events.SpellResolved, fight.next((1, 1)) + fight.run(commands.End()))
        assert [(each.caster, each.spoiled) for each in told] == [("A", 0), ("C", 0), ("B", 1)]

    def test_cancel_erases_neither_a_spoiled_spell_nor_one_that_has_gone_off(self):
        fight = d20({"A": "Magic-User 1", "B": "Magic-User 1"}, {"D": "HD 1"})
        fight.cast("A")
        assert fight.hp("A", "-1")[0].spoils
        assert fight.ask(rounds.Cancel("A"))[0].spoiled
        cast(fight, "B", "magic missile", "D", (1,))
        with pytest.raises(AgainstTheRules, match="gone off"):
            fight.ask(rounds.Cancel("B"))

    def test_a_shield_that_saves_a_spell_lets_it_go_off(self):
        fight = Skirmish({"A": "Elf 1, shield"}, {"D": "HD 1"}, system="d6")
        fight.ask(magic.Cast("magic missile", "A", "D"))
        fight.next()
        assert fight.melee("D", "A", (6, 3))[0].spoils
        fight.next()
        saved, cast, *_ = fight.shield("A", (2,))
        assert saved.saves_spell and not cast.spoiled and fight["D"].hp == 17

    def test_an_order_that_is_held_says_why_and_one_that_is_replaced_says_so(self):
        fight = Skirmish({"A": "Elf 1"}, {"D": "HD 1"}, MONSTERS_FIRST, system="d6")
        fight.hp("A", "-1")
        assert "been hurt" in fight.cast("A")[0].why
        assert [each.order for each in fight.cast("A", "light")] == ["cast sleep", "cast light"]
        assert fight.melee("A", "D")[0].replaced
        assert only(events.Withdrawn, fight.parry("A"))
        with pytest.raises(AgainstTheRules, match="parry"):
            fight.cast("A")


class TestPowers:
    def test_a_breath_takes_the_place_of_the_rounds_blows_three_times_a_day(self):
        fight = Skirmish({"A": "Fighter 1, hp 99"}, {"D": "HD 9, hp 20, breath (hp, fire, 1/day)"})
        fight.ask(magic.Use("breath", "D", "A"))
        assert blows(fight.melee("A", "D", SAFE)) == [("A", "D")]
        fight.next((PASS,))
        assert fight["A"].hp == 89
        with pytest.raises(AgainstTheRules, match="until a rest"):
            fight.ask(magic.Use("breath", "D", "A"))

    def test_one_that_has_struck_waits_for_the_next_round(self):
        fight = d20({"A": "HD 4, gaze (petrify)"}, {"D": "Fighter 1"})
        assert not only(events.PowerUsed, fight.run(commands.AllAttack((1,)), (1,)))
        assert "next round" in fight.ask(magic.Use("gaze", "A"))[0].why
        fight.next()
        fight.next((1, *PARTY_FIRST, FAIL))
        assert conditions(fight, "D") == ["petrified"]

    @pytest.mark.parametrize(
        ("level", "line", "dice", "fates"),
        [
            (2, "HD 2", (3, 4, 2, 3), ["broken", "broken", ""]),
            (2, "HD 2*", (4, 4), ["", "", ""]),
            (3, "HD 2", (1, 1), ["broken", "", ""]),
            (11, "HD 8", (1, 1), ["slain", "", ""]),
            (1, "HD 3", (), ["", "", ""]),
        ],
    )
    def test_turning(self, level, line, dice, fates):
        fight = d20({"A": f"Cleric {level}"}, {f"Dead {n}": f"{line}, undead" for n in (1, 2, 3)})
        fight.ask(magic.Turn("A"), dice)
        everyone = fight.fight.members("Monsters")
        assert [each.out or "broken" * each.broken for each in everyone] == fates


class TestMorale:
    def test_sleepers_never_check_and_count_as_out(self):
        fight = d20({"A": "Fighter 1"}, {"Imp": "HD 1, ML 7", "Orc": "HD 1, ML 7"})
        fight.condition("Imp", "asleep")
        assert [each.kind for each in only(events.MoraleChecked, fight.next((1, 1)))] == ["Orc"]

    def test_the_gm_checks_at_any_time_and_hirelings_check_too(self):
        fight = d20({"A": "Fighter 1", "B": "Fighter 1, ML 7, hireling"}, {"D": "HD 1, ML 7"})
        assert not fight.ask(rounds.CheckMorale(None, 1), (4, 4))[0].broke
        fight.hp("A", "=0")
        fight.next()
        assert fight.next((*PARTY_FIRST, 6, 6))[-1].broke


def test_the_unconscious_do_not_strike_back():
    fight = duel("Fighter 1", "HD 1")
    fight.condition("D", "unconscious")
    assert blows(fight.melee("A", "D", SAFE)) == [("A", "D")]


@pytest.mark.parametrize("system", ["d6", "d20"])
def test_all_attack_skips_whoever_has_shot_but_a_charge_may_be_ordered(system):
    fight = duel("HD 1, sword or bow", "HD 1", system=system)
    fight.shoot("A", "D", (1,))
    with pytest.raises(AgainstTheRules, match="Nobody"):
        fight.run(commands.AllAttack((1,)))
    fight.condition("A", "charging")
    assert blows(fight.melee("A", "D", (1,))) == [("A", "D")]
