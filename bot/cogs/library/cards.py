"""The cards for saved characters and the bestiary."""

import discord

from bot.cogs.sheet.cards import unseated_lines
from bot.engine.ruleset import RuleSet
from bot.engine.state import Combatant
from bot.notation.belongings import read_belongings
from bot.notation.coins import coins_text
from bot.notation.item_text import item_text
from bot.notation.sheet import Sheet
from bot.notation.statline import slip
from bot.notation.text import plural
from bot.service.library import Draft, Imported
from bot.ui.markup import bold, hit_dice, text
from bot.ui.pages import Color, Listing, listing, pages


def sheet_card(title: str, sheet: Sheet, rules: RuleSet) -> list[discord.Embed]:
    return pages(title, [_line(sheet, rules), *_notes(sheet)], Color.PRIVATE)


def character_card(sheet: Sheet, played: Combatant, rules: RuleSet) -> list[discord.Embed]:
    """Returns a saved character's whole sheet, and under it the stat line to copy."""
    lines = [*unseated_lines(sheet.stats, played, rules), "", _line(sheet, rules)]
    return pages(text(sheet.name), [*lines, *_kept(played.notes)], Color.PRIVATE)


def saved_card(saved: Draft, rules: RuleSet) -> list[discord.Embed]:
    rolled = hit_dice(saved.hp_dice, rules.is_first_die_max(saved.sheet.stats))
    lines = [
        _line(saved.sheet, rules),
        saved.hp_dice and f"Hit points rolled, and kept in the line: {rolled}",
        saved.old and f"It was: {text(rules.line(saved.old.stats))}",
        *map(text, saved.reading.notices),
    ]
    return pages("Saved", [*(line for line in lines if line), *_notes(saved.sheet)], Color.PRIVATE)


def characters_card(own: list[Sheet], rules: RuleSet) -> Listing:
    def card(lines: list[str]) -> list[discord.Embed]:
        empty = "None yet. /character save makes one."
        return pages("Your characters", lines or [empty], Color.PRIVATE)

    rows = [f"{each.name}: {rules.line(each.stats)}" for each in own]
    return listing(card, rows, (_line(each, rules) for each in own))


def bestiary_card(own: list[Sheet], built_in: list[Sheet]) -> Listing:
    """Lists the user's monsters and the built-in ones. Only the user's can be too many to show."""

    def card(names: list[str]) -> list[discord.Embed]:
        mine = ", ".join(names) or "None yet. /bestiary save or /bestiary import adds some."
        lines = ["**Yours**", mine, "", "**Built in**", ", ".join(each.name for each in built_in)]
        return pages("Bestiary", lines, Color.PRIVATE, "/bestiary show gives a stat line.")

    rows = [each.name for each in own]
    return listing(card, rows, map(text, rows))


def import_card(imported: Imported) -> Listing:
    refused, remarks = imported.bestiary.refused, imported.bestiary.remarks
    counts = f"Added {imported.added}, replaced {imported.replaced}, refused {len(refused)}."
    if doubted := len([each for each in imported.bestiary.sheets if each.doubts]):
        counts += f"\n⚠️ {plural(doubted, 'monster')} may be misread. /bestiary save mends one."
    if saved := imported.bestiary.sheets:
        # Some names are shown, so that a wrong encoding is seen at once.
        names = ", ".join(text(sheet.name) for sheet in saved[:10])
        counts += f"\nSaved: {names}"
        if len(saved) > 10:
            counts += "…"
    sections = {
        "Saved, with doubts:": [each for each in remarks if each.startswith("⚠️")],
        "Refused:": refused,
        "Saved, with remarks:": [each for each in remarks if not each.startswith("⚠️")],
    }
    report = [line for heading, rows in sections.items() if rows for line in ("", heading, *rows)]
    rows = report[1:]
    return listing(
        lambda lines: pages("Import", [counts, "", *lines], Color.PRIVATE), rows, map(text, rows)
    )


def _line(sheet: Sheet, rules: RuleSet) -> str:
    return f"{bold(sheet.name)}: {text(rules.line(sheet.stats))}"


def _notes(sheet: Sheet) -> list[str]:
    """Returns what the sheet carries, then the notes that are not played."""
    own = read_belongings(sheet.notes)
    things = [*map(item_text, own.pack), *([coins_text(own.money)] if own.money else [])]
    carried = [f"Carries: {text(', '.join(things))}."] if things else []
    return [*carried, *_kept(own.notes)]


def _kept(notes: tuple[str, ...]) -> list[str]:
    lines = [f"📝 {text(note)}{slip(note)}" for note in notes]
    return ["", "**Kept as notes**", *lines] if lines else []
