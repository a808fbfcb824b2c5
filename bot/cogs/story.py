"""Routes each event to its feature's words, and sets the lines out for a card or the log."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple, TypeGuard, assert_never

from msgspec.structs import replace

from bot.cogs.combat.cards import blow_line, combat_line, pair_heading
from bot.cogs.dungeon import cards as dungeon_cards
from bot.cogs.effects import cards as effects_cards
from bot.cogs.effects.cards import effects_line
from bot.cogs.encounter.cards import encounter_line
from bot.cogs.magic.cards import magic_line
from bot.cogs.pack.cards import pack_line
from bot.cogs.party.cards import party_line
from bot.cogs.rounds.cards import rounds_line
from bot.cogs.stunts.cards import stunt_line
from bot.engine import events
from bot.engine.events import AnyEvent
from bot.engine.ruleset import RuleSet
from bot.ui.markup import dotted

_ROLLS = (events.Saved, events.HpRolled)
_AFTER_A_HIT = (
    events.Saved
    | events.HpRolled
    | events.HpChanged
    | events.ConditionAdded
    | events.Drained
    | events.Felled
    | events.Reminded
)


class Paragraph(NamedTuple):
    lines: list[str]
    has_heading: bool  # Its first line names a pair, and the rest are their rolls.


def story(happened: list[AnyEvent], rules: RuleSet) -> list[str]:
    """Returns the lines that tell of the events, with a gap between paragraphs."""
    return [line for paragraph in paragraphs(happened, rules) for line in ("", *paragraph.lines)][
        1:
    ]


def paragraphs(happened: list[AnyEvent], rules: RuleSet) -> Iterator[Paragraph]:
    """Yields a paragraph for each pair, and for each run of other news.

    A pair's rolls stand with what their hits led to.
    """
    happened = _without_repeats(_without_beginnings(_without_fates(happened)))
    for run in _runs(_members_together(happened)):
        blows = [each for each in run if isinstance(each, events.Attacked)]
        heading = pair_heading(blows, rules) if blows else ""
        lines, rolls = [heading] if heading else [], list[str]()
        for place, event in enumerate(run):
            if isinstance(event, _ROLLS) and _has_its_outcome(event, run[place + 1 : place + 3]):
                rolls.append(effects_cards.working(event))
            elif isinstance(event, effects_cards.Outcome):
                lines.append(dotted(effects_cards.outcome(event, rules), *rolls))
                rolls = []
            elif isinstance(event, events.Attacked):
                is_one_of_several = sum(each.attacker == event.attacker for each in blows) > 1
                lines.append(blow_line(event, is_one_of_several, rules))
            else:
                lines += _told(event, rules).split("\n")
        yield Paragraph(lines, has_heading=bool(heading))


def _runs(happened: list[AnyEvent]) -> Iterator[list[AnyEvent]]:
    """Splits the events into runs, by the pair that fought. What riders do stays with its pair."""
    run: list[AnyEvent] = []
    pair = None
    for event in happened:
        own = pair if isinstance(event, _AFTER_A_HIT) else _pair_of(event)
        if run and own != pair:
            yield run
            run = []
        pair = own
        run.append(event)
    if run:
        yield run


def _without_beginnings(happened: list[AnyEvent]) -> list[AnyEvent]:
    """Drops the declaration of a spell that goes off at once, so that the spell is told once."""
    return [
        event
        for event, after in zip_longest(happened, happened[1:])
        if not (
            isinstance(event, events.SpellDeclared)
            and isinstance(after, events.SpellResolved)
            and event.caster == after.caster
            and not after.spoiled
        )
    ]


def _without_fates(happened: list[AnyEvent]) -> list[AnyEvent]:
    """Drops the end of a condition, if the summary of the fight goes on to tell of it."""
    if not (happened and isinstance(ending := happened[-1], events.Ended)):
        return happened
    told = {(fate.name, name) for fate in ending.fates for name in fate.ended}
    return [
        event
        for event in happened
        if not (
            isinstance(event, events.ConditionEnded)
            and all((name, event.condition) in told for name in event.names)
        )
    ]


def _without_repeats(happened: list[AnyEvent]) -> list[AnyEvent]:
    """Drops repeated morale checks, since two at once are the same news to whoever sees no dice."""
    return [
        event
        for place, event in enumerate(happened)
        if not (
            isinstance(event, events.MoraleChecked)
            and event.morale is None
            and event in happened[:place]
        )
    ]


def _members_together(happened: list[AnyEvent]) -> list[AnyEvent]:
    """Merges the party's arrivals in a fight into one event, since its stats are no news."""
    merged: list[AnyEvent] = []
    for event in happened:
        last = merged[-1] if merged else None
        if _is_member(event) and _is_member(last) and last.side == event.side:
            merged[-1] = replace(last, names=last.names + event.names)
        else:
            merged.append(event)
    return merged


def _is_member(event: AnyEvent | None) -> TypeGuard[events.Joined]:
    return isinstance(event, events.Joined) and event.is_member


def _has_its_outcome(roll: events.Saved | events.HpRolled, following: list[AnyEvent]) -> bool:
    """Does the roll lead to one thing alone? Then it goes on that thing's line."""
    match roll, following:
        case events.HpRolled(unit=""), [events.HpChanged(), *rest]:
            return not (rest and isinstance(rest[0], events.HpChanged | events.Saved))
        case events.Saved(), [events.HpRolled(), events.HpChanged() as outcome]:
            return outcome.name == roll.who
        case events.Saved(), [
            events.HpChanged() | events.Drained() | events.Felled() as result,
            *_,
        ]:
            return result.name == roll.who
        case events.Saved(), [events.ConditionAdded() as added, *_]:
            return added.names == (roll.who,)
    return False


def _pair_of(event: AnyEvent) -> frozenset[str] | None:
    if isinstance(event, events.Attacked):
        return frozenset((event.attacker, event.defender, f" {event.kind}"))
    return None


def _told(event: AnyEvent, rules: RuleSet) -> str:
    """Has the feature that an event belongs to put it into words."""
    if isinstance(event, events.EffectEvent):
        return effects_line(event, rules)
    if isinstance(event, events.CombatEvent):
        return combat_line(event, rules)
    if isinstance(event, events.DungeonEvent):
        return dungeon_cards.dungeon_line(event)
    if isinstance(event, events.MagicEvent):
        return magic_line(event)
    if isinstance(event, events.PackEvent):
        return pack_line(event)
    if isinstance(event, events.StuntEvent):
        return stunt_line(event)
    if isinstance(event, events.RoundEvent):
        return rounds_line(event)
    if isinstance(event, events.EncounterEvent):
        return encounter_line(event)
    if isinstance(event, events.PartyEvent):
        return party_line(event)
    assert_never(event)
