"""Blocks as people paste them. Every monster and sentence here is invented."""

import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import Refusal, SeveralValues
from bot.notation.bestiary import read_bestiary, read_file, write_bestiary
from bot.notation.statline import read_stats, settled
from bot.notation.tidy import stat_line

# What is typed, how it reads, and words that must be among its notes.
CASES = """
Hit Dice 9 Armor Class 2 Attacks Staff (1d6) Special 11th-level Druid and 9th-level Wizard \
spellcasting => HD 9, AC 2, staff (1d6) => 9th-level Wizard
Hit Dice 2 Armor Class 6 Attacks Gore Special None Move 12 => HD 2, AC 6, gore, MV 12 =>
Hit Dice 5 Armor Class 4 Attacks Beak or talon Special Glides, acid talon \
=> HD 5, AC 4, beak or talon => acid talon
HD 8, AC 2, Attacks: slam (2d6), Special: heat, extra damage vs. wood (1d6) \
=> HD 8, AC 2, slam (2d6) => wood (1d6)
HD 2 AC 7 1d6 F1 MV 12 ML 7 XP 200; its spit burns for 2d4 damage over 3 rounds \
=> HD 2, AC 7, blow (1d6), MV 12, SV Fighter 1, ML 7, XP 200 => its spit burns for 2d4
HD 3, bite (1d6), 2 guards => HD 3, bite (1d6) => 2 guards
HD 2, AC 12, Attacks: 1 fist or by weapon, Damage: 1d8 fist, 1d6 or by weapon \
=> HD 2, AC 7, fist (1d8) or weapon (1d6) =>
Hit Dice: 3 No. of Attacks: 1 tusk/shove or 1 stamp Damage: 1d6 shove, 2d4 stamp \
=> HD 3, 1 × tusk-shove (1d6) or 1 × stamp (2d4) =>
Hit Dice: 5 No. of Attacks: 1 horn, 1 bite or 1 weapon Damage: 1d6 horn, 1d6 bite, 1d6+2 or by \
weapon +2 => HD 5, horn (1d6), bite (1d6) or weapon (1d6+2) =>
HD 2, Attacks: 1 talon or beak, Damage: 1d2 talon or beak => HD 2, talon (1d2) or beak (1d2) =>
HD 3, Attacks: 1 weapon, Damage: by weapon +1 => HD 3, weapon (1d6+1) =>
HD 3, Attacks: 2, Damage: By weapon type +3 => HD 3, 2 × blow (1d6+3) =>
Hit Dice: 6 No. of Attacks: 1 bite + gulp on natural 19 or 20 Damage: 1d8 \
=> HD 6, bite (1d8) => gulp on natural 19
HD 1, Atk nip (1hp plus mild venom) => HD 1, 1 × nip (1) => mild venom
HD 1, Atk nip (0 plus slime) => HD 1, 1 × nip (0) => slime
HD 5, Att 1 × feeler (rusting) => HD 5, 1 × feeler (0) => rusting
HD 3, AC 7, Att None => HD 3, AC 7, no attack =>
HD 4, Attacks: 3 (claws, bite), Damage: 1d3/1d3/1d6 => HD 4, 2 × claw (1d3), bite (1d6) =>
HD 9, Attacks: 3 or 1, Damage: 1d4/1d4/1d8 or 2d6 \
=> HD 9, 2 × blow (1d4), blow (1d8) or blow (2d6) =>
Captain (Ftr4): HP 22; AC 4[15]; Atk sword (1d8); Save 11 \
=> Fighter 4, hp 22, AC 4, sword (1d8), SV 11 =>
Fighter 1, S 16, D 13, sword => Fighter 1, STR 16, DEX 13, sword =>
HD 1, AC 7 [12], 6 [13] w/ shield, spear => HD 1, AC 7, spear => 6 [13] w/ shield
HD 1, AC 4 (chain + shield) => HD 1, AC 4, chain, shield =>
HD 2, AAC 8 => HD 2, AAC 8 =>
HD 2* (9hp), AC 6 => HD 2*, hp 9, AC 6 =>
HD 1, hp 5, 4, 4, 3 => HD 1, hp 5, 4, 4, 3 =>
HD 1, hp 5, 2 claws => HD 1, hp 5, 2 × claw =>
HD 1/3 => HD ½ =>
HD 1/6 => HD ½ =>
LV 2, AC 13, HP 9, ATK 1 bite +2 (1d6) => HD 2, hp 9, AC 6, bite (1d6), THAC0 17 =>
AC 8, HP 11, ATK 1 club +2 (1d6), S +2, D -2, C +2, I -2, W -2, Ch -3, LV 2 \
=> HD 2, hp 11, AAC 8, club (1d6), THAC0 17 => Ch -3
Level 3 AC 13 HP 3d8 (13) Att 2 claws (+2, 1d4) Morale 8 \
=> HD 3, hp 13, AC 6, 2 × claw (1d4), THAC0 17, ML 8 =>
Paladin 3 => Paladin 3 =>
2nd level druid, leather => Druid 2, leather =>
Beastmaster 3 as fighter => Beastmaster 3 as fighter =>
Ranger 2 as thief => Ranger 2 as thief =>
Magic-User/Thief 4 as thief => Magic-User/Thief 4 as thief =>
HD 3, heavily armored => HD 3, plate =>
HD 3, moderately armoured => HD 3, chain =>
HD 3, lightly armored => HD 3, leather =>
CP 3, plate => HD 1, plate, CP 3 =>
HD 2, Save As: F2, NA 1d6 (2d8), MV 120' => HD 2, MV 120', SV Fighter 2, NA 1d6 (2d8) =>
HD 2, ST 16, XP 1,250 => HD 2, SV 16, XP 1250 =>
Fighter 1, axe (advantage vs lizard men) => Fighter 1, axe (advantage vs lizard men) =>
Fighter 2, Thorn (1d8), Long Bow => Fighter 2, 1 × Thorn (1d8), long bow =>
HD 2, spear, leader (AC 3) => HD 2, spear => (AC 3)
Hit Dice 50 hp (11 HD) Attacks 1 Damage 3d10 => HD 11, hp 50, blow (3d10) =>
HD 40 hp (fights as HD 9+1) => HD 9+1, hp 40 =>
Hit Dice: 8 + 1-4 => HD 8 => + 1-4
**HD** 1-1 **Att** 1 × spear (1d6) **ML** 7 => HD 1-1, spear (1d6), ML 7 =>
**HD:** 6** **AC:** 4 => HD 6**, AC 4 =>
HD 2, Att 1 × bite (1d2) or 1 × spit (stench) => HD 2, bite (1d2) or 1 × spit (0) => stench
HD 2, Attacks Bite + slime => HD 2, bite => slime
HD 7, Attacks: 1 bite, 1 sting, Damage: 2d8 bite, 1d4 + poison sting \
=> HD 7, bite (2d8), sting (1d4, poison) =>
HD 5, Attacks: 1 bite or 1 coil, Damage: 1d4 or 2d4/round \
=> HD 5, bite (1d4) or 1 × coil (2d4) => round
HD 2, Attacks: 1 bite, Damage: 1d6 freezing bite => HD 2, bite (1d6) => freezing
HD 3, Attacks: 8 tendrils, Damage: paralysis => HD 3, 8 × tendril (paralysis) =>
HD 3, bite (1d6) + disease, ML 8 => HD 3, bite (1d6), ML 8 => disease
HD 3, Attacks Claws (2), bite => HD 3, 2 × claw, bite =>
HD 3, Attacks Tentacles (x8) => HD 3, 8 × tentacle =>
HD 3, Attacks Longsword (+1) => HD 3, longsword +1 =>
HD 1, Attacks: 0, Damage: 0 => HD 1, no attack => 0
Fighter 3, he is tall, plate, rusty sword => Fighter 3, plate, rusty sword => he is tall
"""
# These are not read whole, and so get a preview.
DOUBTED = [
    "HD 6, AC 3, Attacks: Two 30-ft vines (1d4)",
    "HD 3, MV 12, 2 pseudopods",
    "HD 6, AC 5, Att 2 × claw (1d4), stag: 1 × antler (2d4), snake: 1 × bite (1d6)",
    "HD 4, Attacks: 2 (lash, gaze), Damage: 2d4/blindness",
    "Fighter 1, D 13, sword",
    "HD 2, Armor as chain (AC 5), sword",
    "HD 2, Armour: as plate and shield (AC 2)",
    "HD 4, AC: head 3, body 7",
    "HD 2, Attacks: 1 bite + 1 spray, Damage: 2d4 + special",
]
BLOCKS = {
    "Old-School Essentials": (
        "AC 6 [13], HD 3+1* (14hp), Att 2 × claw (1d4), 1 × bite\n(1d8), THAC0 16 [+3], MV 120’\n"
        "(40’), SV D12 W13 P14 B15 S16 (2), ML 8, AL Chaotic, XP 75, NA 1d6 (2d8), TT C"
    ),
    "Old-School Essentials, from the web": (
        "Armour Class\t6 [13]\nHit Dice\t3+1* (14hp)\nAttacks\t2 × claw (1d4), 1 × bite (1d8)\n"
        "THAC0\t16 [+3]\nMorale\t8\nAlignment\tNeutral\nNumber Appearing\t1d6 (2d8)"
    ),
    "B/X": (
        "Armor Class: 6\tNo. Appearing: 1-6 (2-16)\nHit Dice: 3 + 1*\tSave As: Fighter: 2\n"
        "Move: 120' (40')\tMorale: 8\nAttacks: 2 claws/1 bite\tTreasure Type: C\n"
        "Damage: 1-4/1-4/1-8\tAlignment: Chaotic"
    ),
    "Basic Fantasy": (
        "Armor Class: 14\nHit Dice: 3+1*\nNo. of Attacks: 2 claws, 1 bite\nDamage: 1d8 bite, 1d4 "
        "claw\nMovement: 40' Swim 20'\nNo. Appearing: 1d6, Wild 2d4, Lair 2d8\n"
        "Save As: Fighter: 6\nMorale: 8\nTreasure Type: Q, R each; D in lair\nXP: 175"
    ),
    "Swords & Wizardry": (
        "HD 3+1; AC 6[13]; Atk 2 claws (1d4), bite (1d8); Move 12 (Swim 9); Save 14; AL C; "
        "Morale 8; CL/XP 4/120; Special: +1 or better weapon to hit, surprises on 1-3."
    ),
    "White Box": (
        "Armor Class\n6 [13]\nHit Dice\n3+1\nAttacks\n2 claws (1d4) and bite (1d8)\nSpecial\n"
        "Casts as a 9th-level Magic-user\nMove\n12\nMorale\n8\nHDE/XP\n4/120"
    ),
    "Labyrinth Lord": (
        "No. Enc.: 1d6 (2d8)\nAlignment: Chaotic\nMovement: 120' (40')\nFly: 180' (60')\n"
        "Armor Class: 6\nHit Dice: 3 + 1\nAttacks: 3 (2 claws, bite)\nDamage: 1d4/1d4/1d8\n"
        "Save: F2\nMorale: 8\nHoard Class: XXI"
    ),
    "OSRIC": (
        "Frequency: Rare\nNo. Encountered: 1d6\nSize: Large (9 ft long)\nMove: 120 ft\n"
        "Armour Class: 6\nHit Dice: 3+1\nAttacks: 3\nDamage: 1-4/1-4/1-8\nSpecial Attacks: Hug "
        "for 2d6\nIntelligence: Low\nMorale: 8\nLevel/XP: 3/95+4/hp"
    ),
    "a blog": "3+1 HD, AC 6, 2 claws for 1d4 each, bite 1d8, morale 8.",
}
SENTENCES = [
    "It stands 8–10’ tall, and hunts with a spear, a sword, and 2d6 hounds.",
    "The chief has HD 6, AC 2, hp 30, and morale 11.",
    "Chief: a 3HD (15hp) brute with 2d6 guards.",
    "Its bite does 2d8 damage on a natural 19 or 20, and it attacks 3 times when cornered.",
    "Leather from its hide is worth 50 gp.",
    "Shield Wall. If two stand together, they have AC 3.",
    "Damage from fire is doubled, and it saves as a Fighter 9.",
    "Level 4 clerics can turn it.",
    "Attacks made from behind are at +2.",
    "One in 6 is a 5th-level Wizard (AC 9, HD 5, dagger 1d4).",
    "Claws (1d12) are grown by the oldest.",
    "Hit points of the young are halved!",
]


