"""The REST API. It keeps what the bot sends, limits its rate, and fails or stalls on request."""

import asyncio
import json
import math
import time
from collections import Counter, defaultdict
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from aiohttp import web

from tests.standin import payloads
from tests.standin.gateway import Gateway
from tests.standin.limits import DISCORDS, Limiter

TOKEN = "bot-secret-token"
MESSAGE, THINKING, SILENT, UPDATE, EPHEMERAL = 4, 5, 6, 7, 64
# Only a broken test waits this long, so it times nothing.
PATIENCE = 60
HANG_UP = object()


@dataclass(eq=False)
class Posted:
    """A message. Times are those of `time.perf_counter`."""

    id: int
    channel: int
    body: dict
    file: bytes | None = None
    hangs_on: int | None = None  # The message that it shows as a reply to.
    posted_at: float = field(default_factory=time.perf_counter)
    edited_at: list[float] = field(default_factory=list)

    def edit(self, body, file):
        """No edit changes who sees it."""
        self.body |= body | {"flags": self.body.get("flags", 0)}
        self.file = file or self.file
        self.edited_at.append(time.perf_counter())

    @property
    def color(self):
        return next((each.get("color") for each in self.body.get("embeds") or ()), None)

    @property
    def controls(self):
        return payloads.controls(self.body)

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
    kind: int | None = None  # The type of that response.
    answers: int = 0
    follow_ups: int = 0
    original: int | None = None  # The message that `@original` means.
    messages: list[Posted] = field(default_factory=list)  # Those posted with its token.
    sent_at: float = field(default_factory=time.perf_counter)

    @property
    def deferred(self):
        return self.kind == THINKING

    @property
    def channel(self):
        return int(self.payload["channel"]["id"])

    @property
    def clicked(self):
        return int(self.payload["message"]["id"]) if "message" in self.payload else None

    def __await__(self):
        return asyncio.wait_for(asyncio.shield(self.answer), PATIENCE).__await__()


class StandIn:
    def __init__(self, limits=DISCORDS):
        self.gateway = Gateway()
        self.limiter = Limiter(limits)
        self.port = 0
        self.requests = Counter()  # Those within the limits, by the name of the route.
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
    async def serving(self, tls=None):
        app = web.Application(middlewares=[self._limited, self._faulty], client_max_size=2**26)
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
            ("edit_follow_up", "PATCH", hook + "/messages/{message}", self._edit_follow_up),
            ("delete_follow_up", "DELETE", hook + "/messages/{message}", self._delete_follow_up),
            ("send", "POST", messages, self._send),
            ("edit", "PATCH", messages + "/{message}", self._edit),
            ("delete", "DELETE", messages + "/{message}", self._delete),
        ):
            app.router.add_route(method, path, handler, name=name)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0, backlog=1_024, ssl_context=tls).start()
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

    def orphans(self, channel):
        """The public messages that show as replies to one that is deleted, or private."""
        there = {each.id: each for each in self.public(channel)}
        return [each for each in there.values() if each.hangs_on and each.hangs_on not in there]

    def forget(self):
        """So that a long run stays small."""
        self._asked.clear()
        self.channels.clear()
        self._nonces.clear()
        self.limiter.forget()

    @web.middleware
    async def _limited(self, request, handler):
        name, where = request.match_info.route.name, request.match_info
        if name == "answer":
            return await handler(request)
        counted = "Authorization" in request.headers and "token" not in where
        asked = self._asked.get(where["token"]) if name == "follow_up" else None
        headers, refusal = self.limiter.judge(
            counted, where.get("channel"), where.get("token"), asked and asked.channel
        )
        response = _json(refusal, 429) if refusal else await handler(request)
        response.headers.update(headers)
        return response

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
        if not payloads.is_supported(await request.json(), self.application):
            return _error(400, 50035)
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
        kind, data = body["type"], body.get("data") or {}
        if kind in (MESSAGE, THINKING):
            posted = self._reply(asked, data, file)
        elif kind == UPDATE:
            if not (posted := self.channels[asked.channel].get(asked.clicked)):
                return _error(404, 10008)
            posted.edit(data, file)
        else:
            posted = Posted(payloads.snowflake(), asked.channel, data)  # It is in no channel.
        asked.kind, asked.original = kind, asked.clicked if kind == SILENT else posted.id
        asked.answer.set_result(posted)
        resource = {"type": kind}
        if kind in (MESSAGE, THINKING, UPDATE):
            resource["message"] = posted.payload
        interaction = {"id": asked.payload["id"], "response_message_id": str(posted.id)}
        return _json({"interaction": interaction, "resource": resource})

    def _answered(self, request):
        """None before the answer, and once forgotten, as a token that has expired."""
        asked = self._asked.get(request.match_info["token"])
        return asked if asked and asked.answer.done() else None

    async def _follow_up(self, request):
        if not (asked := self._answered(request)):
            return _error(404, 10015)
        asked.follow_ups += 1
        if asked.follow_ups > payloads.most_follow_ups(asked.payload):
            return _error(400, 40094)
        if asked.deferred and not asked.answer.result().text:
            # On Discord this fills the placeholder, whatever the follow-up's own flags say.
            return await self._edit_answer(request)
        return _json(self._reply(asked, *await _read(request)).payload)

    async def _edit_answer(self, request):
        if not (asked := self._answered(request)):
            return _error(404, 10015)
        return await _change(self.channels[asked.channel].get(asked.original), request)

    async def _get_answer(self, request):
        if not (asked := self._answered(request)):
            return _error(404, 10015)
        posted = self.channels[asked.channel].get(asked.original)
        return _json(posted.payload) if posted else _error(404, 10008)

    async def _edit_follow_up(self, request):
        if not (asked := self._answered(request)):
            return _error(404, 10015)
        return await _change(self._own(asked, request), request)

    async def _delete_follow_up(self, request):
        if not (asked := self._answered(request)):
            return _error(404, 10015)
        if not (posted := self._own(asked, request)):
            return _error(404, 10008)
        del self.channels[posted.channel][posted.id]
        return web.Response(status=204)

    def _own(self, asked, request):
        """A token reaches only its own messages."""
        named = request.match_info["message"]
        number = asked.original if named == "@original" else int(named)
        is_own = number == asked.original or any(each.id == number for each in asked.messages)
        return self.channels[asked.channel].get(number) if is_own else None

    def _reply(self, asked, body, file):
        posted = self._post(asked.channel, body, file)
        posted.hangs_on = asked.original or asked.clicked
        asked.messages.append(posted)
        return posted

    async def _send(self, request):
        body, file = await _read(request)
        nonce = body["nonce"] if body.get("enforce_nonce") else object()
        if nonce not in self._nonces:
            self._nonces[nonce] = self._post(request.match_info["channel"], body, file)
        return _json(self._nonces[nonce].payload)

    async def _edit(self, request):
        channel, message = map(int, request.match_info.values())
        posted = self.channels[channel].get(message)
        # The bot's token cannot reach a private message.
        return await _change(None if posted and posted.private else posted, request)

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


async def _change(posted, request):
    if posted is None:
        return _error(404, 10008)
    posted.edit(*await _read(request))
    return _json(posted.payload)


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
    response = _json(body, status)
    if status == 429:
        response.headers["Retry-After"] = str(math.ceil(retry_after))
    return response
