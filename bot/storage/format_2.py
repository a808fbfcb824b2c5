"""Format 1 into format 2. A sheet was its tidy line; everything else only gained fields."""

import re
from typing import Any

import msgspec

from bot.errors import Refusal
from bot.notation.reader.damage import read_damage
from bot.notation.reader.words import implied_traits
from bot.notation.statline import read_stats
from bot.notation.stats import Weapon

# Format 1's line, as it was printed. It could hold hit points and names that are now refused.
_LINE = re.compile(
    r"(?P<who>[^,]+)(?:, hp (?P<hp>-?\d+)(?:/(?P<most>\d+))?)?"
    r"(?P<before>(?:, (?:(?:STR|DEX|HEART|AC) [-+]?\d+"
    r"|(?:leather|chain|plate|shield|ring of protection)"
    r"(?: \+\d)?(?: \(legendary\))?)(?=,|$))*)"
    r"(?P<weapons>.*?)(?P<after>(?:, (?:ML|CP|tier) -?\d+)*)"
)
_WEAPON = re.compile(r"(, | or )(?:(\d+) × )?([^,(]+?)(?: \+(\d))?(?: \((.*?)\))?(?=, | or |$)")


def upgrade(document: str, data: Any) -> Any:
    return _sheet(**data) if document == "sheet" else data


def _sheet(id: str, name: str, line: str) -> dict[str, Any]:
    sheet, parts = {"id": id, "name": name, "source": line}, _LINE.fullmatch(line)
    try:
        if not parts:
            raise Refusal
        stats = read_stats(f"{parts['who']}, hp 1{parts['before']}{parts['after']}").stats
        routines = _routines(parts["weapons"], bool(stats.calling))
    except Refusal:
        return sheet | {"stats": {}, "notes": [line]}
    hp = int(parts["hp"]) if parts["hp"] else None
    rest = {"hp": hp, "max_hp": int(parts["most"]) if parts["most"] else hp, "routines": routines}
    return sheet | {"stats": msgspec.to_builtins(stats) | rest}


def _routines(text: str, is_character: bool) -> Any:
    routines: list[list[Weapon]] = []
    for joiner, count, name, plus, brackets in _WEAPON.findall(text):
        traits = brackets.split(", ") if brackets else []
        damage = read_damage(traits.pop(0)) if brackets[:1].isdigit() else None
        if joiner == " or " or is_character or not routines:
            routines.append([])
        marks = tuple(sorted({*traits, *implied_traits(name)}))
        routines[-1].append(Weapon(name, damage, int(count or 1), int(plus or 0), marks))
    return msgspec.to_builtins(routines)