@pytest.mark.parametrize("case", CASES.strip().splitlines())
def test_cases(case):
    typed, tidy, note = map(str.strip, case.split("=>"))
    reading = read_stats(typed)
    assert stat_line(reading.stats) == tidy
    assert note in " ".join(reading.notes) and (note or set(reading.ignored) <= {"none"})
    again = read_stats(tidy)
    assert (again.stats, again.name, again.ignored) == (reading.stats, "", ())


@pytest.mark.parametrize("typed", DOUBTED)
def test_what_is_not_read_whole_is_doubted(typed):
    assert read_stats(typed).doubts


@pytest.mark.parametrize(
    ("name", "calling"),
    [
        *((name, "Fighter") for name in ("Paladin", "Ranger", "Barbarian", "Knight")),
        *((name, "Thief") for name in ("Assassin", "Bard", "Acrobat")),
        ("Druid", "Cleric"),
        ("Illusionist", "Magic-User"),
    ],
)
def test_a_class_keeps_its_name_and_fights_as_a_classic_one(name, calling):
    stats = read_stats(f"{name.lower()} 2").stats
    assert (stats.title, stats.calling, stats.level) == (name, calling, 2)


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("Magic-User/Thief 3/4", "Magic-User/Thief 4 as thief"),
        ("Fighter 2/Cleric 3, chain", "Pick one"),
        ("Beastmaster 3, chain", "Beastmaster 3 as fighter"),
        ("AC 7\nLevel 4 clerics can turn it.", "needs a class or hit dice"),
        ("Hit Dice: 40 hit points", "gives no hit dice"),
        ("HD 1, Dmg 6-2", "not a range"),
        ("HD 1, hp 4, 0, 3", "no hit points"),
        ("HD 1/2 or 1", "varies"),
        ("HD 6, Attacks: 1 bite or 1d8 quills, Damage: 2d4 or 1d6", "“1d8 quills” varies"),
        ("HD 100+99999", "99,999 hit points"),
    ],
)
def test_refusals_say_what_works(typed, advice):
    with pytest.raises(Refusal, match=advice):
        read_stats(typed)


