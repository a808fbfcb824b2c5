import re

from tests.released.restore import lay, seen_in
from tests.standin import payloads


async def test_the_buttons_of_a_format_1_fight_work_after_the_upgrade(host, discord, database_url):
    await lay("format-1", database_url)
    seen = seen_in("format-1")
    await host.start(database_url=database_url)

    async def press(custom_id, user):
        button = {"type": 2, "style": 1, "label": "Old", "custom_id": custom_id}
        body = {"components": [{"type": 1, "components": [button]}]}
        click = payloads.click(payloads.message(1, seen["channel"], body), "Old")
        return (await (await discord.ask(seen["channel"], click, seen[user], 0))).text

    assert re.search(r"Sera.*shield.*Bog Troll", await press("bc:shield:2::9", "sera"))
    assert "GM view" in await press("bc:gm:2:1:", "gm")
    assert "**Monsters** to act" in await press("bc:next:2:1:", "gm")
    assert "expired" in await press("bc:next:2:1:", "gm")
