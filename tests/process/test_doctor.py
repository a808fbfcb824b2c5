from bot.app import PERMISSIONS


async def doctor(host, **settings):
    process = await host.spawn(("bot", "doctor"), **settings)
    return await process.exit_code(), process.log


async def test_it_passes_a_sound_set_up_and_names_each_problem_in_another(host, discord):
    await host.start()
    discord.guilds = [{"id": "1", "name": "Keep", "permissions": str(PERMISSIONS.value)}]
    code, said = await doctor(host)
    assert code == 0 and said.count("ok ") == 4 and f"permissions={PERMISSIONS.value}" in said
    discord.guilds[0]["permissions"] = str(PERMISSIONS.value & ~(1 << 15))
    discord.commands.pop()
    discord.application["interactions_endpoint_url"] = "https://elsewhere.invalid"
    discord.application["bot_require_code_grant"] = True
    code, said = await doctor(host)
    assert "Turn Requires OAuth2 Code Grant off" in said
    assert code == 1 and "in 'Keep' it lacks Attach Files." in said
    assert "not synced" in said and "Empty Interactions Endpoint URL" in said
    assert (discord.requests["sync"], discord.gateway.identified) == (1, 1)


async def test_it_explains_a_bad_token_and_a_missing_database_and_creates_none(host, tmp_path):
    code, said = await doctor(host, discord_token="wrong-secret", database_url="sqlite:///no.db")
    assert code == 1 and "did not accept DISCORD_TOKEN" in said and "no file no.db" in said
    assert not (tmp_path / "no.db").exists()


async def test_it_names_a_rate_limit(host, discord):
    discord.faults["log_in"] = (429, 0)
    code, said = await doctor(host)
    assert code == 1 and "(429)" in said and "Wait 600 seconds" in said
    assert "connection" not in said
    discord.faults["log_in"] = (403, 0)
    code, said = await doctor(host)
    assert code == 1 and "connection" in said


async def test_it_prints_the_link_for_a_users_own_install_or_says_that_is_off(host, discord):
    link = "authorize?client_id=900&integration_type=1&scope=applications.commands"
    discord.guilds = [{"id": "1", "name": "Keep", "permissions": str(PERMISSIONS.value)}]
    _, said = await doctor(host)
    assert link in said and "User Install is off" not in said
    del discord.application["integration_types_config"]["1"]
    await host.start()
    code, said = await doctor(host)
    assert code == 0 and "User Install is off" in said and link not in said