def test_each_open_value_is_offered_in_turn():
    text, offers = "HD 5–8*, AC 5, 1 to 3 bites (1d6)", []
    for _ in range(2):
        with pytest.raises(SeveralValues) as raised:
            read_stats(text)
        offers.append(raised.value.choices)
        text = settled(text, raised.value.piece, raised.value.choices[1])
    assert offers == [["HD 5*", "HD 6*", "HD 7*", "HD 8*"], ["1 bites", "2 bites", "3 bites"]]
    assert stat_line(read_stats(text).stats) == "HD 6*, AC 5, 2 × bite (1d6)"


@pytest.mark.parametrize(("base", "ac"), [(10, 3), (11, 4)])
def test_an_ascending_armor_class_is_converted_once_and_says_so(base, ac):
    reading = read_stats("HD 1, AC 16", ascending_from=base)
    assert reading.stats.ac == ac and f"makes it AC {ac}" in reading.remark
    assert read_stats(stat_line(reading.stats), ascending_from=base).stats.ac == ac


def test_an_edit_changes_the_level_of_whoever_it_is_given_to():
    over = read_stats("Paladin 2, hp 9, plate").stats
    assert stat_line(read_stats("level 4", over).stats) == "Paladin 4, hp 9, plate"
    assert stat_line(read_stats("level 4", read_stats("HD 2").stats).stats) == "HD 4"


