"""Open hits, and answering them. Damage applies at once; a shield gives it back."""

from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager, suppress
from fractions import Fraction
from functools import lru_cache

from msgspec.structs import replace

from bot.engine.casting import Resource, Spent
from bot.engine.chance import chances
from bot.engine.combat import showing, splinter
from bot.engine.commands import Shield
from bot.engine.conditions import DOWN, HELPLESS
from bot.engine.effects import wounds
from bot.engine.effects.afflict import Source, adds_nothing, afflict
from bot.engine.effects.drain import give_back
from bot.engine.effects.lasting import lift
from bot.engine.events import Health, Shielded
from bot.engine.play import Play
from bot.engine.rolls import Outcome, Roll
from bot.engine.ruleset import Blow, RuleSet
from bot.engine.state import Combatant, Fall, Fight, OpenHit, Suffered
from bot.errors import AgainstTheRules
from bot.notation.stats import Effect

# These bound the search for the best hit to answer when one use alone cannot save a life.
_HITS_WEIGHED = 6
_USES_FORESEEN = 3
_MISSES: tuple[Outcome, ...] = ("miss", "fumble")


def uses_left(rules: RuleSet, combatant: Combatant) -> list[str]:
    uses = list(rules.shield_uses(combatant))
    for spent in combatant.used_in_fight:
        if spent.resource == Resource.SHIELD and spent.name in uses:
            uses.remove(spent.name)
    return uses


def open_conditions(fight: Fight, victim: Combatant) -> set[str]:
    """Returns the conditions that the victim has from hits which a shield can still answer."""
    suffered = (hit.riders for hit in fight.hits if hit.victim == victim.id and hit.riders)
    return {name for riders in suffered for name in riders.conditions}


def refunds(rules: RuleSet, hit: OpenHit) -> dict[int, Fraction]:
    """Returns each amount of damage that a shield might give back, and its chance."""
    amounts: dict[int, Fraction] = {}
    for outcome, chance in shield_outcomes(rules, hit.roll).items():
        amount = _refund(hit, outcome)
        amounts[amount] = amounts[amount] + chance if amount in amounts else chance
    return amounts


@lru_cache(maxsize=1024)
def shield_outcomes(rules: RuleSet, roll: Roll) -> dict[Outcome, Fraction]:
    return chances(lambda dice: rules.shield(roll, dice).outcome)


def answerable(
    fight: Fight, rules: RuleSet, hits: Iterable[OpenHit]
) -> list[tuple[OpenHit, Fraction]]:
    """Returns those of `hits` that `/shield` would accept, each with the chance that it helps."""
    offers = []
    for hit in hits:
        victim = fight.combatants[hit.victim]
        if _may_answer(victim, hit) and uses_left(rules, victim) and _gain(fight, rules, hit):
            helps = 1 - refunds(rules, hit).get(0, Fraction(0))
            offers.append((hit, max(helps, _undoing(rules, hit))))
    return offers


def shield(play: Play, command: Shield) -> None:
    fight = play.fight

    def best_hit(victim: Combatant) -> OpenHit:
        hits = [h for h in fight.hits if h.victim == victim.id and command.hit in (None, h.id)]
        hits = [hit for hit in hits if _may_answer(victim, hit)]
        _require_use(play.rules, victim, bool(hits))
        if not hits:
            raise AgainstTheRules(
                f"{victim.name} has no such hit to answer. A hit is open until its side "
                "has had another step, and is answered once."
                + (" The shield must have been in hand." if play.rules.breaks_shields else "")
            )
        best = max(hits, key=lambda hit: _gain(fight, play.rules, hit))
        if not _gain(fight, play.rules, best):
            raise AgainstTheRules(f"A shield could change nothing here, so {victim.name} keeps it.")
        return best

    for hit in play.admitted(fight.by_ids(command.who), best_hit):
        _answer(play, hit, automatic=False)


def stays_open(play: Play, blow: Blow) -> bool:
    """Is a blow that has hit to stay open for a shield?"""
    rules, victim = play.rules, blow.defender
    if not (uses_left(rules, victim) and rules.may_shield(blow)):
        return False
    if not (rules.breaks_shields and victim.helpless):
        return True
    # The helpless hold up no shield, but another open hit's rider may yet be taken back.
    return victim.helpless in open_conditions(play.fight, victim)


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
        if not answerable(fight, rules, (hit for hit in fight.hits if hit.victim == victim.id)):
            wounds.take_out(fight, victim)


def save_the_fallen(play: Play) -> None:
    """Breaks the shield of each fallen character whom that would save, as a forecast begins."""
    for victim in play.fight.fallen_to_answer():
        with suppress(AgainstTheRules):
            shield(play, Shield((victim.id,)))


