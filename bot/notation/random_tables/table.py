"""A random table as a value."""

from msgspec import Struct

Span = tuple[int, int]  # The lowest and the highest total that give a row.


class Numbering(Struct, frozen=True, forbid_unknown_fields=True):
    """A table's die, and the totals that give each of its rows, in rising order."""

    die: str
    spans: tuple[Span, ...]


class RandomTable(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    rows: tuple[str, ...]
    numbering: Numbering | None = None  # Without one, the rows are equally likely.
    title: str = ""

    @property
    def die(self) -> str:
        return self.numbering.die if self.numbering else f"1d{len(self.rows)}"

    @property
    def spans(self) -> tuple[Span, ...]:
        if self.numbering:
            return self.numbering.spans
        return tuple((face, face) for face in range(1, len(self.rows) + 1))

    def numbered_rows(self) -> list[tuple[str, str]]:
        """Returns each row after its numbers, as a book prints them."""
        return list(zip(map(span_text, self.spans), self.rows, strict=True))


class SavedTable(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    table: RandomTable
    typed: str  # The form opens with this, when the table is edited.


def span_text(span: Span) -> str:
    low, high = span
    return str(low) if low == high else f"{low}-{high}"
