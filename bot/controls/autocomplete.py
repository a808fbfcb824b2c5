"""The types of command options, each with its autocomplete."""

from collections.abc import Awaitable, Callable

import discord
from discord.app_commands import Choice, Range, Transform, Transformer

from bot.cards.help import TOPICS, topics_for
from bot.cards.markup import clipped, width
from bot.delivery.dispatcher import dispatcher_of
from bot.delivery.response import caller_of
from bot.engine.commands import MOST_BONUS
from bot.errors import Refusal
from bot.service.views import check_suggestions, suggestions
from bot.service.views.suggestions import Suggestion, Typing

# This parts a label's value from its detail. No name holds it, since names have only plain spaces.
_DETAIL = "\u00a0· "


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


async def _topics(typing: Typing) -> list[Suggestion]:
    return [Suggestion(name) for name in (topics_for(typing.text) if typing.text else TOPICS)]


Anyone = Transform[str, Suggested(suggestions.anyone)]
Own = Transform[str, Suggested(suggestions.own)]
OwnInSight = Transform[str, Suggested(suggestions.own_in_sight)]
Member = Transform[str, Suggested(suggestions.members)]
AnyMember = Transform[str, Suggested(suggestions.any_member)]
Item = Transform[str, Suggested(suggestions.items)]
Wounded = Transform[str, Suggested(suggestions.friends)]
Attacker = Transform[str, Suggested(suggestions.attackers)]
Target = Transform[str, Suggested(suggestions.targets)]
Weapon = Transform[str, Suggested(suggestions.weapons)]
Hit = Transform[str, Suggested(suggestions.hits)]
Spell = Transform[str, Suggested(suggestions.spells)]
Power = Transform[str, Suggested(suggestions.powers)]
CheckName = Transform[str, Suggested(check_suggestions.checks)]
Checker = Transform[str, Suggested(check_suggestions.checkers)]
Side = Transform[str, Suggested(suggestions.sides)]
NewCondition = Transform[str, Suggested(suggestions.new_conditions)]
PresentCondition = Transform[str, Suggested(suggestions.present_conditions)]
Character = Transform[str, Suggested(suggestions.characters)]
Monster = Transform[str, Suggested(suggestions.monsters)]
Monsters = Transform[str, Suggested(suggestions.monster_lists)]
MacroName = Transform[str, Suggested(suggestions.macro_names)]
DiceOrMacro = Transform[str, Suggested(suggestions.macro_rolls)]
Meeting = Transform[str, Suggested(suggestions.meetings)]
PreparedRoom = Transform[str, Suggested(suggestions.rooms)]
Hidden = Transform[str, Suggested(suggestions.hidden)]
PastFight = Transform[str, Suggested(suggestions.fights)]
OptionName = Transform[str, Suggested(suggestions.option_names)]
OptionValue = Transform[str, Suggested(suggestions.option_values)]
Topic = Transform[str, Suggested(_topics)]
Edge = Range[int, 0, 2]
Shift = Range[int, -2, 2]
AttackBonus = Range[int, -MOST_BONUS, MOST_BONUS]
