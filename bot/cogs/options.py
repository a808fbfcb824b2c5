"""Autocomplete for a command's options, and the types of option that several features take."""

from collections.abc import Awaitable, Callable

import discord
from discord.app_commands import Choice, Range, Transform, Transformer

from bot.delivery.dispatcher import dispatcher_of
from bot.delivery.origin import caller_of
from bot.errors import Refusal
from bot.service.views import suggestions
from bot.service.views.suggestions import Suggestion, Typing
from bot.ui.markup import clipped, width

# This parts a label's value from its detail. No name holds it, since names have only plain spaces.
_DETAIL = "\u00a0· "
Shift = Range[int, -2, 2]


class Suggested(Transformer[discord.Client]):
    """The type of an option whose values are suggested as the user types.

    Clients sometimes submit a choice's label for its value, so each label starts with the value.
    """

    def __init__(self, suggest: Callable[[Typing], Awaitable[list[Suggestion]]]) -> None:
        self._suggest = suggest

    async def transform(self, interaction: discord.Interaction, value: str, /) -> str:
        return _value(value)

    async def autocomplete(  # type: ignore[override]
        self, interaction: discord.Interaction, value: str, /
    ) -> list[Choice[str]]:
        assert interaction.command
        filled = {
            key: _value(given) if isinstance(given, str) else given
            for key, given in interaction.namespace
        }
        services, command = dispatcher_of(interaction).services, interaction.command.name
        try:
            found = await self._suggest(
                Typing(services, caller_of(interaction), _value(value), command, filled)
            )
        except Refusal:
            return []
        return [_choice(each) for each in found if width(each.value) <= 100]


def _value(typed: str) -> str:
    return typed.partition(_DETAIL)[0]


def _choice(suggestion: Suggestion) -> Choice[str]:
    value, detail = suggestion
    label = clipped(value + _DETAIL + detail, 100) if detail and width(value) < 90 else value
    return Choice(name=label, value=value)


Anyone = Transform[str, Suggested(suggestions.anyone)]
Own = Transform[str, Suggested(suggestions.own)]
OwnInSight = Transform[str, Suggested(suggestions.own_in_sight)]
Member = Transform[str, Suggested(suggestions.members)]
Leaver = Transform[str, Suggested(suggestions.leavers)]
AnyMember = Transform[str, Suggested(suggestions.any_member)]
Character = Transform[str, Suggested(suggestions.characters)]
