"""Forms, and the boxes and menus in them.

A form's id is `bc-form:name:nonce:detail`. Its detail says what it was opened on, such as the key
of a `Pending`, a party, or the digest of a sheet.
"""

import secrets
from typing import NamedTuple

from discord import SelectOption, TextStyle, ui

from bot.ui.components import MENU_SIZE
from bot.ui.markup import clipped

PREFIX = "bc-form:"
BOX_SIZE = 4_000
_TITLE_SIZE = 45
_HINT_SIZE = _ENTRY_SIZE = 100
Typed = dict[str, str]


class Box(NamedTuple):
    key: str
    label: str
    example: str
    required: bool = True
    paragraph: bool = False
    hint: str = ""  # It is shown under the label.
    most: int | None = None  # The most characters that it takes.

    def field(self, typed: str) -> ui.Item[ui.Modal]:
        return ui.TextInput(
            custom_id=self.key,
            placeholder=self.example,
            required=self.required,
            style=TextStyle.paragraph if self.paragraph else TextStyle.short,
            default=typed or None,
            max_length=self.most,
        )


class Menu(NamedTuple):
    """A menu in a form, of which one entry is picked."""

    key: str
    label: str
    entries: dict[str, str]  # The label of each value. Those that do not fit are left out.
    required: bool = True
    hint: str = ""

    def field(self, picked: str) -> ui.Item[ui.Modal]:
        options = [
            SelectOption(label=clipped(label, _ENTRY_SIZE), value=value, default=value == picked)
            for value, label in list(self.entries.items())[:MENU_SIZE]
        ]
        return ui.Select(
            custom_id=self.key,
            options=options,
            required=self.required,
            min_values=int(self.required),
        )


class Form(NamedTuple):
    name: str
    title: str
    boxes: tuple[Box | Menu, ...]
    preface: str = ""  # Markdown that stands above the boxes, and takes the place of one.

    def modal(self, typed: Typed, detail: str) -> ui.Modal:
        """Returns the form as Discord shows it, with its boxes filled in from `typed`.

        `detail` comes back with the answer. No two forms have the same id, since a phone may fill
        a form whose id it has seen with the text that it had the first time.
        """
        identity = f"{PREFIX}{self.name}:{secrets.token_hex(6)}:{detail}"
        modal = ui.Modal(title=clipped(self.title, _TITLE_SIZE), custom_id=identity)
        if self.preface:
            modal.add_item(ui.TextDisplay(self.preface))
        for box in self.boxes:
            field, hint = box.field(typed.get(box.key, "")), clipped(box.hint, _HINT_SIZE)
            modal.add_item(ui.Label(text=box.label, description=hint or None, component=field))
        # The form need not be kept in memory, since its answer is read even after a restart.
        modal.stop()
        return modal


def detail_of(identity: str) -> str:
    _name, *rest = identity.removeprefix(PREFIX).split(":")
    return rest[-1] if rest else ""
