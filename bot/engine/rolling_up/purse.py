"""The change from a first kit. It is a note on the sheet, until a party counts it as gold."""

import re

_NOTE = re.compile(r"Starting gold: ([0-9]{1,3}) gp")


def purse_note(gold: int) -> str:
    return f"Starting gold: {gold} gp"


def take_purse(notes: tuple[str, ...]) -> tuple[int, tuple[str, ...]]:
    """The starting gold, and the other notes."""
    for note in notes:
        if found := _NOTE.fullmatch(note):
            return int(found[1]), tuple(each for each in notes if each != note)
    return 0, notes
