"""Items as they are written, and which of a sheet's notes are things."""

import pytest
from msgspec.structs import astuple

from bot.errors import Refusal
from bot.notation.belongings import belongings_notes, read_belongings
from bot.notation.pack import Belongings
from bot.notation.read_item import read_item, read_items
from bot.notation.statline import read_stats

WAND = "wand of frost (6d6, cold, save wands half, 7 charges)"


def belongings(text):
    return astuple(read_belongings(read_stats(f"Fighter 1, {text}").notes))


@pytest.mark.parametrize(
    ("text", "name", "count"),
    [
        ("6 torches", "torch", 6),
        ("Arrows (20)", "arrow", 20),
        ("torch x3", "torch", 3),
        ("dagger: 3", "dagger", 3),
        ("30 quarrels", "bolt", 30),
        ("3 flasks of oil", "oil", 3),
        ("2 Potions of Healing", "potion of healing", 2),
        ("healing potion", "potion of healing", 1),
        ("scroll of sleep", "scroll of sleep", 1),
        ("12 iron spikes", "iron spikes", 12),
        ("7 days' rations", "ration", 7),
        (WAND, "wand of frost", 7),
        ("6 silver arrows", "silver arrow", 6),
        ("silver arrows (6)", "silver arrow", 6),
        ("10 arrows +1", "arrow +1", 10),
        ("3 daggers +1", "dagger +1", 3),
        ("3 javelins", "javelin", 3),
        ("12 sling bullets", "sling stone", 12),
        ("sling, sling stones", "sling stone", 20),
    ],
)
def test_a_counted_thing_leaves_the_notes(text, name, count):
    pack, gold, notes, _ = belongings(text)
    assert ([(each.name, each.uses) for each in pack], gold, notes) == ([(name, count)], 0, ())


@pytest.mark.parametrize(
    "note",
    ["Age: 30", "25 years old", "2 attacks", "10 foot pole", "owes 60 gp", "5 ep", "10000 arrows"],
)
def test_any_other_note_stays(note):
    assert read_belongings((note,)) == Belongings((), 0, (note,))


@pytest.mark.parametrize("note", ["60 gp", "60gp", "Gold: 60", "Starting gold: 60 gp"])
def test_gold(note):
    assert read_belongings((note,)) == Belongings((), 60, ())


def test_a_wand_is_carried_and_is_no_weapon():
    reading = read_stats(f"Magic-User 3, dagger, {WAND}, hp 7")
    assert [each[0].name for each in reading.stats.routines] == ["dagger"]
    assert (reading.notes, reading.doubts, reading.stats.hp) == ((WAND,), (), 7)
    assert read_stats(f"HD 3, {WAND}").notes == (WAND,)
    assert read_stats("Cleric 3, staff (2d6, 10 charges)").stats.routines[0][0].name == "staff"


def test_what_is_written_back_reads_as_the_same():
    names = ["rope", "50' rope", "3 × gem", "0 arrows", WAND, "1 × 2 keys", "sword +1 (1d8, fire)"]
    names += [
        "5 arrows +1",
        "6 silver bolts",
        "2 × Sting (1d6)",
        "3 arrows of slaying",
        f"2 × {WAND[:-10]}3 charges)",
    ]
    pack = (*map(read_item, names), read_item("9999 × " + "x" * 100))
    assert read_belongings(("shy", *belongings_notes(pack, 120_035))) == Belongings(
        pack, 1_200, ("shy",), 35
    )


@pytest.mark.parametrize("text", ["", "rope, torch", "wand (6d6", "x" * 101])
def test_what_is_not_one_item_is_refused(text):
    with pytest.raises(Refusal):
        read_item(text)


def test_only_a_weapon_is_kept_in_the_singular():
    names = ("3 daggers", "quiver of arrows", "lock picks")
    assert [read_item(each).name for each in names] == ["dagger", *names[1:]]


@pytest.mark.parametrize(
    ("typed", "entries"),
    [
        ("6 torches, rope;\n\nshield.", ["6 torches", "rope", "shield"]),
        ("Rope, and a potion of healing", ["Rope", "potion of healing"]),
        (
            "flint and steel and 1,000 arrows,100 bolts",
            ["flint and steel", "1000 arrows", "100 bolts"],
        ),
        (
            "wand of frost (6d6, cold, 7 charges), oil",
            ["wand of frost (6d6, cold, 7 charges)", "oil"],
        ),
    ],
)
def test_a_list_reads_as_its_entries_do(typed, entries):
    assert read_items(typed) == list(map(read_item, entries))