def _stop_riders(play: Play, victim: Combatant, deadly: list[int | None]) -> bool:
    """Answers the hits whose riders kill, and returns whether a shield has stopped every one.

    Such a rider is a killing blow, so the shield is used without being asked for.
    """
    hits = [hit for hit in play.fight.hits if hit.id in deadly and _may_answer(victim, hit)]
    if not len(deadly) == len(hits) <= len(uses_left(play.rules, victim)):
        return False
    return all(_undoing(play.rules, hit) and _answer(play, hit, automatic=True) for hit in hits)


def _save_life(play: Play, victim: Combatant) -> set[int]:
    """Spends a dying victim's shield uses for as long as they could still save it.

    Returns the hits that have become misses.
    """
    stopped = set()
    while victim.hp <= 0 and (uses := len(uses_left(play.rules, victim))):
        needed = 1 - victim.hp
        hits = [
            hit for hit in play.fight.hits if hit.victim == victim.id and _may_answer(victim, hit)
        ]
        options = [(hit, refunds(play.rules, hit)) for hit in hits]
        if sum(sorted([max(amounts) for _, amounts in options])[-uses:]) < needed:
            break
        options.sort(key=lambda pair: (_chance([pair[1]], needed, 1), max(pair[1])), reverse=True)
        weighed = [amounts for _, amounts in options[:_HITS_WEIGHED]]
        odds = [
            _chance_after(weighed, first, needed, min(uses, _USES_FORESEEN))
            for first in range(len(weighed))
        ]
        best = options[odds.index(max(odds))][0]
        if _answer(play, best, automatic=True):
            stopped.add(best.id)
    return stopped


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


def _chance(hits: list[dict[int, Fraction]], needed: int, uses: int) -> Fraction:
    """Returns the chance to win back `needed` hit points, choosing the best hit each time."""
    if needed <= 0 or not uses or not hits:
        return Fraction(needed <= 0)
    return max(_chance_after(hits, first, needed, uses) for first in range(len(hits)))


def _chance_after(hits: list[dict[int, Fraction]], first: int, needed: int, uses: int) -> Fraction:
    rest = hits[:first] + hits[first + 1 :]
    ways = (chance * _chance(rest, needed - back, uses - 1) for back, chance in hits[first].items())
    return sum(ways, Fraction(0))


def _refund(hit: OpenHit, outcome: Outcome) -> int:
    stands = {"critical": hit.damage, "hit": hit.plain_damage}.get(outcome, 0)
    return hit.damage - stands + (hit.riders.hp if hit.riders and outcome in _MISSES else 0)


def _may_answer(victim: Combatant, hit: OpenHit) -> bool:
    """May the victim answer this hit? The helpless can answer only the hit that made them so."""
    undone = hit.riders.conditions if hit.riders else ()
    if hit.fall and victim.downed:
        undone += (DOWN.name,)
    return all(each.name in undone for each in victim.conditions if each.name in HELPLESS)


def _undoing(rules: RuleSet, hit: OpenHit) -> Fraction:
    """Returns the chance that a shield takes back what the hit's riders did."""
    outcomes = shield_outcomes(rules, hit.roll) if hit.riders else {}
    return sum((outcomes.get(each, Fraction(0)) for each in _MISSES), Fraction(0))


def _take_back(fight: Fight, victim: Combatant, suffered: Suffered) -> None:
    """Undoes what a hit's riders did. A condition stays while another open hit has given it too."""
    for name in set(suffered.conditions) - open_conditions(fight, victim):
        lift(victim, name)
    give_back(victim, suffered)
    for foe in fight.by_ids(suffered.foes):
        if foe.able and not victim.helpless:
            fight.engage(victim, foe)


def _confirm(fight: Fight, victim: Combatant, suffered: Suffered) -> None:
    """Settles the conditions that a shield has failed to stop, so that no other hit lifts them."""

    def settled(hit: OpenHit) -> OpenHit:
        if hit.victim != victim.id or not hit.riders:
            return hit
        kept = tuple(each for each in hit.riders.conditions if each not in suffered.conditions)
        return replace(hit, riders=replace(hit.riders, conditions=kept))

    fight.hits = tuple(map(settled, fight.hits))


