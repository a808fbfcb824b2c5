"""Spells that leave modifiers behind, with their right value in each system."""

import random
from fractions import Fraction

import pytest

from bot.engine import commands, events
from bot.errors import AgainstTheRules, Unreadable
from bot.notation.dice import Dice
from bot.notation.spells import classic_spells, read_spell
from bot.rules.forecast import forecast
from bot.service.requests import effects, magic
from tests.support.skirmish import PARTY_FIRST, Skirmish, blows, named, only

SYSTEMS = ["2d6", "d6", "d20"]
PARTY = {"Mira": "Magic-User 5", "Sera": "Cleric 9", "Brann": "Fighter 1, sword (1d8)"}
ORC = "HD 1, AC 9, axe (1d6) or bow (1d6)"


def table(system="d20", orc=ORC, **others):
    return Skirmish(PARTY, {"Orc": orc, **others}, system=system)


def cast(fight, spell, target=None, dice=(), caster="Mira"):
    """What happens as it goes off. The party's step of the next round is then open."""
    fight.ask(magic.Cast(spell, caster, target))
    fight.next()
    happened = fight.next(dice)
    if fight.fight.is_decided():
        return happened
    return happened + fight.next(PARTY_FIRST)


def give(fight, who, effect, name="gift"):
    return fight.ask(effects.AddCondition(who, name, effect=effect))


def against(fight, attacker, target, kind="melee"):
    return fight.odds(attacker, target, kind)[0]


def conditions(fight, who):
    return {each.name: each for each in fight[who].conditions}


@pytest.mark.parametrize(
    ("system", "melee", "missile"), [("d20", -5, -7), ("2d6", 2, 3), ("d6", -1, -2)]
)
def test_shield_sets_armor_through_each_systems_table(system, melee, missile):
    fight = table(system)
    cast(fight, "shield")
    assert named(against(fight, "Orc", "Mira").modifiers)["shield"] == melee
    assert named(against(fight, "Orc", "Mira", "missile").modifiers)["shield"] == missile


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_set_armor_class_never_makes_armor_worse(system):
    fight = table(system, "HD 1, AC 0")
    before = against(fight, "Brann", "Orc")
    give(fight, "Orc", "AC 4")
    assert against(fight, "Brann", "Orc") == before


@pytest.mark.parametrize(
    ("system", "who", "effect", "on_roll"),
    [
        ("d20", "Brann", "attack +2", 2),
        ("d20", "Orc", "attackers -1", -1),
        ("d6", "Brann", "attack +2", None),
        ("d6", "Brann", "attack +3", 1),
        ("d6", "Brann", "attack -4", -1),
        ("d6", "Orc", "attackers -3", -1),
        ("2d6", "Brann", "attack +2", None),
        ("2d6", "Brann", "attack +3", -1),
        ("2d6", "Orc", "attackers -3", 1),
    ],
)
def test_each_system_converts_a_modifier(system, who, effect, on_roll):
    fight = table(system)
    give(fight, who, effect)
    assert named(against(fight, "Brann", "Orc").modifiers).get("gift") == on_roll


@pytest.mark.parametrize(("effect", "points"), [("attack -2", -1), ("attackers -1", 1)])
def test_a_small_modifier_is_a_point_of_prowess(effect, points):
    fight = table("2d6")
    give(fight, "Brann", effect)
    assert named(against(fight, "Brann", "Orc").prowess[0].bonuses) == {"gift": points}


def test_of_two_spells_only_the_larger_counts():
    fight = table()
    cast(fight, "bless", "Brann", caster="Sera")
    cast(fight, "Fury (attack +2)", "Brann")
    odds = against(fight, "Brann", "Orc")
    assert named(odds.modifiers) == {"Fury": 2}
    assert odds.chances.mean_damage == odds.chances.hit * Fraction(11, 2)


def test_bless_is_still_one_point_of_prowess_and_no_damage():
    fight = table("2d6")
    cast(fight, "bless", "Brann", caster="Sera")
    assert named(against(fight, "Brann", "Orc").prowess[0].bonuses) == {"blessed": 1}
    hit = only(events.Attacked, fight.melee("Brann", "Orc", (6, 6, 1, 2, 4)))[1]
    assert hit.damage == 4


@pytest.mark.parametrize("system", SYSTEMS)
def test_striking_adds_a_die_and_harms_what_only_magic_can(system):
    fight = table(system, "HD 1, AC 9, harmed only by magic")
    cast(fight, "striking", "Brann", caster="Sera")
    odds = against(fight, "Brann", "Orc")
    assert odds.changed_by == ("striking",)
    assert odds.chances.mean_damage == 8 * (odds.chances.hit + odds.chances.critical)


