"""How long a hit stays open, and the record of its riders by which a shield takes them back."""

from collections.abc import Container, Iterable

from msgspec.structs import replace

from bot.engine.effects.afflict import Source, adds_nothing, afflict
from bot.engine.effects.drain import give_back
from bot.engine.effects.lasting import lift
from bot.engine.play import Play
from bot.engine.state import Combatant, Fight, OpenHit, Suffered
from bot.notation.stats import Effect


def mark_seen(fight: Fight, hits: Container[int]) -> None:
    """Lets these hits close in their time, since their players have had the chance to answer."""
    fight.hits = tuple(replace(hit, is_seen=True) if hit.id in hits else hit for hit in fight.hits)


def close_old_hits(fight: Fight) -> None:
    """Closes the hits that are too old to answer, as a step closes.

    A hit is open until its victim's side has had a step, and so a ping. One on a caster stays open
    until the spell step has closed. Steps that close by themselves can pass in an instant, so one
    on a player's character also stays until it has been seen.
    """
    if not fight.hits:
        return

    def stays(hit: OpenHit) -> bool:
        victim = fight.combatants[hit.victim]
        if victim.player and not hit.is_seen:
            return True
        if hit.step == fight.step or (fight.acting and hit.round == fight.round and victim.casting):
            return True
        return not hit.has_waited and not fight.acts(victim) and hit.round >= fight.round - 1

    fight.hits = tuple(
        replace(hit, has_waited=True)
        if hit.step != fight.step and fight.acts(fight.combatants[hit.victim])
        else hit
        for hit in filter(stays, fight.hits)
    )


def note_retreat(fight: Fight, leaver: Combatant, stops_flight: bool) -> None:
    """Notes a retreat on the leaver's open hits, so that no shield puts it back in the melee."""

    def noted(hit: OpenHit) -> OpenHit:
        riders = hit.riders and replace(hit.riders, foes=())
        fall = hit.fall and replace(hit.fall, foes=())
        return replace(hit, riders=riders, fall=fall, stops_flight=stops_flight)

    fight.hits = tuple(noted(hit) if hit.victim == leaver.id else hit for hit in fight.hits)


def open_conditions(fight: Fight, victim: Combatant) -> set[str]:
    """Returns the conditions that the victim has from hits which a shield can still answer."""
    suffered = (hit.riders for hit in fight.hits if hit.victim == victim.id and hit.riders)
    return {name for riders in suffered for name in riders.conditions}


def suffer_riders(
    play: Play, victim: Combatant, hit: int | None, riders: Iterable[Effect], source: Source
) -> Suffered:
    """Applies a hit's riders, and notes on the open hit what they did, for a shield to undo.

    One that would only leave the victim as helpless as it is already is put off, with no save.
    """
    # Answering this hit lifts a condition that the victim had only if another open hit gave it.
    settled = {each.name for each in victim.conditions} - open_conditions(play.fight, victim)
    suffered, unplayed = Suffered(), []
    for rider in riders:
        if adds_nothing(rider, victim):
            unplayed.append(rider)
        else:
            suffered = sum(afflict(play, rider, source, [victim]), suffered)
    given = tuple(name for name in suffered.conditions if name not in settled)
    suffered = replace(suffered, conditions=given)

    def noted(open_hit: OpenHit) -> OpenHit:
        total = suffered + (open_hit.riders or Suffered())
        return replace(
            open_hit, riders=None if total == Suffered() else total, put_off=tuple(unplayed)
        )

    play.fight.hits = tuple(noted(each) if each.id == hit else each for each in play.fight.hits)
    return suffered


def put_off(fight: Fight, hit: int | None, riders: tuple[Effect, ...]) -> None:
    """Keeps an open hit's riders unplayed, unless a shield takes back another hit."""
    fight.hits = tuple(
        replace(each, put_off=riders) if each.id == hit else each for each in fight.hits
    )


def take_back(fight: Fight, victim: Combatant, suffered: Suffered) -> None:
    """Undoes what a hit's riders did. A condition stays while another open hit has given it too."""
    for name in set(suffered.conditions) - open_conditions(fight, victim):
        lift(victim, name)
    give_back(victim, suffered)
    for foe in fight.by_ids(suffered.foes):
        if foe.able and not victim.helpless:
            fight.engage(victim, foe)


def confirm(fight: Fight, victim: Combatant, suffered: Suffered) -> None:
    """Settles the conditions that a shield has failed to stop, so that no other hit lifts them."""

    def settled(hit: OpenHit) -> OpenHit:
        if hit.victim != victim.id or not hit.riders:
            return hit
        kept = tuple(each for each in hit.riders.conditions if each not in suffered.conditions)
        return replace(hit, riders=replace(hit.riders, conditions=kept))

    fight.hits = tuple(map(settled, fight.hits))
