"""What a round costs the table: clicks, messages, and rows as a phone wraps them."""

from collections.abc import Awaitable

import simcord

from benchmarks.scene import scratch
from bot.config import Settings
from bot.ui.markup import rows
from tests.support.room import PARTY, Room, controls_of, is_old_tracker, is_tracker

SIZES = ((4, 6), (8, 12), (40, 60))
SEEDS = range(3)


def rows_of(messages: list) -> int:
    embeds = (embed for message in messages for embed in message.embeds)
    parts = (part for each in embeds for part in (each.title, each.description, each.footer.text))
    return sum(rows(part) for part in parts if part)


async def seat(room: Room, characters: int, goblins: int) -> list:
    """Each character's player. Nobody falls, so that the round is fought at full size."""
    await room.do(room.gm, "encounter start", surprised="nobody")
    await room.do(room.gm, "encounter add", name="goblin", stats="hp 40", count=str(goblins))
    players = [room.member(f"Player {number}") for number in range(characters)]
    for number, player in enumerate(players):
        name, stats = list(PARTY.items())[number % len(PARTY)]
        name += chr(ord("a") + number // len(PARTY))
        await room.do(player, "encounter join", name=name, stats=stats)
    await room.do(room.gm, "hp", who="Party", change="=60")
    await room.do(room.gm, "init", faces=(6, 1))
    return players


def offered(room: Room) -> set[str]:
    """A control that could not work is left off the tracker."""
    return {getattr(each, "label", None) or each.placeholder for each in controls_of(room.tracker)}


async def first_round(room: Room, players: list, is_auto: bool) -> None:
    """It ends with the next round's initiative, so that one initiative is counted."""
    for player in players:
        if "Melee…" in offered(room):
            await room.pick(player, "Melee…", controls_of(room.tracker)[0].options[0].label)
    for label in ["All attack"] if is_auto else ["Next", "All attack", "Next"]:
        if label != "All attack" or label in offered(room):
            await room.click(room.gm, label)


async def later_round(room: Room) -> None:
    """Everyone is engaged, and fights on."""
    for _ in range(2):
        await room.click(room.gm, "Next")


async def counted(room: Room, playing: Awaitable[None]) -> tuple[int, ...]:
    before = {each.id for each in room.channel.history()}
    room.interactions.clear()
    await playing
    posted = [each for each in room.channel.history() if each.id not in before]
    public = [each for each in posted if not each.flags.ephemeral]
    cards = [each for each in public if not (is_tracker(each) or is_old_tracker(each))]
    return room.interactions.count("click"), len(cards), rows_of(cards), rows_of(room.trackers)


async def measure(characters: int, goblins: int, pace: str, seed: int) -> list[tuple[int, ...]]:
    with scratch() as folder:
        url = f"sqlite:///{folder}/bench.db"
        room = Room(Settings(database_url=url, tracker_delay=0, shard_count=1, rate_limit=0))
        room.rng.reseed(seed)
        async with simcord.run(room.bot, settle_timeout=60) as env:
            room.seat(env)
            await room.do(room.gm, "rules set", option="pace", value=pace)
            players = await seat(room, characters, goblins)
            rounds = [await counted(room, first_round(room, players, pace == "auto"))]
            if pace == "gm":
                rounds += [await counted(room, later_round(room))]
        await room.bot.services.database.close()
    return rounds


async def report() -> None:
    print(f"The most in {len(SEEDS)} fights: clicks, cards, their rows, the tracker's rows")
    for characters, goblins in SIZES:
        for pace in ("gm", "auto"):
            fights = [await measure(characters, goblins, pace, seed) for seed in SEEDS]
            for number, counts in enumerate(zip(*fights, strict=True), 1):
                most = "".join(f"{max(each):5}" for each in zip(*counts, strict=True))
                print(f"{characters:2} v {goblins:2}, pace {pace:4}, round {number}:{most}")
