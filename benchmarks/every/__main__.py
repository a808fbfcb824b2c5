import asyncio
import sys

from benchmarks.every.timing import report

asyncio.run(report(sys.argv[1:]))
