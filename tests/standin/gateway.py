"""The gateway: sessions that identify, receive events, and resume with what they missed."""

import json
from collections import deque
from contextlib import suppress
from itertools import count

from aiohttp import WSMsgType, web

from tests.standin import payloads

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, HELLO, ACK = 0, 1, 2, 6, 10, 11


class Session:
    def __init__(self, name, socket):
        self.name, self.socket = name, socket
        self._numbers, self._sent = count(1), deque(maxlen=1_000)

    async def dispatch(self, kind, data):
        number = next(self._numbers)
        frame = json.dumps({"op": DISPATCH, "t": kind, "s": number, "d": data})
        self._sent.append((number, frame))
        with suppress(ConnectionError):
            await self.socket.send_str(frame)

    async def resume(self, socket, last_seen):
        self.socket = socket
        for number, frame in list(self._sent):
            if number > last_seen:
                await socket.send_str(frame)
        await self.dispatch("RESUMED", {})


class Gateway:
    """Each shard has one server, `payloads.guild_on(shard)`."""

    def __init__(self):
        self.sessions = {}
        self.identified = self.resumed = 0
        self.refusing = None  # A close code to answer IDENTIFY with.
        self._transports = []

    def drop(self):
        """Cut every connection with no goodbye, as a network would."""
        for transport in self._transports:
            transport.abort()

    async def serve(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        self._transports.append(request.transport)
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41_250}})
        async for frame in socket:
            if frame.type is WSMsgType.TEXT:
                await self._answer(socket, request, **json.loads(frame.data))
        return socket

    async def _answer(self, socket, request, op, d):
        if op == HEARTBEAT:
            await socket.send_json({"op": ACK})
        elif op == IDENTIFY and self.refusing:
            await socket.close(code=self.refusing)
        elif op == IDENTIFY:
            session = Session(f"session-{payloads.snowflake()}", socket)
            guild, url = payloads.guild_on(d["shard"][0]), f"ws://{request.host}/gateway"
            await session.dispatch("READY", payloads.ready(session.name, d["shard"], [guild], url))
            await session.dispatch("GUILD_CREATE", {"id": str(guild), "unavailable": False})
            self.sessions[d["shard"][0]] = session
            self.identified += 1
        elif op == RESUME:
            session = next(each for each in self.sessions.values() if each.name == d["session_id"])
            self.resumed += 1
            await session.resume(socket, d["seq"])
