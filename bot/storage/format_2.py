"""Format 1 into format 2. A sheet was its tidy line; everything else only gained fields."""

import re
from typing import Any

import msgspec

from bot.errors import Refusal
from bot.notation.statline import read_stats

_HIT_POINTS = re.compile(r", hp (-?\d+)(?:/(\d+))?")


def upgrade(document: str, data: Any) -> Any:
    return _sheet(**data) if document == "sheet" else data


def _sheet(id: str, name: str, line: str) -> dict[str, Any]:
    sheet = {"id": id, "name": name, "source": line}
    try:
        stats = msgspec.to_builtins(read_stats(_HIT_POINTS.sub("", line, count=1)).stats)
    except Refusal:
        return sheet | {"stats": {}, "notes": [line]}
    # Read apart, since format 1 could store more hit points than the reader accepts.
    if found := _HIT_POINTS.search(line):
        stats |= {"hp": int(found[1]), "max_hp": int(found[2] or found[1])}
    return sheet | {"stats": stats}
