"""What cards have shown of one of the GM's combatants, which is all that a player knows of it.

The rule set reads that off each blow's event, and is not given the secret stats. A forecast keeps
no such record.
"""

from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from bot.engine.personal import Text
from bot.engine.rolls import Kind, Modifiers
from bot.notation.stats import BLOW, Stats, is_missile

# Facts are fields of `Stats`, each with the plainest value that would give the same card.
Facts = dict[str, Any]


class Shown(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The facts read off cards so far. It is never filled from the combatant's own stats."""

    stats: Stats = field(default_factory=Stats)
    fields: tuple[Text, ...] = ()  # Those of `stats` that have been shown, even as absent.
    shrugged_off: tuple[tuple[Text, ...], ...] = ()  # The types of each hit that did it no harm.

    @property
    def facts(self) -> Facts:
        return {name: getattr(self.stats, name) for name in self.fields}

    def with_facts(self, facts: Facts) -> "Shown":
        fields = tuple(sorted({*self.fields, *facts}))
        return replace(self, stats=replace(self.stats, **facts), fields=fields)


NOTHING = Shown()


def value_of(label: str, modifiers: Modifiers) -> int:
    """Returns the modifier that a card lists under a label, or 0 if it lists none."""
    return next((modifier.value for modifier in modifiers if modifier.label == label), 0)


def armed(stats: Stats, kind: Kind, plus: int = 0, traits: tuple[str, ...] = ()) -> Facts:
    """Returns the fact that the latest blow of this kind had such a plus and such traits."""
    is_shot = kind == "missile"
    weapon = replace(BLOW, plus=plus, traits=(*traits, "missile") if is_shot else traits)
    others = (routine for routine in stats.routines if is_missile(routine) != is_shot)
    return {"routines": (*others, (weapon,))}
