"""Discord's rate limits, as fixed windows that open with their first request."""

import math
import time
from collections import Counter
from typing import NamedTuple


class Rate(NamedTuple):
    requests: int
    seconds: float


class Limits(NamedTuple):
    """None turns a limit off.

    Discord publishes only the first figure. The others are assumed, from common report.
    """

    bot: Rate | None = Rate(50, 1)  # The global limit, on requests made with the bot's token.
    channel: Rate | None = Rate(5, 5)  # Its posts, edits and deletions in one channel, together.
    token: Rate | None = Rate(5, 2)  # All that follows the callback of one interaction.
    # The follow-ups of every interaction in one channel, private ones too. No header warns of it.
    # First answers and edits are not reported to count.
    follow_ups: Rate | None = Rate(30, 60)


DISCORDS, UNLIMITED = Limits(), Limits(None, None, None, None)


class Verdict(NamedTuple):
    headers: dict
    refusal: dict | None = None  # The body of a 429.


class Limiter:
    def __init__(self, limits, clock=time.monotonic):
        self.limits, self._clock = limits, clock
        self.counted = 0  # Requests made with the bot's token, refused or not.
        self.refused = Counter()  # 429s, by "global", "channel", "token" or "follow_ups".
        self._windows = {}

    def judge(self, counted, channel=None, token=None, follows_up_in=None):
        self.counted += counted
        if follows_up_in and self.limits.follow_ups:
            left, wait = self._take(("follow_ups", follows_up_in), self.limits.follow_ups)
            if left < 0:
                return self._refuse("follow_ups", wait, {})
        if counted and self.limits.bot:
            left, wait = self._take("global", self.limits.bot)
            if left < 0:
                # A global 429 names no bucket.
                return self._refuse("global", wait, {"X-RateLimit-Global": "true"})
        scope, key = ("token", token) if token else ("channel", channel)
        if not (key and (rate := getattr(self.limits, scope))):
            return Verdict({})
        left, wait = self._take((scope, key), rate)
        headers = {
            "X-RateLimit-Bucket": scope,  # As on Discord, it leaves out which channel or token.
            "X-RateLimit-Limit": str(rate.requests),
            "X-RateLimit-Remaining": str(max(left, 0)),
            "X-RateLimit-Reset": f"{time.time() + wait:.3f}",
            "X-RateLimit-Reset-After": f"{wait:.3f}",
        }
        return self._refuse(scope, wait, headers) if left < 0 else Verdict(headers)

    def forget(self):
        now = self._clock()
        self._windows = {key: each for key, each in self._windows.items() if each[0] > now}

    def _take(self, key, rate):
        """The requests left, below 0 if this is one too many, and the seconds until a reset."""
        now = self._clock()
        ends, left = self._windows.get(key, (now, 0))
        if ends <= now:
            ends, left = now + rate.seconds, rate.requests
        self._windows[key] = ends, left - 1
        # Rounded up, so that a client that waits as it is told is let in.
        return left - 1, math.ceil((ends - now) * 1000) / 1000

    def _refuse(self, scope, wait, headers):
        self.refused[scope] += 1
        is_global = scope == "global"
        headers["X-RateLimit-Scope"] = "global" if is_global else "user"
        headers["Retry-After"] = str(math.ceil(wait))
        body = {"message": "You are being rate limited.", "retry_after": wait, "global": is_global}
        return Verdict(headers, body)
