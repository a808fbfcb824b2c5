"""A saved roll's name where dice would go: `stealth`, `stealth +2`, `adv stealth`."""

import re
from collections.abc import Mapping
from typing import Literal, NamedTuple

from bot import limits
from bot.errors import Refusal, Unreadable, quoted
from bot.notation.expression import read_dice
from bot.notation.formula.line import read_line
from bot.notation.formula.rolls import Expression
from bot.notation.formula.terms import unbracketed
from bot.notation.formula.tokens import scan
from bot.notation.formula.worded import ADJUSTMENTS
from bot.notation.text import fold, one_line, read_name


class Macro(NamedTuple):
    name: str
    dice: str  # The dice are kept as they were typed.


Macros = Mapping[str, Macro]  # The key is the folded name.


def read_macro(name: str, dice: str) -> Macro:
    """Reads a macro, and refuses a name or dice that /roll could not use."""
    name = read_roll_name(name, "macro")
    read_dice(dice)
    return Macro(name, one_line(dice))


def read_roll_name(name: str, kind: Literal["macro", "table"]) -> str:
    """Reads the name of a macro or a table.

    A name holds only words, so that /roll can tell it from dice and from its modifier.
    """
    name = read_name(name)
    for place, token in enumerate(scan(name)):
        if token.kind not in ("word", "mark") and (
            not place or token.kind not in ("number", "quote", "separator", "open", "close")
        ):
            raise Unreadable(
                f"{quoted(name)} can't name a {kind}, because /roll would read "
                f"{quoted(token.typed)} as dice. Use words, such as stealth or sword 2."
            )
    return name


def require_free(name: str, others: Macros, kind: Literal["macro", "table"]) -> None:
    """Refuses a name that one of the user's macros, or one of their tables, has."""
    if fold(name) in others:
        raise Refusal(
            f"You have a {kind} called {quoted(name)}, and /roll could not tell them apart. "
            f"Pick another name, or delete the {kind}."
        )


def plain_dice(text: str) -> Expression | None:
    """Returns the dice in `text`, or None if the text may name a macro.

    `adv stealth` and `stealth d6` read as dice as well, so text that starts with advantage may name
    one, and so may text that starts with words and has no colon.
    """
    try:
        expression = read_dice(text)
    except Unreadable:
        return None
    first = scan(one_line(text))[0].kind
    return None if first == "advantage" or (first == "word" and ":" not in text) else expression


def named_macro(text: str, macros: Macros) -> tuple[Macro, str] | None:
    """Returns the macro with the longest name that starts `text`, and what modifies it."""
    line = one_line(text)
    tokens = scan(line)
    lead = tokens.pop(0).typed if tokens and tokens[0].kind == "advantage" else ""
    line = line[len(lead) :].lstrip()
    for end in range(min(len(line), 2 * limits.NAME.most), 0, -1):
        in_a_word = line[end - 1].isalnum() and line[end : end + 1].isalnum()
        if not in_a_word and (macro := macros.get(fold(line[:end]))):
            return macro, f"{lead} {line[end:].strip()}".strip()
    return None


def expand(macro: Macro, modifier: str, macros: Macros) -> Expression:
    """Returns a macro's rolls, with the modifier on the first and the name as its comment."""
    saved = read_dice(macro.dice)
    first, *others = saved.rolls
    _check_modifier(macro, modifier, bool(others), macros)
    # A sign can follow any term. Anything else needs the term closed off, as `x2` does.
    term = str(first.term) if modifier.startswith(("+", "-")) else f"({first.term})"
    typed = read_line(f"{term} {modifier}") if modifier else Expression((first,))
    changed, *added = typed.rolls
    words = (macro.name, first.comment, changed.comment)
    if modifier:
        changed = changed._replace(
            term=unbracketed(changed.term),
            repeats=first.repeats * changed.repeats,
            target=changed.target or first.target,
        )
    said = {fold(each): each for each in words if each}
    rolls = (changed._replace(comment=" · ".join(said.values())), *others, *added)
    return Expression(rolls, tuple(dict.fromkeys(saved.hints + typed.hints)))


def _check_modifier(macro: Macro, modifier: str, has_several: bool, macros: Macros) -> None:
    if has_several and any(each.kind in ("sign", "times", *ADJUSTMENTS) for each in scan(modifier)):
        raise Unreadable(
            f"{quoted(macro.name)} is several rolls, and I can't tell which one "
            f"{quoted(modifier)} is for. Type the dice, or save each roll by itself."
        )
    # A second name would pass for a comment, and never be rolled.
    for piece in re.split(r"(?i)[,;&]|\b(?:and|then)\b", modifier.partition("#")[0])[1:]:
        if other := named_macro(piece, macros):
            raise Unreadable(
                f"Roll one macro or table at a time: {quoted(other[0].name)} is another."
            )
