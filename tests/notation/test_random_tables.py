"""Random tables, as they are typed and as they are pasted from books."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot import limits
from bot.errors import Refusal
from bot.notation.random_tables.numbering import totals_of
from bot.notation.random_tables.reading import read_table
from bot.notation.random_tables.rolling import dice_in, place_of

OMENS = "1d6: 1-2=A cold wind | 3-5=1d4 crows | 6=A bell"


def read(text):
    table = read_table(text, "omens")
    return f"{table.die}: " + " | ".join(map("=".join, table.numbered_rows()))


@pytest.mark.parametrize(
    "text",
    [
        "1-2 A cold wind; 3-5 1d4 crows; 6 A bell",
        "d6; 1-2 A cold wind;3-5 1d4 crows;; 6 A bell;",
        "1d6: 1-2 A cold wind; 3-5 1d4 crows; 6 A bell",
        "d6\n1-2 A cold wind; 3-5 1d4 crows; 6 A bell",
        "\ufeffOmens of the crypt\r\n\r\n1–2 A cold wind\r\n\r\n3—5 1d4 crows\r\n6 A bell\r\n",
        "D6  Encounter\n1-2\tA cold wind\n3-5\t1d4 crows\n6\tA bell",
        "Table 3: Omens\nRoll\tResult\n1 - 2 A cold wind\n3 to 5 1d4 crows\n6\u00a0A bell",
        "## Omens\n| d6 | Omen |\n|:--|---|\n| 1-2 | A cold wind |\n|3-5|1d4 crows|\n|6|A bell|",
        "1-2. A cold wind\n3-5) 1d4 crows\n6: A bell",
        "- **1-2** A cold wind\n- **3-5** 1d4 crows\n• 6 A bell",
        "1-2 — A cold wind\n3-5 — 1d4 crows\n6—A bell",
        "d6\n2 or less A cold wind\n3-5 1d4 crows\n6+ A bell",
        "1-2 A cold wind; 3-5 1d4 crows; 6 or more: A bell",
        "1-2 A cold\nwind\n3-5 1d4 crows\n6 A bell",
        "1-2\nA cold wind\n3-5\n1d4 crows\n6\nA bell",
        "d6 Omen\n1-2 A cold wind\nd6 Omen\n3-5 1d4 crows\n6 A bell",
        "6 A bell\n3-5 1d4 crows\n1-2 A cold wind",
        'd6,Omen\n"1-2","A cold wind"\n3-5,1d4 crows\n6,A bell\n,',
        '"d6"\t"Omen"\n"1-2"\t"A cold wind"\n"3-5"\t"1d4 crows"\n"6"\t"A bell"',
        '1-2, A cold wind\n3-5, "1d4 crows"\n6, A bell',
        "Omen,d6\nA cold wind,1-2\n1d4 crows,3-5\nA bell,6",
        "d6;Omen\n1-2;A cold wind\n3-5;1d4 crows\n6;A bell",
        "1-2 *A cold wind*\n3-5 _1d4 crows_\n6 A bell",
        "A cold wind 1-2\n1d4 crows ... 3–5\nA bell (6)",
        "1-2 A cold wind    6 A bell\n3-5 1d4 crows",
        "d6 Omen d6 Omen\n1-2 A cold wind 6 A bell\n3-5 1d4 crows",
        "Weight\tResult\n2\tA cold wind\n3\t1d4 crows\n1\tA bell",
        "Omens\nResult,Weight\nA cold wind,2\n1d4 crows,3\nA bell,1",
        "1-2 A cold wind\n3-5 1d4 crows\n6 A bell\n* Only at night.",
        "1-2 A cold wind\n3-5 1d4 crows\n6 A bell\nRoll again at dusk.",
    ],
)
def test_one_table_in_many_layouts(text):
    assert read(text) == OMENS


@pytest.mark.parametrize(
    ("text", "table"),
    [
        ("01-50 Rain; 51-99 Sun; 00 Snow", "1d100: 1-50=Rain | 51-99=Sun | 100=Snow"),
        ("d%\n01-50 Rain\n51-00 Sun", "1d100: 1-50=Rain | 51-100=Sun"),
        ("00-49 Rain; 50-99 Sun", "1d100-1: 0-49=Rain | 50-99=Sun"),
        ("1-8 Rain; 9-0 Sun", "1d10: 1-8=Rain | 9-10=Sun"),
        ("2-6 Rain; 7-12 Sun", "2d6: 2-6=Rain | 7-12=Sun"),
        ("3-9 Rain; 10-18 Sun", "3d6: 3-9=Rain | 10-18=Sun"),
        ("11-36 Rain; 41-66 Sun", "d66: 11-36=Rain | 41-66=Sun"),
        ("2 or less War; 3-11 Talk; 12+ Help", "2d6: 2=War | 3-11=Talk | 12=Help"),
        ("2d6; 6 or less War; 7-9 Talk; 10+ Help", "2d6: 2-6=War | 7-9=Talk | 10-12=Help"),
        ("1d4+1; 2-3 Rain; 4-5 Sun", "1d4+1: 2-3=Rain | 4-5=Sun"),
        ("d4\n-1 or less Ice\n0-4 Rain\n5+ Sun", "1d4: -1=Ice | 0-4=Rain | 5=Sun"),
        ("1 wind; 2 rain; 3 snow", "1d3: 1=wind | 2=rain | 3=snow"),
        ("1 Goblins\n2 Orcs", "1d2: 1=Goblins | 2=Orcs"),
        ("1-4 goblins; 5-6 orcs", "1d6: 1-4=goblins | 5-6=orcs"),
        ("d2; 1 ogre; 2 orcs", "1d2: 1=ogre | 2=orcs"),
        ("1 - Ogre\n2 - 6 orcs", "1d2: 1=Ogre | 2=6 orcs"),
        ("1\tGoblin\t2d4\n2\tOrc\t1d6\t8", "1d2: 1=Goblin (2d4) | 2=Orc (1d6) · 8"),
        ("1. Rain; then hail\n2. Sun", "1d2: 1=Rain; then hail | 2=Sun"),
        (
            "1 A rotten chest, which holds\n2 gold rings\n2 A bell",
            "1d2: 1=A rotten chest, which holds 2 gold rings | 2=A bell",
        ),
        ("1, 2 Rat\n3, 4 Bat", "1d4: 1-2=Rat | 3-4=Bat"),
        ("Sky: 1-3 rain; 4-6 sun", "1d6: 1-3=rain | 4-6=sun"),
        ("100 Trinkets\n1. Pin\n2. Key", "1d2: 1=Pin | 2=Key"),
        ("1 in 6 each turn\nd2 Encounter\n1 Rat\n2 Bat", "1d2: 1=Rat | 2=Bat"),
        ("Caves (d8)\nCheck on 1d6\n1-2 Rat\n3-7 Bat\n8 Imp", "1d8: 1-2=Rat | 3-7=Bat | 8=Imp"),
        ("1 Rain\n2—“Who goes there?”", "1d2: 1=Rain | 2=“Who goes there?”"),
        ("d8 + d12\n2-9 Rat\n10-20 Bat", "1d8+1d12: 2-9=Rat | 10-20=Bat"),
        ("1 Rat\nIt bites.\n2 Bat\nIt flits.", "1d2: 1=Rat It bites. | 2=Bat It flits."),
        # Columns
        ("1\tRat\t3\tElf\n2\tBat\t4\tImp", "1d4: 1=Rat | 2=Bat | 3=Elf | 4=Imp"),
        ("1. Rat 3. Elf\n2. Bat 4. Imp", "1d4: 1=Rat | 2=Bat | 3=Elf | 4=Imp"),
        ("1 Rat  3 Elf  5 Ox\n2 Bat  4 Imp", "1d5: 1=Rat | 2=Bat | 3=Elf | 4=Imp | 5=Ox"),
        (
            "01-10 Rat 51-70 Elf\n11-50 Bat 71-00 Imp",
            "1d100: 1-10=Rat | 11-50=Bat | 51-70=Elf | 71-100=Imp",
        ),
        ("d66\n11-26 Rat  41-66 Elf\n31-36 Bat", "d66: 11-26=Rat | 31-36=Bat | 41-66=Elf"),
        ("d2\n1 Pit of 3 spikes\n2 Row of 4 skulls", "1d2: 1=Pit of 3 spikes | 2=Row of 4 skulls"),
        ("1\tOrc\t3 HD\n2\tOgre\t4 HD", "1d2: 1=Orc · 3 HD | 2=Ogre · 4 HD"),
        ("1\tOrc\t1 HD\n2\tGnoll\t2 HD", "1d2: 1=Orc · 1 HD | 2=Gnoll · 2 HD"),
        ("1 Orc with 3 arrows\n2 Bat", "1d2: 1=Orc with 3 arrows | 2=Bat"),
        # Chances
        ("Sky\n70% Rain\n30% - Sun", "1d100: 1-70=Rain | 71-100=Sun"),
        ("Chance\tSky\n70%\tRain\n30%\tSun", "1d100: 1-70=Rain | 71-100=Sun"),
        ("Rain (70%); Sun (30%)", "1d100: 1-70=Rain | 71-100=Sun"),
        ("10% are ill; 20% are lame", "1d2: 1=10% are ill | 2=20% are lame"),
        ("Item\tWeight\nRope\t5\nPole\t10", "1d2: 1=Rope (5) | 2=Pole (10)"),
        # No numbers
        ("Room 1; Room 2", "1d2: 1=Room 1 | 2=Room 2"),
        ("Level 1-3; Level 4-6", "1d2: 1=Level 1-3 | 2=Level 4-6"),
        ("2 sheep; 3 deer; 6 fish", "1d3: 1=2 sheep | 2=3 deer | 3=6 fish"),
        ("6 Goblins\n1 Ogre\n4 Orcs", "1d3: 1=6 Goblins | 2=1 Ogre | 3=4 Orcs"),
        ("Rain; Sun;", "1d2: 1=Rain | 2=Sun"),
        ("2 orcs; 1d4 crows; 6 goblins", "1d3: 1=2 orcs | 2=1d4 crows | 3=6 goblins"),
        ("1d4 crows\n2 orcs\n6 goblins", "1d3: 1=1d4 crows | 2=2 orcs | 3=6 goblins"),
        ("2d4 rats; 1 ogre; 2 orcs", "1d3: 1=2d4 rats | 2=1 ogre | 3=2 orcs"),
        ("2 orcs; 3 goblins", "1d2: 1=2 orcs | 2=3 goblins"),
        ("1-4 orcs; 2-8 goblins", "1d2: 1=1-4 orcs | 2=2-8 goblins"),
        ("- 1 ogre\n- 2 orcs", "1d2: 1=1 ogre | 2=2 orcs"),
        ("1 torch; 50 gp; 1,000 sp", "1d3: 1=1 torch | 2=50 gp | 3=1,000 sp"),
        ("10-foot pit\n1.5 miles\n20' drop", "1d3: 1=10-foot pit | 2=1.5 miles | 3=20' drop"),
        ("Goblin\t2-8\nOrc\t1-6", "1d2: 1=Goblin (2-8) | 2=Orc (1-6)"),
        ("10; 20; 50", "1d3: 1=10 | 2=20 | 3=50"),
        ("1d4; 1d6; 1d8", "1d3: 1=1d4 | 2=1d6 | 3=1d8"),
        ("Rats (1d2)\nRain\nSun", "1d3: 1=Rats (1d2) | 2=Rain | 3=Sun"),
        ("Weather:\nRain\nSun", "1d2: 1=Rain | 2=Sun"),
        ("Weather\n\nRain\nSun", "1d2: 1=Rain | 2=Sun"),
        ("Fog\n\nRain\n\nSun", "1d3: 1=Fog | 2=Rain | 3=Sun"),
        ("OMENS\nRain\nSun", "1d2: 1=Rain | 2=Sun"),
        ("Weather (d2)\nRain\nSun", "1d2: 1=Rain | 2=Sun"),
        ("2d2; Fog; Rain; Sun", "2d2: 2=Fog | 3=Rain | 4=Sun"),
        ("Weather\n• Rain and\nhail\n• Sun", "1d2: 1=Rain and hail | 2=Sun"),
        (
            "A cold wind blows from the\nnorth\nA bell rings far off in the dark\nogre",
            "1d3: 1=A cold wind blows from the north | 2=A bell rings far off in the dark | 3=ogre",
        ),
    ],
)
def test_what_is_read(text, table):
    assert read(text) == table


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1-2 Wind; 4-6 Bell", "gap between the rows “1-2 Wind” and “4-6 Bell”: no row has 3"),
        ("1-3 Wind; 3-6 Bell", "“1-3 Wind” and “3-6 Bell” overlap: both have 3"),
        ("1-2 goblins; 4-6 orcs", "no row has 3. If the numbers are counts"),
        ("1 Wind\n2 Rain\n2 Fog\n3 Sun", "overlap"),
        ("1 wind\n2 rain\n4 fog", "no row has 3"),
        ("d8 Encounter\n1 Orcs\n2 Rats\n5-8 Bats", "no row has 3-4"),
        ("11-16 Wind; 22-66 Bell", "no row has 21."),
        ("1-2 Wind; 3+ Rain; 6 Bell", "overlap"),
        ("2d6; 3-6 Wind; 7-12 Bell", "can roll 2, but the first row is “3-6 Wind”"),
        ("d8\n1-2 Wind\n3-6 Bell", "can roll 8, but the last row is “3-6 Bell”"),
        ("01-50 Wind; 51-78 Bell", "from 1 to 78"),
        ("1-2 Wind; 6-3 Bell", "backwards"),
        ("1-2 Wind; cold; 3-6 A bell", "“cold” has no number"),
        ("1. Wind\n2.\n3. Bell", "Row 2 is empty"),
        ("1 ogre; 2 orcs; 3 goblins", "whether “2 orcs” begins with its row's number or"),
        ("1d2 rats; 1 ogre; 2 orcs", "I can't tell whether"),
        ("d4 Encounter\n1 ogre\n2 orcs\n4 rats", "no row has 3"),
        ("Check on 1d6\n1-2 Rat\n3-8 Bat", "The title names 1d6, but the rows go on to 8"),
        ("1 Rat 3 Elf\n2 Bat 4 Imp", "whether “1 Rat 3 Elf” is one row or two"),
        ("1 Rat   3 Elf\n2 Bat   5 Imp", "no row has 4"),
        ("1 Rain   1 Glum\n2 Sun   2 Merry", "the first rows of two tables"),
        ("d2 Sky d3 Mood\n1 Rain 1 Glum\n2 Sun 2 Merry\n3 Wary", "the first rows of two tables"),
        ("1 A heap of   3 A pool of\nbones   oil\n2 A bell   4 A rope", "whose rows wrap"),
        ("1-2 Rain\n3-4 Sun\n5/6 Fog", "I can't read the number of “5/6 Fog”"),
        ("Roll 1d6: 1-3 goblins, 4-6 orcs", "6 results, and I find 1 row"),
        ("d4 Smells\nsmoke\nrot\nbread", "4 results, and I find 3 rows"),
        ("Weight,Result\nn/a,Fog\n2,Rain\n1,Sun", "no weight in the row “n/a · Fog”"),
        ("60% Rain; 35% Sun", "add up to 95%"),
        ("Weight\tResult\n1\tRain\n0\tSun", "“Sun” has no chance"),
        ("2d6; Rain; Sun", "11 results, and I find 2 rows"),
        ("Rain; 1d0 crows", "the row “1d0 crows”"),
        ("Rain; 60d6 and 60d6", "100 dice in a row"),
        ("Rain; " + "x" * 1_001, "1,000 characters in a row"),
        ("x;" * 301, "300 rows"),
        ("x" * 8_001, "8,000 characters"),
        (" ;\n;", "no rows"),
    ],
)
def test_what_is_refused(text, cause):
    with pytest.raises(Refusal) as refusal:
        read_table(text)
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    ("row", "dice"),
    [
        ("1d4 crows", ["1d4 crows"]),
        ("2d6 x 10 gp and D6 gems", ["2d6×10 gp", "1d6 gems"]),
        ("1d6×1,000gp", ["1d6×1000 gp"]),
        ("1d4+1 x 10 feet", ["(1d4+1)×10 feet"]),
        ("(1d4 + 1) x 10", ["(1d4+1)×10"]),
        ("Orcs (2d4), 1d6–1 of them hurt", ["2d4", "1d6−1"]),
        ("1d4 +1 arrows", ["1d4"]),
        ("Claws 1d4/1d4", ["1d4", "1d4"]),
        ("Room 3, 2-8 rats, HD6, a 3D map, R2d2x", []),
    ],
)
def test_the_dice_in_a_row(row, dice):
    assert [f"{term} {unit}".strip() for term, unit in dice_in(row)] == dice


def test_a_total_past_either_end_takes_the_end_row():
    table = read_table("2 War; 3-11 Talk; 12 Help")
    assert [place_of(table, total) for total in (-4, 2, 3, 11, 12, 30)] == [0, 0, 1, 1, 2, 2]


ROWS = ("A cold wind", "1d4 crows", "2 orcs", "Ogre", "2d6 x 10 gp", "6 goblins, asleep", "10' pit")


@st.composite
def printed_tables(draw):
    """A table as a book might print it, with its die and the row for each total."""
    die = draw(st.sampled_from(["1d4", "1d6", "1d20", "1d100", "2d6", "3d6", "d66"]))
    totals = list(totals_of(die))
    starts = [0, *sorted(draw(st.sets(st.integers(1, len(totals) - 1), min_size=1, max_size=12)))]
    dash, mark = (
        draw(st.sampled_from("-–—")),
        draw(st.sampled_from([". ", ") ", ": ", "\t", " | "])),
    )
    lines, expected = [draw(st.sampled_from(["", "The Old Road", f"{die}  Result"]))], []
    for start, end in zip(starts, [*starts[1:], len(totals)], strict=True):
        row, ends = draw(st.sampled_from(ROWS)), sorted({totals[start], totals[end - 1]})
        numbers = [f"{total % 100:02}" if die == "1d100" else str(total) for total in ends]
        lines.append(dash.join(numbers) + mark + row)
        expected += [row] * (end - start)
    return lines, die, expected


@given(printed_tables(), st.sampled_from(["\n", "\r\n\r\n", "; "]))
def test_each_total_of_a_printed_table_gives_its_row(printed, between):
    lines, die, expected = printed
    table = read_table(between.join(lines))
    assert table.die == die
    assert [table.rows[place_of(table, total)] for total in totals_of(die)] == expected


@given(printed_tables(), st.integers(2, 3), st.sampled_from(["   ", "\t", " | "]))
def test_a_table_is_the_same_in_columns(printed, columns, gutter):
    (_, *rows), die, _ = printed
    height = max(2, -(-len(rows) // columns))
    beside = [gutter.join(rows[line::height]) for line in range(height)]
    assert read("\n".join([die, *beside])) == read("\n".join([die, *rows]))


def test_a_footnote_is_kept_with_the_title():
    assert read_table("Caves\n1 Rats*\n2 Ogre\n* By night.").title == "Caves · By night."


@given(printed_tables(), st.data())
def test_a_row_that_is_lost_or_doubled_is_refused(printed, data):
    lines = printed[0]
    place = data.draw(st.integers(1, len(lines) - 1))
    with pytest.raises(Refusal, match="overlap"):
        read_table("\n".join([*lines[: place + 1], *lines[place:]]))
    if 1 < place < len(lines) - 1:
        with pytest.raises(Refusal, match="gap"):
            read_table("\n".join([*lines[:place], *lines[place + 1 :]]))


SCRAPS = [
    *'0126d%-+.,;:|\t\n"*x() ',
    "00",
    "99",
    " or less ",
    "orcs",
    "A bell",
    "d66",
    "–",
    "\0",
    "İ",
]


@given(st.lists(st.sampled_from(SCRAPS), max_size=30).map("".join))
def test_any_text_is_a_table_or_is_refused(text):
    with suppress(Refusal):
        table = read_table(text)
        assert all(table.rows) and len(table.spans) == len(table.rows) <= limits.TABLE_ROWS.most
