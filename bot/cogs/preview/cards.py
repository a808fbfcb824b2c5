"""A sheet as it will be played, and what its text says that will not be."""

import discord

from bot.cogs.sheet.cards import unseated_lines
from bot.engine.state import Combatant
from bot.errors import quoted
from bot.service.views.preview import Look
from bot.ui.markup import text
from bot.ui.pages import Color, pages

_REPLACED_SHOWN = 3


def preview_card(look: Look, news: str = "") -> list[discord.Embed]:
    """Returns the preview. `news` says why it is shown, if that is not for its doubts."""
    played, doubts = look.played(), look.reading.doubts
    about_notes = {
        note: [doubt for doubt in doubts if quoted(note) in doubt or doubt.startswith(note)]
        for note in played.notes
    }
    unplayed = [line for note, about in about_notes.items() for line in about or [note]]
    unplayed.sort(key=lambda line: line not in doubts)
    to_check = [*(doubt for doubt in doubts if doubt not in unplayed), *look.reading.notices]
    was = dict.fromkeys(
        f"{old.what}: {look.rules.line(old.stats)}" for old in look.replaces[:_REPLACED_SHOWN]
    )
    lines = [
        *([f"⚠️ {text(news)}", ""] if news else []),
        *_sheet(look, played),
        *_bullets("Check", to_check),
        *_bullets("Not played, and kept as notes", list(dict.fromkeys(unplayed))),
        *_bullets("In place of", list(was)),
    ]
    footer = "Nothing is changed until you accept."
    return pages(f"{text(look.name)}, as it will be played", lines, Color.PRIVATE, footer)


def sheet_card(look: Look) -> list[discord.Embed]:
    """Returns the sheet alone, for a form that has gone ahead with no preview."""
    played = look.played()
    lines = [*_sheet(look, played), *_bullets("Not played, and kept as notes", list(played.notes))]
    return pages(f"{text(look.name)}, as it will be played", lines, Color.PRIVATE)


def _sheet(look: Look, played: Combatant) -> list[str]:
    lines = unseated_lines(look.recruit.stats, played, look.rules)
    return [*lines, text(look.remark)] if look.remark else lines


def _bullets(heading: str, lines: list[str]) -> list[str]:
    return ["", f"**{heading}**", *(f"• {text(line)}" for line in lines)] if lines else []
