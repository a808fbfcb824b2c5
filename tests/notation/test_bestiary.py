import pytest

from bot.errors import Refusal
from bot.notation.bestiary import Sheet, built_in, read_bestiary, read_file, write_bestiary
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
        "30.0,Höhlenbär,,5,7,1d8/1d8/2d6,2 claws/1 bite,9\n"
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


@pytest.mark.parametrize("name", ["Orc HD 2", 'The "Thing": II', "AC", "=cmd()", "名前"])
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


@pytest.mark.parametrize("cell", ["1,200", "1.200", "1 200", "1\u202f200", "1200.0"])
def test_a_thousands_separator_is_not_the_end_of_the_number(cell):
    (sheet,) = read_file(f"Name;HD;HP\nColossus;40;{cell}\n".encode()).sheets
    assert sheet.line == "HD 40, hp 1200"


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


def test_a_spreadsheets_exponents_are_plain_numbers():
    (sheet,) = read_bestiary("Name,HD,AC,XP\nHag,5.00E+00,-1.00E+00,1.20E+03\n").sheets
    assert (sheet.line, sheet.notes) == ("HD 5, AC -1, XP 1200", ())
