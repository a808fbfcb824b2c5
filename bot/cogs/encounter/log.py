"""A fight as a Markdown page for a campaign journal."""

from functools import partial

from bot.cogs.story import paragraphs
from bot.engine import events
from bot.engine.ruleset import RuleSet
from bot.engine.state import SLAIN
from bot.notation.text import round_name
from bot.service.views.encounter import FightView
from bot.service.views.log_file import Layout
from bot.service.views.logs import Entry, Log
from bot.ui import markup
from bot.ui.markup import dotted, text


def markdown_layout(log: Log) -> Layout:
    return Layout(partial(_head, log.view), partial(_entry, log.view.rules))


def _head(view: FightView, is_cut: bool) -> bytes:
    lines = [
        f"# {text(view.title)}",
        "",
        f"*{view.rules.name} system. {view.rules.words.legend}*",
        "",
    ]
    lines += ["| Combatant | Side | " + ("At the end" if view.ended else "Now") + " | Stats |"]
    lines += ["|---|---|---|---|"]
    for combatant in view.combatants:
        state = dotted(markup.health(combatant.health), combatant.out != SLAIN and combatant.out)
        stats = text(view.rules.line(combatant.stats)) if combatant.stats else ""
        lines.append(f"| {text(combatant.name)} | {text(combatant.side)} | {state} | {stats} |")
    lines += ["", "*The earliest commands are left out.*" if is_cut else "## The meeting", ""]
    return _encoded(lines)


def _entry(rules: RuleSet, entry: Entry) -> bytes:
    lines = []
    for heading, part in _sections(entry.events):
        if heading and not entry.undone:
            lines += ["", f"## {heading}", ""]
        lines += _items(part, entry.undone, rules)
    return _encoded(lines)


def _encoded(lines: list[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()


def _sections(happened: list[events.AnyEvent]) -> list[tuple[str, list[events.AnyEvent]]]:
    sections: list[tuple[str, list[events.AnyEvent]]] = [("", [])]
    for event in happened:
        if isinstance(event, events.RoundOpened):
            sections.append((round_name(event.round).capitalize(), []))
        elif isinstance(event, events.Ended):
            sections.append(("The end", []))
        sections[-1][1].append(event)
    return sections


def _items(happened: list[events.AnyEvent], undone: bool, rules: RuleSet) -> list[str]:
    items = []
    for lines, has_heading in paragraphs(happened, rules):
        for place, line in enumerate(filter(None, lines)):
            indent = "  " if has_heading and place else ""
            items.append(f"{indent}- *(undone)* {line}" if undone else f"{indent}- {line}")
    return items
