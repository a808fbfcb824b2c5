"""What is certain goes ahead, and the rest is doubted. Every sheet here is invented."""

import random
import re

import pytest

from bot.errors import Refusal, SeveralValues
from bot.notation.belongings import read_belongings
from bot.notation.bestiary import built_in, read_bestiary
from bot.notation.item_text import item_text
from bot.notation.statline import NOTE, Block, read_stats, settled
from bot.notation.tidy import stat_line

# Each row is what is typed, then how it reads.
CERTAIN = r"""
Cleric 1, spells: none, plate, shield, mace => Cleric 1, plate, shield, mace
Cleric 1, spells: -, shield => Cleric 1, shield
Cleric 1, spells: none yet, sling => Cleric 1, sling
Cleric 1, spells: no spells, shield => Cleric 1, shield
Elf 1, spells: sleep, sword, chain, shield => Elf 1, chain, shield, sword, spells: sleep
Class: Thief (3)\nHP: 6 hp\nbowie knife => Thief 3, hp 6, bowie knife
Thief 3, open locks 45, Move Silently: 40, hear noise 1-3
    => Thief 3, open locks 45%, move silently 40%, listen 3-in-6
Fighter 2, AC 15, DEX 13, chain => Fighter 2, DEX 13, AC 4, chain
Thief 3, sling, Breath Attacks: 15, Poison or Death: 13, Petrify or Paralyze: 12, Wands: 14,
    Spells or Spell-like Devices: 16 => Thief 3, sling, SV D13 W14 P12 B15 S16
Cleric 2, Saves: Death 11, Wands 12, Paralysis 14, Breath 16, Spells 15, mace
    => Cleric 2, mace, SV D11 W12 P14 B16 S15
HD 6 AC 7 6×1d3/1d12 => HD 6, AC 7, 6 × blow (1d3), blow (1d12)
HD 6 AC 7 2×1d3/1d12 => HD 6, AC 7, 2 × blow (1d3), blow (1d12)
HD 6 AC 7 1d12/2×1d3 => HD 6, AC 7, blow (1d12), 2 × blow (1d3)
HD 2 AC 7 4×paralysis => HD 2, AC 7, 4 × blow (paralysis)
HD 7, Att 1 × ram: butt (2d4), 1 × wolf: bite (1d8)
    => HD 7, 1 × ram butt (2d4), 1 × wolf bite (1d8)
HD 5, Att [1 × bite (1d6), 1 × tail (1d4)] or [1 × gore (1d8), 1 × kick (1d4)]
    => HD 5, bite (1d6), tail (1d4) or gore (1d8), kick (1d4)
HD 5, Atk mace (1d6) or 2 claws (1d4) and bite (1d8)
    => HD 5, mace (1d6) or 2 × claw (1d4), bite (1d8)
HD 5, Attacks: 1 touch, Damage: energy drain 2 levels/touch => HD 5, touch (drain 2)
HD 3; only harmed by fire, magic weapons or silver weapons
    => HD 3, harmed only by fire or magic or silver
HD 3, Special: silver weapons to hit => HD 3, harmed only by silver or magic
Armor Class: 17 (m) Hit Dice: 3 No. of Attacks: 1 slam
    => HD 3, AC 3, slam, harmed only by magic
Armor Class: 15 (11) (s) Hit Dice: 3 No. of Attacks: 1 bite
    => HD 3, AC 5, bite, harmed only by silver or magic
HD 1; HP 7, 5x2, 3; AL N or C; HDE/XP < 1/10 => HD 1, hp 7, 5, 5, 3, XP 10
MOVE 30ft; 90ft when rolling\nNO. ENCOUNTERED 1d4 (at night)\nHIT DICE 2\nLOOT Cache 1; more at home
    => HD 2, MV 30ft, NA 1d4
Level 4 Chaotic Thief, hp 11 => Thief 4, hp 11
Class: Fighter Level: 5 HP: 30 AC: 2 => Fighter 5, hp 30, AC 2
Name: Orla Class: Elf Level: 2 Alignment: Lawful STR 13 (+1) INT 16 (+2) WIS 9 (0)
    => Elf 2, STR 13, INT 16, WIS 9
Elf 3 Spells: Sleep, Shield Equipment: sword => Elf 3, sword, spells: sleep, shield
Magic-User 2, sleep, magic missile, dagger => Magic-User 2, dagger, spells: sleep, magic missile
Class: 3 fighter\nHP: 5/13\nScores: STR 16 DEX 9\nchain\nspear
    => Fighter 3, hp 5/13, STR 16, DEX 9, chain, spear
Fighter - 4\nHP - 22\nWeapon - spear => Fighter 4, hp 22, spear
Fighter 1\nLanguages: Common, Elvish, sword => Fighter 1, sword
Fighter 1\nSword\t1d8\nBow\t1d6 => Fighter 1, sword (1d8), bow (1d6)
Fighter 1, sword 1d8/1d12 => Fighter 1, sword (1d8)
Fighter 1, 1d8 sword, chain (AC 5), shield (-1 AC) => Fighter 1, chain, shield, sword (1d8)
Elf 2, ST 17 IN 10 WI 9 DX 12 CN 11 CH 8 => Elf 2, STR 17, INT 10, WIS 9, DEX 12, CON 11, CHA 8
cleric 1 club sling 12gp => Cleric 1, club, sling
Sergeant (Ftr3): HP 17; AC 5[14]; Atk +2 spear (1d6+3) => Fighter 3, hp 17, AC 5, spear +2 (1d6+1)
Warden (Rgr4): HP 20 => Ranger 4, hp 20
Knife (Asn2): HP 6 => Assassin 2, hp 6
Dame Oriel Vantry the Twice-Sworn, Female Human Keeper of the Seven Lamps (Pal5): HP 31
    => Paladin 5, hp 31
Nix (halfling thief, 4th level)\nHP 9 => Thief 4, race: Halfling, hp 9
Dwarf cleric 2 => Cleric 2, race: Dwarf
Class: Dwarf\nRace: Dwarf\nLevel: 2 => Dwarf 2
Thief 3, pick locks 40%, hear noise 3 in 6, hide 20%
    => Thief 3, open locks 40%, listen 3-in-6, hide 20%
Fighter 1, Widow (axe +2) => Fighter 1, Widow +2 (axe)
Fighter 1, spear of ice +1, axe (two-handed) => Fighter 1, spear of ice +1, two-handed axe
Armor Class: 13 Hit Dice: 2 No. of Attacks: 1 weapon Damage: 1d8 or by weapon Save As: Fighter: 2
    => HD 2, AC 7, weapon (1d8), SV Fighter 2
HD 2, ATK 1d6 [Bite] or 1d8 [Throttle] => HD 2, bite (1d6) or 1 × throttle (1d8)
HD 3 AC 4 1d6 D3 MV 6 => HD 3, AC 4, blow (1d6), MV 6, SV Dwarf 3
marsh cat HD 2 AC 6 1d4 + poison F2 MV 9 => HD 2, AC 6, blow (1d4, poison), MV 9, SV Fighter 2
HD 2, Att potion => HD 2, 1 × potion
HD 2, traits dragon/reptile => HD 2, traits dragon/reptile
HD 2\nNote: AC 3 when it is wet => HD 2
"""
# A third cell is a piece that a doubt must quote.
DOUBTED = r"""
Fighter 2, AC 16, DEX 13, chain => Fighter 2, DEX 13, AC 3, chain => AC 16
Cleric 2, spells: bless, shield, mace => Cleric 2, mace, spells: bless, shield => shield
Cleric 3, CLW x2 => Cleric 3 => CLW x2
Fighter 1\nScores: 18/76 10 9 12 16 11
    => Fighter 1, STR 18, INT 10, WIS 9, DEX 12, CON 16, CHA 11 => 18/76
Fighter 1, chain (20 ft), leather => Fighter 1, leather => chain (20 ft)
Fighter 1, leather backpack => Fighter 1 => leather backpack
Fighter 1, chain mail and a sheild => Fighter 1 => sheild
Fighter 1\nEquipment: rope, my aunt's sword => Fighter 1 => my aunt's sword
Fighter 1\nShe wears plate, and carries a mace. => Fighter 1 => She wears plate, and carries
Fighter 1, STR 16, sword 1d8+2 => Fighter 1, STR 16, 1 × sword (1d8+2) => sword 1d8+2
Fighter 1, 4 × candle => Fighter 1, 4 × candle (attack) => 4 × candle
Fighter 1, 2 swords => Fighter 1, sword => 2 swords
Fighter 9, 2 attacks, sword, axe => Fighter 9, sword, axe => 2 attacks
Thief 1, DEX 4, AC 11 => Thief 1, DEX 4, AC 8 => AC 11
Thief 1, STR 13 (+3) => Thief 1, STR 13 => STR 13 (+3)
Thief 1, AC - 3 => Thief 1 => AC - 3
Thief 1, Wands 14 => Thief 1 => Wands 14
Thief 1\nScores: 9 10 11 12 13 14
    => Thief 1, STR 9, INT 10, WIS 11, DEX 12, CON 13, CHA 14 => 9 10 11 12 13 14
Fen (Thief 4)\nHD 4 => HD 4 => Thief 4
HD 2, half damage from arrows => HD 2 => half damage from arrows
HD 2, bite (1d6); at dusk the old ones spit fire (3d6) => HD 2, bite (1d6) => spit fire (3d6)
HD 2, lair (3d6) => HD 2, 1 × lair (3d6) => lair (3d6)
HD 2, bite (1d6) + 1d6 => HD 2 => + 1d6
HD 2, attacks twice for 1d4 => HD 2 => attacks twice
HD 2, #AT 3/2, Dmg 1d8 => HD 2, blow (1d8) => 3/2
HD 2, Morale: 7 (9 with the king) => HD 2, ML 7 => 9 with the king
HD 2, Attacks: 1 bite, Damage: 1-8, poison => HD 2, bite (1d8) => poison
HD 2, #AT 3, Dmg 1d4/1d6 => HD 2, 3 × blow (1d4) => 1d6
HD 5, Att [2 × claw (1d4), 1 × bite (2d6)] or breath => HD 5, 2 × claw (1d4), bite (2d6) => breath
HD 4, Atk Tusk and bite (2d6) => HD 4, tusk, bite (2d6) => Tusk
HD 2, Attacks: 2 (special) => HD 2, 2 × blow (0) => special
HD 2, Attacks: 2, Damage: 1d6 or 2d4 => HD 2, 2 × blow (1d6) => 2d4
HD 2, Attacks: 1 slam or 1 dazzle, Damage: 2d6 => HD 2, slam (2d6) => dazzle
HD 2, Att 1 bite (1d6) or 1 gore (1d8), 1 tail (1d4)
    => HD 2, bite (1d6) or gore (1d8), tail (1d4) => or 1 gore
HD 2, Att 1 × tail (1d4), [1 × bite (1d6) or 1 × gore (1d8)]
    => HD 2, tail (1d4), bite (1d6) or gore (1d8) => or 1 × gore
HD 2 AC 5 1d8/1d4 + poison => HD 2, AC 5, blow (1d8, poison), blow (1d4, poison) => 1d4 + poison
HD 2, bite (1d6); if cornered, it breathes steam (2d6) => HD 2, bite (1d6) => it breathes steam
HD 2, MV 12, spits tar\nAC 5 => HD 2, AC 5, MV 12 => spits tar
HD 2\nMove: 12\nspits tar => HD 2, MV 12 => spits tar
HD 2\nMove: 12, spits tar at 2d4 foes => HD 2, MV 12 => spits tar
HD 2\nMove: 12\tMorale: Steady (11) => HD 2, MV 12 => Steady (11)
HD 2\nMove: 12 Morale: 70 => HD 2, MV 12 => Morale: 70
HD 2, AC 5 or 3 => HD 2, AC 5 => or 3
HD 2, AC 5 [12] => HD 2, AC 5 => AC 5 [12]
HD 2, AC 15 (s) => HD 2, AC 4 => (s)
HD 8+1d4 => HD 8 => +1d4
HD: 2\nMorale: Steady (12) => HD 2 => Steady (12)
Hit Dice 4 Attacks Gore (1d6) Special tail sweep trips, claws grip Move 9
    => HD 4, gore (1d6), MV 9 => claws grip
HD 1, Att 1 × sting (poison)\nPoison: It itches for a week. => HD 1, 1 × sting (0) => It itches
HD 1; Atk sting (1d4 + poison); CL/XP 2/30 => HD 1, sting (1d4, poison), XP 30 => poison
"""


