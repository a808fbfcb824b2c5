import pytest

from bot.errors import Refusal
from bot.notation.bestiary import Sheet, built_in, read_bestiary, read_file, write_bestiary
from bot.notation.files.blocks import text_rows
from bot.notation.files.table import csv_rows, find_header
from bot.notation.meeting import read_distance, read_groups
from bot.notation.statline import read_stats
from bot.notation.tidy import stat_line

SHEETS = [
    Sheet("Höhlenbär", read_stats("HD 7, hp 30, AC 5, 2 × claw (1d8), bite (2d6), ML 9").stats),
    Sheet("Bog Imp", read_stats("HD ½, AC 7, blow (1d4)").stats),
]
CSV = (
    "name,HD,AC,attacks,damage,morale,hp\n"
    'Höhlenbär,7,5,"2 claws, 1 bite",1d8/1d8/2d6,9,30\n'
    "Bog Imp,1/2,7,1,1d4,,\n"
)
TEXT = write_bestiary(SHEETS)
FILES = {
    "text": TEXT.encode(),
    "text with a title": f"My monsters\n\n{TEXT}".encode(),
    "text with a title right above": f"Dungeon level 2\n{TEXT}".encode(),
    "paragraphs": TEXT.replace(", AC", ",\nAC").replace("\nBog", "\n\n\nBog").encode(),
    "names above their blocks": TEXT.replace(": ", "\n").replace("\nBog", "\n\nBog").encode(),
    "csv": CSV.encode(),
    "byte-order mark": CSV.encode("utf-8-sig"),
    "utf-16": CSV.encode("utf-16"),
    "windows": CSV.replace("\n", "\r\n").encode("cp1252"),
    "semicolons": CSV.replace(",", ";").replace("claws;", "claws,").encode(),
    "title and empty rows": f"My monsters,,,\n,,,\n\n{CSV}\n,,,,,,\n".encode(),
    "other headers": (
        "Hit Points,MONSTER,Notes,Armour Class,Hit Dice,Dmg,# Attacks,ML\n"
        "30,Höhlenbär,,5,7,1d8/1d8/2d6,2 claws/1 bite,9\n"
        "-,Bog Imp,,7,0.5,1-4,1\n"
    ).encode(),
}


@pytest.mark.parametrize("kind", FILES)
def test_every_way_of_saving_a_file_gives_the_same_monsters(kind):
    assert read_file(FILES[kind]) == (SHEETS, [], [])


def test_each_refused_row_is_named_and_the_rest_are_kept():
    bestiary = read_file((CSV + "Hydra,5-12,5\nGoblin,1-Jan,6\n,2,2\n").encode())
    assert bestiary.sheets == SHEETS
    hydra, goblin, nameless = bestiary.refused
    assert hydra.startswith("Line 4, “Hydra”") and "Pick one" in hydra
    assert "turned into a date" in goblin
    assert "no name" in nameless


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "no monsters"),
        (bytes(range(256)) * 9, "not text"),
        (b"x" * (2**21 + 1), "2 MB"),
        (b"".join(b"Orc %d: HD 1\n" % n for n in range(5_001)), "5,000"),
        (b"name,hd\n" + b"".join(b"Orc %d,1\n" % n for n in range(5_001)), "5,000"),
    ],
    ids=["empty", "binary", "large", "many lines", "many rows"],
)
def test_refused_files(data, reason):
    with pytest.raises(Refusal, match=reason):
        read_file(data)


@pytest.mark.parametrize(
    "name", ["Orc HD 2", 'The "Thing": II', "AC", "=cmd()", "名前", "Imp (Ftr2)", "Note"]
)
def test_any_name_survives_export_and_import(name):
    sheets = [Sheet(name, read_stats("HD 1").stats), Sheet("Rat", read_stats("HD ½").stats)]
    assert read_file(write_bestiary(sheets).encode()).sheets == sheets


def test_the_built_in_monsters_are_in_the_tidy_form():
    assert len(built_in()) >= 80
    for sheet in built_in().values():
        reading = read_stats(sheet.line)
        assert (stat_line(reading.stats), reading.ignored) == (sheet.line, ())


def test_groups_of_monsters():
    typed = "2d4 goblins, an ogre and Bear, Cave; wolf x3"
    groups = read_groups(typed, {"goblins", "ogre", "Bear, Cave", "wolf"}.__contains__)
    assert [(name, count and str(count)) for name, count in groups] == [
        ("goblins", "2d4"),
        ("ogre", "1"),
        ("Bear, Cave", None),
        ("wolf", "3"),
    ]


