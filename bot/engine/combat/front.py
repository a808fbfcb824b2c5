"""The front: how many of the GM's can reach the party, as in a doorway or a passage.

Whoever is in melee with the party or its allies holds a place. One who has struck keeps its place
until the round ends, even if it falls, so that no more strike in a round than there are places.

No list says who is at the front. That is worked out from who is engaged and who has struck.
"""

from bot import limits
from bot.engine.combat import slow
from bot.engine.commands import SetFront
from bot.engine.events import AtTheFront, FrontMove, FrontSet
from bot.engine.play import Play
from bot.engine.state import PARTY, Combatant, Fight
from bot.errors import AgainstTheRules
from bot.notation.text import listed


def is_limited(fight: Fight, combatant: Combatant) -> bool:
    """Is it one of the GM's, and a foe of the party?"""
    return combatant.player is None and fight.are_foes(combatant.side, PARTY)


def is_with_the_party(fight: Fight, combatant: Combatant) -> bool:
    return combatant.side == PARTY or fight.stances.get(combatant.side) == "ally"


def reacher(fight: Fight, one: Combatant, other: Combatant) -> Combatant | None:
    """Returns whichever of the two needs a place at the front for them to meet, if either does."""
    for monster, defender in ((one, other), (other, one)):
        if monster.able and is_with_the_party(fight, defender) and is_limited(fight, monster):
            return monster
    return None


class Front:
    """The places at a fight's front, as one command deals them out."""

    def __init__(self, fight: Fight) -> None:
        self._fight = fight
        self._width = fight.front or limits.COMBATANTS.most
        self._holders: set[int] = set()
        self._taken: set[int] = set()  # The holders, and those who have had a place this round.
        self._limited: set[int] = set()
        self._defenders: set[int] = set()
        if fight.front:
            everyone = fight.combatants.values()
            self._holders = {each.id for each in _engaged(fight)} | _reserved(fight)
            self._taken = self._holders | {each.id for each in everyone if each.has_reached}
            self._limited = {each.id for each in everyone if each.able and is_limited(fight, each)}
            self._defenders = {each.id for each in everyone if is_with_the_party(fight, each)}

    def is_behind(self, combatant: Combatant) -> bool:
        """Is it out of the party's reach, since others fill the front?"""
        is_full = len(self._holders) >= self._width
        return is_full and combatant.id in self._limited and combatant.id not in self._holders

    def keeps_back(self, combatant: Combatant) -> bool:
        """Is it left with no place from which to strike at the party in this round?"""
        if combatant.id not in self._limited or combatant.is_past_front:
            return False
        is_full = len(self._taken) >= self._width
        return combatant.is_stepping_up or (is_full and combatant.id not in self._taken)

    def shunned_by(self, attacker: Combatant) -> set[int]:
        """Returns those whom the attacker is sent at in melee only if there is nobody else."""
        if self.keeps_back(attacker):
            return self._defenders
        if attacker.id in self._defenders and len(self._taken) >= self._width:
            return self._limited - self._holders
        return set()

    def allows(self, attacker: Combatant, target: Combatant) -> bool:
        if attacker.id in self._defenders:
            return not self.is_behind(target)
        return not (target.id in self._defenders and self.keeps_back(attacker))

    def refusal(self, attacker: Combatant, target: Combatant) -> AgainstTheRules:
        """Returns the refusal of a melee that the front does not allow."""
        if attacker.id in self._limited:
            return AgainstTheRules(f"{attacker.name} has no place at the front.")
        holders = listed(each.name for each in self._fight.by_ids(sorted(self._holders)))
        return AgainstTheRules(
            f"{target.name} is behind the front. Fight {holders}, or shoot. "
            "The GM can allow it with force."
        )

    def take(self, attacker: Combatant, target: Combatant) -> None:
        """Counts the place that a melee of these two takes, if it takes one."""
        if self._fight.front and (monster := reacher(self._fight, attacker, target)):
            self._holders.add(monster.id)
            self._taken.add(monster.id)


def set_front(play: Play, command: SetFront) -> None:
    """Sets or lifts the front. Those whom the GM had sent past the old one count again."""
    if command.width is not None and command.width < 1:
        raise AgainstTheRules("A front has room for at least 1.")
    limits.FRONT.check(command.width or 0, "Pick Any number.")
    play.fight.front = command.width
    for combatant in play.fight.combatants.values():
        combatant.is_past_front = combatant.is_stepping_up = False
    play.emit(FrontSet(command.width))
    settle(play)


def send_past(play: Play, monsters: list[Combatant]) -> None:
    """Lets those whom the GM has ordered into the melee fight on there, beyond the front."""
    for monster in monsters:
        monster.is_past_front, monster.is_stepping_up = True, False
    tell(play, monsters, "passes")


def settle(play: Play, newcomers: frozenset[int] = frozenset()) -> None:
    """Parts from the party those for whom the front has no place, and marks who cannot yet strike.

    Those who have struck in this round keep their places first, and the `newcomers` last.
    """
    fight = play.fight
    if not fight.front:
        return
    engaged = _engaged(fight)
    staying = {each.id for each in engaged} | _reserved(fight)
    strikes_left = fight.front
    for combatant in fight.combatants.values():
        combatant.is_past_front &= combatant.has_reached or combatant.id in staying
        combatant.is_stepping_up &= combatant.id in staying
        strikes_left -= combatant.has_reached and not combatant.is_past_front
    holders = [each for each in engaged if not each.is_past_front]
    holders.sort(key=lambda each: (not each.has_reached, each.id in newcomers, each.is_stepping_up))
    holders, surplus = holders[: fight.front], holders[fight.front :]
    for monster in surplus:
        fight.part(monster, [each.id for each in _defenders_facing(fight, monster)])
    tell(play, surplus, "falls back")
    for place, monster in enumerate(each for each in holders if not each.has_reached):
        monster.is_stepping_up = place >= strikes_left
    late = [each for each in holders if each.is_stepping_up and each.id in newcomers]
    tell(play, late, "steps up")


def newcomers(fight: Fight, pairs: list[tuple[Combatant, Combatant]]) -> frozenset[int]:
    """Returns those who will come to the front when these pairs are engaged."""
    monsters = (reacher(fight, *pair) for pair in pairs) if fight.front else ()
    return frozenset(each.id for each in monsters if each and not _defenders_facing(fight, each))


def tell(play: Play, monsters: list[Combatant], move: FrontMove) -> None:
    if monsters:
        play.emit(AtTheFront(tuple(each.name for each in monsters), move))


def _defenders_facing(fight: Fight, monster: Combatant) -> list[Combatant]:
    return [foe for foe in fight.by_ids(monster.foes) if is_with_the_party(fight, foe)]


def _engaged(fight: Fight) -> list[Combatant]:
    """Returns those of the GM's who are in melee with the party."""
    fighting = (each for each in fight.combatants.values() if each.foes)
    return [each for each in fighting if is_limited(fight, each) and _defenders_facing(fight, each)]


def _reserved(fight: Fight) -> set[int]:
    """Returns those whose place is kept for a slow blow, which engages only as it falls."""
    swings = (each for each in fight.held if slow.is_slow(each) and each.kind == "melee")
    pairs = (fight.by_ids(swing.who + swing.targets) for swing in swings)
    return {monster.id for pair in pairs if pair[1:] and (monster := reacher(fight, *pair))}