def rows(table):
    """A row that is too long goes on in an indented line."""
    return [
        [cell.strip().replace("\\n", "\n").replace("\\t", "\t") for cell in row.split("=>")]
        for row in table.replace("\n    ", " ").strip().splitlines()
    ]


def assert_accepting_changes_nothing(reading):
    again = read_stats(f"\n{NOTE}".join([stat_line(reading.stats), *reading.notes]))
    assert (again.stats, again.notes, again.doubts) == (reading.stats, reading.notes, ())


@pytest.mark.parametrize(("text", "line"), rows(CERTAIN))
def test_what_is_certain_has_no_doubt(text, line):
    reading = read_stats(text)
    assert (stat_line(reading.stats), reading.doubts) == (line, ())
    assert_accepting_changes_nothing(reading)


@pytest.mark.parametrize(("text", "line", "piece"), rows(DOUBTED))
def test_a_doubt_quotes_its_piece(text, line, piece):
    reading = read_stats(text)
    assert stat_line(reading.stats) == line
    assert piece in "".join(re.findall("“.*?”", " ".join(reading.doubts)))
    assert set(reading.ignored) <= set(reading.notes)
    assert_accepting_changes_nothing(reading)


@pytest.mark.parametrize(
    ("gear", "pack", "gold"),
    [
        ("case with 30 bolts", ["30 bolts"], 0),
        ("Oil (2 flasks)", ["2 flasks of oil"], 0),
        ("quiver (20 arrows)", ["20 arrows"], 0),
        ("2 vials holy water", ["2 vials of holy water"], 0),
        ("spell book, a crowbar, helmet", ["spell book", "crowbar", "helmet"], 0),
        ("1 javelin, 1 dagger +1", ["javelin", "dagger +1"], 0),
        ("javelin, 1 × dagger, 1 bow, 1 sword", [], 0),
        ("rope and 4 torches", ["rope", "4 torches"], 0),
        ("three torches, a torch", ["4 torches"], 0),
        ("Torches x5 (in pack)", ["5 torches"], 0),
        ("bullseye lantern, GP 12", ["lantern"], 12),
        ("Equipment: backpack, chalk Gold: 8", ["backpack", "chalk"], 8),
    ],
)
def test_gear_reaches_the_pack_and_the_purse(gear, pack, gold):
    reading = read_stats(f"Fighter 1, {gear}")
    own = read_belongings(reading.notes)
    assert ([item_text(each) for each in own.pack], own.gold) == (pack, gold)
    assert not (own.notes or reading.doubts)


