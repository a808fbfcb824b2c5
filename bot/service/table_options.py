"""The table options that a party plays by. Its camp keeps them, so they govern no other party."""

from dataclasses import asdict
from functools import lru_cache

import msgspec
from msgspec.structs import replace

from bot import limits
from bot.engine.options import Option
from bot.engine.state import Fight
from bot.rules import Options

_DEFAULTS = asdict(Options())
# A player who could cheat in one thread could cheat the whole party.
_OF_THE_WHOLE_PARTY = ("trust",)


def options_of(camp: Fight, channel_id: int) -> Options:
    """Returns the party's options, with those that its GM has set for this thread over them."""
    changed = camp.options | camp.thread_options.get(channel_id, {})
    return _options(tuple(changed.items()))


def as_stored(options: Options) -> dict[str, str]:
    """Returns those that are not at their default."""
    return {name: value for name, value in asdict(options).items() if value != _DEFAULTS[name]}


def with_option(camp: Fight, thread_id: int | None, option: Option, text: str) -> Fight:
    """Returns the camp with an option set, for one thread or else for the whole party."""
    of_party = _options(tuple(camp.options.items()))
    changed = of_party.with_value(option, text)
    if thread_id is None or option.name in _OF_THE_WHOLE_PARTY:
        return replace(camp, options=as_stored(changed))
    own = camp.thread_options.get(thread_id, {}) | {option.attribute: changed.value(option)}
    if changed == of_party:  # The thread follows the party again.
        del own[option.attribute]
    threads = {key: each for key, each in (camp.thread_options | {thread_id: own}).items() if each}
    limits.THREADS.check(len(threads), "Set it in the channel, or delete an old thread.")
    return replace(camp, thread_options=threads)


def with_secrets_closed(camp: Fight) -> Fight:
    """Returns the camp as a new GM takes it over, since only they may open their secrets."""

    def closed(options: dict[str, str]) -> dict[str, str]:
        return {name: value for name, value in options.items() if name != "secrets"}

    threads = {key: closed(each) for key, each in camp.thread_options.items() if closed(each)}
    return replace(camp, options=closed(camp.options), thread_options=threads)


@lru_cache(maxsize=256)
def _options(changed: tuple[tuple[str, str], ...]) -> Options:
    return msgspec.convert(dict(changed), Options)
