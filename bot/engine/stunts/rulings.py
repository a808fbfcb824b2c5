"""The GM's ruling on a stunt: how it is decided, and what follows if it works."""

from collections.abc import Iterable
from itertools import cycle, islice
from typing import assert_never

from msgspec.structs import replace

from bot.engine.combat.blows import resolve_blows
from bot.engine.commands import Check, Rule
from bot.engine.defenses import is_untouched
from bot.engine.dungeon import checks
from bot.engine.effects.afflict import Source, adds_nothing, afflict, helps
from bot.engine.events import Attacked, Checked, Ruled, Saved, Unaffected
from bot.engine.play import Play
from bot.engine.rolls import Kind
from bot.engine.state import Combatant, Fight, Stunt
from bot.engine.stunts.attempts import able_actors, names_of, standing, why_impossible
from bot.engine.weapons import STUNT
from bot.errors import AgainstTheRules
from bot.notation.consequences import Consequences
from bot.notation.stats import BLOW, NO_DAMAGE, Effect


class NotWaiting(AgainstTheRules):
    def __init__(self) -> None:
        super().__init__(
            "That stunt no longer waits: it was ruled on or withdrawn, or it lapsed. "
            "GM view has any that do."
        )


def waiting(fight: Fight, stunt_id: int) -> Stunt:
    """Returns the waiting stunt with that id, and refuses if there is none."""
    for stunt in fight.stunts:
        if stunt.id == stunt_id and not why_impossible(fight, stunt):
            return stunt
    raise NotWaiting


def pairs(fight: Fight, stunt: Stunt) -> list[tuple[Combatant, Combatant]]:
    """Returns who would roll against whom in an attack roll. The smaller group goes round again."""
    actors = able_actors(fight, stunt)
    targets = [each for each in standing(fight, stunt.targets) if each.id not in stunt.who]
    dealt = islice(zip(cycle(actors), cycle(targets)), max(len(actors), len(targets)))
    return [(actor, target) for actor, target in dealt if not actor.is_charmed_by(target.side)]


def checkers(fight: Fight, stunt: Stunt, ability: str) -> list[Combatant]:
    """Returns those of a stunt's actors who have a score in the ability."""
    return [each for each in able_actors(fight, stunt) if checks.chance_of(ability, each.stats)]


def rule(play: Play, command: Rule) -> None:
    """Decides a waiting stunt. What follows falls on its targets, or with none on its actors."""
    fight = play.fight
    stunt = waiting(fight, command.stunt)
    fight.stunts = tuple(each for each in fight.stunts if each.id != stunt.id)
    actors, targets = able_actors(fight, stunt), standing(fight, stunt.targets)
    follows = command.follows._replace(conditions=tuple(map(_named, command.follows.conditions)))
    # The verdict heads the card, so it is told first and filled in once the dice have fallen.
    verdict = Ruled(names_of(actors), stunt.words, command.by, works=False)
    play.emit(verdict)
    match command.by:
        case "fails":
            reached = []
        case "works" | "save":
            reached = _follow(play, follows, actors[0], targets or actors)
        case "attack":
            reached = _attack(play, stunt, follows, "melee")
        case "missile":
            reached = _attack(play, stunt, follows, "missile")
        case "check":
            passed = _check(play, stunt, command.ability)
            reached = _follow(play, follows, passed[0], targets or passed) if passed else []
        case _:
            assert_never(command.by)
    verdict.works, verdict.targets = bool(reached), names_of(reached) if targets else ()


def _named(effect: Effect) -> Effect:
    """Gives a name to a condition that was written only as its modifiers."""
    return replace(effect, condition=effect.condition or ("aided" if helps(effect) else "hindered"))


def _check(play: Play, stunt: Stunt, ability: str) -> list[Combatant]:
    """Rolls a check for each actor who has the score, and returns those who succeed."""
    actors = checkers(play.fight, stunt, ability) or able_actors(play.fight, stunt)
    told = len(play.events)
    checks.check(play, Check(tuple(each.id for each in actors), ability))
    rolls = (event for event in play.events[told:] if isinstance(event, Checked))
    return _among(actors, (roll.who for roll in rolls if roll.success))


def _attack(play: Play, stunt: Stunt, follows: Consequences, kind: Kind) -> list[Combatant]:
    """Rolls the attacks, and returns whom they hit.

    What follows rides on each hit, so that a shield can take it back.
    """
    fight, once = play.fight, follows.at_once
    if not (met := pairs(fight, stunt)):
        raise AgainstTheRules("That stunt has nobody to attack. Decide it another way.")
    # Conditions come first, or one would be told of a target whom the damage has just slain.
    riders = tuple(replace(each, save=once.save, bonus=once.bonus) for each in follows.conditions)
    riders += (once,) if follows.acts_at_once else ()
    hand = replace(BLOW, damage=NO_DAMAGE, traits=(STUNT,), riders=riders)
    told = len(play.events)
    resolve_blows(play, [play.rules.touch(fight, kind, *pair, hand) for pair in met])
    blows = (event for event in play.events[told:] if isinstance(event, Attacked))
    hit = _among(fight.by_ids(stunt.targets), (blow.defender for blow in blows if blow.wound))
    if proof := [each for each in hit if _is_proof(play, each, riders)]:
        play.emit(Unaffected(names_of(proof)))
    return hit


def _follow(
    play: Play, follows: Consequences, actor: Combatant, targets: list[Combatant]
) -> list[Combatant]:
    """Applies what follows, after one save each if there is a save. Returns who did not escape."""
    source, once = Source(actor), follows.at_once
    if once.save:
        parts = (*follows.conditions, *([once] if follows.acts_at_once else []))
        if proof := [each for each in targets if _is_proof(play, each, parts, needs_news=True)]:
            play.emit(Unaffected(names_of(proof)))
        targets = [each for each in targets if each not in proof]
    told = len(play.events)
    if targets and (once.save or follows.acts_at_once):
        afflict(play, once, source, targets)
    if once.save:
        saves = (event for event in play.events[told:] if isinstance(event, Saved))
        failed = (save.who for save in saves if save.vs == once.save and not save.saved)
        targets = _among(targets, failed)
    for condition in follows.conditions:
        if living := [each for each in targets if not each.is_slain]:
            afflict(play, condition, source, living)
    return targets


def _is_proof(
    play: Play, target: Combatant, parts: tuple[Effect, ...], needs_news: bool = False
) -> bool:
    """Is the target immune to every part? With `needs_news`, one that adds nothing counts too."""
    return bool(parts) and all(
        is_untouched(target, part, play.rules.options)
        or (needs_news and adds_nothing(part, target))
        for part in parts
    )


def _among(everyone: list[Combatant], names: Iterable[str]) -> list[Combatant]:
    named = set(names)
    return [each for each in everyone if each.name in named]
