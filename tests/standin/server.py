"""The REST API. It keeps what the bot sends, and fails or stalls on request."""

import asyncio
import json
from collections import Counter, defaultdict
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from aiohttp import web

from tests.standin import payloads
from tests.standin.gateway import Gateway

TOKEN = "bot-secret-token"
THINKING, SILENT, FORM, EPHEMERAL = 5, 6, 9, 64
# Only a broken test waits this long, so it times nothing.
PATIENCE = 60
HANG_UP = object()


@dataclass
class Posted:
    id: int
    channel: int
    body: dict
    file: bytes | None = None

    @property
    def private(self):
        return bool(self.body.get("flags", 0) & EPHEMERAL)

    @property
    def text(self):
        embeds = self.body.get("embeds") or ()
        parts = [f"{each.get('title')}\n{each.get('description')}" for each in embeds]
        return "\n".join(filter(None, [self.body.get("content"), *parts]))

    @property
    def payload(self):
        return payloads.message(self.id, self.channel, self.body)


@dataclass(eq=False)
class Asked:
    """An interaction. `answer` gets the bot's first response, which may be a deferral."""

    payload: dict
    shard: int
    answer: asyncio.Future = field(default_factory=asyncio.Future)
    deferred: bool = False
    answers: int = 0

    def __await__(self):
        return asyncio.wait_for(asyncio.shield(self.answer), PATIENCE).__await__()


