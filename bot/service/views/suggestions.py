"""Autocomplete. Suggestions are built from what the asker may see, like everything else."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any, NamedTuple

from bot.engine.events import Health
from bot.engine.state import PARTY, Combatant
from bot.notation.text import fold, singulars
from bot.service.access import Access
from bot.service.caller import Caller
from bot.service.library import Sheets, Shelf
from bot.service.requests.ambush import marked
from bot.service.requests.request import Scope
from bot.service.services import Services
from bot.service.views.secrets import Audience

MOST = 25


class Suggestion(NamedTuple):
    value: str
    detail: str = ""


class Typing(NamedTuple):
    """A command that is still being typed."""

    services: Services
    caller: Caller
    text: str
    command: str
    filled: Mapping[str, Any]

    async def access(self, scope: Scope = Scope.EITHER) -> Access:
        return await self.services.lookup.access(self.caller, scope=scope)

    async def sheets(self, shelf: Shelf) -> Sheets:
        return await self.services.library.readable(self.caller.user_id, shelf)

    def matching(self, suggestions: Iterable[Suggestion]) -> list[Suggestion]:
        return _matching(self.text, suggestions)


async def anyone(typing: Typing) -> list[Suggestion]:
    access = await typing.access()
    return named_combatants(access, typing.text, list(access.fight.combatants.values()))


async def own_in_sight(typing: Typing) -> list[Suggestion]:
    return _own(await typing.access(), typing.text)


def _own(access: Access, text: str) -> list[Suggestion]:
    everyone = access.fight.combatants.values()
    return named_combatants(access, text, [each for each in everyone if access.may_act_for(each)])


async def own(typing: Typing) -> list[Suggestion]:
    return await with_the_hidden(typing, await own_in_sight(typing))


async def with_the_hidden(typing: Typing, found: list[Suggestion]) -> list[Suggestion]:
    return [*found, *await hidden(typing)][:MOST]


async def friends(typing: Typing) -> list[Suggestion]:
    """Suggests the user's own combatants, and then those whom anyone may heal."""
    access = await typing.access()
    everyone = access.fight.combatants.values()
    found = [each for each in everyone if access.may_act_for(each) or each.side == PARTY]
    found.sort(key=lambda friend: not access.may_act_for(friend))
    return await with_the_hidden(typing, named_combatants(access, typing.text, found))


async def members(typing: Typing) -> list[Suggestion]:
    return _own(await typing.access(Scope.PARTY), typing.text)


async def leavers(typing: Typing) -> list[Suggestion]:
    """Suggests the user's own members, and to the GM those whose players could come back."""
    access = await typing.access(Scope.PARTY)
    absent = access.camp.absent if access.is_gm else ()
    gone = [Suggestion(each.name, "has left, but may come back") for each in absent]
    return [*_own(access, typing.text), *typing.matching(gone)][:MOST]


async def any_member(typing: Typing) -> list[Suggestion]:
    access = await typing.access(Scope.PARTY)
    return named_combatants(access, typing.text, list(access.fight.combatants.values()))


async def characters(typing: Typing) -> list[Suggestion]:
    return await saved_sheets(typing, typing.text, await typing.sheets("character"))


async def monsters(typing: Typing) -> list[Suggestion]:
    return await saved_sheets(typing, typing.text, await typing.sheets("monster"))


async def hidden(typing: Typing) -> list[Suggestion]:
    access = await typing.access()
    return named_combatants(access, typing.text, marked(access.fight)) if access.is_gm else []


async def saved_sheets(typing: Typing, text: str, sheets: Sheets) -> list[Suggestion]:
    """Suggests the sheets whose names start with the text, and then that hold it.

    It searches their keys, which are folded already; folding is most of the work on a full shelf.
    """
    rules = await typing.services.lookup.rules(typing.caller)
    forms = _forms(text)
    found = dict.fromkeys(key for key in sheets if key.startswith(forms))
    if len(found) < MOST:
        found |= dict.fromkeys(key for key in sheets if any(form in key for form in forms))
    shown = (sheets[key] for key in islice(found, MOST))
    return [Suggestion(each.name, rules.line(each.stats)) for each in shown]


def _forms(text: str) -> tuple[str, ...]:
    return singulars(fold(text[:100])) if len(text) > 3 else (fold(text),)


def _matching(text: str, suggestions: Iterable[Suggestion]) -> list[Suggestion]:
    """Returns the suggestions that start with what was typed, then those that hold it anywhere."""
    forms = _forms(text)
    found = [
        suggestion
        for suggestion in suggestions
        if any(form in fold(suggestion.value) for form in forms)
    ]
    return sorted(found, key=lambda suggestion: not fold(suggestion.value).startswith(forms))[:MOST]


def named_combatants(access: Access, text: str, combatants: list[Combatant]) -> list[Suggestion]:
    """Completes the last name of a list."""
    if found := _matching(text, _named(access, combatants)):
        return found
    before, comma, last = text.rpartition(",")
    found = _matching(last, _named(access, combatants)) if comma else []
    return [Suggestion(f"{before}, {value}", detail) for value, detail in found]


def _named(access: Access, combatants: list[Combatant]) -> list[Suggestion]:
    """Returns a suggestion for each combatant, and for each kind or side with several standing.

    The groups come first where there are too many for them to be seen otherwise.
    """
    audience = Audience.of(access.fight, access.rules.options, access.caller.user_id)
    standing = [each for each in combatants if not each.out]
    sizes = Counter(each.kind for each in standing) | Counter(each.side for each in standing)
    groups = [Suggestion(name, f"all {size}") for name, size in sizes.items() if size > 1]
    singles = []
    for combatant in sorted(combatants, key=lambda combatant: bool(combatant.out)):
        health = audience.health(Health.of(combatant))
        left = health.word if health.hp is None else f"{health.hp}/{health.max_hp} hp"
        singles.append(Suggestion(combatant.name, combatant.out or left))
    return groups + singles if len(groups + singles) > MOST else singles + groups
