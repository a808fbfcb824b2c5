"""A fight or a party as a Markdown page for a campaign journal."""

from bot.cogs.story import paragraphs
from bot.engine import events
from bot.engine.events import AnyEvent
from bot.engine.ruleset import RuleSet
from bot.engine.state import SLAIN
from bot.notation.text import round_name
from bot.service.views.encounter import FightView
from bot.service.views.log_file import Layout
from bot.service.views.logs import Entry, Log
from bot.ui import markup
from bot.ui.markup import dotted, text


def markdown_layout(log: Log) -> Layout:
    journal = _Journal(log)
    return Layout(journal.head, journal.entry)


class _Journal:
    """Sets a log out under headings. It is given the latest entry first, and the head last."""

    def __init__(self, log: Log) -> None:
        self._log = log
        self._needs_heading = False  # What has been set out so far begins without one.

    def head(self, is_cut: bool) -> bytes:
        view = self._log.view
        lines = [f"# {text(view.title)}", ""]
        lines += [f"*{view.rules.name} system. {view.rules.words.legend}*", "", *_roster(view)]
        if is_cut:
            lines += ["", "*The earliest commands are left out.*", ""]
        elif self._needs_heading:
            lines += _heading("At home" if self._log.is_the_partys else "The meeting")
        return _encoded(lines)

    def entry(self, entry: Entry) -> bytes:
        lines = []
        for heading, part in self._sections(entry.events):
            if heading and not entry.undone:
                lines += _heading(heading)
            lines += _items(part, entry.undone, self._log.view.rules)
        if isinstance(entry.events[-1], events.Ended) and not entry.undone and self._needs_heading:
            lines += _heading("After the fight")
        self._needs_heading = lines[:1] != [""]
        return _encoded(lines)

    def _sections(self, happened: list[AnyEvent]) -> list[tuple[str, list[AnyEvent]]]:
        sections: list[tuple[str, list[AnyEvent]]] = [("", [])]
        for event in happened:
            if heading := self._heading_of(event):
                sections.append((heading, []))
            sections[-1][1].append(event)
        return sections

    def _heading_of(self, event: AnyEvent) -> str:
        """Returns the heading of the section that an event opens, if it opens one."""
        match event:
            case events.RoundOpened():
                return round_name(event.round).capitalize()
            case events.Ended():
                return f"A fight: {text(event.title)}" if self._log.is_the_partys else "The end"
            case events.SetOut(is_late=False):
                return "Exploring"
            case events.Returned():
                return "At home"
        return ""


def _roster(view: FightView) -> list[str]:
    lines = ["| Combatant | Side | " + ("At the end" if view.ended else "Now") + " | Stats |"]
    lines += ["|---|---|---|---|"]
    for combatant in view.combatants:
        state = dotted(markup.health(combatant.health), combatant.out != SLAIN and combatant.out)
        stats = text(view.rules.line(combatant.stats)) if combatant.stats else ""
        lines.append(f"| {text(combatant.name)} | {text(combatant.side)} | {state} | {stats} |")
    return lines


def _heading(words: str) -> list[str]:
    return ["", f"## {words}", ""]


def _encoded(lines: list[str]) -> bytes:
    """Returns the lines with plain spaces, so that the file can be searched for what it shows."""
    return "".join(f"{line}\n" for line in lines).replace(markup.NO_BREAK, " ").encode()


def _items(happened: list[AnyEvent], undone: bool, rules: RuleSet) -> list[str]:
    items = []
    for lines, has_heading in paragraphs(happened, rules):
        for place, line in enumerate(filter(None, lines)):
            indent = "  " if has_heading and place else ""
            items.append(f"{indent}- *(undone)* {line}" if undone else f"{indent}- {line}")
    return items