def flattened(block):
    return re.sub(r"\s+", " ", block)


SHAPES = {
    "as it is": str,
    "on one line": flattened,
    "with no colons": lambda block: re.sub(r"(?<!Fighter):", "", block),
    "with neither": lambda block: flattened(re.sub(r"(?<!Fighter):", "", block)),
    "with Windows line ends": lambda block: block.replace("\n", "\r\n"),
    "in capitals": str.upper,
}


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("layout", BLOCKS)
def test_every_layout_in_every_shape(layout, shape):
    stats = read_stats(SHAPES[shape](BLOCKS[layout])).stats
    (routine,) = stats.routines
    blows = [str(each.damage) for each in routine for _ in range(each.count)]
    assert (stats.hit_dice.whole, stats.hit_dice.pips, stats.ac, stats.morale) == (3, 1, 6, 8)
    assert blows == ["1d4", "1d4", "1d8"]


prose = st.lists(st.sampled_from(SENTENCES), max_size=3).map(" ".join)
blocks = st.sampled_from([*BLOCKS.values(), "HD 2, AC 7", "Fighter 3, hp 9, sword"])


@given(blocks, prose, st.sampled_from(["\n", "\n\n"]))
def test_a_description_never_changes_the_numbers(block, description, gap):
    reading = read_stats(gap.join([block, description]))
    assert reading.stats == read_stats(block).stats
    assert reading.doubts or not description


