"""Reads a whole line of dice: its separate rolls, and the comment after `#`."""

import re
from itertools import chain, pairwise, takewhile

from bot.errors import Unreadable
from bot.notation.formula.arithmetic import read_arithmetic
from bot.notation.formula.clauses import RULES, Clauses
from bot.notation.formula.hints import hints_for
from bot.notation.formula.rolls import Expression, Roll
from bot.notation.formula.terms import Number, unbracketed
from bot.notation.formula.tokens import TRY, NotDice, Token, scan, spelled
from bot.notation.formula.worded import check_lead, check_prose, tidied

_COMMAND = re.compile(r"(?i)^[/!]r(?:oll)? ")
_LEFT_OVER = re.compile(r" ?(?:\([ ,;]*\)|\[[ ,;]*\])|^and$")


def read_line(line: str) -> Expression:
    """Reads a line of dice into its rolls. The line must have been through `one_line`."""
    tokens = scan(_COMMAND.sub("", line))
    if not tokens:
        raise NotDice(f"There are no dice there. {TRY}")
    comment = tokens.pop() if tokens[1:] and tokens[-1].kind == "comment" else None
    rolls, hints = [], []
    for part in chain.from_iterable(map(_between_slashes, _separate(tokens))):
        roll, more = _read_roll(part)
        rolls.append(roll)
        hints += more
    if comment:
        rolls[-1] = _commented(rolls[-1], comment)
    return Expression(tuple(rolls), tuple(dict.fromkeys(hints)))


def _separate(tokens: list[Token]) -> list[list[Token]]:
    """Splits tokens into those of each roll.

    A separator parts two rolls only if dice come next. Any other is punctuation.
    """
    pieces: list[tuple[list[Token], list[Token]]] = [([], [])]
    for token in tokens:
        if token.kind != "separator":
            pieces[-1][1].append(token)
        elif pieces[-1][1]:
            pieces.append(([token], []))
        else:
            pieces[-1][0].append(token)
    parts = [pieces[0][0] + pieces[0][1]]
    for separators, piece in pieces[1:]:
        if _starts_a_roll(separators[-1], piece[_title_length(piece) :]):
            parts.append(piece)
        else:
            parts[-1] += separators + piece
    return parts


def _starts_a_roll(separator: Token, piece: list[Token]) -> bool:
    if not any(each.kind == "pool" for each in piece):
        return False
    if piece[0].kind == "sign":
        return separator.key in (";", "&")  # `1d20, +1d4 bless` is one roll.
    if piece[0].kind == "advantage":
        return piece[1].kind == "pool"
    return piece[0].kind in ("pool", "number", "open", "repeat")


def _between_slashes(tokens: list[Token]) -> list[list[Token]]:
    """Splits a book's `1d4/1d4/1d8` into its rolls. Only a slash before dice calls for that."""
    slashes = [one for one, other in pairwise(tokens) if one.key == "/" and other.kind == "pool"]
    if not slashes:
        return [tokens]
    parts: list[list[Token]] = [[]]
    for token in tokens:
        if token.key == "/":
            parts.append([])
        else:
            parts[-1].append(token)
    for part in parts:
        kinds = [each.kind for each in part]
        if "pool" not in kinds or kinds.count("open") != kinds.count("close"):
            raise slashes[0].refusal(
                "Put ; between separate rolls. To divide by dice, write 100/(1d6)."
            )
    return parts


def _lead_length(tokens: list[Token]) -> int:
    """Returns how many tokens of plain words come before the dice, as in `I leap! 1d20`."""
    lead = list(takewhile(lambda each: each.kind in ("word", "mark", "separator"), tokens))
    rest = tokens[len(lead) :]
    if not (lead and lead[0].kind == "word" and any(each.kind == "pool" for each in rest)):
        return 0
    # In `goblin 2 d20` and `goblin2d20`, the 2 may belong to the words.
    if rest[0].kind not in ("pool", "open") or rest[0].glued or " " in rest[0].key:
        return 0
    check_lead(lead)
    return len(lead)


def _title_length(tokens: list[Token]) -> int:
    """Returns how many tokens make up a title and its colon, or 0 if there is none."""
    if tokens and tokens[0].kind == "word":
        for place, token in enumerate(tokens):
            if token.key == ":":
                return place + 1 if any(each.kind == "pool" for each in tokens[place:]) else 0
            if token.kind not in ("word", "number"):
                break
    return 0


def _read_roll(tokens: list[Token]) -> tuple[Roll, list[str]]:
    length = _title_length(tokens) or _lead_length(tokens)
    check_prose(tokens[:length])
    title, tokens = spelled(tokens[:length]).rstrip(" :"), tidied(tokens[length:])
    clauses = Clauses(tokens)
    if not clauses.rest:
        raise tokens[0].refusal(TRY)
    if clauses.repeats == 0:
        raise Unreadable("Repeat a roll at least once, as in 6#3d6.")
    term, comment = read_arithmetic(clauses.rest, clauses.pools)
    if clauses.rest[0].key == "[[":
        term = unbracketed(term)
    if clauses.advantage or clauses.target or any(each.kind in RULES for each in tokens):
        # Taking `adv` out of `save (adv)` leaves punctuation behind.
        comment = _LEFT_OVER.sub("", comment.strip(" ,;.-")).strip(" ,;:")
    comment = f"{title} {comment}".strip()
    roll = Roll(term, clauses.repeats or 1, clauses.target, comment, clauses.advantage)
    return roll, hints_for(term, clauses.pools.values())


def _commented(roll: Roll, comment: Token) -> Roll:
    if isinstance(roll.term, Number) and not roll.comment:
        raise comment.refusal("A number and # repeat a roll, so dice come next, as in 6#3d6.")
    if comment.glued and comment.key[1:].isdigit() and not roll.comment:
        raise comment.refusal("To repeat a roll, put the number first, as in 6#3d6.")
    # After other words the # stays, since it may be part of them: `goblin #2`.
    gap = "" if comment.glued else " "
    words = roll.comment + gap + comment.typed
    return roll._replace(comment=words if roll.comment else comment.typed[1:].strip())
