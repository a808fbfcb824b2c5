"""The tables for rolling up, which are the CSV files beside this one."""

import csv
from functools import cache
from importlib.resources import files


@cache
def table(name: str) -> list[dict[str, str]]:
    text = files("bot.engine.rolling_up").joinpath(name).read_text("utf-8")
    return list(csv.DictReader(text.splitlines()))
