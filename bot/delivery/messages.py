"""What there is to say, apart from the route that it takes to Discord."""

import io
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, NamedTuple

import discord

from bot.service.access import Stamp
from bot.service.views.combat import ShieldOffer
from bot.service.views.encounter import FightView
from bot.service.write.report import Report
from bot.ui.components import BUTTONS_A_MESSAGE, Item, as_view, chunks
from bot.ui.markup import clipped, text, width

_USERS = discord.AllowedMentions(everyone=False, users=True, roles=False)


class Mentions(Enum):
    """What the mentions in a message's content do."""

    SHOW = auto()  # They only show a name.
    MARK = auto()  # They also mark the message as one for those users.
    NOTIFY = auto()  # They also notify them.


@dataclass(slots=True)
class Message:
    content: str = ""
    embeds: Sequence[discord.Embed] = ()
    controls: Sequence[Item] = ()
    file: tuple[str, bytes] | None = None
    mentions: Mentions = Mentions.SHOW

    def arguments(self) -> dict[str, Any]:
        """Returns the keyword arguments that send this message.

        They are made afresh for each try, since sending a file uses it up.
        """
        arguments: dict[str, Any] = {"content": self.content or None, "embeds": self.embeds}
        if self.controls:
            arguments["view"] = as_view(self.controls)
        if self.file:
            arguments["files"] = [discord.File(io.BytesIO(self.file[1]), self.file[0])]
        if self.content and self.mentions is not Mentions.SHOW:
            arguments["allowed_mentions"] = _USERS
            arguments["silent"] = self.mentions is Mentions.MARK
        return arguments

    def edits(self) -> dict[str, Any]:
        """Returns the keyword arguments that replace all that another message holds with this."""
        arguments = {"view": None} | self.arguments()
        arguments["attachments"] = arguments.pop("files", [])
        arguments.pop("silent", None)  # An edit notifies nobody.
        return arguments


@dataclass(slots=True)
class Reply:
    public: list[Message] = field(default_factory=list)
    private: list[Message] = field(default_factory=list)
    discreet: bool = False  # What is public must not hang on the command, whose options show.
    modal: discord.ui.Modal | None = None
    redrawn: Message | None = None  # It takes the place of the card that was clicked.
    changed: bool = False  # The tracker is out of date.
    # These channels' trackers are out of date too.
    other_fights: list[int] = field(default_factory=list)
    repost: bool = False
    ping: bool = False  # The tracker is posted afresh, and notifies those whom it mentions.
    # These are the hits that the Shield buttons under its last card answer.
    hits: tuple[int, ...] = ()
    stunts: frozenset[int] = frozenset()  # Those that its last card has Rule on it for.
    offered: tuple[str, ...] = ()  # The ids of controls that the user need not be shown again.
    is_routine: bool = False  # A tracker or a party's card, drawn afresh, would tell enough of it.
    has_worked: bool = False  # It is no refusal, and no question to the user or the GM.
    used: tuple[str, ...] = ()  # The ids of the controls to disable on the card that was clicked.


class Drawing(NamedTuple):
    """The functions that turn reports and views into messages, handed over at start-up."""

    reply: Callable[[Report], Reply]
    tracker: Callable[[FightView], list[discord.Embed]]
    pings: Callable[[FightView], list[str]]
    tracker_heading: Callable[[FightView], str]
    tracker_controls: Callable[[FightView], list[Item]]
    shield_buttons: Callable[[list[ShieldOffer], Stamp], list[Item]]


def publicly(embeds: list[discord.Embed], content: str = "") -> Reply:
    return Reply(public=paged(embeds, content))


def privately(embeds: list[discord.Embed]) -> Reply:
    return Reply(private=paged(embeds, ""))


def paged(embeds: list[discord.Embed], content: str) -> list[Message]:
    """Returns a message for each page, with the content above the first."""
    return [Message("" if place else content, [embed]) for place, embed in enumerate(embeds)]


def note(words: str, controls: Sequence[Item] = (), file: tuple[str, bytes] | None = None) -> Reply:
    """Returns a private reply of plain text. A long one goes in an embed, which has more room."""
    escaped = text(clipped(words, 2_000))
    if width(escaped) <= 2_000:
        return Reply(private=[Message(escaped, (), controls, file)])
    return Reply(private=[Message("", [discord.Embed(description=escaped)], controls, file)])


def add_buttons(messages: list[Message], buttons: list[Item]) -> None:
    """Puts buttons under the last page of a card, and any that do not fit in further messages."""
    if rows := chunks(buttons, BUTTONS_A_MESSAGE):
        messages[-1].controls = rows[0]
        messages += [Message("More:", controls=row) for row in rows[1:]]


def offer_buttons(reply: Reply, buttons: list[Item]) -> None:
    """Puts buttons under the last private message, and notes that the user has been shown them."""
    reply.private[-1].controls = [*buttons, *reply.private[-1].controls]
    reply.offered = tuple(str(each.custom_id) for each in buttons)


def attached(words: str, name: str, data: bytes, size_limit: int) -> Reply:
    """Returns a private reply with a file, in numbered parts if it is over the upload limit."""
    parts = chunks(data, size_limit)
    if len(parts) == 1:
        return note(words, file=(name, data))
    files = [(f"{name}.{place:03}", bytes(part)) for place, part in enumerate(parts, 1)]
    words += " It comes in parts: join them in order."
    return Reply(private=[note(words, file=file).private[0] for file in files])
