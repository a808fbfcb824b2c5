"""Finding combatants by what was typed: a name, a prefix, a kind, a range, a side or a list."""

import re
from collections import Counter
from collections.abc import Callable
from functools import cached_property

from bot import limits
from bot.engine.state import Combatant, Fight
from bot.errors import UnknownName, quoted
from bot.notation.text import fold, listed, nearest, singulars, split_number, unaccented

_NUMBERS = re.compile(r"(?:(.*?) ?)??#?([0-9]{1,6})(?: ?- ?([0-9]{1,6}))?")
_LONGEST_LIST = limits.Limit(6_000, "characters in a list of names")
Filter = Callable[[Combatant], object]


class Names:
    def __init__(self, fight: Fight) -> None:
        self._everyone = list(fight.combatants.values())
        self._goes_along = fight.goes_along
        self._by_name = {fold(each.name): each for each in self._everyone}

    @cached_property
    def _unaccented(self) -> dict[str, list[Combatant]]:
        """The combatants and groups, by their names without accents.

        So `Eowyn` finds `Éowyn`. A name that could be two of them is left out.
        """
        named = {name: [each] for name, each in self._by_name.items()} | self._groups
        times = Counter(map(unaccented, named))
        return {key: group for name, group in named.items() if times[key := unaccented(name)] == 1}

    @cached_property
    def _groups(self) -> dict[str, list[Combatant]]:
        kinds: dict[str, list[Combatant]] = {}
        sides: dict[str, list[Combatant]] = {}
        for combatant in self._everyone:
            kinds.setdefault(fold(combatant.kind), []).append(combatant)
            if self._goes_along(combatant):  # While the party explores, `Party` is those who went.
                sides.setdefault(fold(combatant.side), []).append(combatant)
        return kinds | sides

    def find(self, text: str, prefer: Filter = bool) -> list[Combatant]:
        """Returns the combatants that the text names.

        A group leaves out the members that `prefer` rejects, unless that is all of them.
        """
        _LONGEST_LIST.check(len(text), "Name a group, such as a side.")
        whole = fold(text)
        if whole in self._by_name:
            return [self._by_name[whole]]
        found: dict[int, Combatant] = {}
        kind = ""
        for item in self._items(whole):
            group = self._one(item, kind)
            kind = fold(group[0].kind)
            found |= {each.id: each for each in [*filter(prefer, group)] or group}
        if not found:
            raise self._unknown(text)
        return list(found.values())

    def _items(self, text: str) -> list[str]:
        """Splits a list at its commas, except those inside a name such as `Bear, Cave 2`."""
        pieces = [piece.strip() for piece in text.split(",") if piece.strip()]
        items = []
        while pieces:
            joined = (", ".join(pieces[:length]) for length in (3, 2))
            item = next((name for name in joined if self._is_known(name)), pieces[0])
            items.append(item)
            del pieces[: item.count(", ") + 1]
        return items

    def _is_known(self, name: str) -> bool:
        return name in self._by_name or name in self._groups

    def _one(self, item: str, last_kind: str) -> list[Combatant]:
        if item in self._by_name:
            return [self._by_name[item]]
        for form in singulars(item):
            if form in self._groups:
                return self._groups[form]
        for form in singulars(unaccented(item[:100])):
            if form in self._unaccented:
                return self._unaccented[form]
        if numbers := _NUMBERS.fullmatch(item):
            return self._numbered(item, numbers[1] or last_kind, numbers[2], numbers[3])
        return self._by_prefix(item)

    def _numbered(self, item: str, kind: str, first: str, last: str | None) -> list[Combatant]:
        """Returns those of a kind whose numbers run from `first` to `last`.

        Numbers are compared whole, so `Goblin 1` is never a prefix of `Goblin 10`.
        """
        low, high = sorted((int(first), int(last or first)))
        group = (
            self._one(kind, "")
            if kind and not _NUMBERS.fullmatch(kind)
            else self._groups.get(kind, [])
        )
        found = [each for each in group if low <= (split_number(each.name)[1] or -1) <= high]
        if not found:
            raise self._unknown(item)
        return found

    def _by_prefix(self, item: str) -> list[Combatant]:
        """Returns the one kind or side whose name, or else a word in it, starts with `item`."""
        start = unaccented(item[:100]) or item
        for fits in (lambda name: name.startswith(start), lambda name: f" {start}" in name):
            groups = {
                tuple(each.id for each in group): group
                for name, group in self._groups.items()
                if fits(unaccented(name))
            }
            if len(groups) == 1:
                return next(iter(groups.values()))
            if groups:
                names = [member.name for group in groups.values() for member in group]
                options = listed(list(dict.fromkeys(names))[:20])
                raise UnknownName(f"{quoted(item)} could be {options}. Type more of the name.")
        raise self._unknown(item)

    def _unknown(self, text: str) -> UnknownName:
        names = [each.name for each in self._everyone]
        if near := nearest(text, names):
            hint = f"Did you mean {' or '.join(near)}?"
        else:
            hint = f"Try one of: {listed(names[:20])}." if names else "Nobody has joined yet."
        return UnknownName(f"Nobody here is called {quoted(text)}. {hint}")
