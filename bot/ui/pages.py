"""Lines into embeds, with none dropped. A list that outgrows a message becomes a file."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import IntEnum

import discord

from bot.ui.markup import width

PAGE = 4_000
# The zero-width space keeps the gap between paragraphs, which the practice table would close up.
_GAP = "\n\u200b\n"

# A listing is the embeds of one message, and the text of its file if it needs one.
Listing = tuple[list[discord.Embed], str]


class Color(IntEnum):
    BLOWS = 0xC0392B
    TRACKER = 0x2E86C1
    NEWS = 0x7F8C8D
    PRIVATE = 0x8E44AD


def pages(
    title: str, lines: Iterable[str], color: Color = Color.NEWS, footer: str = ""
) -> list[discord.Embed]:
    """Packs lines into as many embeds as they need.

    `title` is escaped already. It is short before that, but may have doubled since.
    """
    texts = _packed(lines)
    embeds = [
        discord.Embed(
            title=title if len(texts) == 1 else f"{title} ({place}/{len(texts)})",
            description=description,
            color=color.value,
        )
        for place, description in enumerate(texts, 1)
    ]
    if footer:
        embeds[-1].set_footer(text=footer)
    return embeds


def _packed(lines: Iterable[str]) -> list[str]:
    whole = "\n".join(lines).strip("\n").replace("\n\n", _GAP)
    if width(whole) <= PAGE:
        return [whole]
    packed: list[list[str]] = [[]]
    room = PAGE
    for piece in _pieces(whole):
        if width(piece) > room:
            packed.append([])
            room = PAGE
        packed[-1].append(piece)
        room -= width(piece)
    # The gap after a full page can spill over by itself, and would make a blank one.
    return [text for page in packed if (text := "".join(page).strip(_GAP + " "))]


def _pieces(whole: str) -> Iterator[str]:
    """Yields the text in the largest units that fit a page: paragraphs, or lines, or else words."""
    for paragraph in whole.split(_GAP):
        if width(paragraph) < PAGE // 4:
            yield paragraph + _GAP
            continue
        for line in paragraph.split("\n"):
            yield from [line] if width(line) < PAGE else (f"{word} " for word in line.split(" "))
            yield "\n"
        yield _GAP[1:]


def listing(
    card: Callable[[list[str]], list[discord.Embed]], rows: Sequence[str], shown: Iterable[str]
) -> Listing:
    """Returns a list as one embed, or as a file if it is too long for that.

    `rows` are the list as plain text, and `shown` the same in Markdown, for `card` to frame.
    `shown` is not read if the rows are plainly too long, since escaping thousands is slow.
    """
    if sum(map(len, rows)) <= PAGE and len(embeds := card(list(shown))) == 1:
        return embeds, ""
    words = "The list is too long to show here, so it is in the file."
    return card([words]), "".join(f"{row}\n" for row in rows)