@pytest.mark.parametrize("block", [*map(flattened, BLOCKS.values()), "Fighter 3, hp 9, sword"])
def test_a_sentence_that_runs_on_is_doubted_unless_it_changes_nothing(block):
    for sentence in SENTENCES:
        reading = read_stats(f"{block} {sentence}")
        assert reading.doubts or reading.stats == read_stats(block).stats


@given(blocks, prose, st.data())
def test_no_word_disappears(block, after, data):
    text = f"{block}\n{after}"
    place = data.draw(st.sampled_from([found.start() for found in re.finditer(r"\s", text)]))
    try:
        reading = read_stats(f"{text[:place]} zyxwort{text[place:]}")
    except Refusal:
        return
    kept = " ".join([reading.name, stat_line(reading.stats), *reading.notes])
    assert "zyxwort" in kept
    assert all(word in kept for word in re.findall(r"\w{5,}", after))


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_file_of_blocks_with_their_descriptions(gap):
    names = [f"Fen Cat {number}" for number in "ABCDEFGHI"]
    entries = (
        gap.join([name, SENTENCES[place], block, "\n".join(SENTENCES[place : place + 3])])
        for place, (name, block) in enumerate(zip(names, BLOCKS.values(), strict=True))
    )
    sheets, refused, _ = read_bestiary("Beasts of the Fen\n\n" + "\n\n".join(entries))
    assert [each.name for each in sheets] == names and not refused
    assert [each.stats for each in sheets] == [read_stats(each).stats for each in BLOCKS.values()]
    assert "2d6 guards" in " ".join(sheets[0].notes)
    assert read_bestiary(write_bestiary(sheets)).sheets == sheets