@pytest.mark.parametrize(
    ("typed", "read"),
    [("40 ft", "40 ft"), ("40’", "40 ft"), ("40", "40 ft"), ("3d6x10 yards", "3d6×10 yards")],
)
def test_distances(typed, read):
    assert "{} {}".format(*read_distance(typed)) == read


@pytest.mark.parametrize("cell", ["1.200", "1 200", "1\u202f200", "1.2E+03", "1200,00"])
def test_a_number_in_a_spreadsheets_format_is_never_cut_short(cell):
    sheets, (refusal,), _ = read_bestiary(f"Name;HD;HP\nColossus;40;{cell}\nTitan;40;1200\n")
    assert [sheet.line for sheet in sheets] == ["HD 40, hp 1200"]
    assert "“Colossus”" in refusal and "not a plain number" in refusal


@pytest.mark.parametrize("cell", ["(1)", "1-", "#REF!", "NaN", "about 6", "varies"])
def test_an_armor_class_that_is_no_number_refuses_its_row(cell):
    bestiary = read_file(f"Name;HD;AC\nWhelp;3;{cell}\nBandit;1;leather\n".encode())
    assert [sheet.line for sheet in bestiary.sheets] == ["HD 1, leather"]
    assert f"AC “{cell}” is not a number" in bestiary.refused[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("HD,AC,Morale\n1,6,7\n", "no name column"),
        ("Monster,AC,Morale\nOrc,6,7\n", "no HD column"),
        ("Name,HD,AC\n", "no monsters"),
    ],
)
def test_a_header_that_falls_short_is_named_as_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_file(text.encode())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_lone_minus_sign_is_decoded(encoding):
    (sheet,) = read_file("Name,HD,AC\nWyrm,9,−1\n".encode(encoding)).sheets
    assert sheet.stats.ac == -1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("letter", "é–’×½ßÿ“•€")
def test_one_special_character_is_enough_to_tell_the_encoding(letter, encoding):
    for name in (f"Orc{letter}s", f"{letter}Orc".lstrip("•")):
        assert read_file(f"{name}: HD 1\n".encode(encoding)).sheets[0].name == name


def test_a_row_reaches_the_reader_as_it_was_written():
    lines = ["Name,HD,Morale,hp,Notes\n", 'Imp,1,Steady (11),4.0,"AC 3 in fog\n', 'Shy"\n']
    (row,) = csv_rows(lines, find_header(lines))
    assert row.text == "HD: 1\nML: Steady (11)\nhp: 4\nNote: AC 3 in fog\nNote: Shy"


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("cave newt HD 2 AC 6 1d4", [("cave newt", "HD 2 AC 6 1d4")]),
        ("Orc: HD 1\nAttack Dog: HD 2", [("Orc", "HD 1"), ("Attack Dog", "HD 2")]),
        ("Orc\nHD 1\n\nAttack Dog\nHD 2", [("Orc", "HD 1"), ("Attack Dog", "HD 2")]),
        ("Orc\nHD 1\n\nSIZE Small\nHD 2", [("Orc", "HD 1"), ("", "SIZE Small\nHD 2")]),
        ("Orc\nHD 1\nSave As: Thief 1", [("Orc", "HD 1\nSave As: Thief 1")]),
        ("Orc\nHD 1\nHoard B\nXP 5\n\nHD 2", [("Orc", "HD 1\nHoard B\nXP 5"), ("", "HD 2")]),
        ("Orc\n\u2003Hit\xa0Dice 1", [("Orc", "Hit\xa0Dice 1")]),
        ("Ann\nThief 2, dagger", [("Ann", "Thief 2, dagger")]),
        ("Reeve (Ftr2): HP 9\nEquipment: rope", [("Reeve (Ftr2)", "{}")]),
        ("Oswin the Elder, Warden of the Salt Gate (Clr3): HP 9", [("Oswin the Elder", "{}")]),
        (
            "Orc\nHD 1\nAttacks 1 spear (1d6\npiercing)\nImp\nHD 2",
            [("Orc", "HD 1\nAttacks 1 spear (1d6\npiercing)"), ("Imp", "HD 2")],
        ),
    ],
)
def test_where_a_text_file_is_cut(text, rows):
    cut = [(row.name, row.text) for row in text_rows(text.splitlines())]
    assert cut == [(name, block.format(text)) for name, block in rows]


def test_a_spreadsheets_whole_numbers_may_have_a_point():
    pointed, plain = (f"Name,HD,AC,Morale\nImp,2{end},-1{end},8{end}\n" for end in (".0", ""))
    assert read_bestiary(pointed).sheets[0].stats == read_bestiary(plain).sheets[0].stats
