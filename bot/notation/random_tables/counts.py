"""Tells a table's numbers from the counts that its rows begin with, as in `2 orcs; 6 goblins`."""

import re
from itertools import pairwise

from bot.errors import Unreadable, quoted
from bot.notation.random_tables.heading import could_be_a_row, die_in, parted
from bot.notation.random_tables.lines import Label, Line
from bot.notation.random_tables.numbering import numbering_of
from bot.notation.reader.words import NUMBER_WORDS
from bot.notation.text import fold, singulars

AS_COUNTS = "If the numbers are counts, put a dash before each row, as in “- 2 orcs”."
_OWN_COUNT = re.compile(rf"[0-9]|d[0-9]|(?:an?|the|some|no|{'|'.join(NUMBER_WORDS)}) ")
_UNITS = frozenset({"gp", "sp", "cp", "ep", "pp", "xp", "hp", "ft", "gold", "silver", "copper"})
_OWN_PLURALS = ("sheep", "deer", "fish", "elk", "folk", "people", "dead", "cattle", "vermin")
_LINKS = re.compile(r" (?:of|in|on|at|with|and|from)\b|[,.;:(]")


def is_numbered(lines: list[Line]) -> bool:
    """Do the lines begin with a table's numbers? It refuses where they could as well be counts."""
    labels = [line.label for line in lines if line.label]
    if not labels or not any(line.label.rest if line.label else line.text for line in lines):
        return False
    heading, body = parted(lines)
    unlabeled = len(body) - len(labels)
    if len(labels) == 1:
        return len(lines) == 1 and is_certain(labels[0])
    if 2 * sum(map(is_certain, labels)) >= len(labels) and _is_rising(labels):
        return True
    if all(label.is_marked or not label.rest for label in labels):
        return True
    die = die_in(heading)
    is_whole = _fill(labels, die)
    if unlabeled >= len(labels):  # Most of the lines can lack a number only if the rows wrap.
        return is_whole and not body[1].label and not all(map(_could_be_a_count, labels))
    has_ranges = any(label.low != label.high for label in labels)
    has_bullets = body[0].has_bullet
    if not all(map(_could_be_a_count, labels)):
        return is_whole or (not has_bullets and _is_nearly_a_run(labels))
    is_after_a_row = any(map(could_be_a_row, heading))
    has_a_die = bool(die) and not is_after_a_row
    if is_whole and (has_ranges or has_a_die):
        return True
    if has_bullets or unlabeled:
        return False
    if is_whole:
        raise Unreadable(
            f"I can't tell whether {quoted(body[1].text)} begins with its row's number "
            f"or with a count. If the rows are numbered, put 1d{len(labels)} first. {AS_COUNTS}"
        )
    return (has_ranges or has_a_die) and not is_after_a_row and _is_nearly_a_run(labels)


def is_numbered_last(lines: list[Line], turned: list[Line]) -> bool:
    """Does the last column number the rows? `turned` are the lines with that column first."""
    labels = [line.label for line in turned if line.label]
    if len(labels) < 2 or not all(line.label or line.has_cells for line in turned[1:]):
        return False
    # With no columns, the numbers of `Room 1; Room 2` or `Level 1-3; Level 4-6` are their rows'.
    has_ranges = any(label.low != label.high for label in labels)
    are_apart = has_ranges and len({label.rest for label in labels}) > 1
    return (lines[-1].has_cells or are_apart) and _fill(labels, "")


def is_certain(label: Label) -> bool:
    """Is the label plainly no count? In `6 A bell`, what follows has a count of its own."""
    return label.is_marked or not label.rest or bool(_OWN_COUNT.match(fold(label.rest)))


def _could_be_a_count(label: Label) -> bool:
    """Does the number agree with what follows it, as in `1 ogre` and `2 giant rats`?"""
    if is_certain(label):
        return False
    words = _LINKS.split(fold(label.rest))[0].split()[:3]
    if words and words[0] in _UNITS:
        return True
    if any(word.endswith(_OWN_PLURALS) for word in words):
        return True
    is_plural = any(len(singulars(word)) > 1 and not word.endswith("ss") for word in words)
    return is_plural == (label.high > 1)


def _fill(labels: list[Label], die: str) -> bool:
    """Do the labels give each total of a die one row?"""
    try:
        numbering_of(labels, die)
    except Unreadable:
        return False
    return True


def _is_rising(labels: list[Label]) -> bool:
    steps = [after.low > before.low for before, after in pairwise(labels)]
    return 2 * sum(steps) >= len(steps) or all(map(is_certain, labels))


def _is_nearly_a_run(labels: list[Label]) -> bool:
    """Do most of the labels go on from the one before, give or take a slip?"""
    steps = [0 <= after.low - before.high <= 2 for before, after in pairwise(labels)]
    has_ranges = any(label.low != label.high for label in labels)
    if has_ranges and not all(map(_could_be_a_count, labels)):
        return _is_rising(labels)
    return (labels[0].low <= 3 or len(labels) > 3) and 2 * sum(steps) >= len(steps)
