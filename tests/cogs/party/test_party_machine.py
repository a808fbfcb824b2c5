"""Random commands and undos by two parties in a channel and its threads, seen only from Discord.

Each command is recorded with its party before and after it. What it did to XP, gold, slots, packs
and the roster is checked at once, and an undo must reverse just that, so all of them are conserved.
"""

import json
import os
import random
import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import product

import pytest

from tests.support.room import is_tracker, raw_text, shown

IS_LONG = os.environ.get("HYPOTHESIS_PROFILE") == "long"
SEEDS = (*range(200), *range(1000, 1040)) if IS_LONG else (1, 2, 3, 5, 7, 9, 18, 34, 40, 1000, 1001)
STEPS = 40
# A walk draws on one mix, so that commands which bear on each other meet often.
MIXES = [
    "award award spend spend",
    "award level level edit",
    "wound wound heal rest",
    "cast aim aim rest fight",
    "join leave leave foe award",
    "award spend level edit wound heal rest cast aim condition join leave foe fight fight",
]
# Some seeds begin with moves that chance seldom lines up. P is the parent of the threads T and U.
OPENINGS = {
    2: "P rest, T fight, T wound, P undo",
    3: "P cast, P undo, P aim",
    9: "P cast, P aim, P undo, P aim",
}
# From this seed on, a walk is about packs.
PACK_SEEDS, PACK_MIX = 1000, "find find hand hand drink drink leave join"
NAMES = ["".join(each) for each in product("BDKMNRSTVZ", ("ar", "el", "im", "ox", "un"), "a")]
LINES = ["Cleric 3, hp 4/9, XP 5900, mace", "Fighter 1, hp 4/9, XP 1900, sword"]
XP_AT = {"Cleric": {3: 3000, 4: 6000, 5: 12000}, "Fighter": {1: 0, 2: 2000, 3: 4000, 4: 8000}}
SLOTS = 2  # A cleric's first-level spells, at each of those levels.
COUNTS = ("hp", "max_hp", "xp", "gold")
CONDITIONS = ("cursed", "lame")
MAY_BE_IDLE = ("hp", "party rest", "encounter edit")
LEFT_OUT = "Left out, since they are in another fight"


@dataclass(eq=False)
class Party:
    gm: object
    players: list
    members: dict = field(default_factory=dict)
    waiting: dict = field(default_factory=dict)  # Has a spell to aim? None if that is left open.
    history: list = field(default_factory=list)
    latest: object = None  # Its last command, unless an undo has been accepted since.


@dataclass(eq=False)
class Fight:
    party: Party
    running: bool = True


@dataclass(eq=False)
class Done:
    """An accepted command. `fight` is None between fights."""

    command: str
    fight: Fight | None
    before: dict
    after: dict
    waiting: dict  # As it was before.
    foes: list | None  # As they were before.
    undone: bool = False


def text_of(replies):
    return shown("\n".join(map(raw_text, replies)))


def left_out(reply):
    return reply.partition(LEFT_OUT)[2].split("\n")[0]


def taken_back(members, done):
    """The members after an exact undo of `done`. It fails if there can be none."""
    members = {name: dict(each) for name, each in members.items()}
    for name in sorted(done.before.keys() | done.after.keys()):
        old, new, now = done.before.get(name), done.after.get(name), members.get(name)
        if old == new:
            continue
        if old is None:
            assert now == new, f"{name} vanished with later changes: {now}"
            del members[name]
            continue
        if new is None:
            members[name] = old
            continue
        assert now, f"undid a change to {name}, who has left"
        was_alive = now["hp"] > 0
        for key in (key for key in old if old[key] != new[key]):
            if key in COUNTS:
                now[key] += old[key] - new[key]
            else:
                assert now[key] == new[key], f"undid {name}'s {key}, which has changed since"
                now[key] = old[key]
        if (now["hp"] > 0) != was_alive:
            is_its_doing = (new["hp"] > 0) == was_alive and (old["hp"] > 0) != was_alive
            assert is_its_doing, f"undoing {done.command} slays or raises {name}"
        assert now["gold"] >= 0, f"undid gold that {name} has spent"
        assert now["hp"] <= now["max_hp"], f"the undo puts {name} over the maximum"
        assert now["xp"] >= XP_AT[now["class"]][now["level"]], f"{name}'s level is left unpaid"
    return members


