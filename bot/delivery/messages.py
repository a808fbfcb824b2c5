"""What there is to say, apart from the route that it takes to Discord."""

import io
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import discord

from bot.cards.roll_card import caption, private_card, public_card
from bot.cards.totals import is_battle
from bot.cogs.combat.cards import shield_buttons
from bot.cogs.dungeon.cards import exploring_buttons, result_buttons
from bot.cogs.magic.cards import aim_controls, power_buttons
from bot.cogs.party.cards import offers
from bot.engine.events import Asked
from bot.service.access import Stamp
from bot.service.views.combat import ShieldOffer
from bot.service.views.encounter import FightView
from bot.service.write.report import Report
from bot.ui import control_ids as ids
from bot.ui.components import BUTTONS_A_MESSAGE, Item, as_view, button, chunks
from bot.ui.markup import clipped, text, width

Edit = Callable[..., Awaitable[object]]  # An `Edit` changes one message.
TOKEN_SECONDS = 14 * 60  # An interaction's token serves its messages for 15 minutes.


@dataclass(slots=True)
class Message:
    content: str = ""
    embeds: Sequence[discord.Embed] = ()
    controls: Sequence[Item] = ()
    file: tuple[str, bytes] | None = None

    def arguments(self) -> dict[str, Any]:
        """Returns the keyword arguments that send this message.

        They are made afresh for each try, since sending a file uses it up.
        """
        arguments: dict[str, Any] = {"content": self.content or None, "embeds": self.embeds}
        if self.controls:
            arguments["view"] = as_view(self.controls)
        if self.file:
            arguments["files"] = [discord.File(io.BytesIO(self.file[1]), self.file[0])]
        return arguments

    def edits(self) -> dict[str, Any]:
        """Returns the keyword arguments that replace all that another message holds with this."""
        arguments = {"view": None} | self.arguments()
        arguments["attachments"] = arguments.pop("files", [])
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
    ping: bool = False
    # These are the hits that the Shield buttons under its last card answer.
    hits: tuple[int, ...] = ()
    has_worked: bool = False  # It is no refusal, and no question to the user or the GM.
    used: tuple[str, ...] = ()  # The ids of the controls to disable on the card that was clicked.

    # These are filled in once the reply has been sent.
    edit_card: Edit | None = None  # This edits its last card.
    edit_tracker: Edit | None = None  # This edits the tracker that was clicked.
    can_follow_up: bool = False  # A public message may hang on its interaction.


class Drawing(NamedTuple):
    """The functions that turn reports and views into messages, handed over at start-up."""

    reply: Callable[[Report], Reply]
    tracker: Callable[[FightView], list[discord.Embed]]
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


def reply_to(report: Report, quick: str = "") -> Reply:
    """Returns a command's cards, with their buttons.

    `quick` is the key that a quick roll is kept under.
    """
    above = caption(report, report.public)
    if report.is_quiet:
        told = paged(public_card(report), above)
        return Reply(private=told, changed=True, other_fights=report.other_fights, has_worked=True)
    reply, at = publicly(public_card(report), above), Stamp(report.fight, None)
    buttons = shield_buttons(report.shields, at, quick) if report.shields else []
    next_steps = [*offers(report), *result_buttons(report), *exploring_buttons(report)]
    if report.version and is_battle(report.public):
        buttons = [button("Details", ids.Details(report.version), at)]
        if report.shields:
            buttons.append(button("Shield", ids.AnyShield(), at, discord.ButtonStyle.primary))
    elif not (quick or next_steps) and len(buttons) <= BUTTONS_A_MESSAGE:
        reply.hits = tuple(each.hit for each in report.shields)
    add_buttons(reply.public, [*buttons, *next_steps])
    for offer in report.aims[-1:]:
        reply.public[-1].controls = aim_controls(offer, Stamp(0, None), report.party)
    reply.private = paged(private_card(report), caption(report, report.private))
    if report.powers:
        reply.private.append(Message("Powers that are ready:"))
        add_buttons(
            reply.private,
            power_buttons(report.powers, Stamp(report.fight, report.step))[:BUTTONS_A_MESSAGE],
        )
    reply.discreet = report.discreet
    reply.changed = bool(report.fight and report.public)
    reply.other_fights = report.other_fights
    reply.ping = report.opens_step
    reply.has_worked = not any(isinstance(each, Asked) for each in report.public)
    return reply


def add_buttons(messages: list[Message], buttons: list[Item]) -> None:
    """Puts buttons under the last page of a card, and any that do not fit in further messages."""
    if rows := chunks(buttons, BUTTONS_A_MESSAGE):
        messages[-1].controls = rows[0]
        messages += [Message("More:", controls=row) for row in rows[1:]]


def attached(words: str, name: str, data: bytes, size_limit: int) -> Reply:
    """Returns a private reply with a file, in numbered parts if it is over the upload limit."""
    parts = chunks(data, size_limit)
    if len(parts) == 1:
        return note(words, file=(name, data))
    files = [(f"{name}.{place:03}", bytes(part)) for place, part in enumerate(parts, 1)]
    words += " It comes in parts: join them in order."
    return Reply(private=[note(words, file=file).private[0] for file in files])
