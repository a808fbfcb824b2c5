"""A card for a battle too large for a line a pair: totals and casualties by kind."""

from bot.cards.markup import bold, dotted, names
from bot.cards.story import story
from bot.engine import events
from bot.engine.events import AnyEvent, HealthWord
from bot.engine.ruleset import RuleSet
from bot.notation.text import in_order, split_number

_MOST_PAIRS = 24
_MOST_ROLLS = 60
# What is told of single victims, and so is summed up too.
_SMALL_NEWS = events.Saved | events.HpRolled | events.HpChanged | events.Engaged | events.Shielded


def is_battle(happened: list[AnyEvent]) -> bool:
    if len(happened) <= _MOST_PAIRS:
        return False
    blows = [each for each in happened if isinstance(each, events.Attacked)]
    pairs = {frozenset((each.attacker, each.defender)) for each in blows}
    saves = sum(isinstance(each, events.Saved) for each in happened)
    return len(pairs) > _MOST_PAIRS or len(blows) + saves > _MOST_ROLLS


def totals(happened: list[AnyEvent], rules: RuleSet) -> list[str]:
    by_kind: dict[str, list[events.Attacked]] = {}
    saves, last_words = [], {}
    for each in happened:
        if isinstance(each, events.Attacked):
            by_kind.setdefault(split_number(each.attacker)[0], []).append(each)
        elif isinstance(each, events.Saved):
            saves.append(each.saved)
        if health := getattr(each, "health", None):
            last_words[getattr(each, "defender", None) or getattr(each, "name", "")] = health.word
    lines = [_total(kind, blows) for kind, blows in by_kind.items()]
    lines = [dotted(*lines)] if len(lines) > _MOST_PAIRS // 2 else lines
    lines += [f"🍀 {sum(saves)} of {len(saves)} saves are made"] * bool(saves)
    for word in (HealthWord.SLAIN, HealthWord.UNCONSCIOUS):
        fallen = sorted((name for name, last in last_words.items() if last == word), key=in_order)
        lines += [f"💀 {len(fallen)} {word}: {names(fallen)}"] * bool(fallen)
    rest: list[AnyEvent] = [
        each
        for each in happened
        if not isinstance(each, _SMALL_NEWS | events.Attacked | events.Felled)
    ]
    return lines + story(rest, rules)


def _total(kind: str, blows: list[events.Attacked]) -> str:
    hits, damage = sum(bool(each.wound) for each in blows), sum(each.damage for each in blows)
    return f"⚔️ {bold(kind)}: {hits} of {len(blows)} hit, for **{damage}**"