def test_a_rolled_number_of_attacks_is_asked_for_past_a_range_and_a_bonus():
    with pytest.raises(SeveralValues, match="from 1 tendril to 3 tendril"):
        read_stats("AC 12, HP 9, ATK 1d3 tendril (near) +2 (1d4), LV 2")


def test_saving_at_level_0_is_saving_as_a_normal_human():
    reading = read_stats("HD 1 AC 8 1d4 F0 MV 6")
    assert reading.stats.saves_as == ("Normal Human", 0)
    assert_accepting_changes_nothing(reading)


@pytest.mark.parametrize(
    ("text", "advice"),
    [("Class: halfing 1\nHP: 5", "Did you mean Halfling"), ("Gnoll 2, swrod", "The classes are")],
)
def test_a_misspelt_class_is_guessed_at(text, advice):
    with pytest.raises(Refusal, match=advice):
        read_stats(text)


@pytest.mark.parametrize(("text", "advice"), [("3 torches", "/pack change"), ("shy", "hp 12")])
def test_an_edit_with_no_stats_says_what_to_do(text, advice):
    with pytest.raises(Refusal, match=advice):
        read_stats(text, read_stats("Fighter 1").stats)


def test_a_named_weapon_is_one_of_its_kind():
    ((weapon,),) = read_stats("Fighter 1, Whisper (silver dagger +1)").stats.routines
    assert (weapon.kind, weapon.types, "light" in weapon.traits) == (
        "dagger",
        {"magic", "silver"},
        True,
    )


