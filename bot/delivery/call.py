"""One interaction, while it is being worked on."""

from collections.abc import Awaitable, Callable, Mapping, MutableMapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import discord

from bot.delivery.messages import Drawing, Message, Reply, attached, note
from bot.delivery.response import Response
from bot.engine.ruleset import RuleSet
from bot.errors import Refusal
from bot.service.access import Stamp
from bot.service.caller import Caller
from bot.service.library import Draft, Sheets, Shelf
from bot.service.requests.request import Answer, Question, Request
from bot.service.services import Services
from bot.service.write.combat import Undo
from bot.ui import control_ids as ids
from bot.ui.components import BUTTONS_A_MESSAGE, Item, button
from bot.ui.forms import Typed, detail_of
from bot.ui.markup import party_name
from bot.ui.pages import Listing

Work = Callable[["Call"], Awaitable[Reply]]
# Discord takes 25 MiB in a request. The rest is for the message that goes with the file.
_MOST_FILE_BYTES = 25 * 2**20 - 2**18


@dataclass(slots=True)
class Call:
    interaction: discord.Interaction
    caller: Caller
    services: Services
    response: Response
    drawing: Drawing
    # This holds, by user and key, what is too long for a control's id, for an hour at most.
    unfinished: MutableMapping[tuple[int, str], Any]
    at: Stamp | None = None  # The step of the control that was used, if any.

    @property
    def picks(self) -> list[str]:
        """The values that were chosen, if this is the use of a menu."""
        data: Any = self.interaction.data
        return list(data.get("values", ()))

    @property
    def picked(self) -> str:
        """The value that was chosen in a menu that takes one. It is empty for a button."""
        return next(iter(self.picks), "")

    @property
    def typed(self) -> Typed:
        """What is in each box or was picked in each menu, if this is the sending of a form."""
        data: Any = self.interaction.data
        preface = discord.ComponentType.text_display.value
        rows = (row for row in data["components"] if row["type"] != preface)
        boxes = (row.get("component") or row["components"][0] for row in rows)
        return {
            box["custom_id"]: (box.get("value") or "".join(box.get("values") or ())).strip()
            for box in boxes
        }

    @property
    def form_detail(self) -> str:
        """What the id of the form that was sent says it is for."""
        data: Any = self.interaction.data
        return detail_of(data["custom_id"])

    @property
    def upload_limit(self) -> int:
        """The most bytes in a reply's file. A server may allow more than a request can hold."""
        return min(self.interaction.filesize_limit, _MOST_FILE_BYTES)

    async def play(self, request: Request | Undo) -> Reply:
        """Plays a request and returns its reply, or the question that must be answered first."""
        try:
            report = await self.services.combat.play(self.caller, request, self.at)
        except Question as question:
            return self.put(question, self._answered)
        reply = self.drawing.reply(report)
        # The request was for another channel than the one that it came from.
        if self.caller.channel_id != self.interaction.channel_id:
            fights = reply.other_fights
            if reply.changed:
                fights.append(self.caller.channel_id)
            reply = Reply(private=reply.private or reply.public, other_fights=fights)
        return reply

    def put(self, question: Question, work: Callable[[Answer, "Call"], Awaitable[Reply]]) -> Reply:
        """Returns the service's question. `work` is given the answer, and the click on it."""
        answers = {each.label: partial(work, each) for each in question.answers}
        reply = self.ask(str(question), answers)
        for party in question.parties:
            reply.private[0].content += f"\n{party_name(party)}"
        return reply

    def ask(self, question: str, answers: Mapping[str, Work]) -> Reply:
        """Returns a private question, with a button for each answer."""
        key, labels = self.keep(list(answers.values())), list(answers)[:BUTTONS_A_MESSAGE]
        return note(question, [button(each, ids.Answer(key, n)) for n, each in enumerate(labels)])

    def keep(self, answers: Sequence[Work]) -> str:
        """Keeps what each answer does, and returns the key by which `resume` finds it."""
        key = str(self.caller.interaction_id)
        self.unfinished[self.caller.user_id, key] = answers
        return key

    def note_offered(self, reply: Reply) -> None:
        """Remembers the controls that a reply has offered the user in this channel."""
        if reply.offered:
            self.unfinished[self._offers_key] = reply.offered

    def has_been_offered(self, controls: Sequence[Item]) -> bool:
        offered = self.unfinished.get(self._offers_key, ())
        return all(each.custom_id in offered for each in controls)

    @property
    def _offers_key(self) -> tuple[int, str]:
        return self.caller.user_id, f"offered in {self.caller.channel_id}"

    async def resume(self, key: str, place: int) -> Reply:
        """Carries out the answer kept at `place` under `key`, or refuses if it has expired."""
        answers: Sequence[Work] = self.unfinished.pop((self.caller.user_id, key), ())
        if place >= len(answers):
            raise Refusal("That question has expired, and nothing was changed. Try it again.")
        self.at = None  # The question belongs to no one fight.
        return await answers[place](self)

    async def sheets(self, shelf: Shelf) -> Sheets:
        """Returns the sheets that the user can name: their own, and the built-in monsters."""
        return await self.services.library.readable(self.caller.user_id, shelf)

    async def rules(self) -> RuleSet:
        return await self.services.lookup.rules(self.caller)

    async def draft(self, shelf: Shelf, name: str, stats: str) -> Draft:
        rules = await self.rules()
        return await self.services.library.draft(self.caller.user_id, shelf, name, stats, rules)

    async def _answered(self, answer: Answer, click: "Call") -> Reply:
        """Plays the answer that was clicked, in the channel where this call left off."""
        click.caller = click.caller.moved_to(self.caller.channel_id, self.caller.parent_id)
        click.at = answer.at or self.at
        return await click.play(answer.request)


def list_messages(call: Call, listing: Listing, file_name: str) -> list[Message]:
    """Returns a list as one message, or as several if its file is over the limit for uploads."""
    embeds, overflow = listing
    if not overflow:
        return [Message(embeds=embeds)]
    messages = attached("", file_name, overflow.encode(), call.upload_limit).private
    messages[0].embeds = embeds
    return messages
