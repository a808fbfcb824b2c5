"""The forms that take a sheet, and the text that their boxes come to."""

from bot.notation.reader.labels import label_at
from bot.service.previews import Editing, Joining, Pending, Purpose, Rolling
from bot.ui.forms import Box, Form, Typed

_NAME = Box("name", "Name", "Brann")
_CHARACTER = (
    _NAME,
    Box("class", "Class and level", "Fighter 1 (or Cleric, Magic-User, Thief, Elf…)", False),
    Box("hp", "Hit points", "Leave empty to roll them", False),
    Box("scores", "Scores", "STR 15 INT 9 WIS 10 DEX 12 CON 13 CHA 8", False),
    Box(
        "more",
        "Gear, spells and the rest",
        "chain, shield, sword, 6 torches, 30 gp\nOr paste a whole sheet here",
        required=False,
        paragraph=True,
    ),
)
_LABELS = {"class": "Class: ", "hp": "HP: ", "scores": "Scores: "}

JOIN = Form("join", "Your character", _CHARACTER)
CHARACTER = Form("character", "Save a character", _CHARACTER)
MONSTER = Form(
    "monster",
    "Save a monster",
    (
        Box("stats", "Stat block", "Paste it, with its description if you like", paragraph=True),
        Box("name", "Name", "Cave Lynx"),
    ),
)
MENDING = "mend"


def mending(pending: Pending) -> Form:
    """Returns the form in which a preview's line is edited, or a refused form is mended."""
    purpose = pending.purpose
    if "stats" not in pending.boxes:
        return Form(MENDING, "Your character", _CHARACTER)
    if isinstance(purpose, Editing):
        changes = Box("stats", "Only what changes", "chain, STR 16", paragraph=True)
        return Form(MENDING, f"Edit {purpose.who}", (changes,))
    stats = Box("stats", "Stat line", "Fighter 1, chain, shield, sword (1d8)", paragraph=True)
    if isinstance(purpose, Rolling):
        role = "attacker" if purpose.is_attacker else "target"
        return Form(MENDING, f"Edit the {role}", (stats,))
    name = _NAME._replace(required=not isinstance(purpose, Joining) or purpose.saves)
    return Form(MENDING, f"Edit {purpose.name or 'your character'}", (name, stats))


def boxes_for(purpose: Purpose, stats: str) -> Typed:
    if isinstance(purpose, Editing | Rolling):
        return {"stats": stats}
    return {"name": purpose.name, "stats": stats}


def text_of(typed: Typed) -> str:
    """Joins a form's boxes as lines, each under the label that says what its box asked for."""
    filled = {key: value for key, value in typed.items() if value and key != "name"}
    labelled = [_labelled(key, filled.pop(key)) for key in _LABELS if key in filled]
    return "\n".join([*labelled, *filled.values()])


def _labelled(key: str, value: str) -> str:
    """Puts a box's label before its text, unless the text starts with that label itself."""
    own = label_at(value, 0)
    return value if own and key in own.fields else _LABELS[key] + value
