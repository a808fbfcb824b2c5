"""Lists that may be of any length. One that outgrows a message becomes a file."""

from collections.abc import Callable, Iterable, Sequence

import discord

from bot.cards.pages import PAGE

# A listing is the embeds of one message, and the text of its file if it needs one.
Listing = tuple[list[discord.Embed], str]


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