class StandIn:
    def __init__(self):
        self.gateway = Gateway()
        self.port = 0
        self.requests = Counter()  # By the name of the route.
        self.faults = {}  # For a route: an `_error`'s arguments, an event to await, or HANG_UP.
        self.afterwards = {}  # The same, but once the request has been carried out.
        self.channels = defaultdict(dict)
        self.commands = []
        self.guilds = []
        self.application = payloads.application()
        self._nonces = {}
        self._asked = {}
        self._attached = []

    @asynccontextmanager
    async def serving(self):
        app = web.Application(middlewares=[self._faulty], client_max_size=2**26)
        app.router.add_get("/gateway", self.gateway.serve, name="gateway")
        app.router.add_get("/attachments/{number}", self._attachment)
        hook, messages = "/webhooks/{app}/{token}", "/channels/{channel}/messages"
        for name, method, path, handler in (
            ("log_in", "GET", "/users/@me", self._log_in),
            ("application", "GET", "/oauth2/applications/@me", self._application),
            ("shards", "GET", "/gateway/bot", self._shards),
            ("sync", "PUT", "/applications/{app}/commands", self._sync),
            ("commands", "GET", "/applications/{app}/commands", self._commands),
            ("guilds", "GET", "/users/@me/guilds", self._guilds),
            ("answer", "POST", "/interactions/{id}/{token}/callback", self._answer),
            ("follow_up", "POST", hook, self._follow_up),
            ("edit_answer", "PATCH", hook + "/messages/@original", self._edit_answer),
            ("get_answer", "GET", hook + "/messages/@original", self._get_answer),
            ("delete_follow_up", "DELETE", hook + "/messages/{message}", self._delete_follow_up),
            ("send", "POST", messages, self._send),
            ("edit", "PATCH", messages + "/{message}", self._edit),
            ("delete", "DELETE", messages + "/{message}", self._delete),
        ):
            app.router.add_route(method, path, handler, name=name)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0, backlog=1_024).start()
        self.port = runner.addresses[0][1]
        try:
            yield self
        finally:
            await runner.cleanup()

    async def ask(self, channel, what, user=payloads.GM, shard=0):
        asked = Asked(payloads.interaction(payloads.guild_on(shard), channel, user, what), shard)
        self._asked[asked.payload["token"]] = asked
        await self.deliver(asked)
        return asked

    async def deliver(self, asked):
        await self.gateway.sessions[asked.shard].dispatch("INTERACTION_CREATE", asked.payload)

    def attach(self, data):
        """The address of a file that a user has uploaded."""
        self._attached.append(data)
        return f"http://127.0.0.1:{self.port}/attachments/{len(self._attached) - 1}"

    async def _attachment(self, request):
        return web.Response(body=self._attached[int(request.match_info["number"])])

    def public(self, channel):
        return [each for each in self.channels[channel].values() if not each.private]

    def forget(self):
        """So that a long run stays small."""
        self._asked.clear()
        self.channels.clear()
        self._nonces.clear()

    @web.middleware
    async def _faulty(self, request, handler):
        name = request.match_info.route.name
        self.requests[name] += 1
        if (failure := await _suffer(request, self.faults.get(name))) is not None:
            return failure
        response = await handler(request)
        failure = await _suffer(request, self.afterwards.get(name))
        return response if failure is None else failure

    async def _log_in(self, request):
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            return _error(401, 0)
        return _json(payloads.user(payloads.APPLICATION))

    async def _application(self, request):
        return _json(self.application)

    async def _shards(self, request):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return _json(
            {"url": f"ws://{request.host}/gateway", "shards": 1, "session_start_limit": limit}
        )

    async def _sync(self, request):
        ids = {"id": "1", "application_id": str(payloads.APPLICATION)}
        ids["version"] = str(payloads.snowflake())
        self.commands = [each | ids for each in await request.json()]
        return _json(self.commands)

    async def _commands(self, request):
        return _json(self.commands)

    async def _guilds(self, request):
        return _json(self.guilds)

    async def _answer(self, request):
        asked = self._asked[request.match_info["token"]]
        body, file = await _read(request)
        asked.answers += 1
        if asked.answer.done():
            return _error(400, 40060)
        asked.deferred = body["type"] == THINKING
        posted = self._post(asked.payload["channel"]["id"], body.get("data") or {}, file)
        if body["type"] in (SILENT, FORM):
            del self.channels[posted.channel][posted.id]
        asked.answer.set_result(posted)
        resource = {"type": body["type"], "message": posted.payload}
        return _json({"interaction": {"id": asked.payload["id"]}, "resource": resource})

    async def _follow_up(self, request):
        asked = self._asked[request.match_info["token"]]
        if not asked.answer.done():
            return _error(404, 10015)
        first = asked.answer.result()
        if asked.deferred and not first.text:
            # On Discord this fills the placeholder, whatever the follow-up's own flags say.
            return await self._edit_answer(request)
        return _json(self._post(first.channel, *await _read(request)).payload)

    async def _edit_answer(self, request):
        if not (asked := self._asked.get(request.match_info["token"])):
            return _error(404, 10015)  # Forgotten, as a token that has expired.
        posted = asked.answer.result()
        body, posted.file = await _read(request)
        posted.body |= body | {"flags": posted.body.get("flags", 0)}
        return _json(posted.payload)

    async def _get_answer(self, request):
        answer = self._asked[request.match_info["token"]].answer
        return _json(answer.result().payload) if answer.done() else _error(404, 10015)

    async def _delete_follow_up(self, request):
        channel = self._asked[request.match_info["token"]].answer.result().channel
        found = self.channels[channel].pop(int(request.match_info["message"]), None)
        return web.Response(status=204) if found else _error(404, 10008)

    async def _send(self, request):
        body, file = await _read(request)
        nonce = body["nonce"] if body.get("enforce_nonce") else object()
        if nonce not in self._nonces:
            self._nonces[nonce] = self._post(request.match_info["channel"], body, file)
        return _json(self._nonces[nonce].payload)

    async def _edit(self, request):
        channel, message = map(int, request.match_info.values())
        if not (posted := self.channels[channel].get(message)):
            return _error(404, 10008)
        posted.body |= await request.json()
        return _json(posted.payload)

    async def _delete(self, request):
        channel, message = map(int, request.match_info.values())
        found = self.channels[channel].pop(message, None)
        return web.Response(status=204) if found else _error(404, 10008)

    def _post(self, channel, body, file):
        posted = Posted(payloads.snowflake(), int(channel), body, file)
        self.channels[posted.channel][posted.id] = posted
        return posted


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not (found := condition()):  # noqa: ASYNC110 - it watches another process
            await asyncio.sleep(0.01)
    return found


async def _suffer(request, fault):
    if fault is HANG_UP:
        request.transport.close()
        return web.Response()
    if isinstance(fault, asyncio.Event):
        await fault.wait()
    return _error(*fault) if isinstance(fault, tuple) else None


async def _read(request):
    if request.content_type == "application/json":
        return await request.json(), None
    form = await request.post()
    with form["files[0]"].file as file:
        return json.loads(form["payload_json"]), file.read()


def _json(data, status=200):
    """discord.py wants exactly this content type, and trusts a 429 only if it has a Via."""
    headers = {"Content-Type": "application/json", "Via": "1.1 stand-in"}
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers)


def _error(status, code, retry_after=600, is_global=False):
    body = {"code": code, "message": "Failed", "retry_after": retry_after, "global": is_global}
    return _json(body, status)
