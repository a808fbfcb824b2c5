"""Names as people type them: comparing, pluralizing and listing."""

import difflib
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from bot import limits
from bot.errors import Unreadable

# One character for one, so that positions in the result are positions in the original.
_LOOKALIKES = str.maketrans(
    dict.fromkeys("’‘ʼ′´", "'")
    | dict.fromkeys("“”″", '"')
    | dict.fromkeys("−–—‑‒‐", "-")
    | dict.fromkeys("\u200b\ufeff", " ")
    | {"⁄": "/", "✕": "×", "＋": "+"}
)
# Control codes, lone surrogates, and the marks that reverse the rest of a line.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")
# Joiners and fillers, which belong in some scripts but show nothing by themselves.
_INVISIBLE = " \u00ad\u115f\u1160\u200c\u200d\u200e\u200f\u2060\u2800\u3164\ufe0f\uffa0"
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
    """Straight quotes and hyphens in place of their typeset lookalikes."""
    return text.translate(_LOOKALIKES)


@lru_cache(maxsize=2048)
def fold(text: str) -> str:
    """The form in which two spellings of one thing are equal."""
    lowered = unicodedata.normalize("NFKC", plain(text)).casefold()
    return one_line(plain(lowered))


def one_line(text: str) -> str:
    return " ".join(_UNPRINTABLE.sub(" ", text).split())


def read_name(text: str, limit: limits.Limit = limits.NAME) -> str:
    """A name as typed, on one line."""
    name = one_line(text)
    if not name.strip(_INVISIBLE):
        raise Unreadable("That name is empty. Type at least one visible character.")
    limit.check(len(name), "Use a shorter one.")
    return name


def singulars(name: str) -> list[str]:
    """A folded name, then whatever it might be the plural of: `wolves`, `men-at-arms`."""
    words = re.split(r"([ -])", name)
    forms = [name]
    for place in (len(words) - 1, 0):
        for plural, singular in _PLURALS:
            if words[place].endswith(plural):
                word = words[place].removesuffix(plural) + singular
                forms.append("".join([*words[:place], word, *words[place + 1 :]]))
    return forms


def split_number(name: str) -> tuple[str, int | None]:
    """`Goblin 3` as its kind and its number."""
    match = _NUMBERED.fullmatch(name)
    return (match[1], int(match[2])) if match else (name, None)


def listed(names: Iterable[str]) -> str:
    """Names in a row, with copies run together: `Ogre, Goblin 1-3, 5`."""
    runs: dict[str, list[list[int]]] = {}
    for name in names:
        kind, number = split_number(name)
        spans = runs.setdefault(kind, [])
        if number is None:
            continue
        if spans and spans[-1][-1] == number - 1:
            spans[-1].append(number)
        else:
            spans.append([number])
    return ", ".join(
        f"{kind} {', '.join(map(_span, spans))}".rstrip() for kind, spans in runs.items()
    )


def _span(numbers: list[int]) -> str:
    return f"{numbers[0]}-{numbers[-1]}" if len(numbers) > 2 else ", ".join(map(str, numbers))


def nearest(text: str, names: Iterable[str], cutoff: float = 0.5) -> list[str]:
    """The few names that `text` most resembles."""
    spelled = {fold(name): name for name in names}
    return [spelled[key] for key in difflib.get_close_matches(fold(text)[:60], spelled, 4, cutoff)]


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−")
