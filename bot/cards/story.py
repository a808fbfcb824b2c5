"""Events into lines of Markdown, for cards and for the log."""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import assert_never

from bot.cards import camp, effects, markup
from bot.cards.blows import Shared, pair_line, shared_by, shared_line, shield_line
from bot.cards.markup import bold, dotted, faces, names, text
from bot.engine import events
from bot.engine.conditions import DOWN, Condition, usual_condition
from bot.engine.events import AnyEvent
from bot.engine.ruleset import RuleSet
from bot.engine.state import MONSTERS, PARTY, SLAIN, Place
from bot.notation.text import plural, signed
from bot.service.requests.request import PartyName

Mention = Callable[[int | None], str]
_AFTER_A_HIT = (
    events.Saved
    | events.HpRolled
    | events.HpChanged
    | events.ConditionAdded
    | events.Drained
    | events.Reminded
)
_CHOICES = {
    "flee": "🏃 The party will flee, as soon as its step comes.",
    "parley": "🗣️ The party parleys.",
    "wait": "👀 The party waits to see what they do.",
}
_RETREATS = {"fighting": "fighting retreat", "flee": "flight", "free": "parted by the GM, no dice"}


def mention(user_id: int | None) -> str:
    return f"<@{user_id}>" if user_id else "someone else"


def paragraphs(
    happened: list[AnyEvent], rules: RuleSet, user: Mention = mention, shared: Shared | None = None
) -> Iterator[list[str]]:
    """A pair's line stands with what its hits led to, and so does each run of other news."""
    for run in _runs(happened):
        blows = [each for each in run if isinstance(each, events.Attacked)]
        lines = [pair_line(blows, rules, shared or set())] if blows else []
        for before, event in zip([None, *run], run, strict=False):
            if isinstance(before, events.Saved) and (told := _result_for(before.who, event, rules)):
                lines[-1] += f": {told}"
            elif isinstance(before, events.RoundOpened) and isinstance(event, events.StepOpened):
                lines[-1] += f" {_step_opened(event)}"
            elif not isinstance(event, events.Attacked):
                lines += _told(event, rules, user).split("\n")
        yield lines


def _runs(happened: list[AnyEvent]) -> Iterator[list[AnyEvent]]:
    """What a hit's riders do stays with its pair."""
    run: list[AnyEvent] = []
    pair = None
    for event in happened:
        own = pair if isinstance(event, _AFTER_A_HIT) else _pair_of(event)
        if run and own != pair:
            yield run
            run = []
        pair = own
        run.append(event)
    yield from [run] if run else ()


def _result_for(name: str, event: AnyEvent, rules: RuleSet) -> str:
    """What a save has led to, which goes on the save's own line."""
    if isinstance(event, events.HpChanged | events.Drained | events.Felled) and event.name == name:
        return effects.outcome(event)
    if isinstance(event, events.ConditionAdded) and event.names == (name,):
        return f"**{condition_text(event.condition, rules, event.round)}**"
    return ""


def story(happened: list[AnyEvent], rules: RuleSet) -> list[str]:
    shared = shared_by([each for each in happened if isinstance(each, events.Attacked)], rules)
    lines = [line for each in paragraphs(happened, rules, shared=shared) for line in each]
    return [*lines, shared_line(shared)] if shared else lines


def condition_text(condition: Condition, rules: RuleSet, round_number: int = 0) -> str:
    counted = (each for each in rules.condition_effects(condition) if each.value)
    effects = [f"{each.label} {signed(each.value)}" for each in counted]
    left = condition.rounds_left
    if left is not None and round_number:
        effects.append(f"through round {round_number + left}")
    elif left is not None:
        effects.append(f"for {plural(max(left, 1), 'round')}")
    if condition.lasting and not (usual_condition(condition.name).lasting or condition == DOWN):
        effects.append("lasting")
    told = text(condition.name) + (f" ({', '.join(effects)})" if effects else "")
    if condition.until_rest and left is None and not round_number:
        told += " until a rest or the end of a fight"
    return told


