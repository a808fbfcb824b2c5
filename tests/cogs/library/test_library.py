async def test_a_character_keeps_its_rolled_hit_points_and_no_fight_changes_it(room):
    saved = await room.do(room.brann, "character save", name="Nib", stats="F2", faces=(3, 4))
    assert "Fighter 2, hp 7" in saved.private
    await room.open({}, "ogre", None)
    await room.do(room.brann, "encounter join", name="ni", faces=())
    await room.do(room.brann, "hp", who="Nib", change="-3")
    again = await room.do(room.brann, "character save", name="NIB", stats="F3, hp 11")
    assert "It was: Fighter 2, hp 7" in again.private
    assert "Nib 4/7" in room.board


async def test_sheets_are_each_users_own_on_any_server(room):
    await room.do(room.brann, "character save", name="Nib", stats="F1")
    assert "None yet" in (await room.do(room.sera, "character list")).private
    elsewhere = room.env.create_guild("Elsewhere")
    room.channel = elsewhere.create_text_channel("hall")
    brann = elsewhere.add_member(room.brann.user)
    assert "Nib" in (await room.do(brann, "character list")).private
    assert "Fighter 1" in (await room.do(brann, "character delete", name="nib")).private
    assert "None yet" in (await room.do(brann, "character list")).private


async def test_a_saved_monster_covers_the_built_in_one_until_it_is_deleted(room):
    await room.do(room.gm, "bestiary save", name="goblin", stats="HD 3, hp 9")
    seen = await room.do(room.gm, "encounter start", monsters="2d4 Goblins, 2 wolves, an ogre")
    assert "HD 3, hp 9" in seen.private and "Wolf 1, 2 join" in seen.public
    await room.do(room.gm, "bestiary delete", name="Goblin")
    assert "HD 1-1" in (await room.do(room.gm, "bestiary show", name="goblin")).private
    assert "built in" in (await room.do(room.gm, "bestiary delete", name="Goblin")).refusal
    assert "Owlbear" in (await room.do(room.gm, "bestiary list")).private


async def test_import_counts_and_names_and_export_gives_it_back(room):
    await room.do(room.gm, "bestiary save", name="Imp", stats="HD 1")
    file = ("monsters.csv", b"Monster;HD;AC\r\nimp;2;6\r\nMire Hag;5;4\r\nHydra;5-12;5\r\n")
    report = (await room.do(room.gm, "bestiary import", file=file)).refusal
    assert "Added 1, replaced 1, refused 1." in report and "Line 4, “Hydra”" in report
    exported = (await room.do(room.gm, "bestiary export")).last.attachments[0]
    assert await exported.read() == b"imp: HD 2, AC 6\nMire Hag: HD 5, AC 4\n"


async def test_an_import_past_the_limit_saves_nothing(room):
    await room.do(room.gm, "bestiary save", name="Imp", stats="HD 1")
    file = ("many.txt", b"".join(b"Orc %d: HD 1\n" % n for n in range(5_000)))
    assert "5,000" in (await room.do(room.gm, "bestiary import", file=file)).refusal
    assert "Orc 1" not in (await room.do(room.gm, "bestiary list")).private
    await room.do(room.gm, "bestiary import", file=("one.txt", b"Orc 1: HD 1\n"))
    assert "Orc 1" in (await room.do(room.gm, "bestiary list")).private


async def test_an_import_puts_doubts_first_and_attaches_what_it_understood(room):
    rows = b"Name,HD,AC,Attacks\nImp,1,7,bite 1d3\nHydra,5-12,5,bite\nHag,5,n/a,claw 1d8\n"
    seen = await room.do(room.gm, "bestiary import", file=("b.csv", rows))
    assert "1 monster may be misread" in seen.private
    assert seen.private.index("“Hag”") < seen.private.index("“Hydra”")
    assert (
        await seen.last.attachments[0].read()
        == b"Imp: HD 1, AC 7, bite (1d3)\nHag: HD 5, claw (1d8)\n"
    )
