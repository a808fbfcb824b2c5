"""The manual says what the code does."""

import re
from pathlib import Path

import pytest
from discord import app_commands

from bot import limits
from bot.config import Settings
from bot.engine.conditions import KNOWN
from bot.errors import Unreadable
from bot.notation.bestiary import built_in, read_bestiary
from bot.notation.expression import read_dice
from bot.notation.random_tables.reading import read_table
from bot.notation.spells import classic_spells, known_spells
from bot.notation.statline import read_stats
from bot.rules import OPTIONS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]


def section(page, heading):
    text = (ROOT / "docs" / page).read_text("utf-8")
    return re.split(r"\n#+ ", text.split(f"# {heading}\n")[-1])[0]


def rows(page, heading):
    lines = [line for line in section(page, heading).splitlines() if line.startswith("| ")]
    return [line[2:-2].split(" | ") for line in lines[1:]]


def quoted(cell):
    return re.findall(r"`(.+?)`", cell)


def test_the_table_options():
    assert rows("options.md", "The options") == [
        [f"`{each.name}`", each.system or "all", ", ".join(each.values), each.meaning]
        for each in OPTIONS
    ]


def test_the_conditions():
    named = {name for row in rows("rules.md", "Conditions") for name in re.split("[,;] ", row[0])}
    assert named == set(KNOWN)


async def test_every_command_with_its_options(room):
    registered = {
        " ".join(
            [f"/{command.qualified_name}"]
            + [e.display_name if e.required else f"[{e.display_name}]" for e in command.parameters]
        )
        for command in room.bot.tree.walk_commands()
        if isinstance(command, app_commands.Command)
    }
    tables = (rows("commands.md", each) for each in ("Running a fight", "Acting", "Any time"))
    tables = [*tables, rows("party.md", "The party"), rows("pack.md", "The pack")]
    assert {use for table in tables for row in table for use in quoted(row[0])} == registered


def test_the_limits():
    stated = [each for each in vars(limits).values() if isinstance(each, limits.Limit)]
    assert [most for _, most in rows("limits.md", "Limits")] == [f"{e.most:,}" for e in stated]


def test_the_settings():
    names = [name.upper() for name in Settings.model_fields]
    assert [quoted(row[0])[0] for row in rows("hosting.md", "Settings")] == names
    assert all(f"{name}=" in (ROOT / ".env.example").read_text() for name in names)


def test_the_examples_of_notation_are_read():
    for part, examples in rows("notation.md", "Stat lines"):
        for example in quoted(examples):
            line = example if part in ("Class", "Hit dice") else f"HD 1, {example}"
            assert not read_stats(line).doubts
    for file in section("notation.md", "Bestiary files").split("```")[1::2]:
        sheets, refused, remarks = read_bestiary(file)
        assert sheets[0].name == "Cave Lynx" and not refused + remarks
    assert f"{len(built_in())} built in" in PAGES[0].read_text("utf-8")


@pytest.mark.parametrize(
    "heading", ["Dice", "Arithmetic in words", "Advantage and targets", "Words", "Several rolls"]
)
def test_the_examples_of_dice_are_read(heading):
    examples = [each for row in rows("dice.md", heading) for each in quoted(row[0])]
    assert examples and all(map(read_dice, examples))


def test_the_examples_of_refused_dice_are_refused():
    for example in [each for row in rows("dice.md", "Refusals") for each in quoted(row[0])]:
        with pytest.raises(Unreadable):
            read_dice(example)


def test_the_examples_of_tables_are_read():
    examples = [each for row in rows("dice.md", "Tables") for each in quoted(row[0])]
    dice = ["1d3", "1d6", "1d100", "2d6", "d66", "2d6", "1d100", "1d2", "1d2"]
    assert [read_table(example).die for example in examples] == dice


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([\w./]*)#?([\w-]*)\)", page.read_text("utf-8")):
        text = (page.parent / path if path else page).read_text("utf-8")
        assert not anchor or f"# {anchor.replace('-', ' ')}" in text.lower()


def test_the_python_example_prints_what_it_says(capsys):
    example = (ROOT / "docs/python.md").read_text("utf-8").split("```python")[1].split("```")[0]
    exec(example, {})
    assert example.endswith(f"# {capsys.readouterr().out}")


def test_the_specials_and_the_spells():
    for examples, _ in rows("magic.md", "Specials") + rows("magic.md", "Powers"):
        assert not any(read_stats(f"HD 1, {each}").notes for each in quoted(examples))
    listed = [(each.name, " ".join(each.levels)) for each in known_spells().values()]
    assert [(name, levels) for name, levels, _ in rows("magic.md", "Spells")] == listed


def test_the_readme_counts_the_spells_truly():
    counts = f"{len(known_spells())} of the {len(classic_spells())} classic spells"
    assert counts in (ROOT / "README.md").read_text("utf-8")
