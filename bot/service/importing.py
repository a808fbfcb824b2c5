"""Reading a bestiary file. A long one takes many seconds, so a child process reads it."""

import asyncio
import pickle
import sys
from asyncio.subprocess import PIPE
from pathlib import Path

import bot
from bot import limits
from bot.errors import Refusal
from bot.notation.bestiary import Bestiary, read_file
from bot.service.lanes import in_lane

_SHORT = 32 * 1024  # A file this long is read in about the time that a process takes to start.


class Importer:
    def __init__(self) -> None:
        self._turn = asyncio.Lock()

    async def read(self, data: bytes, encoding: str | None, ascending_from: int) -> Bestiary:
        limits.FILE_BYTES.check(len(data), "Split the file.")
        if len(data) <= _SHORT:
            return await in_lane("files", read_file, data, encoding, ascending_from)
        async with self._turn:
            child = await asyncio.create_subprocess_exec(
                sys.executable,
                "-m",
                __name__,
                stdin=PIPE,
                stdout=PIPE,
                cwd=Path(bot.__file__).parents[1],
            )
            try:
                answer, _ = await child.communicate(pickle.dumps((data, encoding, ascending_from)))
            finally:
                if child.returncode is None:
                    child.kill()
                    await child.wait()
        if child.returncode:
            raise Refusal("Reading that file was cut short, and nothing was saved. Try again.")
        result: Bestiary | Refusal = await in_lane("files", pickle.loads, answer)
        if isinstance(result, Refusal):
            raise result
        return result


def _work() -> None:
    try:
        answer = pickle.dumps(read_file(*pickle.load(sys.stdin.buffer)))
    except Refusal as refusal:
        answer = pickle.dumps(refusal)
    sys.stdout.buffer.write(answer)


if __name__ == "__main__":
    _work()
