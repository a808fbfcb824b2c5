"""One monster's share of a file."""

from typing import NamedTuple


class Row(NamedTuple):
    number: int  # The line that it starts on.
    name: str
    text: str
    fault: str = ""  # Why it is refused unread.
    doubt: str = ""
