"""Finds topics by their names and declared words, as people type them."""

import re
from collections import defaultdict
from collections.abc import Iterable
from difflib import SequenceMatcher
from functools import cache

from bot import limits
from bot.cogs.general.help.catalog import all_topics
from bot.cogs.general.help.topic import Topic
from bot.notation.spells import part_of
from bot.notation.text import fold, nearest, singulars

# These are the likenesses, from 0 to 1, at which a misspelling is opened, and is suggested.
_SLIP, _GUESS = 0.8, 0.62
_SHORTEST_STEM = 3


def meanings(text: str) -> list[Topic]:
    """Returns the topics that fit the text by the strictest test that any does, likeliest first."""
    typed = _plain(text)
    tests = (_same, _with_words, _nearly, _with_beginnings, _one_word_of) if typed else ()
    return next(filter(None, (_topics(test(typed)) for test in tests)), [])


def completions(text: str) -> list[Topic]:
    """Returns every topic that the text could be the start of, the likeliest first."""
    if not (typed := _plain(text)):
        return list(all_topics().values())
    begun = _topics([*_same(typed), *_beginning(typed), *_with_beginnings(typed)])
    return begun or meanings(text) or guesses(text)


def guesses(text: str) -> list[Topic]:
    """Returns the few topics that look most like a text that means none."""
    return _topics(nearest(_plain(text), _index(), _GUESS))


def namesakes(name: str) -> list[Topic]:
    """Returns the topics that have just this name or declared word, the likeliest first."""
    return _topics([_plain(name)])


def _same(typed: str) -> list[str]:
    """Returns the keys that differ from the text only by an ending or by their spaces."""
    joined = typed.replace(" ", "")
    return [*_forms(typed), *(key for key in _index() if key.replace(" ", "") == joined)]


def _with_words(typed: str) -> list[str]:
    words = [set(_forms(word)) for word in typed.split()]
    return [key for key in _index() if all(forms.intersection(key.split()) for forms in words)]


def _beginning(typed: str) -> list[str]:
    return [key for key in _index() if key.startswith(typed)]


def _nearly(typed: str) -> list[str]:
    """Returns the keys that the text misspells or cuts short, the most alike first."""
    near = {*nearest(typed, _index(), _SLIP), *_beginning(typed)}
    keys = [key for key in _index() if key in near]  # A tie goes to the likelier.
    return sorted(keys, key=lambda key: -SequenceMatcher(None, key, typed).ratio())


def _with_beginnings(typed: str) -> list[str]:
    """Returns the keys in which each typed word begins a word, as in `cure l w`."""
    return part_of(typed, _index())


def _one_word_of(typed: str) -> list[str]:
    """Returns the keys that are single words of a longer text, such as `how do I grapple`."""
    return [form for word in typed.split() for form in _forms(word)]


def _topics(keys: Iterable[str]) -> list[Topic]:
    index = _index()
    found = (topic for key in keys for topic in index.get(key, ()))
    return list({topic.full_name: topic for topic in found}.values())


@cache
def _index() -> dict[str, list[Topic]]:
    """Maps each name and declared word to its topics, the likeliest first.

    A guide's word outranks the name of an item or an option, since `hide` is seldom the armor and
    `magic` seldom the option.
    """
    topics = all_topics().values()
    minor = ("item", "option")
    ranked = (
        *((topic.name, topic) for topic in topics if topic.kind not in minor),
        *((word, topic) for topic in topics if topic.kind == "guide" for word in topic.words),
        *((topic.name, topic) for topic in topics if topic.kind in minor),
        *((word, topic) for topic in topics if topic.kind != "guide" for word in topic.words),
        *((topic.full_name, topic) for topic in topics if topic.kind != "guide"),
    )
    index = defaultdict(list)
    for name, topic in ranked:
        index[_plain(name)].append(topic)
    return dict(index)


def _plain(text: str) -> str:
    """Returns the words of a text in lower case, without their punctuation."""
    return " ".join(re.findall(r"[^\W_]+", fold(text[: limits.TITLE.most]).replace("'", "")))


def _forms(typed: str) -> list[str]:
    """Returns the text, then what it may be the plural or the `-ing` form of."""
    forms = [*singulars(typed)]
    if (stem := typed.removesuffix("ing")) != typed:
        forms += [stem, f"{stem}e", stem[:-1] if stem[-2:] == stem[-1:] * 2 else ""]
    return [typed, *(form for form in forms if len(form) >= _SHORTEST_STEM)]
