"""Names for newcomers and sides. No name may take the commands that are meant for another."""

import re
from collections.abc import Callable
from typing import TypeVar

from bot.engine.commands import Recruit
from bot.engine.events import Renamed
from bot.engine.play import Play
from bot.engine.state import MONSTERS, PARTY, Fight
from bot.errors import AgainstTheRules, quoted
from bot.notation.text import fold, singulars, split_number, visible

T = TypeVar("T")


def side_named(fight: Fight, typed: str) -> str:
    """Returns the side that `typed` means, or `typed` itself if it names a new one.

    `monster` or `par` means an existing side, since a slip must not found a new, hostile one.
    """
    key, known = fold(typed), {fold(side): side for side in (*fight.sides(), PARTY, MONSTERS)}
    for name, side in known.items():
        cut_short = len(key) >= 3 and name.startswith(key) and name[len(key) :][:1].isalpha()
        if key not in known and (cut_short or key in singulars(name) or name in singulars(key)):
            return side
    if key not in known:
        players = (each.name for each in fight.combatants.values() if each.player)
        taken = [each for each in known.values() if visible(each) == visible(typed)]
        if taken := taken or [each for each in players if _means(each, typed)]:
            raise _captures(typed, taken[0])
    return known.get(key, typed)


def admit(fight: Fight, recruit: Recruit, side: str) -> None:
    """Refuses a recruit whose name could be taken for another's.

    A player's name must mean only them, and a monster's only its kind.
    """
    name, everyone = recruit.name, fight.combatants.values()
    sides = {PARTY, MONSTERS, side, *fight.sides()}
    if recruit.player:
        groups = sides | {each.kind for each in everyone if not each.player}
        taken = [group for group in groups if _means(name, group)]
    else:
        # Orcs may be a side by themselves.
        taken = [each for each in sides - ({side} - {PARTY}) if visible(each) == visible(name)]
        taken += [each.name for each in everyone if each.player and _means(each.name, name)]
    names = {
        fold(known): known for combatant in everyone for known in (combatant.name, combatant.kind)
    }
    if fold(name) not in names:
        taken += [each for each in names.values() if visible(each) == visible(name)]
        pieces = [piece.strip() for piece in visible(name).split(",")]
        if len(pieces) > 1 and all(piece in names for piece in pieces):
            taken.append("a list of others")
    if taken:
        raise _captures(name, taken[0])


def unclaimed(name: str, claim: Callable[[str], T]) -> T:
    """Returns the result of `claim` for `Goblin`, or for `Other Goblin` if that name is refused.

    It is for the hidden. Nobody could be kept from taking their names, without learning of them.
    """
    while True:
        try:
            return claim(name)
        except AgainstTheRules:
            name = f"Other {name}"


def _means(name: str, group: str) -> bool:
    """Would `name` be taken for the group, or for some of it, as `Goblins` and `Goblin 2` are?"""
    kind = re.sub(r" ?#?\d+(?: ?- ?\d+)?$", "", visible(name))
    return visible(group) in (visible(name), *singulars(kind)) or kind in singulars(visible(group))


def _captures(name: str, other: str) -> AgainstTheRules:
    return AgainstTheRules(
        f"{quoted(name)} could not be told from {other} in a command. Use another name."
    )


def names_for(play: Play, recruit: Recruit, count: int) -> tuple[str, list[str]]:
    """Returns the recruit's kind, and a name for each copy.

    No number is given twice, even after a removal.
    """
    fight, key = play.fight, fold(recruit.name)
    taken = {fold(each.name): each for each in fight.combatants.values()}
    namesake = taken.get(key)
    if namesake and (recruit.player or namesake.player or fold(namesake.kind) != key):
        raise AgainstTheRules(
            f"{namesake.name} is already in {fight.called}. Use another name, or /encounter edit."
        )
    if count == 1 and (recruit.player or key not in fight.numbers):
        kind, number = split_number(recruit.name)
        fight.numbers[fold(kind)] = max(fight.numbers.get(fold(kind), 0), number or 0)
        return kind, [recruit.name]
    kin = (each.kind for each in taken.values() if fold(each.kind) == key)
    kind = next(kin, recruit.name)

    def numbered() -> str:
        fight.numbers[key] = fight.numbers.get(key, 0) + 1
        name = f"{kind} {fight.numbers[key]}"
        return numbered() if fold(name) in taken else name

    if namesake:
        # Left unnumbered, the namesake would hide the group that shares its name.
        old, namesake.name = namesake.name, numbered()
        play.emit(Renamed(old, namesake.name))
    return kind, [numbered() for _ in range(count)]
