"""Released names, for scripts. The bot itself imports them from where they are defined."""

from bot.engine.table_options import Option, SharedOptions
from bot.rules import OPTIONS, Options, System, find_option

__all__ = ["OPTIONS", "Option", "Options", "SharedOptions", "System", "find_option"]
