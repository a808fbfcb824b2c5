from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.errors import Refusal
from bot.notation.items import implied_traits
from bot.notation.statline import read_stats
from bot.notation.stats import Armor, Damage, HitDice, Stats, Weapon
from bot.notation.tidy import stat_line

# Each tidy form, with other ways of typing it.
FORMS = {
    "Fighter 3": ["Fighting-Man 3", "level 3 fighter", "3rd level fighter", "F3", "FIGHTER  3"],
    "Magic-User 2": ["MU 2", "mu2", "magic user 2"],
    "Cleric 1": ["cleric"],
    "Thief 4": ["T4"],
    "Dwarf 2": [],
    "Halfling 2": [],
    "Elf 3": [],
    "Elf 3 as magic-user": [],
    "Normal Human": ["normal man"],
    "Cleric 1, hp 4, AC 2": ["AC 2, C1, hp 4 each"],
    "HD 4": ["4 HD", "Rock Baboon: hd4"],
    "HD 4, SV Fighter 3": ["HD 4, F3", "hd4 sv f3", "HD 4, Save As: Fighter: 3"],
    "HD 4+1": ["Hit Dice: 4+1"],
    "HD 7+4**": ["HD 7 + 4**"],
    "HD 1-1, AC -1": ["HD 1–1, AC −1"],
    "HD 2-1": [],
    "HD ½": ["HD 1/2"],
    "HD 1d4 hp": [],
    "HD ½, hp 1": ["HD 1hp"],
    "HD 5, hp 22": ["HD 5 (22hp)", "HD 5, 22 hp"],
    "HD 5, hp 5/12": [],
    "Fighter 1, STR 16, DEX 15, HEART +1": ["heart 1 dex 15 str 16 f1"],
    "Thief 1": ["Thief 1, unarmored", "thief 1 unarmoured"],
    "Fighter 1, leather": ["Fighter 1, leather armour", "Fighter 1, leather armor"],
    "Fighter 1, chain": ["Fighter 1, chainmail"],
    "Fighter 1, plate": ["Fighter 1, plate mail"],
    "Fighter 1, plate +1": ["Fighter 1, +1 plate"],
    "Fighter 1, plate (legendary)": [],
    "HD 1, AC 5": ["HD 1, AC 5 [14]", "HD 1, AC 14", "HD 1, AC 14 (11)", "HD\u00a01, AC 5[14]"],
    "HD 1, AC 3": ["HD 1, AC 3 (16)"],
    "Fighter 1, shield +1, ring of protection +1": [],
    "Fighter 1, sword +1": ["Fighter 1, +1 sword"],
    "Fighter 1, dagger (magic)": ["Fighter 1, magic dagger"],
    "Fighter 1, halberd (1d10)": [],
    "Thief 1, Sting (1d6, advantage vs orc, magic)": [
        "Thief 1, Sting (1d6, magic, advantage vs orc)"
    ],
    "HD 3, 2 × claw (1d3), bite (1d6)": [
        "HD 3, 2 × claw (1d3), 1 × bite (1d6)",
        "HD 3, 2 claws (1d3), bite (1d6)",
        "HD 3, Attacks: 2 claws, 1 bite; Damage: 1d3/1d3/1d6",
        "HD 3 claw/claw/bite 1d3/1d3/1d6",
        "HD 3, #At 2 claws/1 bite, Dam 1d6 bite, 1d3 claw",
    ],
    "HD 3, 2 × claw (1d8), bite (1d8)": ["HD 3, claw/claw/bite 1d8 each"],
    "HD 3, 2 × blow (1d4), blow (1d8)": ["HD 3, 1d4/1d4/1d8", "HD 3 d4/d4/d8"],
    "HD 3, 2 × blow (1d6)": ["HD 3, #AT 2, Dmg 1d6", "3hd 2 attacks 1d6"],
    "HD 3, blow (2d6)": ["HD 3, Dmg 2-12"],
    "HD 3, AC 6, blow (1d6+1)": ["HD 3, AC 6, Dmg 2-7"],
    "HD 3, ML 7": ["HD 3, Morale: 7", "hd3 ml7"],
    "HD 3, AC 7": ["**HD** 3, **AC:** 7", "HD 3 | AC 7"],
    "HD 4, AC 5, 2 × blow (1d6)": ["HD4 AC5 #AT2 D1-6/1-6", "HD4 AC5 #AT2 D1d6"],
    "HD 4, blow (2d4)": ["HD4 D2-8"],
    "HD 4, blow (1d6-1)": ["HD4 d6-1"],
    "HD 2, bite (1d8), THAC0 16": [
        "HD 2 Attack Bonus +3 Attacks Bite (1d8)",
        "HD 2 To Hit: +3 Attacks Bite (1d8)",
        "HD 2, Atk bite +3 (1d8)",
    ],
    "HD 2, bite (1d8), MV 12/18": ["HD 2 Move 12/18 Attacks Bite (1d8)"],
    "HD 2, bite (1d8), XP 60": ["HD 2 CL/XP 3/60 Attacks Bite (1d8)"],
    "Elf 1, STR 9, INT 12, WIS 15, DEX 8, CON 16, CHA 11": [],
    "HD 2, bite (1d8)": [
        "HD 2, #AT 1, bite, D 1-8",
        "HD 2, 1 attack, bite 1d8",
    ],
    "HD 2, 2 × claw (1d6)": [
        "HD 2, claws 2x 1d6",
        "HD 2, claws (2x1d6)",
        "HD 2, 2 attacks, claws 1d6",
        "HD 2, claws, 2 attacks 1d6",
        "HD 2, claws 1d6, 2 attacks",
        "HD 2, #AT 2, claws, D 1-6",
    ],
    "HD 2, 2 × claw (1d4), bite (1d8)": [
        "HD 2, Attacks: 3, claw/claw/bite, Damage: 1d4/1d4/1d8",
        "HD 2, #AT 3, claw/claw/bite 1d4/1d4/1d8",
        "HD 2, 2 claws 1d4, bite 1d8, 3 attacks",
    ],
    "HD 2, 2 × blow (1d4), blow (1d8)": ["HD 2, 3 attacks, 1d4, 1d4, 1d8"],
    "HD 2, 2 × blow, sword": [],
    "Fighter 9, 2 × sword, bow": [
        "Fighter 9, 2 attacks with sword, bow",
        "Fighter 9, sword, bow, 2 attacks",
    ],
    "HD 5, gore (2d6) or trample (2d6), breath": [],
    "HD 5, gore (2d6) or trample (2d6)": ["HD 5, Att 1 × gore or trample (2d6)"],
    "HD 3, 2 × blow (1d4), blow (2d8) or breath": [],
    "HD 3, CP 4, tier 2": [],
    "HD 7, fist (2d8) or weapon (2d8)": ["HD 7, Attacks: Fist or weapon (2d8)"],
    "HD 4, tusk-bite (2d6)": ["HD 4, Att 1 × tusk/bite (2d6)"],
    "HD 8, bite (2d8), 4 × feeler (1d4)": ["hd=8 bite=2d8, 4 feelers 1d4"],
    "HD 1, sword or bow": ["HD 1, sword, bow"],
    "Fighter 3, hp 7/13, STR 15, plate, shield, sword +1 (1d8), bow": [],
    "HD 4+1, hp 15, AC 5, 2 × claw (1d3), bite (1d6), ML 10": [],
    "HD 2+1, hp 10, AC 7, axe (1d8), THAC0 17, MV 90' (30'), SV D12 W13 P14 B15 S16, ML 9, XP 25": [
        "AC 7 [12], HD 2+1 (10hp), Att 1 × axe (1d8 or by weapon), THAC0 17 [+2], MV 90’ (30’), "
        "SV D12 W13 P14 B15 S16 (2), ML 9, XP 25"
    ],
    "HD 3+1, AC 6, 2 × claw (1d4), bite (1d8), MV 15, SV 14, XP 60": [
        "Cave Lynx: HD 3+1; AC 6[13]; Atk 2 claws (1d4), bite (1d8); Move 15; Save 14; CL/XP 3/60"
    ],
    "HD 7, AC 3, 2 × blow (1d6), blow (2d6), MV 12, SV Fighter 7, ML 10, XP 700": [
        "HD 7 AC 3 1d6/1d6/2d6 F7 MV 12 ML 10 XP 700"
    ],
    "HD 5, AC 4, 2 × claw (1d4), bite (2d6) or breath": [],
    "Fighter 3, hp 11, STR 14, chain, shield": [
        "3rd level Fighting-Man; Str 14; Chain Mail & Shield; 11 HP"
    ],
}


