"""Shields against killing blows: spent unasked, or kept open if the shield would break."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from fractions import Fraction

from bot.engine.combat import shielding, shields, splinter
from bot.engine.commands import Shield
from bot.engine.effects import wounds
from bot.engine.play import Play
from bot.engine.state import Combatant, Fall
from bot.errors import AgainstTheRules

# These bound the search for the best hit to answer when one use alone cannot save a life.
_HITS_WEIGHED = 6
_USES_FORESEEN = 3


def spend_unasked(play: Play, victim: Combatant, deadly: list[int | None]) -> tuple[bool, set[int]]:
    """Spends a shield against killing blows. `deadly` are the hits whose riders kill.

    Returns whether one of those stands, and the other hits that have become misses. A shield that
    would break is left for its bearer. A forecast has nobody to ask, and breaks a character's.
    """
    if play.rules.breaks_shields and (play.is_posted or not victim.is_character):
        return bool(deadly), set()
    if not _stop_riders(play, victim, deadly):
        return True, set()
    return False, _save_life(play, victim)


@contextmanager
def open_through_a_fall(play: Play, victim: Combatant, deadly: list[int | None]) -> Iterator[None]:
    """Keeps open the hits that the victim's fall would close, if a shield can break for one."""
    fight, rules = play.fight, play.rules
    hits = [hit for hit in fight.hits if hit.victim == victim.id]
    hp, foes, was_down = victim.hp, victim.foes, victim.downed
    yield
    if rules.breaks_shields and play.is_posted and None not in deadly:
        splinter.keep_open(fight, hits, Fall(hp - victim.hp, foes), was_down)
        if not shields.answerable(
            fight, rules, (hit for hit in fight.hits if hit.victim == victim.id)
        ):
            wounds.take_out(fight, victim)


def save_the_fallen(play: Play) -> None:
    """Breaks the shield of each fallen character whom that would save, as a forecast begins."""
    for victim in play.fight.fallen_to_answer():
        with suppress(AgainstTheRules):
            shielding.shield(play, Shield((victim.id,)))


def _stop_riders(play: Play, victim: Combatant, deadly: list[int | None]) -> bool:
    """Answers the hits whose riders kill, and returns whether a shield has stopped every one.

    Such a rider is a killing blow, so the shield is used without being asked for.
    """
    hits = [hit for hit in play.fight.hits if hit.id in deadly and shields.may_answer(victim, hit)]
    if not len(deadly) == len(hits) <= len(shields.uses_left(play.rules, victim)):
        return False
    return all(
        shields.chance_to_undo(play.rules, hit) and shielding.answer(play, hit, automatic=True)
        for hit in hits
    )


def _save_life(play: Play, victim: Combatant) -> set[int]:
    """Spends a dying victim's shield uses for as long as they could still save it.

    Returns the hits that have become misses.
    """
    stopped = set()
    while victim.hp <= 0 and (uses := len(shields.uses_left(play.rules, victim))):
        needed = 1 - victim.hp
        hits = [
            hit
            for hit in play.fight.hits
            if hit.victim == victim.id and shields.may_answer(victim, hit)
        ]
        options = [(hit, shields.refunds(play.rules, hit)) for hit in hits]
        if sum(sorted([max(amounts) for _, amounts in options])[-uses:]) < needed:
            break
        options.sort(key=lambda pair: (_chance([pair[1]], needed, 1), max(pair[1])), reverse=True)
        weighed = [amounts for _, amounts in options[:_HITS_WEIGHED]]
        odds = [
            _chance_after(weighed, first, needed, min(uses, _USES_FORESEEN))
            for first in range(len(weighed))
        ]
        best = options[odds.index(max(odds))][0]
        if shielding.answer(play, best, automatic=True):
            stopped.add(best.id)
    return stopped


def _chance(hits: list[dict[int, Fraction]], needed: int, uses: int) -> Fraction:
    """Returns the chance to win back `needed` hit points, choosing the best hit each time."""
    if needed <= 0 or not uses or not hits:
        return Fraction(needed <= 0)
    return max(_chance_after(hits, first, needed, uses) for first in range(len(hits)))


def _chance_after(hits: list[dict[int, Fraction]], first: int, needed: int, uses: int) -> Fraction:
    rest = hits[:first] + hits[first + 1 :]
    ways = (chance * _chance(rest, needed - back, uses - 1) for back, chance in hits[first].items())
    return sum(ways, Fraction(0))
