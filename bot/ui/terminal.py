"""Cards as plain text, for the command line."""

import re
import sys

from bot.ui.markup import NO_BREAK

_MARKUP = re.compile(r"\\(.)|`(\d+)`|[*`~\u200b]|__")


def show(markdown: str) -> None:
    plain = _MARKUP.sub(lambda found: found[1] or (f"[{found[2]}]" if found[2] else ""), markdown)
    plain = plain.replace(NO_BREAK, " ")
    # A Windows pipe has no emoji, and that must not stop the show.
    encoding = sys.stdout.encoding or "utf-8"
    print(plain.encode(encoding, "replace").decode(encoding), flush=True)
