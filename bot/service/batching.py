"""Letting commands that arrive together do each part of their work together.

The processor runs the same code many times in a row far faster than it runs a long path once for
each command. With nothing else in hand, a pause takes microseconds.
"""

import asyncio


async def let_others_catch_up() -> None:
    await asyncio.sleep(0)