@pytest.mark.parametrize(
    ("armor", "ac"), {"banded mail": 4, "scale": 6, "ring mail": 7, "hide": 6, "padded": 8}.items()
)
def test_other_armor_is_worn_so_that_a_shield_and_dexterity_count(armor, ac):
    assert read_stats(f"Fighter 1, DEX 13, {armor}, shield").stats.ac_of_gear == ac - 2


def test_two_classes_are_asked_about():
    text = "Dorn (Ftr4/Thf5): HP 22"
    with pytest.raises(SeveralValues) as raised:
        read_stats(text)
    chosen = settled(text, raised.value.piece, raised.value.choices[1])
    assert stat_line(read_stats(chosen).stats) == "Thief 5, hp 22"


@pytest.mark.parametrize(
    ("text", "help_"),
    [
        ("Fighter 1, sheild", "Did you mean shield?"),
        ("HD 2, paralyzing touch", "claw (1d4, paralysis)"),
        ("Spectre: HD 6, touch (1d8 + energy drain)\nEnergy drain: Two.", "touch (1d8, drain 2)"),
    ],
)
def test_a_doubt_says_what_would_work(text, help_):
    assert help_ in read_stats(text).doubts[0]


def test_a_name_that_is_given_apart_offers_its_specials_too():
    block = Block("HD 6, Special: level drain")
    assert "built-in Spectre" in block.reading(name="Spectre").doubts[0]
    assert "built-in" not in block.reading().doubts[0]


