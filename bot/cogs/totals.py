"""Summing a card up: what changed, at the foot of a long one, and the totals of a great battle."""

from dataclasses import dataclass, field

from bot.cogs.story import story
from bot.engine import events
from bot.engine.events import AnyEvent, Health
from bot.engine.ruleset import RuleSet
from bot.notation.stats import NO_DAMAGE
from bot.notation.text import in_order, plural, split_number
from bot.ui import markup
from bot.ui.markup import bold, dotted, names, text

_EXCHANGES_FOR_A_FOOT = 3
_MOST_PAIRS = 24
_MOST_ROLLS = 60
_MOST_KINDS = 12  # Up to this many kinds get a line each.
# These events tell of single victims, and so are summed up too.
_SMALL_NEWS = events.Saved | events.HpRolled | events.HpChanged | events.Engaged | events.Shielded


@dataclass
class _Toll:
    """What one command cost one combatant."""

    health: Health | None = None
    damage: int = 0
    afflictions: list[str] = field(default_factory=list)


def is_battle(happened: list[AnyEvent]) -> bool:
    if len(happened) <= _MOST_PAIRS:
        return False
    rolls = sum(isinstance(each, events.Attacked | events.Saved) for each in happened)
    return len(_pairs(happened)) > _MOST_PAIRS or rolls > _MOST_ROLLS


def foot(happened: list[AnyEvent]) -> list[str]:
    """Returns the foot of a long card, which says who was hurt, the fallen first.

    It goes last because Discord shows the end of a long card.
    """
    pairs = _pairs(happened)
    fighters = {name for pair in pairs for name in pair}
    savers = {each.who for each in happened if isinstance(each, events.Saved)} - fighters
    if len(pairs) + len(savers) < _EXCHANGES_FOR_A_FOOT:
        return []
    tolls = _tolls(happened)
    lines = _fallen(tolls)
    for name, toll in tolls.items():
        if toll.health and toll.health.has_fallen:
            continue
        health, afflictions = toll.health and markup.health(toll.health), toll.afflictions
        if toll.damage > 0:
            lines.append(dotted(f"💥 {bold(name)} takes **{toll.damage}**", health, *afflictions))
        elif afflictions:
            lines.append(dotted(f"🌀 {bold(name)}", *afflictions))
    return ["", "**In all**", *lines] if lines else ["", "**In all**, nobody is hurt."]


def totals(happened: list[AnyEvent], rules: RuleSet) -> list[str]:
    by_kind: dict[str, list[events.Attacked]] = {}
    for event in happened:
        if isinstance(event, events.Attacked):
            by_kind.setdefault(split_number(event.defender)[0], []).append(event)
    lines = [_total(kind, blows) for kind, blows in by_kind.items()]
    if len(lines) > _MOST_KINDS:
        lines = [dotted(*lines)]
    if saves := [each.saved for each in happened if isinstance(each, events.Saved)]:
        lines.append(f"🍀 {sum(saves)} of {plural(len(saves), 'save')} made")
    summed = _SMALL_NEWS | events.Attacked | events.Felled
    rest: list[AnyEvent] = [each for each in happened if not isinstance(each, summed)]
    return [*lines, *_fallen(_tolls(happened)), "", *story(rest, rules)]


def _pairs(happened: list[AnyEvent]) -> set[frozenset[str]]:
    blows = (each for each in happened if isinstance(each, events.Attacked))
    return {frozenset((each.attacker, each.defender)) for each in blows}


def _tolls(happened: list[AnyEvent]) -> dict[str, _Toll]:
    tolls: dict[str, _Toll] = {}

    def toll_of(name: str, health: Health | None = None) -> _Toll:
        toll = tolls.setdefault(name, _Toll())
        toll.health = health or toll.health
        return toll

    for event in happened:
        match event:
            case events.Attacked():
                toll_of(event.defender, event.health).damage += event.damage
            case events.Shielded():
                toll = toll_of(event.defender, event.health)
                toll.damage -= event.restored
                if event.undoes:
                    toll.afflictions.clear()
            case events.HpChanged():
                toll_of(event.name, event.health).damage += max(-(event.change or 0), 0)
            case events.Drained():
                toll_of(event.name, event.health).afflictions.append("drained")
            case events.Felled():
                toll_of(event.name, event.health)
            case events.ConditionAdded():
                for toll in map(toll_of, event.names):
                    toll.afflictions = [*{*toll.afflictions, text(event.condition.name)}]
                    toll.afflictions.sort()
    return tolls


def _fallen(tolls: dict[str, _Toll]) -> list[str]:
    """Returns lines that name the fallen.

    Players' characters have a line apart, so that a death is not lost among the monsters.
    """
    groups: dict[tuple[bool, str, str], list[str]] = {}
    for name, toll in tolls.items():
        if (left := toll.health) and left.has_fallen:
            groups.setdefault((left.secret, markup.harm_sign(left), left.word), []).append(name)
    return [
        f"{sign} **{names(sorted(who, key=in_order))}** {word}"
        for (_, sign, word), who in sorted(groups.items(), reverse=True)
    ]


def _total(kind: str, blows: list[events.Attacked]) -> str:
    hits, damage = sum(bool(each.wound) for each in blows), sum(each.damage for each in blows)
    count = f"{hits} of {plural(len(blows), 'blow')} hit"
    if not hits:
        return f"💨 {bold(kind)} takes no harm · {count}"
    if all(each.wound.dice == str(NO_DAMAGE) for each in blows if each.wound):
        return f"💥 {bold(kind)} is hit · {count}"
    return f"💥 {bold(kind)} takes **{damage}** · {count}"
