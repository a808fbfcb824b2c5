"""The stand-in's own rules, on which the other tests and the benchmarks rest."""

import asyncio

import aiohttp
import pytest
from discord.http import HTTPClient, Route

from tests.standin import payloads
from tests.standin.gateway import Session
from tests.standin.limits import DISCORDS, Limiter, Limits, Rate
from tests.standin.server import SILENT, TOKEN, UPDATE

BOT = {"Authorization": f"Bot {TOKEN}"}
BUTTON = {"components": [{"type": 1, "components": [{"label": "Next", "custom_id": "next"}]}]}


class Unheard:
    async def send_str(self, frame):
        pass


@pytest.fixture
async def call(discord):
    """Makes a request. The clock stands still, so that no window ends on a slow machine."""
    discord.limiter = Limiter(DISCORDS, clock=lambda: 0)
    discord.gateway.sessions[0] = Session("unheard", Unheard())
    async with aiohttp.ClientSession(f"http://127.0.0.1:{discord.port}") as session:

        async def call(method, path, body=None, headers=None):
            async with session.request(method, path, json=body or {}, headers=headers) as response:
                await response.read()
            return response

        yield call


async def clicked(discord, call, kind, data=None):
    """A new message, and the address of the token of an answered click on it."""
    await call("POST", "/channels/1/messages", BUTTON, BOT)
    message = discord.public(1)[-1]
    asked = await discord.ask(1, payloads.click(message.payload, "Next"))
    token = asked.payload["token"]
    await call("POST", f"/interactions/1/{token}/callback", {"type": kind, "data": data})
    return message, f"/webhooks/1/{token}"


async def test_a_channel_takes_five_requests_and_says_how_many_are_left(discord, call):
    sent = [await call("POST", "/channels/1/messages", headers=BOT) for _ in range(6)]
    assert [each.headers["X-RateLimit-Remaining"] for each in sent] == list("432100")
    assert sent[-1].status == 429 and sent[-1].headers["X-RateLimit-Scope"] == "user"
    assert (await sent[-1].json()).items() >= {"retry_after": 5, "global": False}.items()
    assert (await call("POST", "/channels/2/messages", headers=BOT)).ok
    assert len(discord.public(1)) == 5 and discord.limiter.refused == {"channel": 1}


async def test_the_global_limit_spares_interactions_whose_tokens_have_their_own(discord, call):
    sent = [await call("POST", f"/channels/{n}/messages", headers=BOT) for n in range(2, 51)]
    _, hook = await clicked(discord, call, SILENT)
    refused = await call("POST", "/channels/99/messages", headers=BOT)
    assert all(each.ok for each in sent) and (await refused.json())["global"]
    assert refused.headers["X-RateLimit-Scope"] == "global"
    assert [(await call("POST", hook)).status for _ in range(6)] == [200] * 5 + [429]
    assert (discord.limiter.counted, discord.limiter.refused) == (51, {"global": 1, "token": 1})


@pytest.mark.parametrize("kind", [SILENT, UPDATE])
async def test_a_click_acts_on_its_message_and_its_follow_ups_hang_on_it(discord, call, kind):
    message, hook = await clicked(discord, call, kind, {"content": "a"} if kind == UPDATE else None)
    assert discord.public(1) == [message] and message.text == ("a" if kind == UPDATE else "")
    await call("PATCH", f"{hook}/messages/@original", {"content": "b"})
    await call("POST", hook, {"content": "c"})
    card = discord.public(1)[-1]
    await call("PATCH", f"{hook}/messages/{card.id}", {"content": "d"})
    assert (message.text, card.text, card.hangs_on) == ("b", "d", message.id)
    assert message.edited_at[-1] < card.posted_at < card.edited_at[0]
    _, another = await clicked(discord, call, kind)
    assert (await call("PATCH", f"{another}/messages/{card.id}")).status == 404
    await call("DELETE", f"/channels/1/messages/{message.id}", headers=BOT)
    assert discord.orphans(1) == [card]


async def test_discord_py_paces_itself_by_the_headers(discord, monkeypatch):
    discord.limiter.limits = Limits(channel=Rate(2, 0.1))
    monkeypatch.setattr(Route, "BASE", f"http://127.0.0.1:{discord.port}")
    client = HTTPClient(asyncio.get_running_loop())
    try:
        await client.static_login(TOKEN)
        for _ in range(5):
            route = Route("POST", "/channels/{channel_id}/messages", channel_id=1)
            await client.request(route, json={})
    finally:
        await client.close()
    times = [each.posted_at for each in discord.public(1)]
    assert times[-1] - times[0] > 0.1 and not discord.limiter.refused


async def test_a_channels_follow_ups_run_out_with_no_warning(discord, call):
    discord.limiter.limits = DISCORDS._replace(bot=None, channel=None)
    hooks = [(await clicked(discord, call, SILENT))[1] for _ in range(31)]
    *sent, refused = [await call("POST", hook) for hook in hooks]
    assert {each.headers["X-RateLimit-Remaining"] for each in sent} == {"4"}
    assert (refused.status, refused.headers["Retry-After"]) == (429, "60")
    assert (await call("PATCH", f"{hooks[0]}/messages/@original")).ok
    assert discord.limiter.refused == {"follow_ups": 1}
