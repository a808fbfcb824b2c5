"""The first commands that a newcomer types."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from bot.config import read_settings

ROOT = Path(__file__).parents[1]
# It answers `-c` as that version would, and says what else it was asked to do.
PYTHON = """#!{real}
import sys
sys.version_info = (3, {minor}, 1)
if sys.argv[1] == "-c":
    exec(sys.argv[2])
else:
    sys.exit(f"3.{minor} was given {{sys.argv[1:3]}}")
"""


def make(folder, target, pythons):
    """What make says on a machine that has only these Pythons."""
    program = shutil.which("make")
    if not program or sys.platform == "win32":
        pytest.skip("There is no make, or no shell for it")
    for name in ("Makefile", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, folder)
    for name, minor in pythons.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(PYTHON.format(real=sys.executable, minor=minor))
        (folder / name).chmod(0o755)
    path = {"PATH": str(folder)}
    return subprocess.run([program, target], env=path, capture_output=True, text=True).stderr


@pytest.mark.parametrize(
    ("target", "pythons", "chosen"),
    [
        ("demo", {"python3": 12, "python3.14": 14}, 12),
        ("demo", {"python3": 15, "python3.14": 14}, 14),
        ("run", {"python3": 9, "python3.11": 11}, 11),
        ("run", {"python3": 15}, 15),
    ],
)
def test_make_picks_a_python_that_can_install_the_target(tmp_path, target, pythons, chosen):
    assert f"3.{chosen} was given ['-m', 'venv']" in make(tmp_path, target, pythons)


@pytest.mark.parametrize(
    ("target", "pythons", "needed"),
    [
        *((each, {"python3": 15}, "3.11 to 3.14") for each in ("demo", "test", "lint", "bench")),
        ("demo", {"python3": 14, ".venv/bin/python": 15}, "3.11 to 3.14"),
        ("demo", {}, "3.11 to 3.14"),
        ("run", {"python3": 10}, "3.11 or later"),
    ],
)
def test_make_names_the_supported_pythons_before_it_installs(tmp_path, target, pythons, needed):
    said = make(tmp_path, target, pythons)
    assert f"Python {needed}" in said and "was given" not in said


def test_the_example_for_postgresql_in_docker_turns_its_profile_on(tmp_path):
    blocks = (ROOT / ".env.example").read_text().split("\n\n")
    (block,) = (each for each in blocks if "POSTGRES_PASSWORD" in each)
    lines = re.findall(r"^# ([A-Z_]+=.*)", block, re.MULTILINE)
    assert "COMPOSE_PROFILES=postgres" in lines
    (tmp_path / ".env").write_text("\n".join(lines))
    assert "@postgres/" in read_settings().database_url
