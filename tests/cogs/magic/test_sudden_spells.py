"""In bx a spell lands as it is cast, so a strict table's GM must see a home-made one first."""


async def test_a_home_made_spell_waits_for_the_gm_and_a_classic_one_does_not(room):
    await room.do(room.gm, "rules set", option="trust", value="gm")
    await room.open(
        {"Brann": "MU 3, hp 9", "Sera": "MU 3, hp 9"}, {"Ogre": "HD 4, hp 30"}, system="bx"
    )
    asked = await room.do(room.brann, "cast", spell="Doom (9d6)", target="Ogre", faces=())
    assert "home-made spell" in asked.public
    cast = await room.do(room.sera, "cast", spell="magic missile", target="Ogre")
    assert "Ogre takes" in cast.public
    assert "casts Doom" in (await room.click(room.gm, "Confirm", asked.last)).public
