"""The bot, printing a line such as `held 12` for each hold of its event loop, in milliseconds."""

import asyncio

from bot.__main__ import main

_BEAT = 0.002


def _beat(loop: asyncio.AbstractEventLoop, last: float) -> None:
    now = loop.time()
    if now - last > 2 * _BEAT:
        print(f"held {1000 * (now - last):.0f}", flush=True)
    loop.call_later(_BEAT, _beat, loop, now)


class _Watching(asyncio.DefaultEventLoopPolicy):
    def new_event_loop(self) -> asyncio.AbstractEventLoop:
        loop = super().new_event_loop()
        loop.call_soon(_beat, loop, loop.time())
        return loop


if __name__ == "__main__":
    asyncio.set_event_loop_policy(_Watching())
    main()