class Walk:
    def __init__(self, room, seed):
        self.room, self.random, self.steps = room, random.Random(seed), []
        self.mix = MIXES[seed % len(MIXES)].split()
        if seed >= PACK_SEEDS:
            self.mix = PACK_MIX.split()
        self.names = self.random.sample(NAMES, len(NAMES))
        self.opening = re.findall(r"(\w) (\w+)", OPENINGS.get(seed, ""))
        self.parties = []
        self.owners, self.fights = {}, {}  # By character, and each channel's last.

    async def run(self):
        """The GMs look at their parties from a quiet thread, where no fight gets in the way."""
        room = self.room
        self.channels = {"P": room.channel}
        for place in ("T", "U", "quiet"):
            self.channels[place] = await room.thread()
        for party in Party(room.gm, room.players[:2]), Party(room.member("GM2"), room.players[2:]):
            self.parties.append(party)
            card = (await self.send(party.gm, "P", "party start"))[0]
            for player, line in zip(party.players, LINES, strict=True):
                await self.enter(party, "P", player, line, card)
        for place, move in self.opening:
            await getattr(self, move)(self.parties[0], place, next(iter(self.parties[0].members)))
        for _ in range(STEPS):
            await self.step()
        for place in "PTU":
            if fight := self.running(place):
                assert await self.play(fight.party, place, "encounter end"), "End was refused"
        for party in self.parties:
            assert await self.members(party) == party.members, "the other party changed this one"
            await self.rest(party, "P", None)

    async def step(self):
        place = self.random.choice("PPPTTTU")
        fight = self.running(place)
        party = fight.party if fight else self.random.choices(self.parties, (6, 1))[0]
        names = list(party.members)
        name = self.random.choice(names[:1] + names or [None])  # The first, twice as often.
        move = self.random.choices([self.random.choice(self.mix), "undo", "fight"], (6, 3, 1))[0]
        if place == "T" and not fight and self.random.random() < 0.6:
            move = "fight"
        if name is None and move not in ("undo", "fight"):
            move = "join"
        await getattr(self, move)(party, place, name)

    def running(self, place):
        fight = self.fights.get(place)
        return fight if fight and fight.running else None

    async def send(self, user, place, command, card=None, **options):
        """Not by `room.do`, which reads the whole channel. With a party's `card`, it joins that."""
        if card:
            await user.slash(self.channels[place], "character save", **options)
            result = await user.click(card, label="Join")
        else:
            result = await user.slash(self.channels[place], command, **options)
        assert result.acknowledged and result.response, f"/{command} got no answer"
        replies = [each.message for each in (result.response, *result.followups)]
        assert "Something went wrong" not in text_of(replies)
        return replies

    async def file(self, user, place, command):
        replies = await self.send(user, place, command, format="json")
        return json.loads(await replies[-1].attachments[0].read())

    async def members(self, party):
        members = {}
        for each in (await self.file(party.gm, "quiet", "party show"))["members"]:
            calling, _, *gear = each["stats"].split(", ")
            member = {key: each[key] for key in (*COUNTS, "level", "pack")}
            member |= {name: name in each["conditions"] for name in CONDITIONS}
            member |= {"class": calling.split()[0], "gear": gear, "spent": 0}
            if member["class"] == "Cleric" and "cast" in self.mix:
                sheet = await self.send(party.gm, "quiet", "party show", who=each["name"])
                left = re.search(r"Spells:\s(?:(\d)\sfirst-level|none)", text_of(sheet))[1]
                member["spent"] = SLOTS - int(left or 0)
            members[each["name"]] = member
        return members

    async def board(self, fight, place):
        """A fight's foes, and how many spells each caster has used up in it."""
        if not (fight and {"foe", "cast"} & set(self.mix)):  # Nothing else changes either.
            return None, Counter()
        log = await self.file(fight.party.gm, place, "encounter log")
        spells = [each for each in log["events"] if each["type"] == "spell"]
        used = [each["caster"] for each in spells if not (each.get("undone") or each["had_none"])]
        return [each for each in log["combatants"] if each["side"] != "Party"], Counter(used)

    async def attempt(self, party, place, user, command, **options):
        """The public reply, and the members after it."""
        where = f"{place} (fight)" if self.running(place) else place
        self.steps.append(f"{where}: {user.name} /{command} {options or ''}")
        replies = await self.send(user, place, command, **options)
        self.steps[-1] += f" -> {text_of(replies)[:110]!r}"
        if replies[0].flags.ephemeral:  # The channel may be told apart from the GM.
            channel = self.room.bot.get_channel(self.channels[place].id)
            replies += [each async for each in channel.history(after=replies[0])]
        public = text_of(each for each in replies if not (each.flags.ephemeral or is_tracker(each)))
        return public, await self.members(party)

    async def play(self, party, place, command, user=None, gains=None, **options):
        """`gains` is what it must do to the XP, gold and spent slots of `who`, or the caster."""
        fight, before = self.running(place), party.members
        foes, used = await self.board(fight, place)
        public, after = await self.attempt(party, place, user or party.gm, command, **options)
        if not public and options.get("name") not in after.keys() - before.keys():
            assert after == before, "a refusal changed the party"  # Only a join is private.
            return ""
        roster = set(before)
        if command == "encounter join":
            roster.add(options["name"])
        elif command == "party leave":
            roster.remove(options["who"])
        assert set(after) == roster, "someone vanished or appeared"
        foes_after, used_after = await self.board(fight, place)
        used = used_after - used
        for name in sorted(before.keys() & after.keys()):
            due = {"xp": 0, "gold": 0, "spent": used[name]}
            if name == options.get("who", options.get("caster")):
                due |= gains or {}
            if command == "party rest" and name not in left_out(public):
                due["spent"] = -before[name]["spent"]
            got = {key: after[name][key] - before[name][key] for key in due}
            assert got == due, f"/{command} did not conserve {name}'s XP, gold or slots"
        if command == "encounter start":
            fight = self.fights[place] = Fight(party)
        elif command == "encounter end":
            fight.running = False
        elif command in MAY_BE_IDLE and (after, foes_after) == (before, foes):
            return public  # It changed nothing, so undo passes over it.
        party.latest = Done(command, fight, before, after, dict(party.waiting), foes)
        party.history.append(party.latest)
        party.members = after
        return public or "joined"

    def candidates(self, party, place):
        """What an undo may take back: nothing, one command, or two if the rule leaves it open."""
        last = self.fights.get(place)
        own = [each for each in party.history if last and each.fight is last and not each.undone]
        if self.running(place):
            return own[1:][-1:]
        is_past_an_undone_end = False
        for each in reversed(party.history):
            if each.command == "encounter end" and not each.undone:
                break
            is_past_an_undone_end |= each.command == "encounter end"
            if not (each.fight or each.undone):
                return [each, None] if is_past_an_undone_end else [each]
        return own[-1:]

    async def undo(self, party, place, _):
        found, fight = self.candidates(party, place), self.running(place)
        if len(found) > 1:
            return
        board = await self.board(fight, place)
        public, after = await self.attempt(party, place, party.gm, "encounter undo")
        if not public:
            assert after == party.members, "a refused undo changed the party"
            assert await self.board(fight, place) == board, "a refused undo changed the fight"
            assert party.latest not in found, "undo was refused with nothing done since"
            return
        assert "took back" in public and found, "there was nothing to take back"
        (done,) = found
        assert after == taken_back(party.members, done), f"undoing {done.command} was not exact"
        assert (await self.board(done.fight, place))[0] == done.foes, "the foes were not restored"
        if done.command == "encounter end":
            done.fight.running = True
        if not done.fight:
            party.waiting |= done.waiting
        if done is not party.latest:
            self.doubt(party, done.waiting)
        party.members, party.latest, done.undone = after, None, True

    async def fight(self, party, place, _):
        fight = self.running(place)
        done = [each.command for each in party.history if each.fight is fight and not each.undone]
        if not fight:
            await self.play(party, place, "encounter start", monsters="ogre", surprised="nobody")
            self.doubt(party, party.members)
        elif self.random.random() < 0.3:
            await self.play(party, place, "encounter end")
            self.doubt(party, party.members)
        else:
            await self.play(party, place, "next" if "init" in done else "init")

    def doubt(self, party, names):
        """A spell that waits may or may not outlast a fight, a death or an absence."""
        party.waiting |= {name: None for name in names if party.waiting[name]}

    async def enter(self, party, place, player, line, card=None):
        name = self.names.pop()
        self.owners[name], party.waiting[name] = player, False
        await self.play(party, place, "encounter join", player, card=card, name=name, stats=line)

    async def join(self, party, place, name):
        """Between fights, only having a member already tells which party a player means."""
        if len(party.members) < 4 and (name or self.running(place)):
            player = self.owners[name] if name else party.gm
            await self.enter(party, place, player, self.random.choice(LINES))

    async def leave(self, party, place, name):
        if await self.play(party, place, "party leave", who=name):
            self.doubt(party, [name])

    async def award(self, party, place, name):
        xp, gold = self.random.choice([(0, 500), (0, 500), (2000, 0)])
        gains = {"xp": xp + gold, "gold": gold}
        await self.play(party, place, "party award", gains=gains, who=name, xp=xp, gold=gold)

    async def spend(self, party, place, name):
        cost, player = party.members[name]["gold"] or 10, self.owners[name]
        await self.play(
            party, place, "party gold", player, {"gold": -cost}, who=name, change=f"-{cost}"
        )

    async def find(self, party, place, name):
        await self.play(party, place, "pack change", who=name, item="potion of healing")

    async def hand(self, party, place, name):
        def potions():
            return sum(sum(each["pack"].values()) for each in party.members.values())

        before, to = potions(), self.random.choice(list(party.members))
        await self.play(party, place, "pack give", who=name, item="potion", to=to)
        assert potions() == before, "a gift made or lost a potion"

    async def drink(self, party, place, name):
        await self.play(party, place, "use", who=name, power="potion of healing")

    async def level(self, party, place, name):
        """By its player, so that every level is paid for."""
        member = party.members[name]
        if member["level"] + 1 in XP_AT[member["class"]]:
            await self.play(party, place, "party level", self.owners[name], who=name)

    async def edit(self, party, place, name):
        gear = self.random.choice(["shield", "leather", "chain", "plate"])
        await self.play(party, place, "encounter edit", who=name, stats=gear)

    async def wound(self, party, place, name):
        await self.play(party, place, "hp", who=name, change="-5")
        self.doubt(party, [name])

    async def heal(self, party, place, name):
        change = "+3" if party.members[name]["hp"] > 0 else "=4"
        await self.play(party, place, "hp", who=name, change=change)

    async def foe(self, party, place, _):
        if self.running(place):
            await self.play(party, place, "hp", who="Ogre", change="-1")

    async def condition(self, party, place, name):
        which = self.random.choice(CONDITIONS)
        if party.members[name][which]:
            await self.play(party, place, "condition remove", who=name, name=which)
        else:
            await self.play(party, place, "condition add", who=name, name=which, lasting=True)

    async def rest(self, party, place, _):
        if not (public := await self.play(party, place, "party rest", full=True)):
            return
        away = set()
        for where in filter(self.running, "PTU"):
            log = await self.file(self.fights[where].party.gm, where, "encounter log")
            away |= {each["name"] for each in log["combatants"]}
        for name, member in party.members.items():
            if name in left_out(public):
                assert name in away, f"{name} is away in no fight"
            else:
                assert member["hp"] <= 0 or member["hp"] == member["max_hp"], f"{name} did not rest"
                party.waiting[name] = False

    async def aim(self, party, place, name):
        await self.cast(party, place, name, target=name)

    async def cast(self, party, place, _, **options):
        """Between fights a cast spends a slot at once, unless it aims the spell that waits."""
        name = next((key for key, each in party.members.items() if each["class"] == "Cleric"), None)
        if not name:
            return
        options |= {"caster": name, "spell": "cure light wounds"}
        waits = party.waiting[name]
        if self.running(place):
            if waits is False:
                await self.play(party, place, "cast", **options)
        elif waits or (waits is False and party.members[name]["spent"] < SLOTS):
            gains = {"spent": 0 if waits else 1}
            if await self.play(party, place, "cast", gains=gains, **options):
                party.waiting[name] = "target" not in options


@pytest.mark.parametrize("seed", SEEDS)
async def test_the_invariants_hold(room, seed):
    walk = Walk(room, seed)
    try:
        await walk.run()
    finally:
        print(*walk.steps, sep="\n")  # Shown only on a failure.
