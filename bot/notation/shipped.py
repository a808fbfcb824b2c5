"""Reading the CSV tables that ship beside the code."""

import csv
from functools import cache
from importlib.resources import files

Row = dict[str, str]


@cache
def shipped_table(package: str, name: str) -> list[Row]:
    return list(csv.DictReader(files(package).joinpath(name).read_text("utf-8").splitlines()))
