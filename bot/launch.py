"""The settings of a `boxcars` command, read by a child process.

pydantic takes 9 MB that it would never give back, and a running bot has no use for it.
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace
from typing import TYPE_CHECKING, cast

from bot.errors import CannotStart

if TYPE_CHECKING:
    from bot.config import Settings


def read_settings() -> "Settings":
    """It has the fields of `Settings`, and none of pydantic's methods."""
    # The child stays in the working folder for its .env, but must import this very package.
    env = os.environ | {"PYTHONPATH": str(Path(__file__).parents[1]), "PYTHONUTF8": "1"}
    command = (sys.executable, "-P", "-m", "bot.config")
    child = subprocess.run(command, env=env, capture_output=True, encoding="utf-8", check=False)
    if child.returncode:
        raise CannotStart(child.stderr.strip())
    values = json.loads(child.stdout)
    if (token := values["discord_token"]) is not None:
        values["discord_token"] = SimpleNamespace(get_secret_value=lambda: token)
    return cast("Settings", SimpleNamespace(**values))
