"""What a text says besides its stats: notes, the pieces left unread, and doubts."""

from dataclasses import dataclass, field

from bot.errors import quoted
from bot.notation.reader.hints import hint
from bot.notation.text import one_line


@dataclass
class Remainder:
    notes: list[str] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)

    def keep(self, piece: str) -> None:
        """Keeps a piece that was understood, though it is no stat."""
        self.notes.append(one_line(piece))

    def leave(self, piece: str, attack: str = "") -> None:
        """Keeps a piece that was not read. One that is about an attack reminds the GM on a hit."""
        note = one_line(f"{attack}: {piece}" if attack else piece)
        if any(map(str.isalnum, note)) or hint(note):
            self.notes.append(note)
            self.ignored.append(note)
            self.doubt(note, f"is not played.{hint(piece)}")

    def doubt(self, piece: str, reason: str) -> None:
        self.doubts.append(f"{quoted(one_line(piece))} {reason}")
