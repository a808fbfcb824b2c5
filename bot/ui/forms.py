"""Forms, and the boxes in them."""

from typing import NamedTuple

from discord import TextStyle, ui

from bot.ui import control_ids as ids

PREFIX = "bc-form:"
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
    control: ids.Control  # This button opens the form.

    def modal(self, typed: Typed) -> ui.Modal:
        """Returns the form as Discord shows it, with its boxes filled in from `typed`."""
        modal = ui.Modal(title=self.title, custom_id=PREFIX + self.name)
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
