"""What a release offered keeps working. There may be more, but nothing less."""

import json

import pytest

from bot.controls.clicks import ACTIONS
from tests.released.surface import FOLDER, surface

RELEASES = sorted(FOLDER.glob("release-*.json"))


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


async def test_python_takes_the_same_arguments(room, then):
    now = surface(room.bot)["python"]
    for name, old in then["python"].items():
        in_order = [each for each in old if not each.startswith("*")]
        for was, present in zip(in_order, now[name][: len(in_order)], strict=True):
            assert present in (was, was + "="), name
        assert all(each in now[name] or each + "=" in now[name] for each in old), name
        assert all(each.endswith("=") for each in set(now[name]) - set(old)), name