def test_a_file_refuses_by_name_the_rows_that_leave_a_value_open():
    text = "Orc: HD 1\nHydra: HD 5-8, AC 5\nImp: AC 4\nWolf (HD 2, AC 7, bite 1d6)\nRat HD 1, AC 9"
    sheets, (hydra, imp), _ = read_bestiary(text)
    assert [each.name for each in sheets] == ["Orc", "Wolf", "Rat"]
    assert "“Hydra”: “HD 5-8” varies" in hydra and "“Imp”" in imp


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("gap", [" ", "\t"])
@pytest.mark.parametrize("dice", ["2*|4*", "1-1|2", "1/2|2", "1 Hit Point|2", "3"])
def test_monsters_side_by_side_are_asked_about_or_doubted(dice, gap, shape):
    block = f"Armor Class: 14|16 (11)\nHit Dice: {dice}\nDamage: 1d4|1d6 bite\nMorale: 8"
    with suppress(SeveralValues):
        assert read_stats(SHAPES[shape](block.replace("|", gap))).doubts


@pytest.mark.parametrize("name", ["龙", "Гоблин", "🐉 Wyrm", "🐉", "“Old” Tom", "(Giant) Rat"])
def test_a_name_may_start_with_any_character(name):
    text = f"Orc\nAC: 6\nHD: 1\n\nIt hunts.\n\n{name}\nAC: 5\nHD: 2"
    assert [each.name for each in read_bestiary(text).sheets] == ["Orc", name]


@pytest.mark.parametrize(
    "block",
    [
        "Grey pack hunters\nAC 7\nHD 2\nAtt 2 claws (1d4), bite (1d8)",
        "*Grey Hunters*\n**AC** 7 **HD** 2 **Att** 2 claws (1d4), bite (1d8)",
        "AC: 7\nHD: 2\nAttacks: 2 claws,\n1 bite\nDamage: 1d4/1d4/\n1d8",
        "AC 7, HD 2, Att 2 claws (1d4), bite (1d8)\nIt may fight\nas a 3 HD beast.",
        "AC 12, ATK\n2 claw (1d4) and 1\nbite (1d8), LV\n2",
        "Move: 60'\nFly 90'\nAC 7\nHD 2\nAtt 2 claws (1d4), bite (1d8)",
        "| AC: | 7 |\n|---|---|\n| HD: | 2 |\n| Attacks: | 2 claws (1d4), bite (1d8) |",
    ],
)
def test_subtitles_wrapped_fields_and_tables_stay_with_their_name(block):
    (sheet,) = read_bestiary(f"Fen Wolf\n{block}").sheets
    assert sheet.name == "Fen Wolf"
    assert sheet.line.startswith("HD 2, AC 7, 2 × claw (1d4), bite (1d8)")


@pytest.mark.parametrize("name", ["Total", "TOTALS:", "Grand total (2)", "Average"])
def test_a_row_of_totals_is_no_monster(name):
    sheets, (refusal,), _ = read_bestiary(f"Name,HD\nTotal Horror,1\n{name},9")
    assert [each.name for each in sheets] == ["Total Horror"] and name in refusal


def test_the_columns_of_a_csv_file_are_used_or_named():
    sheets, refused, remarks = read_bestiary(
        "Name,HD,AC,Attacks,Damage/Attack,Save As,Special,Notes,Terrain,Page\n"
        "Mold,2,n/a,1 puff,1d6,F2,smells of cheese,see AC 3,caves,12\n"
    )
    assert sheets[0].line == "HD 2, 1 × puff (1d6), SV Fighter 2" and not refused
    assert sheets[0].notes == ("smells of cheese", "see AC 3")
    assert "AC cell" in remarks[0] and remarks[1] == "Columns not used: “Terrain”, “Page”."


@pytest.mark.parametrize(
    ("name", "saved_as", "named"),
    [
        *((name, "cp1252", None) for name in ("Höhlenbär", "Dragón pequeño", "Ogre’s pet – ½")),
        *((name, "utf-8", None) for name in ("龙", "Höhlenbär", "Ñ")),
        ("Гоблин", "cp1251", "Windows-1251"),
    ],
)
def test_encodings(name, saved_as, named):
    data = f"Name,HD\r\n{name},1\r\nOrc,1\r\n".encode(saved_as)
    assert read_file(data, named).sheets[0].name == name
