"""The entry point of the `boxcars` command."""

import io
import sys

from bot.cli import app


def main() -> None:
    # A Windows pipe has no emoji, and few alphabets. Python already lets stderr off.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    app(prog_name="boxcars")


if __name__ == "__main__":
    main()
