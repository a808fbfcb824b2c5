"""The way into the `boxcars` command."""

import sys


def main() -> None:
    """Typer loads pydantic to read any command line, and a running bot would keep the 10 MB."""
    match sys.argv[1:]:
        case ["run"] | ["run", "--stay"] as words:
            from bot.run import run_bot

            run_bot(stay="--stay" in words)
        case _:
            from bot.cli import app

            app(prog_name="boxcars")


if __name__ == "__main__":
    main()
