"""Two games that differ only in what no card has shown look the same to a player, everywhere."""

import os
import random
import re
from typing import NamedTuple

import pytest

from bot.rules import SYSTEMS
from tests.support.room import controls_of, is_tracker, raw_text

USUAL = {
    "hp": 200,
    "morale": 11,
    "spare": "1 × tail lash (1d4)",
    "reaction": 0,
    "spell": "polymorph self",
    "order": "fighting",
    "set": 150,
}
OTHER = {
    "hp": 190,
    "morale": 10,
    "spare": "boulder (3d6)",
    "reaction": 5,
    "spell": "haste",
    "order": "flee",
    "set": 140,
}


async def seen_by_a_player(room, system, secret):
    room.channel = room.guild.create_text_channel("twin")
    room.rng.reseed(1)
    gm, player = room.gm, room.brann
    wyrm = f"HD 9, hp {secret['hp']}, AC 4, bite (1d6) or {secret['spare']}, ML {secret['morale']}"
    monsters = {"Wyrm": wyrm, "Witch": "MU 3, hp 9", "Rat": "HD 1, hp 1"}
    await room.open(
        {"Brann": "Fighter 9, hp 50, shield"}, monsters, system=system, reaction=secret["reaction"]
    )
    seen = []
    for user, command, options in [
        (player, "melee", {"target": "Wyrm"}),
        (gm, "hp", {"who": "Wyrm", "change": f"={secret['set']}"}),
        (gm, "cast", {"caster": "Witch", "spell": secret["spell"]}),
        (gm, "try", {"who": "Wyrm", "what": secret["spare"], "target": "Brann"}),
        (gm, "retreat", {"who": "Wyrm", "how": secret["order"]}),
        (player, "odds", {"target": "Wyrm"}),
        (player, "odds", {"target": "Brann", "attacker": "Wyrm", "weapon": "tail"}),
        (gm, "cancel", {"who": "Wyrm"}),
        (gm, "encounter undo", {}),
        (gm, "cancel", {"who": "Wyrm"}),
        (gm, "hp", {"who": "Rat, Witch", "change": "-1"}),
        (gm, "next", {}),
        (gm, "next", {}),
        (gm, "next", {}),
    ]:
        await room.do(user, command, **options)
        seen += [room.board, raw_text(room.tracker)]
        seen += [await room.suggest(player, "odds", option) for option in ("target", "attacker")]
    await room.do(gm, "encounter end")
    seen += [await room.log(player), await room.log(player, "markdown")]
    seen += map(raw_text, room.channel.history(viewer=player))
    return re.sub(r"<@\d+>", "", "\n".join(map(str, seen))).splitlines(), await room.log()


@pytest.mark.parametrize("system", SYSTEMS)
async def test_a_player_cannot_tell_them_apart(room, system):
    usual, truth = await seen_by_a_player(room, system, USUAL)
    other, other_truth = await seen_by_a_player(room, system, OTHER)
    assert usual == other and truth != other_truth


async def seen_at_a_doorway(room, system, behind):
    """What a player sees while a stunt is ruled on, and then one orc holds the front."""
    room.channel = room.guild.create_text_channel("twin")
    room.rng.reseed(1)
    orcs = {"Orc": "HD 1, hp 90, AC 6", "Chief": f"hp 90, {behind}"}
    await room.open({"Brann": "Fighter 9, hp 90"}, orcs, system=system)
    await room.pick(room.gm, "Front…", "1", (await room.click(room.gm, "GM view")).last)
    card = await room.do(room.brann, "try", what="throw sand", target="Chief")
    form = await room.click(room.gm, "Rule on it", card.last)
    await room.submit(room.gm, form, how=["works"], effect="blinded")
    await room.click(room.gm, "Next")
    await room.do(room.gm, "melee", attacker="Orc", target="Brann", subdue=True)
    seen = [raw_text(each) for each in room.channel.history(viewer=room.brann)]
    return re.sub(r"<@\d+>", "", "\n".join(seen))


