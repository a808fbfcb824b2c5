"""Forms. One that is refused opens again with what was typed in it, so that nothing is lost."""

from typing import Any, NamedTuple

from discord import TextStyle, ui

from bot.cards import components
from bot.cards import control_ids as ids
from bot.delivery.call import Call
from bot.delivery.messages import Reply, note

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
    control: ids.Control  # The button that opens it.

    def opened(self, call: Call, prompt: str, label: str) -> Reply:
        """A form can only be a first response, so a deferred reply offers a button instead."""
        typed = self.remembered(call)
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
        modal.stop()  # Not kept in memory: its answer is read even after a restart.
        reply = note(prompt, [components.button(label, self.control)])
        reply.modal = modal
        return reply

    def refuse(self, call: Call, typed: Typed, why: str) -> Reply:
        self.remember(call, typed)
        return note(why, [components.button("Mend it", self.control)])

    def remember(self, call: Call, typed: Typed) -> None:
        call.unfinished[self._key(call)] = typed

    def remembered(self, call: Call) -> Typed:
        typed: Typed = call.unfinished.get(self._key(call), {})
        return typed

    def forget(self, call: Call) -> None:
        call.unfinished.pop(self._key(call), None)

    def _key(self, call: Call) -> tuple[int, str]:
        return call.caller.user_id, self.name


def typed_in(call: Call) -> Typed:
    data: Any = call.interaction.data
    boxes = (row.get("component") or row["components"][0] for row in data["components"])
    return {box["custom_id"]: (box.get("value") or "").strip() for box in boxes}