@pytest.mark.parametrize(
    ("tidy", "typed"), [(tidy, typed) for tidy in FORMS for typed in (tidy, *FORMS[tidy])]
)
def test_forms(tidy, typed):
    reading = read_stats(typed)
    assert (stat_line(reading.stats), reading.ignored) == (tidy, ())


@pytest.mark.parametrize(
    ("typed", "tidy", "remark"),
    [
        ("Fighter 3, plaet", "Fighter 3", "“plaet” (did you mean plate?)"),
        ("HD 1, bite (1d6 + itching)", "HD 1, bite (1d6)", "itching"),
        (
            "Armor Class: 15 (11)  Hit Dice: 2* (+2)  No. of Attacks: 1 bite  "
            "Damage: 1d8 + itching  Morale: 8",
            "HD 2*, AC 5, bite (1d8), ML 8",
            "itching",
        ),
        ("HD 1, #At 1 bite, Dam 1d4 + 1d4/round", "HD 1, bite (1d4)", "1d4/round"),
        ("HD 5, #At 1 bite + 1 hug, Dam 1d8 bite, 2d8 hug", "HD 5, bite (1d8)", "hug"),
        ("HD 1; AC 8[11] or 7[12] with shield", "HD 1, AC 8", "with shield"),
        ("Giant, Stone HD 9, Att 1 stone club (3d6)", "HD 9, stone club (3d6)", "stone"),
        ("HD 10+1d6; Atk 1 weapon (4d6)", "HD 10, weapon (4d6)", "1d6"),
        ("HD 6 bite 2d8 (hug 2d8 if both claws hit)", "HD 6, bite (2d8)", "hug"),
        ("HD 1, #AT 1 (+2 to hit if hidden), D 1-3", "HD 1, blow (1d3)", "to hit"),
        ("HD 2, bite (1d6+1 plus itching)", "HD 2, bite (1d6+1)", "itching"),
        ("HD 2, bite (1d6 + 1 plus itching)", "HD 2, bite (1d6+1)", "itching"),
        ("HD 2, bite (1d6+2 sparks)", "HD 2, bite (1d6+2)", "sparks"),
        ("HD 3 Atk bite (1d8) Special hug (2d8) AC 5", "HD 3, AC 5, bite (1d8)", "hug (2d8)"),
        ("HD 3; Special drains hp 3 per round; ML 8", "HD 3, ML 8", "hp 3"),
        ("HD 3, 3 attacks, claw 1d4, bite 1d8", "HD 3, claw (1d4), bite (1d8)", "3 attacks"),
        ("Fighter 9, 2 attacks, sword, dagger", "Fighter 9, sword, dagger", "2 attacks"),
        (
            "HD 6 Attacks: 1 bite + 1 gaze Damage: 1d10 + petrification",
            "HD 6, bite (1d10, petrify)",
            "1 gaze",
        ),
        ("HD 2, AC 5, AC 7", "HD 2, AC 5", "ac 7"),
    ],
)
def test_what_is_ignored_is_listed(typed, tidy, remark):
    reading = read_stats(typed)
    assert stat_line(reading.stats) == tidy
    assert remark.lower() in reading.remark.lower()


