"""Autocomplete for /check. A chance is shown only for a sheet that the asker may read."""

from contextlib import suppress

from bot.engine.checks import BLIND, Chance, chances_of
from bot.errors import Refusal
from bot.notation.checks import NAMES, read_check
from bot.notation.stats import Stats
from bot.service.access import NoFight
from bot.service.lone_checks import sheet_meant
from bot.service.requests.checks import played_by_caller
from bot.service.views import suggestions
from bot.service.views.suggestions import Suggestion, Typing

_EXAMPLES = ("1-in-6", "2-in-6", "50%")


async def checks(typing: Typing) -> list[Suggestion]:
    """Suggests checks, beginning with those that the character can make."""
    own: dict[str, Chance] = {}
    with suppress(Refusal):
        if stats := await _stats_meant(typing):
            own = chances_of(stats)
    offered = [Suggestion(name, described(name, chance)) for name, chance in own.items()]
    offered += [Suggestion(name) for name in (*NAMES, *_EXAMPLES) if name not in own]
    found = typing.matching(offered)
    with suppress(Refusal):  # The text may be another name for a check, or the user's own chance.
        read = str(read_check(typing.text))
        exact = next((each for each in offered if each.value == read), Suggestion(read))
        found = [exact, *(each for each in found if each != exact)]
    return found[: suggestions.MOST]


async def checkers(typing: Typing) -> list[Suggestion]:
    try:
        await typing.access()
    except NoFight:
        return await suggestions.characters(typing)
    return await suggestions.own_in_sight(typing)


def described(name: str, chance: Chance) -> str:
    words = f"{chance.words} · {chance.source}"
    return f"{words} · blind" if name in BLIND else words


async def _stats_meant(typing: Typing) -> Stats | None:
    who = typing.filled.get("who")
    try:
        access = await typing.access()
    except NoFight:
        return sheet_meant(await typing.sheets("character"), who).stats
    found = access.own(who) if who else played_by_caller(access)[:1]
    return found[0].stats if len(found) == 1 else None