@pytest.mark.parametrize("spell", ["Striking (+1d6 damage)", "Edge (+1d6)", "Edge (+2 damage)"])
def test_a_bonus_to_damage_does_not_hurt_its_recipient(spell):
    fight = table()
    cast(fight, spell, "Brann")
    assert fight["Brann"].hp == 20
    odds = against(fight, "Brann", "Orc").chances
    assert odds.mean_damage / odds.hit == (Fraction(13, 2) if "+2" in spell else 8)


@pytest.mark.parametrize(("system", "dice"), [("d20", (1, 1)), ("d6", (1, 1)), ("2d6", (6, 5) * 3)])
def test_haste_doubles_attacks(system, dice):
    fight = table(system)
    cast(fight, "haste", "Brann")
    assert against(fight, "Brann", "Orc").blows == 2
    assert blows(fight.melee("Brann", "Orc", dice)).count(("Brann", "Orc")) == 2


def test_the_forecast_plays_lasting_spells():
    def wins(effect):
        fight = Skirmish({"A": "Fighter 1"}, {"D": "HD 1, AC 9"}, system="d20")
        give(fight, "A", effect)
        return forecast(fight.fight.copy, fight.rules, Dice(random.Random(1)), 60).wins["Party"]

    assert wins("morale +1") < 42 and wins("double attacks, AC 2") > 55


def test_each_attack_takes_an_image():
    fight = table(orc="HD 1, 3 × claw (1d4)")
    cast(fight, "mirror image", dice=(2,))
    odds = fight.odds("Orc", "Mira")
    assert [(each.blows, each.chances.hit) for each in odds[:2]] == [(2, 0), (1, Fraction(11, 20))]
    struck = only(events.Attacked, fight.melee("Orc", "Mira", (20, 3), force=True))
    assert [each.images_left for each in struck] == [1, 0, None]
    assert (fight["Mira"].hp, fight["Mira"].conditions) == (17, ())


@pytest.mark.parametrize(("bow", "hp"), [("bow (1d6)", 20), ("bow +1 (1d6)", 15)])
def test_only_magic_missiles_pass_the_protection(bow, hp):
    fight = table(orc=f"HD 1, {bow}")
    cast(fight, "protection from normal missiles", "Mira")
    fight.shoot("Orc", "Mira", (20, 4), force=True)
    assert fight["Mira"].hp == hp


@pytest.mark.parametrize(("kind", "bonus", "lost"), [("fire", 2, 8), ("cold", 0, 10)])
def test_resisting_betters_the_save_and_each_die(kind, bonus, lost):
    fight = table()
    cast(fight, "resist fire", "Brann", caster="Sera")
    happened = fight.ask(effects.Save("breath", "Brann", "3d6", kind), (1, 3, 6, 2))
    assert (only(events.Saved, happened)[0].bonus, fight["Brann"].hp) == (bonus, 20 - lost)


def test_protection_from_evil_counts_once_on_saves():
    fight = table()
    cast(fight, "protection from evil")
    cast(fight, "protection from evil 10' radius", "Party")
    (save,) = only(events.Saved, fight.ask(effects.Save("death", "Mira"), (10,)))
    assert save.bonus == 1


def test_all_attack_passes_over_the_invisible_until_they_attack():
    fight = table()
    cast(fight, "invisibility 10' radius", "Mira, Sera")
    fight.next()
    everyone = commands.AllAttack((fight["Orc"].id,))
    assert blows(fight.run(everyone, (1,))) == [("Orc", "Brann")]
    fight.melee("Sera", "Orc", (1,), force=True)
    assert (list(conditions(fight, "Mira")), fight["Sera"].conditions) == (["invisible"], ())


def test_casting_ends_invisibility():
    fight = table()
    cast(fight, "invisibility", "Mira")
    cast(fight, "shield")
    assert list(conditions(fight, "Mira")) == ["shield"]


def test_silence_spoils_a_declared_spell_and_forbids_the_next():
    fight = table()
    fight.ask(magic.Cast("magic missile", "Orc", "Brann"))
    happened = cast(fight, "silence", "Orc", (1,), "Sera")
    assert [each.spoiled for each in only(events.SpellResolved, happened)] == [False, True]
    with pytest.raises(AgainstTheRules, match="silenced"):
        fight.cast("Orc")


@pytest.mark.parametrize(
    ("system", "dice", "hp"),
    [("d20", (20, 4), 15), ("d20", (1,), 20), ("d6", (6, 4), 15), ("2d6", (1, 2, 4), 15)],
)
def test_causing_wounds_takes_a_melee_hit(system, dice, hp):
    fight = table(system, "HD 1, AC 9, harmed only by magic")
    cast(fight, "cause light wounds", "Orc", dice, "Sera")
    assert (fight["Orc"].hp, fight.foes("Sera")) == (hp, set())