def test_a_low_ac_is_doubted_only_at_a_table_that_counts_upward():
    assert not read_stats("Thief 1, AC 9").doubts
    assert "AC 9" in Block("Thief 1, AC 9", is_ascending=True).reading().doubts[0]


def test_an_edit_keeps_the_other_skills():
    over = read_stats("Thief 3, climb 90%, hide 20%").stats
    assert stat_line(read_stats("hide 30%", over).stats) == "Thief 3, climb 90%, hide 30%"


@pytest.mark.parametrize("read", [read_stats, read_bestiary])
@pytest.mark.parametrize(
    "text", ['{"class": "Thief", "level": 2}', '[\n  {\n    "name": "Orc", "HD": 1}]']
)
def test_json_is_refused_as_json(read, text):
    with pytest.raises(Refusal, match="JSON"):
        read(text)


def test_no_built_in_line_is_doubted():
    assert [each.name for each in built_in().values() if read_stats(each.line).doubts] == []


LINES = [
    "HD 4+1|AC 5 [14]|hp 19|Att 2 × claw (1d4), 1 × bite (1d8+1)|THAC0 8|SV 12",
    "Hit Dice: 3|Armor Class: 6|Attacks: 3 (2 claws, 1 bite)|Damage: 1-3/1-3/2-8|Save: F2",
    "Fighter 3|hp 9/14|STR 13|plate|shield|sword +1 (1d8)|bow 1d6|6 torches|open locks 45%",
    "HD 2|AC 7|#AT 2|Dmg 1d6|hp 7, 5|immune fire|undead|ML 8",
]


def slipped(piece, rng):
    """Returns the piece with a number changed, something added, or two letters swapped."""
    other = rng.randint(2, 9)
    numbers = [each for each in re.finditer(r"(?<!THAC)\d+", piece) if each[0] != str(other)]
    pairs = list(re.finditer(r"([a-z])(?!\1)([a-z])", piece))
    added = [" {}", " ({})", "/{}", " or {}", " +{}", ", {}", " [{}]", " 1d{}", " blorp", ", blorp"]
    return rng.choice(
        [
            *(piece + each.format(other) for each in added),
            *(f"{piece[: each.start()]}{other}{piece[each.end() :]}" for each in numbers),
            *(piece[: each.start()] + each[2] + each[1] + piece[each.end() :] for each in pairs),
        ]
    )


def test_a_changed_added_or_misspelled_piece_changes_the_stats_or_is_doubted():
    rng, unnoticed = random.Random(22), set()
    for _ in range(1_500):
        pieces, gap = rng.choice(LINES).split("|"), rng.choice([", ", "\n", "; "])
        place = rng.randrange(len(pieces))
        changed = slipped(pieces[place], rng)
        try:
            reading = read_stats(gap.join([*pieces[:place], changed, *pieces[place + 1 :]]))
        except Refusal:
            continue
        usual = read_stats(gap.join(pieces))
        assert not usual.doubts
        has_same_pack = read_belongings(reading.notes).pack == read_belongings(usual.notes).pack
        if reading.stats == usual.stats and has_same_pack and not reading.doubts:
            unnoticed.add(changed)
        assert_accepting_changes_nothing(reading)
    assert not unnoticed, " | ".join(sorted(unnoticed))


@pytest.mark.parametrize(
    "other",
    [
        ", mule (AC 7, carries a shield and a spear)",
        "\nTom (hp 3, has a spear and a shield)",
        "\nRetainer: Tom, has a shield and a spear",
        "\nHis brother is Tom. He wears leather and carries a spear.",
        "\nSeeks the knight in plate mail.",
        "\nStowed: plate mail, shield",
    ],
)
def test_what_is_someone_elses_or_packed_away_is_not_played(other):
    own = "Brann: Fighter 2, sword"
    reading = read_stats(own + other)
    assert reading.stats == read_stats(own).stats and reading.doubts


@pytest.mark.parametrize(
    ("opening", "unit"),
    [
        ("HD ", "4d4 "),
        ("HD 1, Att ", "6"),
        ("Cleric 1, spells: ", "mace, bolts x: "),
        ("F1, ", "(a"),
    ],
)
def test_one_thing_repeated_to_the_limit_is_doubted_or_refused(opening, unit):
    try:
        reading = read_stats(opening + (unit * 4_000)[:3_900])
    except Refusal:
        return
    assert reading.doubts
    assert_accepting_changes_nothing(reading)
