"""Cards for saved characters, the bestiary and the table's rules."""

from collections.abc import Iterable

import discord

from bot.cards.markup import bold, dotted, faces, text
from bot.cards.pages import Color, pages
from bot.engine.table_options import Option
from bot.notation.sheet import Sheet
from bot.notation.statline import slip
from bot.rules import OPTIONS, SYSTEMS, Options, rules_for
from bot.service.library import Draft, Imported
from bot.service.rooms import Room

_FITS = 2_000  # More names than this never fit one embed, however short.


def sheet_card(title: str, sheet: Sheet) -> list[discord.Embed]:
    return pages(title, [_line(sheet), *_notes(sheet)], Color.PRIVATE)


def saved_card(saved: Draft) -> list[discord.Embed]:
    lines = [
        _line(saved.sheet),
        saved.hp_dice and f"Hit points rolled, and kept in the line: {faces(saved.hp_dice)}",
        saved.old and f"It was: {text(saved.old.line)}",
        *map(text, saved.reading.notices),
    ]
    return pages("Saved", [*(line for line in lines if line), *_notes(saved.sheet)], Color.PRIVATE)


def characters_card(own: list[Sheet]) -> tuple[list[discord.Embed], str]:
    """The embed, and the text of a file if the list is too long for one."""
    lines = [_line(sheet) for sheet in own[:_FITS]] or ["None yet. /character save makes one."]
    embeds = pages("Your characters", lines, Color.PRIVATE)
    if len(embeds) == 1:
        return embeds, ""
    embeds = pages("Your characters", [f"The file lists all {len(own):,}."], Color.PRIVATE)
    return embeds, "".join(f"{sheet.name}: {sheet.line}\n" for sheet in own)


def bestiary_card(own: list[Sheet], built_in: list[Sheet]) -> tuple[list[discord.Embed], str]:
    """The embed, and the text of a file if the user's own are too many for it."""

    def card(mine: str) -> list[discord.Embed]:
        lines = ["**Yours**", mine, "", "**Built in**", ", ".join(each.name for each in built_in)]
        return pages("Bestiary", lines, Color.PRIVATE, "/bestiary show gives a stat line.")

    names = ", ".join(text(sheet.name) for sheet in own[:_FITS])
    embeds = card(names or "None yet. /bestiary save or /bestiary import adds some.")
    if len(embeds) == 1:
        return embeds, ""
    return card(f"The file lists all {len(own):,}."), "".join(f"{each.name}\n" for each in own)


def import_card(imported: Imported) -> tuple[list[discord.Embed], str]:
    """The embed, and the text of a file if the report is too long for one."""
    refused, remarks = imported.bestiary.refused, imported.bestiary.remarks
    counts = f"Added {imported.added}, replaced {imported.replaced}, refused {len(refused)}."
    if saved := imported.bestiary.sheets:
        # Some names are shown, so that a wrong encoding is seen at once.
        names = ", ".join(text(sheet.name) for sheet in saved[:10])
        counts += f"\nSaved: {names}"
        if len(saved) > 10:
            counts += "…"
    report = [
        line
        for heading, rows in (("Refused:", refused), ("Saved, with remarks:", remarks))
        if rows
        for line in ("", heading, *rows)
    ]
    embeds = pages("Import", [counts, *map(text, report)], Color.PRIVATE)
    if len(embeds) == 1:
        return embeds, ""
    return pages("Import", [counts, "The file lists each row."], Color.PRIVATE), "\n".join(
        report[1:]
    )


def rooms_card(title: str, rooms: Iterable[Room]) -> list[discord.Embed]:
    lines = [
        dotted(f"{bold(each.name)}: {text(each.monsters)}", text(each.notes)) for each in rooms
    ]
    footer = "/encounter start monsters: takes a room's name."
    return pages(title, lines or ["None yet. /encounter prepare makes one."], Color.PRIVATE, footer)


def rules_card(options: Options, playing: str) -> list[discord.Embed]:
    lines = []
    for system in dict.fromkeys((None, playing, *SYSTEMS)):
        heading = f"{system} system" if system else "Every system"
        if system and system == playing:
            heading += " (in play)"
        lines += ["", f"__{heading}__"]
        lines += [_option(option, options) for option in OPTIONS if option.system == system]
    return pages("Table rules", lines, footer="Change one with /rules set.")


def rule_set_card(option: Option, options: Options, playing: str) -> list[discord.Embed]:
    value = options.value(option)
    meaning = option.explain(value) if option.explanations else option.meaning
    lines = [f"**{option.name}** is now **{value}**. {meaning}."]
    if option.system and (warning := rules_for(options, option.system).warning()):
        lines.append(f"⚠️ {warning}")
    if option.name == "system" and options.system != playing:
        lines.append(f"The running fight keeps {playing}.")
    elif option.system not in (None, playing):
        lines.append(f"It counts in {option.system} fights only, and {playing} is in play here.")
    return pages("Table rules", lines)


def _option(option: Option, options: Options) -> str:
    value = options.value(option)
    others = ", ".join(each for each in option.values if each != value)
    return dotted(
        f"`{option.name}` **{value}** (or {others})",
        option.explain(value) if option.explanations else option.meaning,
    )


def _line(sheet: Sheet) -> str:
    return f"{bold(sheet.name)}: {text(sheet.line)}"


def _notes(sheet: Sheet) -> list[str]:
    lines = [f"📝 {text(note)}{slip(note)}" for note in sheet.notes]
    return ["", "**Kept as notes**", *lines] if lines else []