def _gain(fight: Fight, rules: RuleSet, hit: OpenHit) -> Fraction:
    """Returns the mean damage that a shield would give back, of the damage that matters.

    Damage matters to hit points, or to a spoiled spell. Undoing a rider counts for as much as all
    the victim's hit points.
    """
    victim = fight.combatants[hit.victim]
    is_down = hit.fall and victim.hp <= 0
    if is_down and not splinter.could_save(fight, rules.options, hit, _refund(hit, "miss")):
        return Fraction(0)
    spoiling = victim.hurt if victim.casting and hit.round == fight.round else 0
    room = max(victim.max_hp - victim.hp, spoiling)
    mean = sum((min(back, room) * odds for back, odds in refunds(rules, hit).items()), Fraction(0))
    undoing = 1 if is_down and hit.put_off else _undoing(rules, hit)
    return mean + undoing * victim.max_hp


def _require_use(rules: RuleSet, victim: Combatant, has_hit: bool) -> None:
    if (victim.is_slain or victim.helpless) and not has_hit:
        why = victim.out or victim.helpless
        raise AgainstTheRules(f"{victim.name} is {why} and can't use a shield.")
    if victim.has_lost_shield and not rules.shield_uses(victim):
        raise AgainstTheRules(
            f"{victim.name}'s shield is broken. A spare in the pack replaces it after the fight, "
            "and /encounter edit adds one now."
        )
    if not rules.shield_uses(victim):
        would_help = rules.shield_uses(replace(victim, stats=replace(victim.stats, shield=0)))
        advice = "/encounter edit adds a shield." if would_help else rules.words.idle_shield
        raise AgainstTheRules(
            f"{victim.name} has nothing that answers a hit under this table's rules. {advice}"
        )
    if not uses_left(rules, victim):
        raise AgainstTheRules(f"{victim.name} has no shield use left until the next encounter.")


def _answer(play: Play, hit: OpenHit, automatic: bool) -> bool:
    """Spends a shield use on a hit, and returns whether the hit has become a miss."""
    fight, options = play.fight, play.rules.options
    victim = fight.combatants[hit.victim]
    use = uses_left(play.rules, victim)[0]
    if breaks := play.rules.breaks_shields:
        splinter.break_shield(victim)
    else:
        victim.used_in_fight += (Spent(Resource.SHIELD, use),)
    if play.is_posted:
        showing.note(victim, play.rules.facts_of_shield(use))
    fight.hits = tuple(each for each in fight.hits if each.id != hit.id)
    roll = play.rules.shield(hit.roll, play.dice)
    back = _refund(hit, roll.outcome)
    was_spoiled, is_miss = wounds.is_spoiled(victim, options), roll.outcome in _MISSES
    if is_miss:
        victim.splashes = tuple(each for each in victim.splashes if each.hit != hit.id)
    if hit.riders and is_miss:
        _take_back(fight, victim, hit.riders)
    elif hit.riders:
        _confirm(fight, victim, hit.riders)
    restored = splinter.undo_fall(victim, hit.fall) if hit.fall else 0
    restored += wounds.heal(victim, back)
    if hit.fall:
        splinter.rise(play, victim, hit)
    if hit.round == fight.round:
        victim.hurt = max(victim.hurt - back, 0)
    play.emit(
        Shielded(
            defender=victim.name,
            attacker=hit.attacker,
            use=use,
            automatic=automatic,
            old_dice=hit.roll.dice,
            dice=roll.dice,
            modifiers=roll.modifiers,
            total=roll.total,
            outcome=roll.outcome,
            restored=restored,
            health=Health.of(victim),
            undoes=is_miss and bool(hit.riders),
            saves_spell=was_spoiled and not wounds.is_spoiled(victim, options),
            breaks=breaks,
            ac=victim.stats.armor_class if breaks and victim.player else None,
        )
    )
    if is_miss and (hit.riders or breaks):
        _play_put_off(play, victim)
    if breaks:  # A new shield must not answer the hits that the old one met.
        fight.hits = tuple(each for each in fight.hits if each.victim != victim.id)
    return is_miss


def put_off(fight: Fight, hit: int | None, riders: tuple[Effect, ...]) -> None:
    """Keeps an open hit's riders unplayed, unless a shield takes back another hit."""
    fight.hits = tuple(
        replace(each, put_off=riders) if each.id == hit else each for each in fight.hits
    )


def _play_put_off(play: Play, victim: Combatant) -> None:
    """Plays the riders that were put off while the victim was helpless or dead."""
    for hit in play.fight.hits:
        if hit.victim == victim.id and hit.put_off and not (hit.fall and victim.is_slain):
            suffered = suffer_riders(play, victim, hit.id, hit.put_off, Source(is_rider=True))
            if suffered.kills:
                wounds.slay(play, victim)
            elif victim.hp <= 0 and hit.fall:
                wounds.fall(play, victim)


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
