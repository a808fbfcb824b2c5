"""Cards as plain text, for the command line."""

import re

from bot.ui.markup import NO_BREAK

_MARKUP = re.compile(r"\\(.)|`(\d+)`|[*`~\u200b]|__")


def show(markdown: str) -> None:
    plain = _MARKUP.sub(lambda found: found[1] or (f"[{found[2]}]" if found[2] else ""), markdown)
    print(plain.replace(NO_BREAK, " "), flush=True)
