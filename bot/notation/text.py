"""Names as people type them: comparing, pluralizing and listing."""

import difflib
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from bot import limits
from bot.errors import Unreadable

# Each character becomes exactly one, so that positions in the result are positions in the original.
_LOOKALIKES = str.maketrans(
    dict.fromkeys("’‘ʼ′´", "'")
    | dict.fromkeys("“”″", '"')
    | dict.fromkeys("−–—‑‒‐", "-")
    | dict.fromkeys("\u200b\ufeff", " ")
    | {"⁄": "/", "✕": "×", "＋": "+"}
)
# These are control codes, lone surrogates, and the marks that reverse the rest of a line.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")
# Fillers and variation selectors belong in some scripts, but show nothing by themselves.
_FILLERS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U0001d159\U000e0000-\U000e0fff]"
)
_NUMBERED = re.compile(r"(.+) ([1-9][0-9]{0,5})")
_PLURALS = (
    ("men", "man"),
    ("mice", "mouse"),
    ("oxen", "ox"),
    ("teeth", "tooth"),
    ("feet", "foot"),
    ("clopes", "clops"),
    ("ves", "f"),
    ("ves", "fe"),
    ("ies", "y"),
    ("ae", "a"),
    ("i", "us"),
    ("s", ""),
    ("es", ""),
)


def plain(text: str) -> str:
    """Puts straight quotes and hyphens in place of their typeset lookalikes."""
    return text.translate(_LOOKALIKES)


@lru_cache(maxsize=2048)
def fold(text: str) -> str:
    """Returns the form in which two spellings of one thing are equal."""
    lowered = unicodedata.normalize("NFKC", plain(text)).casefold()
    return one_line(plain(lowered))


@lru_cache(maxsize=2048)
def visible(name: str) -> str:
    """Returns a name folded, and without the characters that cannot be seen.

    Two names that are equal in this form cannot be told apart.
    """
    shown = (each for each in _FILLERS.sub("", name) if unicodedata.category(each) != "Cf")
    return fold("".join(shown))


@lru_cache(maxsize=2048)
def unaccented(name: str) -> str:
    """Returns a name as it is typed on a keyboard with no accents: `eowyn` for `Éowyn`."""
    letters = unicodedata.normalize("NFD", visible(name))
    return "".join(each for each in letters if unicodedata.category(each)[0] != "M").strip()


def one_line(text: str) -> str:
    return " ".join(_UNPRINTABLE.sub(" ", text).split())


def read_name(text: str, limit: limits.Limit = limits.NAME) -> str:
    """Returns a name as typed, on one line, and refuses one that is empty or too long."""
    name = one_line(text)
    if not unaccented(name[: 2 * limit.most]):
        raise Unreadable("That name is empty. Type at least one visible character.")
    limit.check(len(name), "Use a shorter one.")
    return name


def plural(count: int, noun: str) -> str:
    """Returns a count with its noun, which must take a plain `s`: `1 round`, `1,200 rounds`."""
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


@lru_cache(maxsize=512)
def singulars(name: str) -> tuple[str, ...]:
    """Returns a folded name, then whatever it might be the plural of: `wolves`, `men-at-arms`."""
    words = re.split(r"([ -])", name)
    forms = [name]
    for place in (len(words) - 1, 0):
        for ending, singular in _PLURALS:
            if words[place].endswith(ending):
                word = words[place].removesuffix(ending) + singular
                forms.append("".join([*words[:place], word, *words[place + 1 :]]))
    return tuple(forms)


@lru_cache(maxsize=2048)
def split_number(name: str) -> tuple[str, int | None]:
    """Splits a name such as `Goblin 3` into its kind and its number, if it has one."""
    match = _NUMBERED.fullmatch(name)
    return (match[1], int(match[2])) if match else (name, None)


def in_order(name: str) -> tuple[str, int]:
    """Returns a key that sorts `Goblin 9` before `Goblin 10`."""
    kind, number = split_number(name)
    return kind, number or 0


def listed(names: Iterable[str]) -> str:
    """Joins names in a row, with copies run together: `Ogre, Goblin 1-3, 5`.

    A name with no number stands apart from its numbered namesakes: `Hob, Hob 2`.
    """
    runs: dict[tuple[str, bool], list[list[int]]] = {}
    for name in names:
        kind, number = split_number(name)
        spans = runs.setdefault((kind, number is None), [])
        if number is None:
            continue
        if spans and spans[-1][-1] == number - 1:
            spans[-1].append(number)
        else:
            spans.append([number])
    return ", ".join(
        f"{kind} {', '.join(map(_span, spans))}".rstrip() for (kind, _), spans in runs.items()
    )


def _span(numbers: list[int]) -> str:
    return f"{numbers[0]}-{numbers[-1]}" if len(numbers) > 2 else ", ".join(map(str, numbers))


def nearest(text: str, names: Iterable[str], cutoff: float = 0.5) -> list[str]:
    """Returns the few names that `text` most resembles."""
    spelled = {fold(name): name for name in names}
    return [spelled[key] for key in difflib.get_close_matches(fold(text)[:60], spelled, 4, cutoff)]


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−")


def round_name(round_number: int) -> str:
    return f"round {round_number}" if round_number else "free round"
