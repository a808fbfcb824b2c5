"""Taking a command back: all that it did, or nothing.

A fight simply gets its earlier state back. A party is changed from several channels, so its camp
gets back each fact that the command changed, provided that nothing has built on it since.

A `Count` comes back by its difference even then, unless that would pass a bound, cross 0 hit points
or leave a level unpaid. A pack is one field, so all of it comes back or the undo is refused, and
the same holds for an expedition. Each version of a camp records its `Cause`, so that a refusal can
say what to undo first, and where.
"""

from typing import NamedTuple

from msgspec.structs import replace

from bot import limits
from bot.engine import figures
from bot.engine.lifetimes import Lasts, fields_lasting, limit_of
from bot.engine.state import Combatant, Fight
from bot.notation.coins import GP

_UNDONE = (Lasts.ROUND, Lasts.FIGHT, Lasts.GOOD, Lasts.COUNT)
_OF_THE_PARTY = fields_lasting(Fight, Lasts.GOOD, Lasts.COUNT)
_PARTYS_COUNTS = fields_lasting(Fight, Lasts.COUNT)
_OF_A_MEMBER = fields_lasting(Combatant, *_UNDONE)
_COUNTS = fields_lasting(Combatant, Lasts.COUNT)
_NOBODY = 0
# This fact is how many fights a member is in. It is never put back, but it can hold an undo up.
_FIGHTS = "fights"


class Fact(NamedTuple):
    member: int  # `_NOBODY` for a field of the camp itself.
    field: str


class Entangled(Exception):
    """A later command has built on what an undo would take back."""

    def __init__(self, facts: set[Fact]) -> None:
        self.facts = facts


def restored(earlier: Fight, present: Fight) -> Fight:
    """Returns a fight's earlier state, with the present one's bookkeeping."""
    kept = {name: getattr(present, name) for name in fields_lasting(Fight, Lasts.NEVER_UNDONE)}
    return replace(earlier.copy(), **kept)


def changes(before: Fight, after: Fight) -> set[Fact]:
    """Returns the facts that differ between two versions of a camp."""
    old, new = _facts(before), _facts(after)
    return {each for each in old.keys() & new.keys() if old[each] != new[each]} | (
        old.keys() ^ new.keys()
    )


def taken_back(camp: Fight, before: Fight, after: Fight, touched: set[Fact]) -> Fight:
    """Returns the camp without the change from `before` to `after`, or raises `Entangled`.

    `touched` is what later commands have changed, even if they left it as it was.
    """
    made, since = changes(before, after), touched | changes(after, camp)
    # Only a count can be told apart from what came later, and only in a member who stays.
    staying = before.combatants.keys() & after.combatants.keys() & camp.combatants.keys()
    apart = {Fact(member, name) for member in staying for name in (*_COUNTS, _FIGHTS)}
    apart |= {Fact(_NOBODY, name) for name in _PARTYS_COUNTS}
    if entangled := (made & since) - apart:
        raise Entangled(entangled)
    camp = camp.copy()
    for name in _OF_THE_PARTY:
        if Fact(_NOBODY, name) in made:
            setattr(camp, name, _value_without(name, camp, before, after))
    for arrival in after.combatants.keys() - before.combatants.keys():
        del camp.combatants[arrival]
    for member in before.combatants.values():
        names = [name for name in _OF_A_MEMBER if Fact(member.id, name) in made]
        if member.id not in after.combatants:
            _readmit(camp, member)
        elif names:
            _put_back(camp.combatants[member.id], member, after.combatants[member.id], names, since)
    return camp


def _value_without(name: str, camp: Fight, before: Fight, after: Fight) -> object:
    """Returns a field of the camp as it was, or a count less the difference that was made to it."""
    value = getattr(before, name)
    if name in _PARTYS_COUNTS:
        value += getattr(camp, name) - getattr(after, name)
        if value < 0:
            raise Entangled({Fact(_NOBODY, name)})
    return value


def _facts(camp: Fight) -> dict[Fact, object]:
    facts = {Fact(_NOBODY, name): getattr(camp, name) for name in _OF_THE_PARTY}
    # Co-GMs are one GM's choice, so no undo may leave them with another.
    facts[Fact(_NOBODY, "co_gms")] = camp.gm, camp.co_gms
    for member in camp.combatants.values():
        facts |= {Fact(member.id, name): getattr(member, name) for name in _OF_A_MEMBER}
        facts[Fact(member.id, _FIGHTS)] = len(camp.fights_of(member))
    return facts


def _readmit(camp: Fight, member: Combatant) -> None:
    """Puts a member back in the camp, unless someone has taken its name or the last place."""
    if namesake := camp.namesake(member.name):
        raise Entangled({Fact(namesake.id, "id")})
    if len(camp.combatants) >= limits.MEMBERS.most:
        raise Entangled({Fact(max(camp.combatants), "id")})
    camp.combatants = dict(sorted((camp.combatants | {member.id: replace(member)}).items()))


def _put_back(
    member: Combatant, before: Combatant, after: Combatant, names: list[str], since: set[Fact]
) -> None:
    """Gives a member's fields their earlier values, and takes a count back by its difference."""
    hit_points = member.hp, after.hp, before.hp
    for name in names:
        value = getattr(before, name)
        if name in _COUNTS:
            value += getattr(member, name) - getattr(after, name)
        setattr(member, name, value)
    member.gold, member.copper = divmod(member.money, GP)  # A gold piece may have been changed.
    # Undoing by a difference must not kill or raise anyone, and it means nothing for the fallen.
    is_by_difference = "hp" in names and Fact(member.id, "hp") in since
    unsound = []
    if member.hp > member.max_hp or (is_by_difference and min(member.hp, *hit_points) <= 0):
        unsound += ["hp", "max_hp"]
    for name in _COUNTS:
        count, limit = getattr(member, name) or 0, limit_of(Combatant, name)
        if (count < 0 and name != "hp") or (limit and count > limit.most):
            unsound += [name]
    if member.money < 0 or member.gold > limits.GOLD.most:
        unsound += ["copper"]
    if "xp" in names and _xp_owed(member) > _xp_owed(before):
        unsound += ["xp", "stats"]
    if entangled := {Fact(member.id, name) for name in unsound} & since:
        raise Entangled(entangled)


def _xp_owed(member: Combatant) -> int:
    """Returns how much XP a member lacks for the level that it has."""
    return max(figures.xp_at(member.stats) - (member.xp or 0), 0)