def party_name(party: PartyName) -> str:
    return f"Party {party.number}, whose GM is {mention(party.gm)}."


def _pair_of(event: AnyEvent) -> frozenset[str] | None:
    if isinstance(event, events.Attacked):
        return frozenset((event.attacker, event.defender, f" {event.kind}"))
    return None


def _told(event: AnyEvent, rules: RuleSet, user: Mention) -> str:
    match event:
        case events.Attacked():
            return pair_line([event], rules, set())
        case events.Started():
            return "\n".join(_started(event))
        case events.Ended():
            return "\n".join(_ended(event))
        case events.Joined():
            return _joined(event)
        case events.Edited():
            changes = dotted(
                event.stats and text(event.stats),
                event.side and f"now on {text(event.side)}",
                event.player and f"now run by {user(event.player)}",
            )
            return f"{bold(event.name)}: {changes or 'edited'}"
        case events.HandedOver():
            return f"The GM is now {user(event.gm)}."
        case events.ReactionRolled():
            bonus = f" {signed(event.modifier)}" if event.modifier else ""
            total = markup.number(sum(event.dice) + event.modifier)
            return f"Reaction {faces(event.dice)}{bonus} = **{total}**, {event.result}"
        case events.RoundOpened():
            order = ", ".join(map(_place, event.order)) or "nobody is left"
            return f"🎲 **{markup.round_name(event.round).capitalize()}**: {order}"
        case events.StepOpened():
            return _step_opened(event)
        case events.MoraleChecked():
            roll = (
                f" {faces(event.dice)} = **{sum(event.dice)}** v {event.morale}"
                + f" {signed(event.modifier)}" * bool(event.modifier)
                if event.dice
                else ""
            )
            return f"{bold(event.kind)} morale{roll}: {'**broken**' if event.broke else 'holds'}"
        case events.Undone():
            return f"↩️ The GM took back: {bold(event.change)}"
        case events.Shielded():
            return shield_line(event, rules)
        case events.Engaged():
            return f"{bold(event.attacker)} engages {bold(event.defender)}: no blow this round."
        case events.Retreated():
            return f"🏃 **{names(event.names)}**: {_RETREATS[event.how]}"
        case events.Parried():
            return f"{bold(event.name)} parries" + (
                f", covering {text(event.ally)}." if event.ally else "."
            )
        case events.OrderHeld():
            return (
                f"⏳ **{names(event.names)}**, order held: {text(event.order)}"
                + f" ({text(event.why)})" * bool(event.why)
            )
        case events.Withdrawn():
            why = ": the new order replaces that" * event.replaced
            return f"{bold(event.name)} will not {text(event.order)}{why}."
        case events.Lapsed():
            return f"⚠️ {text(event.reason)}"
        case events.SpellDeclared():
            spell = effects.spell_name(event.spell) + effects.at(event.targets)
            return f"✨ {bold(event.caster)} begins casting {spell}."
        case events.SpellResolved():
            return effects.resolved(event)
        case events.HpRolled():
            total = f"**{markup.number(event.total)}** {event.unit}".rstrip()
            return f"{event.dice}: {markup.sum_of(event.dice, event.faces, event.total)} {total}"
        case events.HpChanged() | events.Drained() | events.Felled():
            return f"{bold(event.name)} {effects.outcome(event)}"
        case events.Saved():
            return effects.saved(event)
        case events.SpellWaits():
            return effects.waits(event)
        case events.PowerUsed():
            left = "" if event.left is None else f" {event.left} left today."
            power = f"*{text(event.power)}*{effects.at(event.targets)}"
            return f"🔥 {bold(event.user)} uses {power}.{left}"
        case events.Turned():
            return effects.turned(event)
        case events.Unaffected():
            return f"**{names(event.names)}**: no effect"
        case events.Reminded():
            return f"📝 {bold(event.name)}: {text(event.note)}"
        case events.ConditionAdded():
            return (
                f"**{names(event.names)}**: {condition_text(event.condition, rules, event.round)}"
            )
        case events.ConditionEnded():
            return f"**{names(event.names)}**: no longer {text(event.condition)}"
        case events.Renamed():
            return f"{text(event.old)} is now {bold(event.name)}."
        case events.Removed():
            return f"Removed: **{names(event.names)}**"
        case events.Passed():
            return f"**{names(event.names) or 'The GM'}**: done"
        case events.Wielded():
            return f"{bold(event.name)} takes up the {text(event.weapon)}."
        case events.Met():
            speaker = f" {bold(event.speaker)} speaks well, for +1." * bool(event.speaker)
            return _CHOICES[event.choice] + speaker
        case events.StanceSet():
            return f"{bold(event.side)}: {event.stance}"
        case events.Asked():
            return f"✋ {text(event.command)}\nThat {text(event.reason)}, so the GM confirms it."
        case events.Declined():
            return f"Declined: {text(event.command)}"
        case events.Rested():
            return "\n".join(camp.rested(event))
        case events.Awarded():
            return "\n".join(camp.awarded(event))
        case events.GoldChanged():
            return f"💰 {bold(event.name)} **{signed(event.change)}** gp · {event.gold:,} gp"
        case events.Leveled():
            return camp.leveled(event)
        case events.Left():
            return f"Left the party: **{names(event.names)}**"
        case _:
            assert_never(event)