@pytest.mark.parametrize(
    ("spell", "condition", "cure"),
    [
        ("cause disease", "diseased", "cure disease"),
        ("flesh to stone", "petrified", "stone to flesh"),
        ("blight", "blighted", "dispel magic"),
        ("continual darkness", "blinded", "dispel magic"),
    ],
)
def test_a_failed_save_and_its_cure(spell, condition, cure):
    fight = table()
    cast(fight, spell, "Brann", (1,))
    assert list(conditions(fight, "Brann")) == [condition]
    cast(fight, cure, "Brann", caster="Sera")
    assert not fight["Brann"].conditions


def test_fear_breaks_and_a_later_spell_removes_it():
    fight = table()
    fight.ask(magic.Cast("remove fear", "Orc", "Orc"))
    happened = cast(fight, "cause fear", "Orc", (1,), "Sera")
    assert only(events.ConditionAdded, happened)[0].condition.name == "broken"
    assert not fight["Orc"].conditions


def test_in_bx_a_lasting_spell_goes_off_at_once_and_adds_to_the_books_dice():
    fight = Skirmish({"Sera": "Cleric 9", "Wick": "Thief 1, dagger"}, {"Orc": ORC}, system="bx")
    fight.ask(magic.Cast("striking", "Sera", "Wick"))
    (hit,) = only(events.Attacked, fight.melee("Wick", "Orc", (20, 4, 6)))
    assert (hit.wound.dice, hit.damage) == ("1d4+1d6", 10)


def test_dispel_magic_leaves_what_no_spell_gave():
    fight = table()
    fight.condition("Brann", "prone")
    cast(fight, "haste", "Brann")
    cast(fight, "dispel magic", "Brann")
    assert list(conditions(fight, "Brann")) == ["prone"]


def test_charm_monster_takes_several_small_creatures_or_one_large():
    fight = table(Ogre="HD 4+1", Troll="HD 6")
    cast(fight, "charm monster", "Monsters", (1, 1, 1, 1))
    cast(fight, "charm monster", "Troll", (1,))
    assert [bool(fight[each].conditions) for each in ("Orc", "Ogre", "Troll")] == [1, 0, 1]


def test_the_death_spell_spares_the_large_and_the_undead():
    fight = table(Giant="HD 8", Ghoul="HD 2, undead")
    cast(fight, "death spell", "Monsters", (8, 8, 8, 8, 1))
    assert [fight[each].is_slain for each in ("Orc", "Giant", "Ghoul")] == [True, False, False]


@pytest.mark.parametrize(
    ("spell", "caster", "dice", "turns"),
    [
        ("haste", "Mira", (), 3),
        ("light", "Mira", (), 11),
        ("light", "Sera", (), 12),
        ("Glow (for 2 turns)", "Mira", (), 2),
        ("haste (for 1 turn)", "Mira", (), 1),
    ],
)
def test_a_turn_is_sixty_rounds_and_the_round_of_casting_is_the_first(spell, caster, dice, turns):
    fight = table()
    (added,) = only(events.ConditionAdded, cast(fight, spell, "Brann", dice, caster))
    assert added.condition.rounds_left + 1 == turns * 60


def test_a_rolled_duration_is_the_same_for_every_target():
    fight = table(Goblin="HD 1", Ogre="HD 5")
    happened = cast(fight, "sleep", "Monsters", (8, 8, 1, 2, 3, 4))
    (added,) = only(events.ConditionAdded, happened)
    assert (added.names, added.condition.rounds_left) == (("Orc", "Goblin"), 599)


def test_every_classic_spell_takes_a_slot_of_its_own_level():
    assert all(read_spell(each.name.upper()).levels == each.levels for each in classic_spells())
    fight = table()
    cast(fight, "water breathing")
    assert fight["Mira"].used_today[0].level == 3
    assert conditions(fight, "Mira")["water breathing"].lasting


@pytest.mark.parametrize("spell", ["Zoom (speed +2)", "Zoom (attack +1, speed +2)"])
def test_an_unknown_effect_is_refused_by_name(spell):
    with pytest.raises(Unreadable, match=r"speed \+2"):
        table().ask(magic.Cast(spell, "Mira", "Brann"))


@pytest.mark.parametrize("effect", ["speed +2", "2d6", "heals 1d6"])
def test_a_condition_takes_only_modifiers(effect):
    with pytest.raises(Unreadable, match=effect[:5]):
        give(table(), "Brann", f"attack +1, {effect}")


def test_a_remark_on_a_listed_classic_spell_is_still_only_a_remark():
    remarked = read_spell("shield (ac 4, 2 vs missiles)")
    assert remarked.effect == read_spell("shield").effect
