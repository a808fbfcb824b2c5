"""A named character or monster, as it is saved, imported and exported."""

from dataclasses import dataclass, field

from bot.notation.stats import Stats
from bot.notation.tidy import stat_line


@dataclass(frozen=True, slots=True)
class Sheet:
    name: str
    stats: Stats
    notes: tuple[str, ...] = ()  # What its text says that is not a stat.
    source: str = field(default="", compare=False)  # That text, as it was typed.
    id: str = field(default="", compare=False)  # Given when it is first saved, and never changed.
    doubts: tuple[str, ...] = field(default=(), compare=False)  # Those of a file just read.

    @property
    def line(self) -> str:
        return stat_line(self.stats)