def _step_opened(event: events.StepOpened) -> str:
    if event.side:
        return f"▶️ {bold(event.side)} to act"
    if event.declaring:
        return "▶️ **Declare spells**"
    if event.casters:
        return f"▶️ **Spells**, in order: {text(', '.join(event.casters))}"
    return "Nobody can act."


def _place(place: Place) -> str:
    rerolls = f" (tie, then {faces(place.rolls[1:])})" if len(place.rolls) > 1 else ""
    return f"{text(place.side)} {faces(place.rolls[:1])}{rerolls}".strip()


def _started(event: events.Started) -> list[str]:
    rolled = f" ({faces(event.distance_dice)})" if event.distance_dice else ""
    rolls = zip((PARTY, MONSTERS), event.surprise_dice, strict=False)
    dice = ", ".join(f"{side} `{face}`" for side, face in rolls)
    surprised = {0: "nobody", 2: "both sides, so no free round"}.get(len(event.surprised))
    return [
        dotted(bold(event.title), f"{event.system} system"),
        f"Distance: **{text(event.distance)}**{rolled}",
        f"Surprised: **{surprised or event.surprised[0]}**" + (f" ({dice})" if dice else ""),
    ]


def _joined(event: events.Joined) -> str:
    count = f" (rolled {faces(event.count_dice)})" if event.count_dice else ""
    verb = "joins" if len(event.names) == 1 else "join"
    details = [text(event.stats)] if event.stats else []
    if event.hp_dice:
        details.append(f"hit dice {faces(event.hp_dice)}")
    elif len(event.hit_points) > 1:
        details.append(f"hp {', '.join(map(str, event.hit_points))}")
    return dotted(f"**{names(event.names)}**{count} {verb} {text(event.side)}", *details) + "".join(
        f"\n📝 {text(note)}" for note in event.notes
    )


def _ended(event: events.Ended) -> list[str]:
    rounds = (
        f"after {event.round} round{'s' * (event.round > 1)}" if event.round else "before round 1"
    )
    lines = [f"{bold(event.title)} ended {rounds}."]
    for side, fates in groupby(event.fates, lambda fate: fate.side):
        alike: dict[str, list[str]] = {}
        for fate in fates:
            points = markup.health(fate.health)
            state = (
                fate.out
                if fate.out == SLAIN or (fate.out and points == "unhurt")
                else dotted(points, fate.out)
            )
            alike.setdefault(state, []).append(fate.name)
        lines += ["", bold(side), *(f"{names(who)}: {state}" for state, who in alike.items())]
    return lines + ["", f"Foes beaten: **{event.xp:,} XP**"] * bool(event.xp)