@pytest.mark.parametrize("system", SYSTEMS)
async def test_nothing_tells_what_one_behind_the_front_could_do(room, system):
    lines = ("HD 3, sword", "HD 3, sword, bow", "MU 3, dagger")
    plain, *others = [await seen_at_a_doorway(room, system, line) for line in lines]
    assert "Waiting for the GM" in plain and others == [plain, plain]


SEEDS = range(int(os.environ.get("TWIN_SEEDS", "2")))
STEPS = 5

# Each secret has a value for each twin. A roll's card may come to show one of these.
SHOWABLE = {
    "armor": ("plate", "plate +3"),
    "legendary": ("", "legendary "),
    "heart": ("HEART +1", "HEART -2"),
    "shield": ("", "shield"),
    "shield's plus": ("shield", "shield +2"),
    "ring": ("", "ring of protection +2"),
    "hit points": ("hp 400", "hp 390"),
    "morale": ("ML 11", "ML 12"),
    "immunities": ("", "immune to fire"),
    "hit dice": ("HD 4", "HD 4+1"),
    "sword": ("sword (1d8)", "sword +2 (1d8)"),
    "edit": ("AC 2, HD 5", "AC 7, HD 11"),
}
# No card of these games shows any of these.
UNSHOWABLE = {
    "spare": ("dagger (1d4)", "axe +1 (3d6)"),
    "notes": ("Fears mice", "Serves the baron"),
    "hidden": ("1", "6"),
    "pack": ("rope", "potion of healing (heals 2d6)"),
    "torches": ("2 torches", "9999 torches"),
    "level": ("Cleric 2", "Cleric 7"),
}
OPTIONS = {
    "2d6": {"ac-bonus": "formula"},
    "d6": {"crits": "simpler", "soak": "on", "magic": "wounds", "shield-parry": "on"},
    "d20": {"armor-class": "ascending", "splinter": "on", "natural-20": "double"},
    "bx": {"armor-class": "ascending", "splinter": "on", "natural-20": "max"},
}


class Move(NamedTuple):
    user: str
    command: str
    options: dict  # A value may name a secret, in braces.
    rolls: bool = False  # Its card may show something.


def move(user, command, rolls=False, **options):
    return Move(user, command, options, rolls)


MOVES = [
    move("gm", "shoot", True, attacker="Knight 1", target="Brann", force=True),
    move("gm", "melee", True, attacker="Knight 1", target="Brann", force=True),
    move("gm", "melee", True, attacker="Brann", target="Knight 1", force=True, bonus=4),
    move("gm", "shoot", True, attacker="Brann", target="Knight 2", force=True, bonus=4),
    move("gm", "shoot", True, attacker="Knight 2", target="Knight 1", force=True),
    move("brann", "melee", True, target="Knight 2"),
    move("brann", "melee", True, target="Knight 1", subdue=True),
    move("gm", "melee", True, attacker="Knight 2", target="Brann", subdue=True),
    move("brann", "try", what="trip him", target="Knight 1"),
    move("gm", "try", who="Knight 1", what="taunt", target="Brann"),
    move("gm", "shield", True, who="Knight 1"),
    move("gm", "next", True),
    move("gm", "encounter undo"),
    move("gm", "encounter edit", who="Knight 1", stats="{edit}"),
    move("gm", "encounter add", name="Goblin", count="{hidden}", hidden=True),
    move("gm", "condition add", who="Knight 2", name="asleep"),
    move("brann", "pack give", item="potion of healing", to="Porter"),
    move("brann", "pack give", item="torch", to="Porter"),
    move("brann", "shield", who="Knight 1"),
    move("brann", "pack show", who="Porter"),
]


def knight(secret):
    shield = secret["shield's plus"] if secret["shield's plus"] != "shield" else secret["shield"]
    parts = [secret[name] for name in ("hit dice", "hit points", "heart", "morale", "immunities")]
    parts += [secret["legendary"] + secret["armor"], shield, secret["ring"], secret["sword"]]
    return ", ".join(filter(None, parts)) + f" or bow or {secret['spare']}\nNote: {secret['notes']}"


