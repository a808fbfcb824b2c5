"""The first commands that a newcomer types."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from bot.config import read_settings

ROOT = Path(__file__).parents[1]
PASSWORD = "one$two$$three"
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


def fill_in_the_example(folder, marker):
    """Writes a .env from one block of the example, with a password that Compose would expand."""
    blocks = (ROOT / ".env.example").read_text().split("\n\n")
    (block,) = (each for each in blocks if marker in each)
    lines = "\n".join(re.findall(r"^# ([A-Z_]+=.*postgres.*|POSTGRES_.*)", block, re.MULTILINE))
    (folder / ".env").write_text(re.sub("choose-one|password", PASSWORD, lines))


@pytest.mark.parametrize("marker", ["POSTGRES_PASSWORD", "sslmode"])
def test_the_examples_keep_a_password_whole_without_docker(tmp_path, marker):
    fill_in_the_example(tmp_path, marker)
    assert f":{PASSWORD}@" in read_settings().database_url
    assert "DATABASE_URL='" in (tmp_path / ".env").read_text()


@pytest.mark.parametrize("marker", ["POSTGRES_PASSWORD", "sslmode"])
def test_compose_keeps_a_password_whole_and_caps_each_log(tmp_path, marker):
    if not (compose := shutil.which("docker-compose")):
        pytest.skip("There is no docker-compose")
    fill_in_the_example(tmp_path, marker)
    shutil.copy(ROOT / "docker-compose.yml", tmp_path)
    printed = subprocess.check_output([compose, "config", "--format=json"], cwd=tmp_path, text=True)
    services = json.loads(printed.replace("$$", "$"))["services"]  # It prints each $ doubled.
    assert f":{PASSWORD}@" in services["bot"]["environment"]["DATABASE_URL"]
    if marker == "POSTGRES_PASSWORD":
        assert services["postgres"]["environment"][marker] == PASSWORD
    assert all(each["logging"]["options"]["max-size"] == "10m" for each in services.values())
