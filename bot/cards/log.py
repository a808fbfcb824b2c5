"""A fight as a Markdown page for a campaign journal."""

from bot.cards import markup
from bot.cards.markup import dotted, text
from bot.cards.story import paragraphs
from bot.engine import events
from bot.engine.ruleset import RuleSet
from bot.notation.tidy import stat_line
from bot.service.views.logs import Log


def markdown_log(log: Log) -> str:
    view = log.view
    lines = [
        f"# {text(view.title)}",
        "",
        f"*{view.rules.name} system. {view.rules.words.legend}*",
        "",
    ]
    lines += ["| Combatant | Side | " + ("At the end" if view.ended else "Now") + " | Stats |"]
    lines += ["|---|---|---|---|"]
    for each in view.combatants:
        state = dotted(markup.health(each.health), each.out != "slain" and each.out)
        stats = text(stat_line(each.stats)) if each.stats else ""
        lines.append(f"| {text(each.name)} | {text(each.side)} | {state} | {stats} |")
    lines += ["", "## The meeting", ""]
    for happened, undone in log.entries:
        for heading, part in _sections(happened):
            if heading and not undone:
                lines += ["", f"## {heading}", ""]
            lines += _items(part, undone, view.rules)
    return "\n".join(lines) + "\n"


def _sections(happened: list[events.AnyEvent]) -> list[tuple[str, list[events.AnyEvent]]]:
    sections: list[tuple[str, list[events.AnyEvent]]] = [("", [])]
    for event in happened:
        if isinstance(event, events.RoundOpened):
            sections.append((markup.round_name(event.round).capitalize(), []))
        elif isinstance(event, events.Ended):
            sections.append(("The end", []))
        sections[-1][1].append(event)
    return sections


def _items(happened: list[events.AnyEvent], undone: bool, rules: RuleSet) -> list[str]:
    items = []
    for paragraph in paragraphs(happened, rules, user=lambda _: "another user"):
        is_pair = paragraph[0].startswith(("💨", "💥", "💀"))
        for place, line in enumerate(filter(None, paragraph)):
            indent = "  " * (is_pair and place > 0)
            items.append(f"{indent}- *(undone)* {line}" if undone else f"{indent}- {line}")
    return items