def controls(message):
    return [
        (item.custom_id, item.disabled, [option.value for option in getattr(item, "options", ())])
        for item in controls_of(message)
    ]


def new_cards(room, read):
    """The words of the cards that the player has not read yet, and then all that is on them."""
    messages = [each for each in room.channel.history(viewer=room.brann) if each.id not in read]
    read.update(each.id for each in messages)
    cards = [each for each in messages if not is_tracker(each)]
    words = [embed.description for each in cards for embed in each.embeds]
    return words, [(raw_text(each), controls(each)) for each in [*messages, room.tracker]]


async def asked(room, pick):
    """What the player learns by asking, of which the seed picks a part."""
    player, foe = room.brann, pick.choice(["Knight 1", "Knight 1", "Knight 2"])
    pair = pick.choice([{"target": foe}, {"target": "Brann", "attacker": foe}])
    await room.do(player, "odds", kind=pick.choice(["melee", "missile"]), **pair)
    return [
        await room.suggest(player, pick.choice(["melee", "shoot"]), "target"),
        await room.suggest(player, "odds", "target", attacker=foe),
        await room.suggest(player, "shield", "hit"),
    ]


async def played(room, system, secret, options, moves, seed):
    """For each move, the words of its card, and everything that the player can then see."""
    room.channel = room.guild.create_text_channel("twin")
    room.rng.reseed(seed)
    gm, player, pick, read = room.gm, room.brann, random.Random(seed), set()
    brann = "Fighter 5, hp 300, chain, shield, sword (1d8), bow"
    porter = f"{secret['level']}, hp 9, no attacks"
    await room.open({"Brann": brann}, initiative=None, system=system)
    for option, value in options.items():
        await room.do(gm, "rules set", option=option, value=value)
    for user, command, typed in [
        (gm, "encounter add", {"name": "Knight", "stats": knight(secret), "count": "2"}),
        (gm, "encounter add", {"name": "Porter", "stats": porter, "side": "Party"}),
        (gm, "pack change", {"who": "Porter", "item": secret["pack"]}),
        (gm, "pack change", {"who": "Porter", "item": secret["torches"]}),
        (player, "pack change", {"item": "9 potions of healing (x)"}),
        (player, "pack change", {"item": "9 torches"}),
    ]:
        done = await room.do(user, command, **typed)
        assert done.last.embeds, done.private  # A refusal has none.
    await room.do(gm, "init", faces=(6, 1))
    seen = [new_cards(room, read)]
    for number, (user, command, typed, _) in enumerate(moves):
        room.rng.reseed(seed * 100 + number)
        typed = {k: v.format(**secret) if isinstance(v, str) else v for k, v in typed.items()}
        await room.do(getattr(room, user), command, **typed)
        words, cards = new_cards(room, read)
        seen.append((words, [cards, await asked(room, pick), new_cards(room, read)]))
    await room.do(player, "party show")
    files = [await room.log(player), await room.log(player, "markdown"), await room.members(player)]
    return [*seen, ([], [new_cards(room, read), files])]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("system", SYSTEMS)
async def test_twins_look_the_same_until_a_rolls_card_tells_them_apart(room, system, seed):
    pick = random.Random(f"{system} {seed}")
    differing = {*pick.sample(sorted(SHOWABLE), 5), *pick.sample(sorted(UNSHOWABLE), 4)}
    options = {key: value for key, value in OPTIONS[system].items() if pick.random() < 0.5}
    # The knight shoots first, so that the rest is asked of one who has been partly shown.
    moves = [MOVES[0], *pick.choices(MOVES, k=STEPS)]
    twins = []
    for twin in (0, 1):
        secrets = (SHOWABLE | UNSHOWABLE).items()
        secret = {name: values[twin * (name in differing)] for name, values in secrets}
        twins.append(await played(room, system, secret, options, moves, seed))
    for made, (words, seen), (other_words, other_seen) in zip(
        [None, *moves, None], *twins, strict=True
    ):
        if made and made.rolls and words != other_words:
            break
        assert seen == other_seen, (differing, made)
