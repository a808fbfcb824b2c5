"""What a topic of /help is."""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from bot.engine.ruleset import RuleSet
from bot.rules import Options

TopicKind = Literal["guide", "spell", "condition", "item", "option"]


class InPlay(NamedTuple):
    """The rules that a page is written for."""

    rules: RuleSet
    options: Options | None  # None where the bot is absent, since there is no table there.


class Topic(NamedTuple):
    kind: TopicKind
    name: str
    lines: Callable[[InPlay], list[str]]
    words: tuple[str, ...] = ()  # It is found by these, besides its name.
    see: tuple[str, ...] = ()  # The full names of the topics that its page has buttons for.
    detail: str = ""  # Autocomplete shows it after the kind.

    @property
    def full_name(self) -> str:
        """Its name with its kind, which no other topic has."""
        return full_name(self.kind, self.name)


def full_name(kind: TopicKind, name: str) -> str:
    return name if kind == "guide" else f"{name} ({kind})"


def facts(*labeled: tuple[str, str]) -> list[str]:
    """Returns a line for each label that has words."""
    return [f"**{label}:** {words}" for label, words in labeled if words]


def bullets(lines: Iterable[str]) -> list[str]:
    """Returns the lines as a list, since a phone wraps them and would run them together.

    A list must come last on its page, or Markdown takes what follows into its last item.
    """
    return [f"- {line}" for line in lines if line]