def test_a_word_that_is_spelled_right_gets_no_suggestion():
    assert read_stats("HD 3, sword lore").remark == "Kept as notes: “sword lore”."


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("HD 5-12, AC 5", "Pick one"),
        ("HD 3 to 7", "Pick one"),
        ("HD 8/12/16", "Pick one"),
        ("8 or 12 hd", "Pick one"),
        ("Hit Dice: 8* 12* 16*", "Pick one"),
        ("HD 12+, AC 0", "Pick one"),
        ("HD 6, 1d4 attacks 1d6", "Pick one"),
        ("HD 6, Att 5 to 12 × bite (1d10)", "varies"),
        ("AC 5, bite (1d6)", "needs a class or hit dice"),
        ("HD 1, 21 × claw (1d4)", "20 attacks"),
        ("HD 1" + " x" * 2_000, "4,000 characters"),
    ],
)
def test_refusals(typed, reason):
    with pytest.raises(Refusal, match=reason):
        read_stats(typed)


@pytest.mark.parametrize(
    ("name", "trait"),
    [
        ("two-handed sword", "heavy"),
        ("mace", "blunt"),
        ("stone club", "blunt"),
        ("dagger", "light"),
        ("heavy crossbow", "missile"),
    ],
)
def test_known_weapons_have_their_traits(name, trait):
    ((weapon,),) = read_stats(f"Fighter 1, {name} (1d6)").stats.routines
    assert trait in weapon.traits
    assert ("missile" in weapon.traits) == (trait == "missile")


