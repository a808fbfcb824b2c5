"""Reads a table as it is typed or pasted. Any text gives a table or raises a `Refusal`.

`lines` finds the number that each line begins with, and `counts` decides whether those number the
rows. `columns` unfolds rows that stand side by side, `wraps` joins wrapped rows, and `weights`
reads the rows' own chances. `heading` finds the title, and `numbering` finds the die.
"""

from bot import limits
from bot.errors import Refusal, Unreadable, quoted
from bot.notation.random_tables import wraps
from bot.notation.random_tables.columns import unfolded
from bot.notation.random_tables.counts import AS_COUNTS, is_certain, is_numbered, is_numbered_last
from bot.notation.random_tables.heading import (
    die_in,
    die_over,
    heading_of_list,
    is_die_alone,
    parted,
    title_in,
    with_heading_apart,
    with_title_unlabeled,
)
from bot.notation.random_tables.lines import Line, lines_of, with_last_cell_first
from bot.notation.random_tables.numbering import numbering_of, totals_of
from bot.notation.random_tables.rolling import dice_in
from bot.notation.random_tables.table import Numbering, RandomTable, span_text
from bot.notation.random_tables.weights import by_percentages, by_weights
from bot.notation.text import plural

_SPLIT_IT = "Split it into two tables."


def read_table(text: str, name: str = "") -> RandomTable:
    """Reads a table of one row or more. A first line that only repeats `name` is its title."""
    limits.TABLE_TEXT.check(len(text), _SPLIT_IT)
    pieces, is_by_lines = _pieces(text)
    if not (lines := lines_of(pieces)):
        raise Unreadable("That table has no rows. Try: 1-2 A cold wind; 3-5 1d4 crows; 6 A bell")
    table = by_weights(lines) or _table(lines, is_by_lines, name)
    limits.TABLE_ROWS.check(len(table.rows), _SPLIT_IT)
    limits.TABLE_ROW.check(len(table.title), "Shorten what stands above or below the rows.")
    for row in table.rows:
        try:
            limits.TABLE_ROW.check(len(row))
            dice_in(row)
        except Refusal as refusal:
            raise Unreadable(f"Mend the row {quoted(row)}. {refusal}") from refusal
    return table


def _pieces(text: str) -> tuple[list[str], bool]:
    """Parts the text by its lines, or by semicolons if its rows are all on one line.

    Returns the pieces, and whether they are lines.
    """
    lines = text.strip().splitlines() or [""]
    *above, last = [line for line in lines if line.strip()] or lines
    is_headed = all(is_die_alone(line) or line.rstrip().endswith(":") for line in above)
    if above and not (is_headed and ";" in last):
        return lines, True
    pieces = [piece for piece in last.split(";") if piece.strip()]
    return [*above, *with_heading_apart(pieces or [""])], False


def _table(lines: list[Line], is_by_lines: bool, name: str) -> RandomTable:
    joined = wraps.without_false_labels(with_title_unlabeled(lines)) if is_by_lines else lines
    if is_numbered(joined):
        return _numbered(joined, is_by_lines)
    if is_numbered_last(lines, turned := with_last_cell_first(lines)):
        return _numbered(turned, is_by_lines)
    return by_percentages(lines) or _unnumbered(lines, is_by_lines, name)


def _numbered(lines: list[Line], is_by_lines: bool) -> RandomTable:
    heading, body = parted(lines)
    repeated = {line.text for line in heading}  # A book repeats its header on each page.
    body = [line for line in body if line.label or line.text not in repeated]
    if not is_by_lines:
        for line in (*heading[1:-1], *body):
            if not line.label:
                raise Unreadable(
                    f"The row {quoted(line.text)} has no number, and others have. Give it one, "
                    "or write a comma for the semicolon before it."
                )
    body, footer = wraps.without_footer(body)
    rows = sorted(wraps.numbered_rows(unfolded(heading, body)))
    for row in rows:
        if not row.rest:
            raise Unreadable(
                f"Row {span_text(row[:2])} is empty. Write something, such as Nothing."
            )
    die = die_over(heading, rows)
    try:
        numbering = numbering_of(rows, die)
    except Unreadable as refusal:
        if die or any(is_certain(line.label) for line in body if line.label):
            raise
        raise Unreadable(f"{refusal} {AS_COUNTS}") from refusal
    return RandomTable(tuple(row.rest for row in rows), numbering, title_in([*heading, *footer]))


def _unnumbered(lines: list[Line], is_by_lines: bool, name: str) -> RandomTable:
    """Returns a list as a table. A die above it numbers its rows in order."""
    heading = heading_of_list(lines, name)
    body = lines[len(heading) :]
    rows = wraps.listed_rows(body) if is_by_lines else [line.text for line in body]
    numbering = None
    if die := die_in(heading):
        totals = totals_of(die)
        if len(totals) != len(rows):
            raise Unreadable(
                f"{die} has {len(totals):,} results, and I find {plural(len(rows), 'row')}. "
                "Part the rows with lines or semicolons. Then number them, or take the die away "
                "to make them equally likely."
            )
        numbering = Numbering(die, tuple((total, total) for total in totals))
    return RandomTable(tuple(rows), numbering, title_in(heading))
