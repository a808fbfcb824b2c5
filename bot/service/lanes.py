"""Long work, kept off the event loop.

A lane is one thread, since each busy thread takes the interpreter from the loop in turn. What waits
in a lane is dropped if its command is cancelled, so long work goes in as many short steps.
"""

import asyncio
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Literal, TypeVar, TypeVarTuple

Lane = Literal["odds", "logs", "files", "sheets"]
T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


async def in_lane(lane: Lane, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    return await asyncio.get_running_loop().run_in_executor(_thread(lane), work, *arguments)


@cache
def _thread(lane: Lane) -> ThreadPoolExecutor:
    # The loop waits this long for the interpreter after each system call, and a reply makes dozens.
    sys.setswitchinterval(min(sys.getswitchinterval(), 0.0005))
    return ThreadPoolExecutor(1, lane)