WORDS = sorted({word for forms in FORMS.values() for form in forms for word in form.split()})
soup = st.lists(st.sampled_from(WORDS) | st.text("0123456789d+-/(),:×½²", max_size=4), max_size=14)


@given(st.text(max_size=1_000) | soup.map(lambda words: " ".join(["HD 2,", *words])))
def test_any_text_gives_a_refusal_or_stats_that_read_back(typed):
    stats = None
    with suppress(Refusal):
        stats = read_stats(typed).stats
    assert stats is None or read_stats(stat_line(stats)).stats == stats


@pytest.mark.parametrize("typed", ["C0;CLAWS;CLAWS", "HD 1, claws, 2 claws", "HD 1, claws, claw"])
def test_attacks_that_are_run_together_read_back(typed):
    stats = read_stats(typed).stats
    assert read_stats(stat_line(stats)).stats == stats


@pytest.mark.parametrize("unit", ["a", "é", "sword", "xa"])
def test_one_endless_word_is_ignored(unit):
    """A pattern that can split a word would try every way to, and never return."""
    word = unit * (990 // len(unit))
    assert read_stats(f"HD 1, {word}").ignored == (word,)


@pytest.mark.parametrize("item", ["1d4+1,", "claw 1d4, ", "2 x long sword 1-4, "])
def test_one_endless_list_in_brackets_returns(item):
    with pytest.raises(Refusal, match="Give"):
        read_stats(f"HD 2, Att 2 ({item * (3_900 // len(item))}poison)")


@st.composite
def combatants(draw):
    def maybe(low, high):
        return draw(st.none() | st.integers(low, high))

    pluses, is_monster = st.integers(0, 5), draw(st.booleans())
    pools = st.lists(st.tuples(st.integers(1, 9), st.integers(2, 20)), min_size=1, max_size=2)
    damage = st.none() | st.builds(Damage, pools.map(tuple), st.integers(-3, 9))
    traits = st.sets(st.sampled_from(["magic", "unskilled", "legendary", "suited vs orc"]))
    names = st.sampled_from(["sword", "claw", "war hammer", "frost brand", "long bow", "клык"])
    routines = []
    for name in draw(st.lists(names, unique=True, max_size=4)):
        marks = tuple(sorted(draw(traits).union(implied_traits(name))))
        weapon = Weapon(name, draw(damage), draw(st.integers(1, 4)), draw(pluses), marks)
        joins = is_monster and routines and "missile" not in marks + routines[-1][0].traits
        routines.append((*routines.pop(), weapon) if joins and draw(st.booleans()) else (weapon,))
    max_hp = maybe(1, 500)
    stats = Stats(
        hp=max_hp and draw(st.integers(-9, max_hp)),
        max_hp=max_hp,
        strength=maybe(3, 18),
        dexterity=maybe(3, 18),
        heart=draw(st.integers(-3, 3)),
        ac=maybe(-9, 14),
        armor=draw(st.none() | st.builds(Armor, plus=pluses, legendary=st.booleans())),
        shield=maybe(0, 3),
        ring=draw(pluses),
        routines=tuple(routines),
        morale=maybe(2, 12),
        prowess=maybe(-1, 20),
        tier=maybe(1, 4),
        thac0=maybe(-5, 20),
        wisdom=maybe(3, 18),
        xp=maybe(0, 99_999),
        appearing=draw(st.sampled_from([(), ("1d6",), ("0", "2d4"), ("1", "1d4×10")])),
        movement=draw(st.sampled_from(["", "12", "120' (40') / 180' (60') flying", "near (fly)"])),
        **draw(
            st.sampled_from(
                [{}, {"saves": (14,)}, {"saves": (8, 9, 10, 10, 12)}, {"saves_as": ("Dwarf", 2)}]
            )
        ),
    )
    if is_monster:
        whole = st.builds(HitDice, st.integers(1, 30), st.integers(-1, 9))
        dice = draw(whole | st.just(HitDice(0, faces=4)))
        return replace(stats, hit_dice=dice, asterisks=draw(st.integers(0, 3)))
    calling = draw(st.sampled_from(["Fighter", "Magic-User", "Dwarf", "Elf as magic-user"]))
    titles = (
        [""] if "Elf" in calling else ["", "Paladin", "Illusionist", "Witch Hunter", "Elf/Thief"]
    )
    return replace(
        stats, title=draw(st.sampled_from(titles)), calling=calling, level=draw(st.integers(1, 20))
    )


@given(combatants())
def test_printing_then_parsing_returns_the_same_combatant(stats):
    reading = read_stats(stat_line(stats))
    assert (reading.stats, reading.name, reading.doubts) == (stats, "", ())


@pytest.mark.parametrize("typed", ["HD 40, hp 1,200", "HD 40 (1,200 hp)", "HD 40,hp 1200,"])
def test_hit_points_may_have_a_thousands_comma(typed):
    assert stat_line(read_stats(typed).stats) == "HD 40, hp 1200"


@pytest.mark.parametrize(
    ("typed", "tidy", "notes"),
    [
        ("Fighter 1, 20 arrows, bow", "Fighter 1, bow", ("20 arrows",)),
        ("HD 1, bow, 30 silver arrows", "HD 1, bow", ("30 silver arrows",)),
        ("Thief 1, 3 daggers", "Thief 1, dagger", ("daggers: 3",)),
        (
            "Fighter 1, two javelins (1d4), sword",
            "Fighter 1, javelin (1d4), sword",
            ("javelins: 2",),
        ),
        ("Fighter 9, 2 × sword", "Fighter 9, 2 × sword", ()),
        ("Fighter 1, 2 handed sword", "Fighter 1, 2 handed sword", ()),
        ("HD 3, 2 swords", "HD 3, 2 × sword", ()),
        ("HD 3, 2 attacks, 1d8", "HD 3, 2 × blow (1d8)", ()),
        ("HD 3, 3 attacks (2 claws 1d4, bite 1d8)", "HD 3, 2 × claw (1d4), bite (1d8)", ()),
        ("HD 3, Att 3 (claw 1d4, claw 1d4, bite 1d6)", "HD 3, 2 × claw (1d4), bite (1d6)", ()),
        ("HD 3, 2 attacks ( claw 1d4 , bite 1d8 )", "HD 3, claw (1d4), bite (1d8)", ()),
        ("HD 3, 2 attacks (1d6, 1d8)", "HD 3, blow (1d6), blow (1d8)", ()),
        ("HD 3, 2 attacks (1d6, itching 2d6)", "HD 3, 2 × blow (1d6)", ("blow: itching 2d6",)),
        ("HD 2, bite, 1d8", "HD 2, bite (1d8)", ()),
        ("HD 2, Att: 2 claws, bite, 1d4/1d4/1d8", "HD 2, 2 × claw (1d4), bite (1d8)", ()),
        ("HD 2, bite (1d8), 1d4", "HD 2, bite (1d8), blow (1d4)", ()),
        ("3rd level dwarf cleric", "Cleric 3, race: Dwarf", ()),
        ("Fighter 3, without a shield", "Fighter 3", ()),
    ],
)
def test_gear_and_stray_words_add_no_attack_and_are_not_dropped_in_silence(typed, tidy, notes):
    reading = read_stats(typed)
    assert (stat_line(reading.stats), reading.notes) == (tidy, notes)


@pytest.mark.parametrize(
    "typed",
    [
        "3rd level cleric",
        "level two thief",
        "Halfling 1",
        "Paladin 2",
        "HD 1, 12 hp",
        "HD 1, 5 of 12 hp",
        "HD 1, current hp 5, max hp 12",
        "HD 1, 16 STR",
        "HD 1, axe does 1d8",
        "HD 1, Morale: 7",
        "HD 1, Oil (3 flasks)",
        "HD 1, quiver with 20 arrows",
        "HD 1, Death 12, Wands 13, Paralysis 14, Breath 15, Spells 16",
    ],
)
def test_everyday_spellings_need_no_preview(typed):
    assert not read_stats(typed).doubts
