"""The entry point of the `boxcars` command."""

from bot.cli import app


def main() -> None:
    app(prog_name="boxcars")


if __name__ == "__main__":
    main()
