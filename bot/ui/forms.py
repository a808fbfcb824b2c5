"""Forms, and the boxes in them."""

import secrets
from typing import NamedTuple

from discord import TextStyle, ui

from bot.ui.markup import clipped

PREFIX = "bc-form:"
BOX_SIZE = 4_000
_TITLE_SIZE = 45
Typed = dict[str, str]


class Box(NamedTuple):
    key: str
    label: str
    example: str
    required: bool = True
    paragraph: bool = False


class Form(NamedTuple):
    name: str
    title: str
    boxes: tuple[Box, ...]

    def modal(self, typed: Typed, detail: str) -> ui.Modal:
        """Returns the form as Discord shows it, with its boxes filled in from `typed`.

        `detail` comes back with the answer. No two forms have the same id, since a phone may fill
        a form whose id it has seen with the text that it had the first time.
        """
        identity = f"{PREFIX}{self.name}:{secrets.token_hex(6)}:{detail}"
        modal = ui.Modal(title=clipped(self.title, _TITLE_SIZE), custom_id=identity)
        for box in self.boxes:
            field: ui.TextInput[ui.Modal] = ui.TextInput(
                custom_id=box.key,
                placeholder=box.example,
                required=box.required,
                style=TextStyle.paragraph if box.paragraph else TextStyle.short,
                default=typed.get(box.key) or None,
            )
            modal.add_item(ui.Label(text=box.label, component=field))
        # The form need not be kept in memory, since its answer is read even after a restart.
        modal.stop()
        return modal


def detail_of(identity: str) -> str:
    _name, *rest = identity.removeprefix(PREFIX).split(":")
    return rest[-1] if rest else ""
