"""What a release offered keeps working. Only what the changelog lists may go."""

import json
import re

import pytest

from bot.cogs.clicks import ACTIONS
from bot.engine.conditions import Condition
from tests.released.surface import FOLDER, promised, python, surface

RELEASES = sorted(FOLDER.glob("release-*.json"))
CHANGELOG = (FOLDER.parents[1] / "CHANGELOG.md").read_text("utf-8")


@pytest.fixture(params=RELEASES, ids=lambda path: path.stem)
def then(request):
    return json.loads(request.param.read_text())


async def test_commands_options_flags_settings_and_limits(room, then):
    now = surface(room.bot)
    for name, options in then["commands"].items():
        present = now["commands"][name]
        for key, old in options.items():
            assert present[key]["type"] == old["type"], (name, key)
            assert present[key]["required"] <= old["required"], (name, key)
            assert set(old["choices"]) <= set(present[key]["choices"]), (name, key)
        assert not any(present[key]["required"] for key in present.keys() - options.keys()), name
    for name, values in then["options"].items():
        assert now["options"][name][: len(values)] == values
    for name, flags in then["flags"].items():
        assert set(flags) <= set(now["flags"][name])
    assert then["settings"].items() <= now["settings"].items()
    assert all(now["limits"][name] >= most for name, most in then["limits"].items())


def test_controls(then):
    assert set(then["controls"]) <= set(ACTIONS)


def changelog_rows(heading):
    """The quoted words of each cell, for each row of the table under a heading."""
    section = CHANGELOG.split(f"# {heading}\n")[1].split("\n#")[0]
    rows = re.findall(r"^\| (`.+) \|$", section, re.M)
    return [[re.findall(r"`(.+?)`", cell) for cell in row.split(" | ")] for row in rows]


def listed_as_gone():
    return {name for gone, _ in changelog_rows("Names and fields that are gone") for name in gone}


def released_python():
    """Each promised name's arguments. Fields that a class gained after release 2 are internal."""
    promises = {}
    for release in RELEASES:
        for name, old in json.loads(release.read_text())["python"].items():
            is_class = name.rpartition(".")[2][0].isupper()
            if not (is_class and name in promises and release.stem > "release-2"):
                promises[name] = old
    return promises


def bare(arguments):
    return [argument.strip("*=") for argument in arguments]


def test_the_python_names_and_fields_that_are_gone_are_those_in_the_changelog():
    then, now = released_python(), python()
    gone = then.keys() - now.keys()
    for name in then.keys() & now.keys():
        lost = set(bare(then[name])) - set(bare(now[name]))
        gone |= {f"{name.rpartition('.')[2]}.{field}" for field in lost}
    assert gone <= listed_as_gone()
    # The records hold no methods, and not the fields of a condition.
    classes = {name.rpartition(".")[2]: thing for name, thing in promised()}
    for name in listed_as_gone() - gone:
        owner, attribute = name.split(".")
        assert not hasattr((classes | {"Condition": Condition})[owner], attribute), name


def test_the_python_arguments_that_have_moved_are_those_in_the_changelog():
    then, now, moved = released_python(), python(), {}
    for name in then.keys() & now.keys():
        old, new = (
            bare(argument for argument in arguments if not argument.startswith("*"))
            for arguments in (then[name], now[name])
        )
        if new[: len(old)] != old:
            first = next(place for place, was in enumerate(old) if new[place : place + 1] != [was])
            moved[name.rpartition(".")[2]] = old[:first]
    assert moved == {name: kept for (name,), kept in changelog_rows("Fields in a new order")}


def test_python_requires_no_argument_that_it_did_not():
    then, now = released_python(), python()
    for name in then.keys() & now.keys():
        old, new = (
            set(bare(argument for argument in arguments if not argument.endswith("=")))
            for arguments in (then[name], now[name])
        )
        assert new <= old, name
